//! Keeping watch over a search: counting its nodes, ending it at its limits, and reporting on it.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use plumb_board::Move;

use super::{Searched, Stopped, Worker};
use crate::{
    Bound, Control, Line, Progress, Report, Request,
    clock::{Budget, Confidence},
    control::Pondering,
    table::Table,
    units::Ply,
};

/// Reading the clock costs about a node, so it is done seldom.
const NODES_PER_POLL: u64 = 1024;
/// Bounds and root moves are news only in a search that takes a while.
const QUIET_PERIOD: Duration = Duration::from_secs(2);
/// A forced move is searched only for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: u32 = 6;
/// On a clock, a mate is played once the search has gone this many times as deep.
const MATE_CONFIRMATION_FACTOR: u32 = 3;

pub type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

/// What all threads of a search have in common.
pub struct Shared<'a> {
    pub request: &'a Request<'a>,
    pub table: &'a Table,
    control: &'a Control,
    budget: Option<Budget>,
    is_finished: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
}

impl<'a> Shared<'a> {
    pub fn new(request: &'a Request<'a>, control: &'a Control, table: &'a Table) -> Self {
        let budget = request.limits.clock.map(Budget::new);
        let ranked = request.root_moves.iter().filter(|root_move| root_move.verdict.is_some()).count() as u64;
        Self {
            request,
            table,
            control,
            budget,
            is_finished: false.into(),
            nodes: 0.into(),
            tablebase_hits: ranked.into(),
        }
    }

    /// Calls all threads home.
    pub fn finish(&self) {
        self.is_finished.store(true, Relaxed);
    }
}

/// One thread's counts, which reach the shared ones at each poll.
pub struct Watch<'a> {
    pub nodes: u64,
    tablebase_hits: u64,
    pub selective_depth: Ply,
    published_nodes: u64,
    next_poll: u64,
    is_leader: bool,
    /// Whether the clock has had its share, so that only pondering keeps the search going.
    is_satisfied: bool,
    observer: Option<Observer<'a>>,
    last_reported: Report,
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
            is_leader: false,
            is_satisfied: false,
            observer: None,
            last_reported: Report::default(),
        }
    }
}

impl<'a> Watch<'a> {
    /// A probe can take as long as thousands of nodes, so the clock is read after each.
    pub fn count_tablebase_hit(&mut self) {
        self.tablebase_hits += 1;
        self.next_poll = self.nodes.max(NODES_PER_POLL);
    }

    pub fn leading(observer: Option<Observer<'a>>) -> Self {
        Self { is_leader: true, observer, ..Self::default() }
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Searched<()> {
        if self.watch.nodes >= self.watch.next_poll {
            self.poll()?;
        }
        self.watch.nodes += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        let (shared, nodes) = (self.shared, self.publish_counts());
        let nodes_left = shared.request.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        self.watch.next_poll = self.watch.nodes + nodes_left.min(NODES_PER_POLL);
        // Any thread may see the deadline first, as when the system has put the leader to sleep.
        if nodes_left == 0 || self.is_past_the_deadline() {
            shared.finish();
        }
        if shared.is_finished.load(Relaxed) || shared.control.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's new counts to the shared ones, and returns all threads' nodes.
    pub(super) fn publish_counts(&mut self) -> u64 {
        let new_nodes =
            self.watch.nodes - std::mem::replace(&mut self.watch.published_nodes, self.watch.nodes);
        self.shared.tablebase_hits.fetch_add(std::mem::take(&mut self.watch.tablebase_hits), Relaxed);
        self.shared.nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }

    fn is_past_the_deadline(&self) -> bool {
        let request = self.shared.request;
        let deadlines = [request.limits.move_time, self.shared.budget.map(|budget| budget.deadline)];
        deadlines.into_iter().flatten().min().is_some_and(|deadline| match *self.shared.control.pondering() {
            Pondering::No => request.started.elapsed() >= deadline,
            Pondering::Yes => false,
            // Our clock has run only since the hit, but the thinking before it counts as done.
            Pondering::Hit(moment) => moment.elapsed() >= deadline || self.watch.is_satisfied,
        })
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
        self.watch.is_satisfied = self.watch.is_leader
            && self
                .shared
                .budget
                .is_some_and(|budget| is_obvious || request.started.elapsed() >= budget.enough(confidence));

        let is_on_our_time = *self.shared.control.pondering() != Pondering::Yes;
        if self.watch.is_satisfied && is_on_our_time
            || limits.soft_nodes.is_some_and(|limit| nodes >= limit)
            || limits.mate.is_some_and(has_the_mate)
        {
            self.shared.finish();
        }
        self.poll()
    }

    pub(super) fn announce_root_move(&self, mv: Move, number: usize) {
        if let Some(observer) = self.patient_observer() {
            observer(Progress::RootMove { mv, number, depth: self.iteration.0 as u32 });
        }
    }

    pub(super) fn report_bound(&mut self, line: Option<Line>) {
        if self.shared.request.lines <= 1 && line.is_some() && self.patient_observer().is_some() {
            self.report(line.as_slice());
        }
    }

    fn patient_observer(&self) -> Option<Observer<'_>> {
        self.watch.observer.filter(|_| self.shared.request.started.elapsed() >= QUIET_PERIOD)
    }

    pub(super) fn report(&mut self, lines: &[Line]) {
        if let Some(observer) = self.watch.observer {
            self.watch.last_reported = self.summary(lines.to_vec());
            observer(Progress::Lines {
                report: self.watch.last_reported.clone(),
                hash_full: self.table.fullness(),
            });
        }
    }

    /// The final report, which the observer gets too unless it has it already.
    pub fn conclude(&mut self, lines: Vec<Line>) -> Report {
        let (report, last) = (self.summary(lines), &self.watch.last_reported);
        if report.lines != last.lines || report.nodes != last.nodes {
            self.report(&report.lines);
        }
        report
    }

    fn summary(&mut self, mut lines: Vec<Line>) -> Report {
        // Where tablebases have kept moves out of the running, one of those may put off a mate.
        let ranks = || self.shared.request.root_moves.iter().map(|root_move| root_move.rank);
        let all_competed = ranks().min() == ranks().max();
        let is_established =
            |line: &Line| line.score.moves_to_mate().is_some_and(|moves| moves > 0 || all_competed);
        for line in lines.iter_mut().filter(|line| !is_established(line)) {
            if let Some(verdict) = self.root.get(line.moves[0]).0.verdict {
                (line.score, line.bound) = (verdict.score_at(Ply::ROOT), Bound::Exact);
            }
        }
        let (nodes, elapsed) = (self.publish_counts(), self.shared.request.started.elapsed());
        Report { lines, nodes, tablebase_hits: self.shared.tablebase_hits.load(Relaxed), elapsed }
    }
}
