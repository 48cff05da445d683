//! Tune the search parameters by playing games.

mod optimiser;
mod state;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    io::{self, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};

use self::{
    optimiser::{Iteration, Trial, Tunable},
    state::{Plan, State},
};
use crate::arena::{
    game::PlayedGame,
    openings::random_for,
    player::Player,
    progress::Progress,
    runner::{Conditions, Director, Pairing, Runner},
    spec::EngineSpec,
};

#[derive(clap::Args)]
pub struct Args {
    /// A build of Plumb with the `tune` feature, and its options, such as './plumb;Hash=16'
    engine: EngineSpec,
    /// Tune only these parameters
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Pairs of games to play; each is one step
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    iterations: u32,
    /// Multiply the declared nudges and rates by this; a short run needs 3 or 4 to get anywhere
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=10))]
    boldness: u8,
    /// Save the run here after each pair, and resume it if the file exists
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(args: Args) -> Result<()> {
    let (state, outcome) = tune(&args, u64::MAX)?;
    let printed = writeln!(io::stdout(), "{}", report(&state));
    outcome.and(printed.context("cannot print the result"))
}

/// Plays up to iteration `stop`. Once games have begun, the state comes back even after an error.
fn tune(args: &Args, stop: u64) -> Result<(State, Result<()>)> {
    let runner = Runner::new([&args.engine; 2], &args.conditions)?;
    let mut players = runner.start_players()?;
    let plan = Plan {
        iterations: args.iterations.into(),
        seed: args.conditions.openings.seed,
        limits: args.conditions.limits.to_string(),
        tunables: chosen_tunables(&mut players[0], args)?,
    };
    let state = match &args.state {
        Some(path) => State::resume(path, plan)?,
        None => State::new(plan),
    };
    let mut tuning = Tuning {
        numbers: state.done..state.plan.iterations.min(stop),
        progress: Progress::new(state.done, Some(state.plan.iterations)),
        trials: HashMap::new(),
        path: args.state.as_deref(),
        state,
    };
    tuning.save()?;
    let outcome = runner.run(players, &mut tuning);
    tuning.progress.clear();
    Ok((tuning.state, outcome))
}

/// Those named by `--only`, or else all that the engine's spec does not fix.
fn chosen_tunables(player: &mut Player, args: &Args) -> Result<Vec<Tunable>> {
    let lines =
        player.ask(&["tunables".to_owned()]).map_err(|fault| anyhow!("the engine {fault} on 'tunables'"))?;
    let parse = |line: &String| line.parse().with_context(|| format!("the engine declares '{line}'"));
    let declarations = lines.iter().filter(|line| line.matches(',').count() >= 6);
    let mut tunables: Vec<Tunable> = declarations.map(parse).collect::<Result<_>>()?;
    ensure!(!tunables.is_empty(), "the engine declares no tunables; build it with --features tune");

    let is = |tunable: &Tunable, name: &str| tunable.name.eq_ignore_ascii_case(name.trim());
    tunables.retain(|tunable| !args.engine.settings.iter().any(|(name, _)| is(tunable, name)));
    for name in &args.only {
        let names = || tunables.iter().map(|tunable| &tunable.name).collect::<Vec<_>>();
        ensure!(tunables.iter().any(|tunable| is(tunable, name)), "'{name}' is not among {:?}", names());
    }
    tunables.retain(|tunable| args.only.is_empty() || args.only.iter().any(|name| is(tunable, name)));
    ensure!(!tunables.is_empty(), "the engine's spec fixes every tunable");
    for tunable in &mut tunables {
        tunable.c_end *= f64::from(args.boldness);
        tunable.r_end *= f64::from(args.boldness);
    }
    Ok(tunables)
}

/// A table of the values, and then the same as options to put after an engine's name in a match.
fn report(state: &State) -> String {
    let tuned = || state.plan.tunables.iter().zip(&state.values);
    let width = tuned().map(|(tunable, _)| tunable.name.len()).fold("parameter".len(), usize::max).min(80);
    let mut lines = vec![
        format!("{} of {} pairs ({})", state.done, state.plan.iterations, state.faults),
        format!("{:width$} {:>8} {:>11}", "parameter", "start", "tuned"),
    ];
    lines.extend(
        tuned().map(|(Tunable { name, start, .. }, value)| format!("{name:width$} {start:8} {value:11.2}")),
    );
    lines.push(
        tuned().map(|(tunable, value)| format!(";{}={}", tunable.name, value.round() as i32)).collect(),
    );
    lines.join("\n")
}

struct Tuning<'a> {
    state: State,
    path: Option<&'a Path>,
    numbers: Range<u64>,
    /// What each pair in progress is trying. The values may move on before it ends.
    trials: HashMap<u64, Vec<Trial>>,
    progress: Progress,
}

impl Tuning<'_> {
    fn save(&self) -> Result<()> {
        self.path.map_or(Ok(()), |path| self.state.save(path))
    }

    /// Names the parameter that has moved furthest for its range.
    fn standing(&self) -> String {
        let tuned = self.state.plan.tunables.iter().zip(self.state.values.iter().copied());
        let travel = |&(tunable, value): &(&Tunable, f64)| {
            (value - f64::from(tunable.start)).abs() / f64::from(tunable.max.abs_diff(tunable.min).max(1))
        };
        let furthest = tuned.max_by(|left, right| travel(left).total_cmp(&travel(right)));
        let moved =
            furthest.map(|(Tunable { name, start, .. }, value)| format!("{name}, {start} to {value:.2}"));
        format!("faults {}, moved most: {}", self.state.faults.total(), moved.unwrap_or_default())
    }
}

impl Director for Tuning<'_> {
    fn next_pairing(&mut self) -> Option<Pairing> {
        let (number, plan) = (self.numbers.next()?, &self.state.plan);
        let iteration = Iteration { number, total: plan.iterations };
        // Inverted, so that the nudges are independent of the opening's random plies.
        let mut random = random_for(!plan.seed, number);
        let tuned = plan.tunables.iter().zip(&self.state.values);
        let trials: Vec<Trial> =
            tuned.map(|(tunable, &value)| tunable.trial(value, iteration, &mut random)).collect();
        let settings = [0, 1].map(|engine| {
            let tried = plan.tunables.iter().zip(&trials);
            tried.map(|(tunable, trial)| (tunable.name.clone(), trial.values[engine].to_string())).collect()
        });
        self.trials.insert(number, trials);
        Some(Pairing { number, settings })
    }

    fn record(&mut self, pairing: &Pairing, games: &[PlayedGame; 2]) -> Result<()> {
        let lead = games.iter().map(|played| played.half_points() as i32 - 1).sum();
        let trials = self.trials.remove(&pairing.number).unwrap_or_default();
        let State { plan, values, faults, done, .. } = &mut self.state;
        for ((tunable, value), trial) in plan.tunables.iter().zip(values).zip(&trials) {
            *value = tunable.moved(*value, trial, lead);
        }
        games.iter().filter_map(PlayedGame::fault).for_each(|(_, fault)| faults.add(fault));
        *done += 1;
        self.progress.note_faults(pairing, games, ["the engine"; 2]);
        self.progress.advance(self.standing());
        self.save()
    }
}
