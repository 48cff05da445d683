//! A move in 16 bits, and its UCI notation.

use std::{error::Error, fmt, num::NonZeroU16};

use crate::{File, Position, Role, Square};

/// Which conventions FEN and move text follow. The rules are the same: chess is one of the 960.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Castling is written `e1g1`. `KQkq` name the corner rooks of a king on the e-file.
    #[default]
    Standard,
    /// Castling is written as the king taking its rook. `KQkq` name the outermost rooks (X-FEN).
    Chess960,
}

/// A move. It means something only in the position that produced it.
///
/// Castling is held as the king moving to its rook's square, which is unambiguous in Chess960.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// Bits 0 to 5 hold the origin, 6 to 11 the destination, and 12 to 15 these flags. A promotion keeps
// its role in the two lowest flags.
pub(crate) const QUIET: u16 = 0;
pub(crate) const CASTLING: u16 = 1;
pub(crate) const PROMOTION: u16 = 4;
pub(crate) const CAPTURE: u16 = 8;
pub(crate) const EN_PASSANT: u16 = CAPTURE | 1;

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, flags: u16) -> Self {
        // Only a1 to a1 would be zero, and no piece moves to its own square.
        Self(NonZeroU16::new(from as u16 | (to as u16) << 6 | flags << 12).unwrap_or(NonZeroU16::MAX))
    }

    #[inline(always)]
    pub(crate) const fn promotion_flags(role: Role) -> u16 {
        PROMOTION | (role as u16 - Role::Knight as u16)
    }

    #[inline(always)]
    pub(crate) const fn flags(self) -> u16 {
        self.0.get() >> 12
    }

    /// Whether the move only takes one piece to a square, whatever stands there.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.flags() & !CAPTURE == QUIET
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::wrapping(self.0.get() as usize)
    }

    /// The square that the piece goes to; in castling, the square of the rook.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::wrapping(self.0.get() as usize >> 6)
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self.flags() & PROMOTION == 0 {
            return None;
        }
        Role::from_index(Role::Knight.index() + (self.flags() & 3) as usize)
    }

    /// Whether the move takes a piece, en passant included.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.flags() & CAPTURE != 0
    }

    /// Whether the move captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.flags() == EN_PASSANT
    }

    /// Whether the move castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.flags() == CASTLING
    }

    /// Whether the move neither captures nor promotes.
    #[inline(always)]
    pub const fn is_quiet(self) -> bool {
        self.flags() & (CAPTURE | PROMOTION) == 0
    }

    /// The move as a number that is never 0. Stored files rely on this encoding.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The reverse of [`Self::to_bits`]. Check the result with [`Position::is_legal`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    /// Where the king and the rook end up, if this move castles.
    #[inline(always)]
    pub(crate) fn castling_destinations(self) -> (Square, Square) {
        let (king, rook) = if self.to() > self.from() { (File::G, File::F) } else { (File::C, File::D) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    /// The square that the king stands on after an orthodox castling, and otherwise [`Self::to`].
    fn standard_destination(self) -> Square {
        let orthodox = self.from().file() == File::E && matches!(self.to().file(), File::A | File::H);
        if self.is_castling() && orthodox { self.castling_destinations().0 } else { self.to() }
    }

    /// The move in UCI notation, such as `e2e4` or `e7e8q`.
    pub fn uci(self, variant: Variant) -> String {
        let to = if variant == Variant::Standard { self.standard_destination() } else { self.to() };
        let mut text = format!("{}{to}", self.from());
        text.extend(self.promotion().map(Role::letter));
        text
    }
}

/// UCI notation for [`Variant::Standard`].
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.uci(Variant::Standard))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Position {
    /// The legal move with this UCI notation. Castling may be written in either variant's way.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.find_move(text).ok_or_else(|| IllegalMove::new(text, self))
    }

    fn find_move(&self, text: &str) -> Option<Move> {
        let (from, to) = (Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?);
        let promotion = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into())?),
            _ => return None,
        };
        self.legal_moves().into_iter().find(|mv| {
            mv.from() == from
                && mv.promotion() == promotion
                && [mv.to(), mv.standard_destination()].contains(&to)
        })
    }
}

/// A move that cannot be played in the position that it was meant for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    text: String,
    fen: String,
}

impl IllegalMove {
    pub(crate) fn new(text: &str, position: &Position) -> Self {
        Self { text: text.to_owned(), fen: position.fen() }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "illegal move {} in {}", self.text, self.fen)
    }
}

impl Error for IllegalMove {}
