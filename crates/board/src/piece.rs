//! Colours, roles and pieces.

use std::{fmt, ops::Not};

use crate::indexed::indexed_enum;

indexed_enum! {
    /// One of the two sides.
    Color: 2 = White Black
}

indexed_enum! {
    /// What a piece is, whatever its colour.
    Role: 6 = Pawn Knight Bishop Rook Queen King
}

indexed_enum! {
    /// A role in a colour.
    Piece: 12 =
        WhitePawn BlackPawn WhiteKnight BlackKnight WhiteBishop BlackBishop
        WhiteRook BlackRook WhiteQueen BlackQueen WhiteKing BlackKing
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::wrapping(self.index() ^ 1)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["White", "Black"][*self])
    }
}

impl Role {
    /// The role's lower-case letter, as in FEN and UCI.
    pub const fn letter(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// The role with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }
}

impl Piece {
    /// The piece of this colour and role.
    #[inline(always)]
    pub const fn new(color: Color, role: Role) -> Self {
        Self::wrapping(role.index() * 2 + color.index())
    }

    /// The side that owns the piece.
    #[inline(always)]
    pub const fn color(self) -> Color {
        Color::wrapping(self.index())
    }

    /// What the piece is.
    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::wrapping(self.index() / 2)
    }

    /// The piece's letter in FEN: upper case for White.
    pub const fn letter(self) -> char {
        match self.color() {
            Color::White => self.role().letter().to_ascii_uppercase(),
            Color::Black => self.role().letter(),
        }
    }

    /// The piece with this letter in FEN.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }
}
