//! Scores that can be compared, and moved along a line.

use plumb_engine::Score;

const MATE: i32 = 32_000;
const SLOWEST_MATE: i32 = 30_000;
/// Above this, the engine's centipawns count down the plies to a tablebase win.
const BEST_EVALUATION: i32 = 19_000;
const TABLEBASE_WIN: i32 = 20_000;

/// A score for the side to move: centipawns, or for a mate 32,000 less its plies. Files hold this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const MATE_IN_ONE: Self = Self(MATE - 1);

    pub fn is_valid(self) -> bool {
        (1 - MATE..MATE).contains(&self.0)
    }

    /// The plies until mate, whichever side gives it.
    pub fn plies_to_mate(self) -> Option<u32> {
        (self.0.abs() >= SLOWEST_MATE).then(|| MATE.abs_diff(self.0.abs()))
    }

    pub fn is_mate(self) -> bool {
        self.plies_to_mate().is_some()
    }

    pub(super) fn mates(self) -> bool {
        self.0 >= SLOWEST_MATE
    }

    pub(super) fn is_mated(self) -> bool {
        self.0 <= -SLOWEST_MATE
    }

    /// What the move that leads here is worth to the side that made it.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self(self.distance_step() - self.0)
    }

    /// What the position is worth after so many plies of its best line, to the side that is then to move.
    pub(super) fn later(self, plies: usize) -> Self {
        let nearer = self.0 + self.distance_step() * plies as i32;
        Self(if plies.is_multiple_of(2) { nearer } else { -nearer })
    }

    /// The sign of a score that counts plies, and otherwise 0.
    fn distance_step(self) -> i32 {
        if self.0.abs() > BEST_EVALUATION { self.0.signum() } else { 0 }
    }
}

impl From<Score> for Value {
    fn from(score: Score) -> Self {
        let plies = |moves: i32| 2 * moves.saturating_abs().clamp(1, (MATE - SLOWEST_MATE) / 2);
        Self(match score {
            Score::Centipawns(centipawns) => centipawns.clamp(-TABLEBASE_WIN, TABLEBASE_WIN),
            Score::Mate(moves @ 1..) => MATE + 1 - plies(moves),
            Score::Mate(moves) => plies(moves) - MATE,
        })
    }
}

impl From<Value> for Score {
    fn from(value: Value) -> Self {
        match value.plies_to_mate() {
            Some(plies) => Self::Mate(plies.div_ceil(2) as i32 * value.0.signum()),
            None => Self::Centipawns(value.0),
        }
    }
}
