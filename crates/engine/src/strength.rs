//! Strength levels. A weak level sees less: fewer nodes, a blurred evaluation, and moves that it does
//! not notice. It then plays the best move that it saw. Nothing here depends on the CPU's speed.

use plumb_search::Sight;

use crate::Options;

pub const MIN_ELO: u32 = 800;
pub const MAX_ELO: u32 = 2850;
/// This level is full strength. Those below it share the Elo range evenly.
pub const MAX_SKILL: u32 = 20;

/// Measured points, between which the levels are interpolated: Elo, nodes, blur and blindness.
const LADDER: [(u32, f64, f64, f64); 7] = [
    (MIN_ELO, 115.0, 660.0, 300.0),
    (1160, 300.0, 400.0, 120.0),
    (1440, 700.0, 270.0, 68.0),
    (1780, 1600.0, 145.0, 19.0),
    (2250, 6000.0, 75.0, 8.0),
    (2520, 20_000.0, 30.0, 2.0),
    (MAX_ELO, 100_000.0, 0.0, 0.0),
];

/// How much a weakened engine gets to see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    pub nodes: u64,
    pub sight: Sight,
}

impl Handicap {
    /// None at full strength. Each `seed` is a player with other blind spots.
    pub fn of(options: &Options, seed: u64) -> Option<Self> {
        let by_skill = MIN_ELO + (MAX_ELO - MIN_ELO) * options.skill_level / (MAX_SKILL - 1);
        match options.limit_strength {
            true => Self::at(options.elo, seed),
            false => Self::at(by_skill, seed),
        }
    }

    fn at(elo: u32, seed: u64) -> Option<Self> {
        let &[low, high] = LADDER.array_windows().find(|[_, high]| elo <= high.0)?;
        let progress = f64::from(elo - low.0) / f64::from(high.0 - low.0);
        let between = |from: f64, to: f64| from + (to - from) * progress;
        let sight =
            Sight { blur: between(low.2, high.2) as u16, blindness: between(low.3, high.3) as u16, seed };
        // Strength grows with the logarithm of the nodes.
        Some(Self { nodes: between(low.1.ln(), high.1.ln()).exp().round() as u64, sight })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_up_sees_at_least_as_much() {
        let levels: Vec<_> = (MIN_ELO..=MAX_ELO).map(|elo| Handicap::at(elo, 0).unwrap()).collect();
        for [weaker, stronger] in levels.array_windows() {
            assert!(weaker.nodes <= stronger.nodes);
            assert!(
                weaker.sight.blur >= stronger.sight.blur
                    && weaker.sight.blindness >= stronger.sight.blindness
            );
        }
    }

    #[test]
    fn only_the_top_skill_level_is_full_strength() {
        let handicap = |skill_level| Handicap::of(&Options { skill_level, ..Options::default() }, 0);
        assert_eq!(handicap(0), Handicap::at(MIN_ELO, 0));
        assert_eq!(handicap(MAX_SKILL - 1), Some(Handicap::at(MAX_ELO, 0).unwrap()));
        assert_eq!(handicap(MAX_SKILL), None);
    }
}
