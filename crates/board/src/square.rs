//! Files, ranks and squares.

use std::fmt;

use crate::{Color, indexed::indexed_enum};

indexed_enum! {
    /// A column of the board.
    File: 8 = A B C D E F G H
}

indexed_enum! {
    /// A row of the board, counted from White's side.
    Rank: 8 = First Second Third Fourth Fifth Sixth Seventh Eighth
}

indexed_enum! {
    /// A square of the board.
    Square: 64 =
        A1 B1 C1 D1 E1 F1 G1 H1
        A2 B2 C2 D2 E2 F2 G2 H2
        A3 B3 C3 D3 E3 F3 G3 H3
        A4 B4 C4 D4 E4 F4 G4 H4
        A5 B5 C5 D5 E5 F5 G5 H5
        A6 B6 C6 D6 E6 F6 G6 H6
        A7 B7 C7 D7 E7 F7 G7 H7
        A8 B8 C8 D8 E8 F8 G8 H8
}

impl File {
    /// The file's lower-case letter.
    pub const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }

    /// The file with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::from_index((letter.to_ascii_lowercase() as usize).checked_sub('a' as usize)?)
    }
}

impl Rank {
    /// The rank as `color` counts it: the eighth is Black's first.
    #[inline(always)]
    pub const fn seen_by(self, color: Color) -> Self {
        Self::wrapping(self.index() ^ (color.index() * 7))
    }
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::wrapping(rank.index() * 8 + file.index())
    }

    /// The square with a name such as `e4`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Self::new(File::from_letter(file.into())?, Rank::from_index(rank.checked_sub(b'1')?.into())?))
    }

    /// The square's column.
    #[inline(always)]
    pub const fn file(self) -> File {
        File::wrapping(self.index())
    }

    /// The square's row.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::wrapping(self.index() / 8)
    }

    /// The square with the ranks as `color` counts them: e8 is Black's e1.
    #[inline(always)]
    pub const fn seen_by(self, color: Color) -> Self {
        Self::wrapping(self.index() ^ (color.index() * 56))
    }

    /// The same square on the other wing: a1 becomes h1.
    #[inline(always)]
    pub const fn mirrored(self) -> Self {
        Self::wrapping(self.index() ^ 7)
    }

    /// How many moves a king needs to reach `other`.
    #[inline(always)]
    pub fn distance(self, other: Self) -> usize {
        let files = self.file().index().abs_diff(other.file().index());
        files.max(self.rank().index().abs_diff(other.rank().index()))
    }

    /// The square `step` places later in [`Self::ALL`]; the caller knows that it is on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, step: isize) -> Self {
        Self::wrapping(self.index().wrapping_add_signed(step))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.file().letter(), self.rank().index() + 1)
    }
}
