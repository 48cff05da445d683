//! The engine that plays and labels training games, run in this process.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use anyhow::{Context, Result, anyhow};
use plumb_board::{Game, Position};
use plumb_eval::{EvalKind, Evaluator, nnue::Network};
use plumb_search::{Control, Limits, Line, Request, Searcher, Tablebase, TablebaseWdl};

use crate::{
    data::{Ply, expected_points},
    tables::{self, Tables},
};

/// A search may run this many times over its soft limit to finish an iteration.
const OVERRUN: u64 = 8;
/// A search that surprises the evaluation is repeated with this many times the nodes.
const DEEPENING: u64 = 8;

/// What every job that searches may use.
#[derive(clap::Args)]
pub struct Resources {
    /// Folders of Syzygy tables, which end games and correct their scores
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,
    /// Games to work on at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Resources {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }

    pub fn tables(&self) -> Result<Option<Arc<Tables>>> {
        self.syzygy.as_deref().map(|folders| Tables::open(folders).map(Arc::new)).transpose()
    }
}

#[derive(clap::Args)]
pub struct TeacherArgs {
    /// Evaluate with this net instead of the built-in one
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Evaluate with the classical terms
    #[arg(long, conflicts_with = "net")]
    classical: bool,
    /// Nodes a move, after which no new iteration starts
    #[arg(long, default_value_t = 1000, value_parser = node_count())]
    nodes: u64,
    #[command(flatten)]
    resources: Resources,
}

pub fn node_count() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=1_000_000_000)
}

pub fn load_net(path: &Path) -> Result<Arc<Network>> {
    Network::load(path).map(Arc::new).with_context(|| format!("cannot load {}", path.display()))
}

impl TeacherArgs {
    /// One teacher for each thread.
    pub fn teachers(&self) -> Result<Vec<Teacher>> {
        let evaluation = match &self.net {
            Some(path) => EvalKind::Nnue(load_net(path)?),
            None if self.classical => EvalKind::Classical,
            None => EvalKind::default(),
        };
        let tables = self.resources.tables()?;
        (0..self.resources.threads())
            .map(|_| Teacher::new(evaluation.clone(), NodeLimit::Soft(self.nodes), tables.clone()))
            .collect()
    }
}

#[derive(Clone, Copy)]
pub enum NodeLimit {
    /// No new iteration starts after this many nodes, so none is wasted.
    Soft(u64),
    /// The search ends at this many, which is fair in a match.
    Hard(u64),
}

pub struct Teacher {
    searcher: Searcher,
    limits: Limits,
    tables: Option<Arc<Tables>>,
    /// How far a search may differ from the static score, in expected points, without being deepened.
    surprise: Option<(f32, Evaluator)>,
}

impl Teacher {
    pub fn new(evaluation: EvalKind, limit: NodeLimit, tables: Option<Arc<Tables>>) -> Result<Self> {
        let (nodes, limits) = match limit {
            NodeLimit::Soft(nodes) => {
                (nodes, Limits { soft_nodes: Some(nodes), nodes: Some(OVERRUN * nodes), ..Limits::default() })
            }
            NodeLimit::Hard(nodes) => (nodes, Limits { nodes: Some(nodes), ..Limits::default() }),
        };
        let mut searcher = Searcher::new(evaluation);
        // A table just large enough for a game stays in the CPU's cache.
        let megabytes = (nodes / 5000).clamp(1, 256) as usize;
        searcher
            .resize_hash(megabytes)
            .map_err(|_| anyhow!("no memory for a hash table of {megabytes} MB"))?;
        Ok(Self { searcher, limits, tables, surprise: None })
    }

    /// Spends deeper searches where the evaluation seems wrong by more than `surprise`, in expected points.
    /// Either it is, and has something to learn, or the shallow search is, and would teach it a mistake.
    pub fn deepening_beyond(self, surprise: f32) -> Self {
        Self { surprise: Some((surprise, Evaluator::new(self.searcher.evaluation()))), ..self }
    }

    /// Another teacher with the same evaluation and tables.
    pub fn with_limit(&self, limit: NodeLimit) -> Result<Self> {
        Self::new(self.searcher.evaluation().clone(), limit, self.tables.clone())
    }

    /// Forgets the last game, so that each game depends on its own moves alone.
    pub fn new_game(&mut self) {
        self.searcher.clear();
    }

    /// The result for the side to move, if the tablebases have it.
    pub fn verdict(&self, position: &Position) -> Option<TablebaseWdl> {
        self.tables.as_ref()?.verdict(position)
    }

    /// The best move and its score, unless there is no move.
    pub fn judge(&mut self, game: &Game) -> Option<Ply> {
        self.principal_variation(game).first().copied()
    }

    /// The best line, with its score as each side in turn sees it. Within the tablebases it is one move,
    /// which keeps their result.
    pub fn principal_variation(&mut self, game: &Game) -> Vec<Ply> {
        let (position, mut request) = (game.position(), Request::new(game, self.limits));
        let verdict = self.verdict(position);
        let tables = self.tables.clone();
        match (tables.as_deref(), verdict) {
            (Some(tables), Some(verdict)) => {
                request.root_moves.retain(|root_move| !tables.is_mistake(position, verdict, root_move.mv))
            }
            (tables, _) => request.tablebase = tables.map(|tables| tables as &dyn Tablebase),
        }
        let mut report = self.searcher.search(&request, &Control::default(), None);
        if verdict.is_none() && report.lines.first().is_some_and(|line| self.is_surprised(position, line)) {
            for limit in [&mut request.limits.soft_nodes, &mut request.limits.nodes] {
                *limit = limit.map(|nodes| nodes * DEEPENING);
            }
            report = self.searcher.search(&request, &Control::default(), None);
        }
        let Some(line) = report.lines.first() else { return Vec::new() };
        let score = tables::label(line.score, verdict);
        let plies = line.moves.iter().zip([score, -score].into_iter().cycle());
        let length = if verdict.is_some() { 1 } else { line.moves.len() };
        plies.take(length).map(|(&mv, score)| Ply { mv, score }).collect()
    }

    fn is_surprised(&mut self, position: &Position, line: &Line) -> bool {
        let is_quiet = !position.in_check() && line.moves.first().is_some_and(|mv| mv.is_quiet());
        self.surprise.as_mut().filter(|_| is_quiet).is_some_and(|(surprise, evaluator)| {
            evaluator.reset(position);
            let [seen, found] =
                [evaluator.evaluate(position), line.score.0].map(|score| expected_points(score as f32));
            (seen - found).abs() > *surprise
        })
    }
}

/// Runs `work` once with each worker, side by side, and passes on the first error.
pub fn employ<W: Send>(workers: Vec<W>, work: impl Fn(&mut W) -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let work = &work;
        let start = |mut worker: W| {
            thread::Builder::new()
                .stack_size(Searcher::STACK_BYTES)
                .spawn_scoped(scope, move || work(&mut worker))
        };
        let threads: Vec<_> =
            workers.into_iter().map(start).collect::<Result<_, _>>().context("starting a thread")?;
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

#[cfg(test)]
mod tests {
    use crate::selfplay::game::tests::teacher;

    #[test]
    fn only_a_surprise_is_searched_more_deeply() {
        let game = Default::default();
        let line = |surprise| teacher(200).deepening_beyond(surprise).principal_variation(&game);
        assert_eq!(line(0.5), teacher(200).principal_variation(&game));

        let mut searched_twice = teacher(200);
        searched_twice.principal_variation(&game);
        searched_twice.limits = teacher(200 * super::DEEPENING).limits;
        assert_eq!(line(0.0), searched_twice.principal_variation(&game));
        assert_ne!(line(0.0), line(0.5));
    }
}
