//! What all threads of one search have in common: its request, its counters and its hard limits.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use plumb_eval::wdl::WdlModel;

use crate::{Control, Request, Score, control::Pondering, transposition::TranspositionTable, units::Counts};

/// The prover evaluates nothing, so this many of its positions cost about as much as a node. Counting them
/// as one keeps a limit on nodes a limit on work.
pub const PROVER_POSITIONS_PER_NODE: u64 = 8;

pub struct SharedState<'a> {
    pub request: &'a Request<'a>,
    pub tt: &'a TranspositionTable,
    control: &'a Control,
    model: WdlModel,
    hard_limit: Option<Duration>,
    is_finished: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
}

impl<'a> SharedState<'a> {
    pub fn new(
        request: &'a Request<'a>,
        control: &'a Control,
        tt: &'a TranspositionTable,
        model: WdlModel,
        hard_limit: Option<Duration>,
    ) -> Self {
        let ranked = request.root_moves.iter().filter(|root_move| root_move.wdl.is_some()).count() as u64;
        let (is_finished, nodes, tablebase_hits) = (false.into(), 0.into(), ranked.into());
        Self { request, tt, control, model, hard_limit, is_finished, nodes, tablebase_hits }
    }

    /// Adds one thread's new counts, and returns how many more nodes may be searched.
    pub fn count(&self, counts: Counts) -> u64 {
        self.tablebase_hits.fetch_add(counts.tablebase_hits, Relaxed);
        let nodes = self.nodes.fetch_add(counts.nodes, Relaxed) + counts.nodes;
        self.request.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes))
    }

    /// All threads' counts, as of their last polls.
    pub fn counts(&self) -> Counts {
        Counts { nodes: self.nodes.load(Relaxed), tablebase_hits: self.tablebase_hits.load(Relaxed) }
    }

    /// Stops all threads.
    pub fn finish(&self) {
        self.is_finished.store(true, Relaxed);
    }

    /// Any thread may see a limit first, as when the system has put the main thread to sleep.
    pub fn goes_on(&self) -> bool {
        let is_out_of_nodes = self.request.limits.nodes.is_some_and(|limit| self.counts().nodes >= limit);
        if is_out_of_nodes || self.is_out_of_time() {
            self.finish();
        }
        !self.is_finished.load(Relaxed) && !self.control.is_stopped()
    }

    /// The prover's poll: counts its new positions, and tells whether the search goes on.
    pub fn goes_on_after(&self, positions: u64) -> bool {
        self.nodes.fetch_add(positions / PROVER_POSITIONS_PER_NODE, Relaxed);
        self.goes_on()
    }

    pub fn is_pondering(&self) -> bool {
        *self.control.pondering() == Pondering::Yes
    }

    pub fn centipawns(&self, score: Score) -> i32 {
        self.model.centipawns(score.0, self.request.game.position())
    }

    fn is_out_of_time(&self) -> bool {
        self.hard_limit.is_some_and(|limit| match *self.control.pondering() {
            Pondering::No => self.request.started.elapsed() >= limit,
            Pondering::Yes => false,
            // Our clock has run only since the hit.
            Pondering::Hit(moment) => moment.elapsed() >= limit,
        })
    }
}
