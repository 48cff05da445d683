//! Simultaneous perturbation: nudge every parameter up or down at random, play that engine against
//! its mirror image, and step towards the winner. The gains are OpenBench's.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use plumb_board::random::Random;
use serde::{Deserialize, Serialize};

/// Spall's exponents for how fast the steps and the nudges shrink.
const STEP_DECAY: f64 = 0.602;
const NUDGE_DECAY: f64 = 0.101;

/// Steps shrink as if this share of the run had already been played, which calms the start.
const HEAD_START: f64 = 0.1;

/// A smaller nudge would often round to the same whole number on both sides.
const LEAST_NUDGE: f64 = 0.5;

/// A parameter as the engine declares it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tunable {
    pub name: String,
    pub start: i32,
    pub min: i32,
    pub max: i32,
    /// The nudge in the last iteration.
    pub c_end: f64,
    /// The step in the last iteration, for each game won, as a share of the nudge.
    pub r_end: f64,
}

impl FromStr for Tunable {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let fields: Vec<&str> = line.split(',').map(str::trim).collect();
        let [name, "int", start, min, max, c_end, r_end] = fields[..] else {
            anyhow::bail!("it is not 'name, int, start, min, max, C_end, R_end'");
        };
        let whole = |text: &str| {
            let number = text.parse::<f64>().ok().filter(|&number| f64::from(number as i32) == number);
            number.map(|number| number as i32).with_context(|| format!("'{text}' is not a whole number"))
        };
        let gain = |text: &str| {
            let gain = text.parse::<f64>().ok().filter(|gain| (1e-9..=1e9).contains(gain));
            gain.with_context(|| format!("'{text}' is not a positive gain"))
        };
        let (start, min, max) = (whole(start)?, whole(min)?, whole(max)?);
        ensure!((min..=max).contains(&start), "{start} is not from {min} to {max}");
        Ok(Self { name: name.to_owned(), start, min, max, c_end: gain(c_end)?, r_end: gain(r_end)? })
    }
}

/// Where a run stands: `number` counts from 0 to `total`.
#[derive(Clone, Copy)]
pub struct Iteration {
    pub number: u64,
    pub total: u64,
}

/// One parameter's part in one iteration.
pub struct Trial {
    /// For the first engine and for the second.
    pub values: [i32; 2],
    /// How far the parameter moves for each game that the first engine wins.
    step: f64,
}

impl Tunable {
    pub fn trial(&self, value: f64, iteration: Iteration, random: &mut Random) -> Trial {
        let (now, end) = ((iteration.number + 1) as f64, iteration.total as f64);
        let nudge = (self.c_end * (end / now).powf(NUDGE_DECAY)).max(LEAST_NUDGE);
        let head_start = HEAD_START * end;
        let gain =
            self.r_end * self.c_end.powi(2) * ((head_start + end) / (head_start + now)).powf(STEP_DECAY);
        let nudge = [nudge, -nudge][random.below(2)];
        // Rounding at random lets a value's fraction have its effect on average.
        let dither = random.fraction();
        let values = [nudge, -nudge].map(|nudge| self.clamp((value + nudge + dither).floor()) as i32);
        Trial { values, step: gain / nudge }
    }

    /// The value after a trial in which the first engine won `lead` more games than it lost.
    pub fn moved(&self, value: f64, trial: &Trial, lead: i32) -> f64 {
        self.clamp(value + trial.step * f64::from(lead))
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min.into(), self.max.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::statistics::score_of;

    #[test]
    fn the_last_iteration_uses_the_declared_gains() {
        let tunable: Tunable = "Margin, int, 50.0, 0, 100, 4, 0.002".parse().unwrap();
        let trial = tunable.trial(50.0, Iteration { number: 999, total: 1000 }, &mut Random::new(1));
        assert_eq!(trial.values[0].abs_diff(trial.values[1]), 8);
        let towards_the_winner = f64::from(trial.values[0] - 50) * 0.002 * 2.0;
        assert!((tunable.moved(50.0, &trial, 2) - 50.0 - towards_the_winner).abs() < 1e-12);
        for bad in ["A, float, 1, 0, 2, 1, 1", "A, int, 3, 0, 2, 1, 1", "A, int, 1, 0, 2, 0, 1", "A, int, 1"]
        {
            assert!(bad.parse::<Tunable>().is_err(), "{bad}");
        }
    }

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let lines =
            ["A, int, 20, 0, 200, 10, 0.004", "B, int, 9, 0, 10, 0.5, 0.004", "C, int, 0, 0, 40, 2, 0.004"];
        let tunables = lines.map(|line| line.parse::<Tunable>().unwrap());
        // The best C lies beyond its range. Being wrong by a whole range costs 600 Elo.
        let best = [120.0, 4.0, 60.0];
        let cost = |index: usize, value: i32| {
            600.0 * ((f64::from(value) - best[index]) / f64::from(tunables[index].max)).powi(2)
        };
        let mut values = tunables.each_ref().map(|tunable| f64::from(tunable.start));
        let (mut random, total) = (Random::new(1), 30_000);
        for number in 0..total {
            let iteration = Iteration { number, total };
            let trials = [0, 1, 2].map(|index| tunables[index].trial(values[index], iteration, &mut random));
            let loss = |side: usize| (0..3).map(|index| cost(index, trials[index].values[side])).sum::<f64>();
            let score = score_of(loss(1) - loss(0));
            let lead = (0..2).map(|_| if random.fraction() < score { 1 } else { -1 }).sum();
            values = [0, 1, 2].map(|index| tunables[index].moved(values[index], &trials[index], lead));
        }
        let [a, b, c] = values;
        assert!(
            (a - 120.0).abs() < 15.0 && (b - 4.0).abs() < 0.75 && (38.0..=40.0).contains(&c),
            "{values:?}"
        );
    }
}
