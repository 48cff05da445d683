//! `plumb`: a UCI engine without arguments, and a set of chess tools with them.

mod book;
mod input;
mod review;
mod solve;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "plumb", version)]
enum Command {
    /// Judge every move of the games in a PGN file
    Review(review::Args),
    /// Run an EPD test suite
    Solve(solve::Args),
    /// Build or look into a Polyglot opening book
    Book(book::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Review(args) => review::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Book(args) => book::run(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
