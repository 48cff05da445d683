//! Counts: small numbers such as a classical evaluation is made of. Here they have no values of their own.
//! Each is an input with a row of weights, so the net learns when it matters.
//!
//! A count tells the net the same thing wherever on the board it arises, and so needs few games to be learned.
//! Trained nets depend on these exact definitions and their order, so a change needs a new version of the
//! net's file. Large counts are halved or quartered, so that fewer moves change them.

mod activity;
mod king;
mod pawns;
mod tactics;
#[cfg(test)]
mod tests;

use plumb_board::{Bitboard, Color, Square};

use super::{relations::RELATIONS, side::Side};
use crate::classical::attack_maps::beside;

/// The kinds of count.
pub const COUNTS: usize = 64;

/// White's count and Black's, of each kind. None is above 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts(pub [[i8; 2]; COUNTS]);

impl Counts {
    pub const ZERO: Self = Self([[0; 2]; COUNTS]);

    #[inline(always)]
    pub(super) fn minus(mut self, other: &Self) -> Self {
        for (count, less) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *count -= less;
        }
        self
    }

    /// They are gathered as bits first, so that the many others cost no branch.
    #[inline(always)]
    pub(super) fn nonzero_kinds(&self) -> impl Iterator<Item = usize> + use<> {
        let mut kinds = 0;
        for (kind, pair) in self.0.iter().enumerate() {
            kinds |= u64::from(u16::from_ne_bytes(pair.map(i8::cast_unsigned)) != 0) << kind;
        }
        Bitboard(kinds).into_iter().map(Square::index)
    }
}

/// The position as one side counts it.
pub(super) struct Tally<'a> {
    us: &'a Side,
    them: &'a Side,
    occupied: Bitboard,
    is_to_move: bool,
    castling_rooks: Bitboard,
    /// Our officers that are attacked by something cheaper, or attacked and undefended.
    endangered: Bitboard,
    /// The pieces that alone shield our king or queen from a slider.
    blockers: Bitboard,
    passers: Bitboard,
}

impl<'a> Tally<'a> {
    #[inline(always)]
    pub fn new(
        us: &'a Side,
        them: &'a Side,
        [.., outranked, hanging, _, _, blockers, passers, _, _, _]: [Bitboard; RELATIONS],
        turn: Color,
        castling_rooks: Bitboard,
    ) -> Self {
        let (occupied, is_to_move) = (us.squares | them.squares, turn == us.color);
        Self {
            us,
            them,
            occupied,
            is_to_move,
            castling_rooks,
            endangered: outranked | hanging,
            blockers,
            passers,
        }
    }

    #[inline(always)]
    pub fn write(&self, counts: &mut Counts) {
        let mut kind = 0;
        self.put(counts, &mut kind, self.checks());
        self.put(counts, &mut kind, self.king_safety());
        self.put(counts, &mut kind, self.officers());
        self.put(counts, &mut kind, self.activity());
        self.put(counts, &mut kind, self.threats());
        self.put(counts, &mut kind, self.weaknesses());
        self.put(counts, &mut kind, self.pawn_structure());
        self.put(counts, &mut kind, self.pawn_races());
        debug_assert_eq!(kind, COUNTS);
    }

    #[inline(always)]
    fn put<const N: usize>(&self, counts: &mut Counts, kind: &mut usize, group: [usize; N]) {
        for (pair, count) in counts.0[*kind..][..N].iter_mut().zip(group) {
            pair[self.us.color] = count as i8;
        }
        *kind += N;
    }

    #[inline(always)]
    fn their_half(&self) -> Bitboard {
        Bitboard(if self.us.color == Color::White { u64::MAX << 32 } else { u64::MAX >> 32 })
    }

    /// The squares that they do not attack, or attack once where we do twice.
    #[inline(always)]
    fn not_outnumbered(&self) -> Bitboard {
        !self.them.once | self.us.twice & !self.them.twice
    }
}

/// These squares and all that are a king's step from one.
#[inline(always)]
fn grown(squares: Bitboard) -> Bitboard {
    let row = squares | beside(squares);
    row | row.forward(Color::White) | row.forward(Color::Black)
}
