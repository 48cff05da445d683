//! Skill levels: playing weaker by seeing less.

use plumb_board::{Move, Position, random::Random};

/// The flaws of a human player's vision. Each is a fixed function of the position and the seed, so a
/// search sees the same thing each time it returns to a position, as a person would.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Skill {
    /// How far an evaluation may be off, either way.
    pub eval_noise: u16,
    /// How many in a thousand one-square moves go unnoticed. Longer moves are missed more often.
    pub missed_per_mille: u16,
    pub seed: u64,
}

impl Skill {
    #[inline(always)]
    pub(crate) fn noise(&self, position: &Position) -> i32 {
        if self.eval_noise == 0 {
            return 0;
        }
        // The difference of two draws makes small errors commoner than large ones.
        let mut random = Random::new(position.key() ^ self.seed);
        random.below(self.eval_noise.into()) as i32 - random.below(self.eval_noise.into()) as i32
    }

    #[inline(always)]
    pub(crate) fn misses(&self, position: &Position, mv: Move) -> bool {
        self.missed_per_mille > 0 && {
            let chance = usize::from(self.missed_per_mille) * (3 + mv.from().distance(mv.to())) / 4;
            Random::new(position.key() ^ self.seed ^ u64::from(mv.to_bits())).below(1000) < chance
        }
    }
}
