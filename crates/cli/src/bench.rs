//! `plumb bench`: a fixed set of searches, for a fingerprint and a speed.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use plumb_engine::{Engine, Evaluation, bench};

#[derive(clap::Args)]
pub struct Args {
    /// The depth of each search
    #[arg(default_value_t = bench::DEFAULT_DEPTH, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// Use the classical evaluation
    #[arg(long)]
    classical: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut engine = Engine::new();
    if args.classical {
        engine.configure(|options| options.evaluation = Evaluation::Classical)?;
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{}", bench::code_paths())?;
    // A broken pipe shows in the last line's result.
    let totals = bench::run(&mut engine, args.depth, |position, analysis| {
        writeln!(out, "{:>9}  {position}", analysis.nodes).ok();
    });
    writeln!(out, "{totals}")?;
    Ok(ExitCode::SUCCESS)
}
