//! `plumb-lab`: the loop that makes Plumb stronger. Play, learn, test, keep what wins.

mod arena;
mod data;
mod relabel;
mod selfplay;
mod spsa;
mod teacher;
mod train;
mod tune;
mod wdl;

use std::process::ExitCode;

use clap::Parser;

/// Matches, self-play, training and tuning for the Plumb chess engine
#[derive(Parser)]
#[command(name = "plumb-lab", version)]
enum Command {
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
    /// Fit the win-draw-loss model to self-play games
    Wdl(wdl::Args),
    /// Tune the search parameters by playing games
    Spsa(spsa::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Match(args) => arena::run(args),
        Command::Selfplay(args) => selfplay::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Train(args) => train::run(args),
        Command::Relabel(args) => relabel::run(args),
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
