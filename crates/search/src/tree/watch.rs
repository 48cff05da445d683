//! Keeping watch over a search: counting its nodes, and ending it at its limits.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use plumb_eval::wdl::WdlModel;

use super::{Observer, Searched, Stopped, Worker};
use crate::{
    Control, Line, Report, Request, Score,
    audit::Bulletin,
    clock::{Budget, Confidence},
    control::Pondering,
    policy::Policy,
    prover::desk::Desk,
    table::Table,
    units::Ply,
};

/// Reading the clock costs about a node, so it is done seldom.
const NODES_PER_POLL: u64 = 1024;
/// A forced move is searched only for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: u32 = 6;
/// On a clock, a mate is played once the search has gone this many times as deep.
const MATE_CONFIRMATION_FACTOR: u32 = 3;
/// The prover's notes take a quarter as much as the hash table, within these bounds. A short search
/// gets only what it can fill, since clearing them takes time.
const PROVER_BYTES: [usize; 2] = [16 << 20, 128 << 20];
const PROVER_BYTES_PER_MILLISECOND: usize = 16 << 10;

/// What all threads of a search have in common.
pub struct Shared<'a> {
    pub request: &'a Request<'a>,
    pub table: &'a Table,
    pub bulletin: Bulletin,
    pub desk: Desk<'a>,
    pub is_audited: bool,
    control: &'a Control,
    model: WdlModel,
    budget: Option<Budget>,
    deadline: Option<Duration>,
    is_finished: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
}

impl<'a> Shared<'a> {
    pub fn new(
        request: &'a Request<'a>,
        control: &'a Control,
        table: &'a Table,
        model: WdlModel,
        is_audited: bool,
    ) -> Self {
        let budget = request.limits.clock.map(Budget::new);
        let deadline =
            [request.limits.move_time, budget.map(|budget| budget.deadline)].into_iter().flatten().min();
        let ranked = request.root_moves.iter().filter(|root_move| root_move.wdl.is_some()).count() as u64;
        let bulletin = Bulletin::default();
        bulletin.raise_verified_depth(request.resume.map_or(0, |report| report.verified_depth));
        Self {
            request,
            table,
            bulletin,
            desk: Desk::new(request.game, prover_bytes(table, deadline), request.limits.mate.is_some()),
            is_audited,
            control,
            model,
            budget,
            deadline,
            is_finished: false.into(),
            nodes: 0.into(),
            tablebase_hits: ranked.into(),
        }
    }

    /// Calls all threads home.
    pub fn finish(&self) {
        self.is_finished.store(true, Relaxed);
    }

    /// Counts more nodes, and tells whether the search goes on. Any thread may see a limit first, as
    /// when the system has put the leader to sleep.
    pub fn lasts(&self, new_nodes: u64) -> bool {
        let nodes = self.nodes.fetch_add(new_nodes, Relaxed) + new_nodes;
        if self.request.limits.nodes.is_some_and(|limit| nodes >= limit) || self.is_past_the_deadline() {
            self.finish();
        }
        !self.is_finished.load(Relaxed) && !self.control.is_stopped()
    }

    pub fn centipawns(&self, score: Score) -> i32 {
        self.model.centipawns(score.0, self.request.game.position())
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.tablebase_hits.load(Relaxed)
    }

    fn is_past_the_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| match *self.control.pondering() {
            Pondering::No => self.request.started.elapsed() >= deadline,
            Pondering::Yes => false,
            // Our clock has run only since the hit.
            Pondering::Hit(moment) => moment.elapsed() >= deadline,
        })
    }
}

fn prover_bytes(table: &Table, deadline: Option<Duration>) -> usize {
    let milliseconds =
        deadline.map_or(u32::MAX.into(), |deadline| deadline.as_millis().clamp(1, u32::MAX.into()));
    let fillable = (milliseconds as usize).saturating_mul(PROVER_BYTES_PER_MILLISECOND);
    (table.bytes() / 4).clamp(PROVER_BYTES[0], PROVER_BYTES[1]).min(fillable)
}

/// One thread's counts, which reach the shared ones at each poll.
pub struct Watch<'a> {
    pub nodes: u64,
    tablebase_hits: u64,
    pub selective_depth: Ply,
    published_nodes: u64,
    next_poll: u64,
    /// Whether the clock has had its share, so that only pondering keeps the search going.
    pub is_satisfied: bool,
    /// An auditor's searches end with their turn. The other threads' end when there is a new find.
    turn_ends: Option<Instant>,
    pub finds_heard: usize,
    pub observer: Option<Observer<'a>>,
    pub last_reported: Report,
}

impl Default for Watch<'_> {
    fn default() -> Self {
        Self {
            nodes: 0,
            tablebase_hits: 0,
            selective_depth: Ply::ROOT,
            published_nodes: 0,
            // The first poll comes late enough for nearly any position to be searched one ply deep.
            next_poll: NODES_PER_POLL,
            is_satisfied: false,
            turn_ends: None,
            finds_heard: 0,
            observer: None,
            last_reported: Report::default(),
        }
    }
}

impl Watch<'_> {
    /// A probe can take as long as thousands of nodes, so the clock is read after each.
    pub fn count_tablebase_hit(&mut self) {
        self.tablebase_hits += 1;
        self.next_poll = self.nodes.max(NODES_PER_POLL);
    }
}

impl Worker<'_> {
    pub(super) fn is_leader(&self) -> bool {
        self.index == 0
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Searched<()> {
        if self.watch.nodes >= self.watch.next_poll {
            self.poll()?;
        }
        self.watch.nodes += 1;
        Ok(())
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Searched<()> {
        let (shared, nodes) = (self.shared, self.publish_counts());
        let nodes_left = shared.request.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        self.watch.next_poll = self.watch.nodes + nodes_left.min(NODES_PER_POLL);
        // The thinking before a ponder hit counts as done.
        if self.watch.is_satisfied && *shared.control.pondering() != Pondering::Yes {
            shared.finish();
        }
        self.report_verified_depth();
        let is_interrupted = match self.watch.turn_ends {
            Some(end) => Instant::now() >= end,
            None => shared.bulletin.find_count() > self.watch.finds_heard,
        };
        if shared.lasts(0) && !is_interrupted { Ok(()) } else { Err(Stopped) }
    }

    /// Readies an auditor to search from the root, and tells whether there is time to.
    pub(super) fn begin_turn(&mut self, policy: Policy, ends: Instant) -> bool {
        self.rewind();
        (self.policy, self.watch.turn_ends) = (policy, Some(ends));
        self.poll().is_ok()
    }

    /// Adds this thread's new counts to the shared ones, and returns all threads' nodes.
    pub fn publish_counts(&mut self) -> u64 {
        let new_nodes =
            self.watch.nodes - std::mem::replace(&mut self.watch.published_nodes, self.watch.nodes);
        self.shared.tablebase_hits.fetch_add(std::mem::take(&mut self.watch.tablebase_hits), Relaxed);
        self.shared.nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }

    /// Between iterations, decides whether another is worth starting.
    pub(super) fn stop_if_satisfied(&mut self, best: &Line, confidence: Confidence) -> Searched<()> {
        let (request, nodes) = (self.shared.request, self.publish_counts());
        let limits = request.limits;
        let has_the_mate =
            |limit: u32| best.score.moves_to_mate().is_some_and(|moves| moves > 0 && moves as u32 <= limit);
        let is_obvious = request.root_moves.len() == 1 && best.depth >= FORCED_MOVE_DEPTH
            || best
                .score
                .plies_to_mate()
                .is_some_and(|plies| best.depth > MATE_CONFIRMATION_FACTOR * plies as u32);
        self.watch.is_satisfied = self.is_leader()
            && best.depth >= self.depth_to_regain
            && self
                .shared
                .budget
                .is_some_and(|budget| is_obvious || request.started.elapsed() >= budget.enough(confidence));

        if limits.soft_nodes.is_some_and(|limit| nodes >= limit) || limits.mate.is_some_and(has_the_mate) {
            self.shared.finish();
        }
        self.poll()
    }
}
