//! Play two UCI engines against each other.
//!
//! A [`runner::Runner`] keeps engines and boards busy, a [`game::Referee`] runs each game, and this
//! file directs them as a match.

mod adjudication;
pub mod fault;
pub mod game;
mod limits;
#[cfg(test)]
pub mod mock;
pub mod openings;
pub mod player;
mod process;
pub mod progress;
mod protocol;
mod record;
pub mod runner;
pub mod spec;
mod standings;
pub mod statistics;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    ops::Range,
    path::PathBuf,
};

use anyhow::{Context, Result};

use self::{
    game::PlayedGame,
    player::Player,
    progress::Progress,
    record::PgnFile,
    runner::{Conditions, Director, Pairing, Runner},
    spec::EngineSpec,
    standings::Standings,
    statistics::{Hypotheses, Sprt},
};

const DEFAULT_PAIRS: u64 = 50;

#[derive(clap::Args)]
pub struct Args {
    /// The engine whose results are reported: a command and its options, such as './plumb;Hash=16'
    first: EngineSpec,
    /// Its opponent
    second: EngineSpec,
    /// Openings to play, each with both colours [default: 50, or no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pairs: Option<u32>,
    /// Append the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Stop as soon as the games tell these two Elo differences apart, such as 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    /// The SPRT's chance of accepting ELO1 when ELO0 is true
    #[arg(long, default_value_t = 0.05, value_parser = error_rate, requires = "sprt")]
    alpha: f64,
    /// The SPRT's chance of accepting ELO0 when ELO1 is true
    #[arg(long, default_value_t = 0.05, value_parser = error_rate, requires = "sprt")]
    beta: f64,
    #[command(flatten)]
    conditions: Conditions,
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&rate| rate > 0.0 && rate < 0.5).ok_or("it must lie between 0 and 0.5")
}

pub fn run(args: Args) -> Result<()> {
    let (standings, outcome) = play(&args)?;
    let printed = writeln!(io::stdout(), "{}", standings.summary());
    outcome.and(printed.context("cannot print the result"))
}

/// Once a match has begun, its standings come back even if an error cuts it short.
fn play(args: &Args) -> Result<(Standings, Result<()>)> {
    let runner = Runner::new([&args.first, &args.second], &args.conditions)?;
    let players = runner.start_players()?;
    let pairs = args.pairs.map(u64::from).or(args.sprt.is_none().then_some(DEFAULT_PAIRS));
    let open = |path| PgnFile::open(path, runner.openings.variant, &args.conditions.limits);
    let mut director = Match {
        pgn: args.pgn.as_deref().map(open).transpose()?,
        numbers: 0..pairs.unwrap_or(u64::MAX),
        first_repeat: runner.openings.first_repeat(),
        standings: Standings {
            names: distinct_names(&players, args),
            sprt: args.sprt.map(|hypotheses| Sprt { hypotheses, alpha: args.alpha, beta: args.beta }),
            ..Standings::default()
        },
        progress: Progress::new(0, pairs),
    };
    let outcome = runner.run(players, &mut director);
    director.progress.clear();
    Ok((director.standings, outcome))
}

/// Two versions of an engine often give the same name. Then their specs tell them apart.
fn distinct_names(players: &[Player; 2], args: &Args) -> [String; 2] {
    let own = players.each_ref().map(|player| player.name.clone());
    let specs = [&args.first, &args.second].map(|spec| spec.text.clone());
    let numbered = [1, 2].map(|number| format!("{} #{number}", own[0]));
    [own, specs].into_iter().find(|[first, second]| first != second).unwrap_or(numbered)
}

struct Match {
    numbers: Range<u64>,
    first_repeat: Option<u64>,
    standings: Standings,
    pgn: Option<PgnFile>,
    progress: Progress,
}

impl Director for Match {
    fn next_pairing(&mut self) -> Option<Pairing> {
        let number = self.numbers.next().filter(|_| self.standings.verdict.is_none())?;
        if Some(number) == self.first_repeat {
            self.progress.note("warning: the openings now repeat, so the result is less sure than it looks");
        }
        Some(Pairing { number, settings: Default::default() })
    }

    fn record(&mut self, pairing: &Pairing, games: &[PlayedGame; 2]) -> Result<()> {
        self.standings.add(games);
        self.progress.note_faults(pairing, games, self.standings.names.each_ref().map(String::as_str));
        self.progress.advance(self.standings.line());
        self.pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(pairing, games, &self.standings.names))
    }
}
