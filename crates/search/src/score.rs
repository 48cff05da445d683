//! Scores, and the windows and bounds that alpha-beta puts on them.

use std::ops::{Add, Neg, Sub};

use crate::units::Ply;

/// How good a position is for the side to move.
///
/// From the top down: mates, nearest first; tablebase wins, nearest first; then evaluations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(32_001);
    const MATE: Self = Self(32_000);
    pub(crate) const SLOWEST_MATE: Self = Self(31_500);
    const TABLEBASE_WIN: Self = Self(31_000);
    const SLOWEST_WIN: Self = Self(30_500);
    const BEST_EVALUATION: i32 = 20_000;

    /// An evaluation, kept clear of the scores that state a result.
    #[inline(always)]
    pub(crate) fn evaluation(value: i32) -> Self {
        Self(value.clamp(-Self::BEST_EVALUATION, Self::BEST_EVALUATION))
    }

    #[inline(always)]
    pub(crate) fn mate_at(ply: Ply) -> Self {
        Self::MATE - ply.0.into()
    }

    #[inline(always)]
    pub(crate) fn tablebase_win_at(ply: Ply) -> Self {
        Self::TABLEBASE_WIN - ply.0.into()
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self >= Self::SLOWEST_WIN
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Whether the score states a win or a loss, rather than estimating.
    #[inline(always)]
    pub fn is_decided(self) -> bool {
        self.0.abs() >= Self::SLOWEST_WIN.0
    }

    /// The plies until mate, whichever side gives it.
    pub fn plies_to_mate(self) -> Option<i32> {
        (self.0.abs() >= Self::SLOWEST_MATE.0).then(|| Self::MATE.0 - self.0.abs())
    }

    /// The moves until mate, negative when the side to move is mated.
    pub fn moves_to_mate(self) -> Option<i32> {
        self.plies_to_mate().map(|plies| (plies + 1) / 2 * self.0.signum())
    }

    /// The plies until a tablebase position that is won or lost.
    pub fn plies_to_tablebase(self) -> Option<i32> {
        (self.is_decided() && self.plies_to_mate().is_none()).then(|| Self::TABLEBASE_WIN.0 - self.0.abs())
    }

    /// A decided score moved `plies` further away; the TT counts from the node, not the root.
    #[inline(always)]
    pub(crate) fn delayed(self, plies: i32) -> Self {
        if self.is_decided() { self - plies * self.0.signum() } else { self }
    }

    #[inline(always)]
    pub(crate) fn midway_to(self, other: Self) -> Self {
        Self((self.0 + other.0) / 2)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

/// What a search has shown about the true score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is at least the score found: the search failed high.
    Lower,
    /// It is at most the score found: the search failed low.
    Upper,
    Exact,
}

impl Bound {
    /// Whether a score with this bound puts the true one on the same side of `beta` as itself.
    #[inline(always)]
    pub(crate) fn settles(self, score: Score, beta: Score) -> bool {
        self != if score >= beta { Self::Upper } else { Self::Lower }
    }
}

/// The scores that matter. The side to move already has `alpha` elsewhere, and its opponent can avoid
/// any position that scores `beta` or more.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The null window that asks only whether the score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The null window that asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn reaching(beta: Score) -> Self {
        Self::above(beta - 1)
    }

    /// What a search with this window has shown by returning `score`.
    #[inline(always)]
    pub fn bound_on(self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// The same window, as the opponent sees it.
impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
