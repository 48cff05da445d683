//! `Skill Level` and `UCI_Elo`. A weak level sees less: fewer nodes, a noisy evaluation, and moves that it
//! does not notice. It then plays the best move that it saw. Nothing here depends on the CPU's speed.

use plumb_board::random::Random;
use plumb_search::Skill;

use crate::Options;

pub const MIN_ELO: u32 = 800;
pub const MAX_ELO: u32 = 2850;
/// This level is full strength. Those below it share the Elo range evenly.
pub const MAX_SKILL: u32 = 20;

/// Measured points, between which the levels are interpolated: Elo, nodes, evaluation noise and missed moves.
const CALIBRATION: [(u32, f64, f64, f64); 8] = [
    (MIN_ELO, 60.0, 900.0, 440.0),
    (1000, 95.0, 700.0, 330.0),
    (1510, 300.0, 400.0, 120.0),
    (1770, 700.0, 270.0, 68.0),
    (2080, 1600.0, 145.0, 19.0),
    (2420, 6000.0, 75.0, 8.0),
    (2720, 20_000.0, 30.0, 2.0),
    (MAX_ELO, 70_000.0, 0.0, 0.0),
];
/// Like a person, a level has good and bad days: each game is played up to this far from its rating.
/// Without that, levels that match other engines' ratings beat each other more surely than Elo allows.
const FORM_ELO: u32 = 150;

/// How much a weakened engine gets to see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkillLevel {
    pub nodes: u64,
    pub skill: Skill,
}

/// The Elo that the options ask for; none at full strength.
pub fn rating(options: &Options) -> Option<u32> {
    let by_skill = MIN_ELO + (MAX_ELO - MIN_ELO) * options.skill_level / (MAX_SKILL - 1);
    if options.limit_strength {
        Some(options.elo)
    } else {
        (options.skill_level < MAX_SKILL).then_some(by_skill)
    }
}

impl SkillLevel {
    /// None at full strength. Each `seed` is a player in another form, with other blind spots.
    pub fn of(options: &Options, seed: u64) -> Option<Self> {
        let elo = rating(options)? + Random::new(seed).below(2 * FORM_ELO as usize + 1) as u32 - FORM_ELO;
        Self::at(elo.clamp(MIN_ELO, MAX_ELO), seed)
    }

    fn at(elo: u32, seed: u64) -> Option<Self> {
        let &[low, high] = CALIBRATION.array_windows().find(|[_, high]| elo <= high.0)?;
        let progress = f64::from(elo - low.0) / f64::from(high.0 - low.0);
        let between = |from: f64, to: f64| from + (to - from) * progress;
        let skill = Skill {
            eval_noise: between(low.2, high.2) as u16,
            missed_per_mille: between(low.3, high.3) as u16,
            seed,
        };
        // Strength grows with the logarithm of the nodes.
        Some(Self { nodes: between(low.1.ln(), high.1.ln()).exp().round() as u64, skill })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_up_sees_at_least_as_much() {
        let levels: Vec<_> = (MIN_ELO..=MAX_ELO).map(|elo| SkillLevel::at(elo, 0).unwrap()).collect();
        for [weaker, stronger] in levels.array_windows() {
            assert!(weaker.nodes <= stronger.nodes);
            assert!(
                weaker.skill.eval_noise >= stronger.skill.eval_noise
                    && weaker.skill.missed_per_mille >= stronger.skill.missed_per_mille
            );
        }
    }

    #[test]
    fn only_the_top_skill_level_is_full_strength() {
        let rating = |skill_level| rating(&Options { skill_level, ..Options::default() });
        assert_eq!([0, MAX_SKILL - 1, MAX_SKILL].map(rating), [Some(MIN_ELO), Some(MAX_ELO), None]);
    }

    #[test]
    fn form_varies_within_its_bounds() {
        let options = Options { limit_strength: true, elo: 2000, ..Options::default() };
        let nodes: Vec<_> = (0..200).map(|seed| SkillLevel::of(&options, seed).unwrap().nodes).collect();
        let [worst, usual, best] =
            [2000 - FORM_ELO, 2000, 2000 + FORM_ELO].map(|elo| SkillLevel::at(elo, 0).unwrap().nodes);
        assert!(nodes.iter().all(|nodes| (worst..=best).contains(nodes)));
        assert!((70..=130).contains(&nodes.iter().filter(|&&nodes| nodes > usual).count()));
    }
}
