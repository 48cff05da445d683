//! `plumb-lab wdl`: finds out what a score means, by fitting the win-draw-loss model to games.

use std::{collections::BTreeMap, io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use plumb_eval::wdl::WdlModel;

use crate::data;

/// Larger scores all win, so they say nothing about the curve.
const MAX_SCORE: i16 = 1200;
/// Scores are grouped in steps of this size, which makes the fit's cost independent of the data's.
const SCORE_STEP: f64 = 10.0;
const MATERIAL_STEPS: f64 = 78.0;
const FEWEST_POSITIONS: u64 = 1000;

/// Losses, draws and wins for each score and amount of material, both in steps.
type Results = BTreeMap<(i32, i32), [u64; 3]>;

#[derive(clap::Args)]
pub struct Args {
    /// Self-play data files, all played with the evaluation to fit
    #[arg(required = true)]
    data: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let mut results = Results::new();
    data::read(&args.data, |record| {
        for (position, ply) in
            record.positions().filter(|(_, ply)| (-MAX_SCORE..=MAX_SCORE).contains(&ply.score))
        {
            let steps = [f64::from(ply.score) / SCORE_STEP, WdlModel::material(&position) * MATERIAL_STEPS];
            let half_points = (2.0 * record.outcome.points(position.turn())) as usize;
            results.entry((steps[0].round() as i32, steps[1].round() as i32)).or_default()[half_points] += 1;
        }
        Ok(())
    })?;
    let positions: u64 = results.values().flatten().sum();
    ensure!(positions >= FEWEST_POSITIONS, "{positions} undecided positions are too few to fit a model to");

    let model = fit(&results);
    let mut out = std::io::stdout().lock();
    writeln!(out, "For crates/eval/src/wdl.rs, from {positions} positions:")?;
    writeln!(out, "Self {{ even: {:.1?}, spread: {:.1?} }}\n", model.even, model.spread)?;
    write_calibration(&mut out, &model, &results)
}

fn cells(results: &Results) -> impl Iterator<Item = (f64, f64, [f64; 3])> {
    results.iter().map(|(&(score, material), counts)| {
        (
            f64::from(score) * SCORE_STEP,
            f64::from(material) / MATERIAL_STEPS,
            counts.map(|count| count as f64),
        )
    })
}

/// The negative log-likelihood of the results.
fn surprise(model: &WdlModel, results: &Results) -> f64 {
    let of_cell = |(score, material, counts): (f64, f64, [f64; 3])| {
        let (win, loss) = model.chances(score, material);
        let chances = [loss, 1.0 - win - loss, win];
        counts.into_iter().zip(chances).map(|(count, chance)| -count * chance.max(1e-12).ln()).sum::<f64>()
    };
    cells(results).map(of_cell).sum()
}

/// The model whose two quadratics take these values with no, half and all of the material. Unlike
/// coefficients, such values can be fitted almost independently of each other.
fn through(values: [f64; 6]) -> WdlModel {
    let quadratic = |none: f64, half: f64, all: f64| {
        [none, 4.0 * half - 3.0 * none - all, 2.0 * (none + all) - 4.0 * half]
    };
    WdlModel {
        even: quadratic(values[0], values[1], values[2]),
        spread: quadratic(values[3], values[4], values[5]),
    }
}

/// Tries each value a step up and down, keeps what helps, and halves the step when nothing does.
fn fit(results: &Results) -> WdlModel {
    let (mut values, mut step) = ([200.0; 6], 64.0);
    let mut least = surprise(&through(values), results);
    while step > 0.05 {
        let before = least;
        for (index, change) in (0..6).flat_map(|index| [(index, step), (index, -step)]) {
            let mut trial = values;
            trial[index] = f64::clamp(trial[index] + change, 1.0, 10_000.0);
            let found = surprise(&through(trial), results);
            if found < least {
                (values, least) = (trial, found);
            }
        }
        if least == before {
            step /= 2.0;
        }
    }
    through(values)
}

/// How often the side to move won, for each tenth of the chance that the model gave it.
fn write_calibration(out: &mut impl Write, model: &WdlModel, results: &Results) -> Result<()> {
    let mut tenths = [[0.0; 3]; 11];
    for (score, material, counts) in cells(results) {
        let (win, total) = (model.chances(score, material).0, counts.iter().sum::<f64>());
        let [positions, expected, won] = &mut tenths[((10.0 * win).round() as usize).min(10)];
        (*positions, *expected, *won) = (*positions + total, *expected + win * total, *won + counts[2]);
    }
    writeln!(out, "predicted wins  real wins  positions")?;
    for [positions, expected, won] in tenths.into_iter().filter(|tenth| tenth[0] > 0.0) {
        writeln!(
            out,
            "{:13.1}% {:9.1}% {positions:10}",
            100.0 * expected / positions,
            100.0 * won / positions
        )?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_model_that_made_the_results() {
        let truth = through([420.0, 300.0, 260.0, 90.0, 150.0, 240.0]);
        let mut results = Results::new();
        for cell in (-100..=100)
            .step_by(5)
            .flat_map(|score| (10..=78).step_by(17).map(move |material| (score, material)))
        {
            let (win, loss) =
                truth.chances(f64::from(cell.0) * SCORE_STEP, f64::from(cell.1) / MATERIAL_STEPS);
            results.insert(cell, [loss, 1.0 - win - loss, win].map(|chance| (1e6 * chance) as u64));
        }
        let fitted = fit(&results);
        for (score, material) in [(0.0, 1.0), (300.0, 0.5), (-500.0, 0.2)] {
            assert!((fitted.chances(score, material).0 - truth.chances(score, material).0).abs() < 0.002);
        }
    }
}
