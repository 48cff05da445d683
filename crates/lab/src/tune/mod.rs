//! `plumb-lab tune`: fits the classical weights to the results of games.
//!
//! The evaluation is a sum of weights, so this is logistic regression: move each weight until the
//! scores predict the results as well as they can.

mod samples;
mod table;

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use plumb_board::random::Random;
use plumb_eval::{SCORE_PER_LOGIT, classical::WEIGHTS};
use plumb_formats::atomic;
use rayon::prelude::*;

use samples::{Sample, Samples};

const BATCH: usize = 16_384;
/// The largest step of a weight, in evaluation units; it falls to 0 over the run.
const FIRST_STEP: f32 = 2.0;

/// A middlegame and an endgame value for each slot of the table.
type Weights = Vec<[f32; 2]>;

#[derive(clap::Args)]
pub struct Args {
    /// Self-play data files
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The table to rewrite
    #[arg(short, long, value_name = "FILE", default_value = "crates/eval/src/classical/weights.rs")]
    output: PathBuf,
    /// Passes over the data
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// Use about this many positions at most, spread over all games
    #[arg(long, default_value_t = 8_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// How strongly a weight is held to its start: moving it 100 units costs as much as this many wholly
    /// mispredicted games. Features that few games show would otherwise be fitted to noise
    #[arg(long, default_value_t = 1)]
    anchor: u16,
}

pub fn run(args: Args) -> Result<()> {
    let mut output =
        atomic::AtomicFile::create(&args.output).with_context(|| args.output.display().to_string())?;
    let mut samples = Samples::read(&args.data, args.positions)?;
    ensure!(!samples.training.is_empty() && !samples.validation.is_empty(), "too few games to tune on");
    let (start, anchor) =
        (shipped_weights(), f32::from(args.anchor) / (100.0 * 100.0 * samples.games as f32));
    let tuned = fit(&mut samples, &start, args.epochs, anchor);

    output
        .write_all(table::source(&tuned).as_bytes())
        .and_then(|()| output.commit())
        .with_context(|| args.output.display().to_string())?;
    let [before, after] = [&start, &tuned].map(|weights| mean_error(&samples, weights));
    let count = samples.training.len();
    Ok(writeln!(
        std::io::stdout(),
        "{count} positions; error on held-out games {before:.6} before, {after:.6} after"
    )?)
}

fn shipped_weights() -> Weights {
    WEIGHTS.iter().map(|weight| [weight.middlegame() as f32, weight.endgame() as f32]).collect()
}

/// Adam: each weight steps along its average gradient, scaled by how noisy that gradient has been.
fn fit(samples: &mut Samples, start: &Weights, epochs: u32, anchor: f32) -> Weights {
    let mut weights = start.clone();
    let mut moments = vec![(0.0f32, 0.0f32); 2 * start.len()];
    let steps = u64::from(epochs) * samples.training.len().div_ceil(BATCH) as u64;
    let (progress, mut random, mut step) = (ProgressBar::new(steps), Random::new(1), 0);
    for _ in 0..epochs {
        random.shuffle(&mut samples.training);
        for batch in samples.training.chunks(BATCH) {
            let rate = FIRST_STEP * (1.0 - step as f32 / steps as f32);
            step += 1;
            let [mean_bias, square_bias] = [0.9f32, 0.99].map(|decay| 1.0 - decay.powf(step as f32));
            let slopes = gradient(samples, batch, &weights);
            for (index, (weight, (mean, square))) in
                weights.as_flattened_mut().iter_mut().zip(&mut moments).enumerate()
            {
                let slope =
                    slopes.as_flattened()[index] + 2.0 * anchor * (*weight - start.as_flattened()[index]);
                (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
                *weight -= rate * (*mean / mean_bias) / ((*square / square_bias).sqrt() + 1e-12);
            }
            progress.inc(1);
        }
    }
    progress.finish_and_clear();
    weights
}

/// The points that White is expected to make.
fn predict(samples: &Samples, sample: &Sample, weights: &Weights) -> f32 {
    let value = |&(slot, count): &(u16, i16)| {
        let [middlegame, endgame] = weights[usize::from(slot)];
        f32::from(count) * (middlegame * sample.factors[0] + endgame * sample.factors[1])
    };
    crate::data::expected_points(samples.counts(sample).iter().map(value).sum())
}

fn mean_error(samples: &Samples, weights: &Weights) -> f64 {
    let error = |sample: &Sample| f64::from(predict(samples, sample, weights) - sample.points).powi(2);
    samples.validation.iter().map(error).sum::<f64>() / samples.validation.len() as f64
}

/// The slope of the batch's mean squared error. Fixed shares keep the sum the same on any machine.
fn gradient(samples: &Samples, batch: &[Sample], weights: &Weights) -> Weights {
    let of_share = |share: &[Sample]| {
        let mut slopes = vec![[0.0; 2]; weights.len()];
        for sample in share {
            let expected = predict(samples, sample, weights);
            let slope = 2.0 * (expected - sample.points) * expected * (1.0 - expected)
                / (SCORE_PER_LOGIT as f32 * batch.len() as f32);
            for &(slot, count) in samples.counts(sample) {
                for (sum, factor) in slopes[usize::from(slot)].iter_mut().zip(sample.factors) {
                    *sum += slope * factor * f32::from(count);
                }
            }
        }
        slopes
    };
    let mut total = vec![[0.0; 2]; weights.len()];
    for slopes in batch.par_chunks(BATCH / 16).map(of_share).collect::<Vec<Weights>>() {
        total.as_flattened_mut().iter_mut().zip(slopes.as_flattened()).for_each(|(sum, slope)| *sum += slope);
    }
    total
}

#[cfg(test)]
mod tests {
    use plumb_board::{Color, Game, Position};
    use plumb_eval::classical::{self, Psqt, Term};

    use super::*;

    /// Positions whose results are exactly what the engine's evaluation expects.
    fn ideal_samples() -> Samples {
        let (mut samples, mut random) = (Samples::default(), Random::new(1));
        for number in 0..1500 {
            let position =
                Game::random(&Position::default(), 20 + number % 60, &mut random).position().clone();
            let score = classical::evaluate(&position, Psqt::of(&position));
            let score = if position.turn() == Color::White { score } else { -score };
            samples.add(&position, crate::data::expected_points(score as f32), number % 5 == 0);
        }
        samples
    }

    #[test]
    fn the_tuner_sees_the_engines_evaluation() {
        assert!(mean_error(&ideal_samples(), &shipped_weights()) < 1e-6);
    }

    #[test]
    fn tuning_repairs_a_wrong_weight() {
        let (mut samples, mut wrong) = (ideal_samples(), shipped_weights());
        wrong[Term::Material.slots().start + 1][0] -= 200.0;
        let tuned = fit(&mut samples, &wrong, 100, 0.0);
        assert!(mean_error(&samples, &tuned) < mean_error(&samples, &wrong) / 4.0);
    }

    #[test]
    fn the_shipped_table_is_what_the_tuner_writes() {
        assert_eq!(table::source(&shipped_weights()), include_str!("../../../eval/src/classical/weights.rs"));
    }
}
