//! `plumb-lab`: the loop that makes Plumb stronger. Play, learn, test, keep what wins.

mod arena;
mod compare;
mod data;
mod duel;
mod learn;
mod plot;
mod relabel;
mod selfplay;
mod spsa;
mod tables;
mod teacher;
mod train;
mod tune;
mod wdl;
mod yardstick;

use std::{io::Write, path::Path, process::ExitCode};

use anyhow::Context;
use clap::Parser;

/// Matches, self-play, training and tuning for the Plumb chess engine
#[derive(Parser)]
#[command(name = "plumb-lab", version)]
enum Command {
    /// Play, train, test and promote, round after round
    Learn(learn::Args),
    /// Play two UCI engines against each other
    Match(arena::Args),
    /// Play games against itself and append them to a data file
    Selfplay(selfplay::Args),
    /// Fit the classical weights to game results
    Tune(tune::Args),
    /// Train a network on self-play games
    Train(train::Args),
    /// Score stored games again with a newer evaluation
    Relabel(relabel::Args),
    /// Judge nets on deeply scored positions, and in a match at fixed nodes
    Compare(compare::Args),
    /// Make deeply scored positions to judge nets on
    Yardstick(yardstick::Args),
    /// Fit the win-draw-loss model to self-play games
    Wdl(wdl::Args),
    /// Tune the search parameters by playing games
    Spsa(spsa::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Learn(args) => learn::run(args),
        Command::Match(args) => arena::run(args),
        Command::Selfplay(args) => selfplay::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Train(args) => train::run(args),
        Command::Relabel(args) => relabel::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Yardstick(args) => yardstick::run(args),
        Command::Wdl(args) => wdl::run(args),
        Command::Spsa(args) => spsa::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Prints a line. A closed pipe is no reason to abandon hours of work.
fn say(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn save(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    plumb_formats::atomic::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
