//! `plumb verify`: checks a mate proof with the rules alone.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::anyhow;
use plumb_analysis::proof::{Verified, verify};

use crate::input;

#[derive(clap::Args)]
pub struct Args {
    /// A proof as `plumb prove --proof` writes it, or - for standard input
    proof: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let hole = |cause: String| anyhow!("{} is not a proof: {cause}", input::name(&args.proof));
    let Verified { problem, moves, positions } = verify(input::open(&args.proof)?).map_err(hole)?;
    let attacker = problem.turn();
    writeln!(
        io::stdout(),
        "{problem}\n{attacker} mates in at most {moves}, proved over {positions} positions"
    )?;
    Ok(ExitCode::SUCCESS)
}
