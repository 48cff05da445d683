//! The two ways of counting plies, as types that cannot be mixed up, and the counts of a search's work.

use std::{
    cmp::Ordering,
    ops::{Add, Mul, Sub},
};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 240;
/// The halfmove clock at which the fifty-move rule draws.
pub const FIFTY_MOVES: u32 = 100;

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Moves made, in quiescence search too.
    pub nodes: u64,
    pub tablebase_hits: u64,
}

/// How many plies are left to search before the horizon, where quiescence search takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(pub i32);

/// How many plies a position lies from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ply(pub u8);

impl Depth {
    pub const HORIZON: Self = Self(0);
    pub const ONE: Self = Self(1);
}

impl Ply {
    pub const ROOT: Self = Self(0);
    /// Where even a forcing line is cut short.
    pub const MAX: Self = Self(250);
    /// The length of an array that any ply can index without a bounds check.
    pub const SLOTS: usize = 256;

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Plies before the root wrap round to the slots past [`Self::MAX`], which stay empty.
    #[inline(always)]
    pub fn back(self, plies: u8) -> Self {
        Self(self.0.wrapping_sub(plies))
    }
}

impl Add<i32> for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, plies: i32) -> Self {
        Self(self.0 + plies)
    }
}

impl Sub<i32> for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, plies: i32) -> Self {
        Self(self.0 - plies)
    }
}

/// Margins grow with depth: so much a ply.
impl Mul<Depth> for i32 {
    type Output = i32;

    #[inline(always)]
    fn mul(self, depth: Depth) -> i32 {
        self * depth.0
    }
}

impl PartialEq<i32> for Depth {
    #[inline(always)]
    fn eq(&self, plies: &i32) -> bool {
        self.0 == *plies
    }
}

impl PartialOrd<i32> for Depth {
    #[inline(always)]
    fn partial_cmp(&self, plies: &i32) -> Option<Ordering> {
        Some(self.0.cmp(plies))
    }
}
