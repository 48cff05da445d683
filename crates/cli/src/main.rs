//! `plumb`: a UCI engine without arguments, and a set of chess tools with them.

mod analyse;
mod bench;
mod book;
mod content;
mod explain;
mod input;
mod interrupt;
#[cfg(feature = "play")]
mod library;
mod output;
#[cfg(feature = "play")]
mod play;
mod problem;
mod prove;
mod report;
mod review;
mod score;
mod solve;
mod tree;
mod verify;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};
use plumb_engine::uci;

/// A chess engine. Without arguments it speaks UCI.
///
/// UCI commands may also be given as arguments: plumb "position startpos" "go depth 12"
#[derive(Parser)]
#[command(name = "plumb", version)]
enum Command {
    /// Play, analyse and review on a board in the browser
    #[cfg(feature = "play")]
    Play(play::Args),
    /// Import, export, search and check the games that the board keeps
    #[cfg(feature = "play")]
    Library(library::Args),
    /// Analyse a position for as long as you like, and go on another day
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Grow an analysis tree, which backs scores up and follows the game
    Tree(tree::Args),
    /// Judge every move of the games in a PGN file, and explain the bad ones
    Review(review::Args),
    /// Find what one player keeps getting wrong, and make exercises of it
    Report(report::Args),
    /// Show a position's threats, its score term by term, and each piece's worth
    Explain(explain::Args),
    /// Look for a forced mate, and write out its proof
    Prove(prove::Args),
    /// Test a chess problem for soundness: keys, variations, duals, tries and set play
    Problem(problem::Args),
    /// Check a mate proof with the rules alone
    Verify(verify::Args),
    /// Run an EPD test suite
    Solve(solve::Args),
    /// Build or look into a Polyglot opening book
    Book(book::Args),
    /// Search a fixed set of positions, and print the nodes and the speed
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        // A reader such as `head` that has seen enough needs no complaint.
        let is_unread = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
        if !error.downcast_ref().is_some_and(is_unread) {
            writeln!(io::stderr(), "error: {error:#}").ok();
        }
        ExitCode::FAILURE
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    match arguments.first() {
        None => uci::run_as_process()?,
        Some(first) if !matches!(first.as_str(), "bench" | "help") && uci::is_command(first) => {
            uci::run_script(&arguments, io::stdout());
        }
        Some(_) => return dispatch(Command::parse()),
    }
    Ok(ExitCode::SUCCESS)
}

fn dispatch(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        #[cfg(feature = "play")]
        Command::Play(args) => play::run(args),
        #[cfg(feature = "play")]
        Command::Library(args) => library::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Tree(args) => tree::run(args),
        Command::Review(args) => review::run(args),
        Command::Report(args) => report::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Problem(args) => problem::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Book(args) => book::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "plumb", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
