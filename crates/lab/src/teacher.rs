//! The engine that plays and labels training games, run in this process.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc, thread};

use anyhow::{Context, Result, anyhow};
use plumb_board::Game;
use plumb_eval::{EvalKind, nnue::Network};
use plumb_search::{Control, Limits, Request, Searcher};

use crate::data::Ply;

/// A search may run this many times over its budget to finish an iteration.
const OVERRUN: u64 = 8;

#[derive(clap::Args)]
pub struct TeacherArgs {
    /// Evaluate with this net instead of the built-in one
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Evaluate with the classical terms
    #[arg(long, conflicts_with = "net")]
    classical: bool,
    /// Nodes a move, after which no new iteration starts
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,
    /// Games to work on at once [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl TeacherArgs {
    /// One teacher for each thread.
    pub fn teachers(&self) -> Result<Vec<Teacher>> {
        let evaluation = match &self.net {
            Some(path) => {
                EvalKind::Nnue(Arc::new(Network::load(path).with_context(|| path.display().to_string())?))
            }
            None if self.classical => EvalKind::Classical,
            None => EvalKind::default(),
        };
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        (0..self.threads.map_or_else(cores, usize::from))
            .map(|_| Teacher::new(evaluation.clone(), self.nodes))
            .collect()
    }
}

pub struct Teacher {
    searcher: Searcher,
    limits: Limits,
}

impl Teacher {
    pub fn new(evaluation: EvalKind, nodes: u64) -> Result<Self> {
        let mut searcher = Searcher::new(evaluation);
        // A table just large enough for a game stays in the CPU's cache.
        let megabytes = (nodes / 1000).clamp(1, 256) as usize;
        searcher
            .resize_hash(megabytes)
            .map_err(|_| anyhow!("no memory for a hash table of {megabytes} MB"))?;
        Ok(Self {
            searcher,
            limits: Limits { soft_nodes: Some(nodes), nodes: Some(OVERRUN * nodes), ..Limits::default() },
        })
    }

    /// Forgets the last game, so that each game depends on its own moves alone.
    pub fn new_game(&mut self) {
        self.searcher.clear();
    }

    /// The best move and its score, unless there is no move.
    pub fn judge(&mut self, game: &Game) -> Option<Ply> {
        self.expected_plies(game).next()
    }

    /// The best line, with its score as each side in turn sees it.
    pub fn expected_plies(&mut self, game: &Game) -> impl Iterator<Item = Ply> + use<> {
        let report = self.searcher.search(&Request::new(game, self.limits), &Control::default(), None);
        report.lines.into_iter().take(1).flat_map(|line| {
            let scores = [line.score, -line.score].into_iter().cycle();
            line.moves.into_iter().zip(scores).map(|(mv, score)| Ply { mv, score: score.0 as i16 })
        })
    }
}

/// Runs `work` once with each teacher, side by side, and passes on the first error.
pub fn employ(teachers: Vec<Teacher>, work: impl Fn(&mut Teacher) -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let work = &work;
        let start = |mut teacher: Teacher| {
            thread::Builder::new()
                .stack_size(Searcher::STACK_BYTES)
                .spawn_scoped(scope, move || work(&mut teacher))
        };
        let threads: Vec<_> =
            teachers.into_iter().map(start).collect::<Result<_, _>>().context("starting a thread")?;
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
