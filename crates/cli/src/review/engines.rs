//! The engines of `review` and `report`.

use std::{num::NonZero, thread};

use plumb_analysis::review::Reviewer;
use plumb_engine::Limits;

use crate::solve::SearchArgs;

const DEFAULT_NODES: u64 = 100_000;

#[derive(clap::Args)]
pub struct EngineArgs {
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    search: SearchArgs,
}

impl EngineArgs {
    pub fn reviewer(&self) -> anyhow::Result<Reviewer> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let engines = (0..self.threads.map_or_else(cores, usize::from)).map(|_| self.search.engine(1));
        let limits = self.search.limits_or(Limits::default().nodes(DEFAULT_NODES));
        Ok(Reviewer::new(engines.collect::<anyhow::Result<_>>()?, limits))
    }
}
