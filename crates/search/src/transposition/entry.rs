//! What the transposition table remembers about a position, and how that fits in 64 bits.

use plumb_board::Move;

use crate::{Bound, Score, units::Depth};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub mv: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    /// The static evaluation before any correction, which saves computing it again.
    pub raw_eval: Score,
    pub depth: Depth,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
    /// Whether the score comes from a search that skipped nothing.
    pub is_full_depth: bool,
}

/// The number of the search that stored an entry. It wraps round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Generation(u8);

impl Generation {
    const COUNT: u8 = 16;

    pub fn next(self) -> Self {
        Self((self.0 + 1) % Self::COUNT)
    }

    /// The generation that lies `age` searches before this one.
    pub fn back(self, age: u8) -> Self {
        Self(self.0.wrapping_sub(age) % Self::COUNT)
    }

    #[inline(always)]
    pub fn since(self, earlier: Self) -> i32 {
        (self.0.wrapping_sub(earlier.0) % Self::COUNT).into()
    }
}

/// From the low end: move, score and evaluation (16 bits each), depth (8), bound (2), the two flags,
/// and generation (4). No bound is written as 0, so an empty slot is all zeros. Saved analysis holds
/// these words too, so another layout needs a conversion in `transfer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedEntry(pub u64);

impl PackedEntry {
    #[inline(always)]
    pub fn new(entry: TtEntry, generation: Generation) -> Self {
        Self(
            u64::from(entry.mv.map_or(0, Move::to_bits))
                | u64::from(entry.score.0 as u16) << 16
                | u64::from(entry.raw_eval.0 as u16) << 32
                | (entry.depth.0.clamp(0, 255) as u64) << 48
                | (entry.bound as u64 + 1) << 56
                | u64::from(entry.tt_pv) << 58
                | u64::from(entry.is_full_depth) << 59
                | u64::from(generation.0) << 60,
        )
    }

    #[inline(always)]
    pub fn entry(self) -> TtEntry {
        TtEntry {
            mv: Move::from_bits(self.0 as u16),
            score: Score(((self.0 >> 16) as i16).into()),
            raw_eval: Score(((self.0 >> 32) as i16).into()),
            depth: Depth(((self.0 >> 48) as u8).into()),
            bound: match self.0 >> 56 & 3 {
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            tt_pv: self.0 >> 58 & 1 != 0,
            is_full_depth: self.0 >> 59 & 1 != 0,
        }
    }

    #[inline(always)]
    pub fn generation(self) -> Generation {
        Generation((self.0 >> 60) as u8)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}
