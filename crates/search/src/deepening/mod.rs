//! Iterative deepening (ID): search one ply deep, then two, and so on. Each iteration orders the moves for
//! the next, which more than repays it, and there is an answer whenever time runs out.
//!
//! | file | its job |
//! |---|---|
//! | `timeman` | Time management |
//! | `monitor` | What happens at each poll of the recursive search |
//! | `reporter` | What the observer and the auditors are told |
//! | `finds` | Taking in what auditors find |
//! | `mate_search` | `go mate` |
//! | `fortress` | Suspecting a fortress, and trying to break it |

mod finds;
mod fortress;
mod mate_search;
mod monitor;
mod reporter;
mod timeman;

use std::{cmp::Reverse, mem};

pub use monitor::DeepeningMonitor;
use plumb_board::Move;
pub use reporter::{Observer, Reporter};
pub use timeman::hard_limit;

use crate::{
    Bound, Fortress, Line, MAX_DEPTH, Report, Score,
    alpha_beta::{AlphaBeta, Policy, RootMoves, Searched, ThreadData},
    prover::ProverPool,
    shared::SharedState,
    units::Depth,
};
use finds::Suggestion;
use timeman::TimeManager;

/// One thread's iterations, during one search.
pub struct Deepening<'a> {
    search: AlphaBeta<'a>,
    monitor: &'a DeepeningMonitor<'a>,
    shared: &'a SharedState<'a>,
    provers: &'a ProverPool<'a>,
    /// The main thread's is 0.
    thread_index: usize,
    /// Only the main thread has one, and only on a clock.
    time_manager: Option<TimeManager>,
    root: RootMoves,
    /// The answer so far, best first.
    lines: Vec<Line>,
    /// The best score at each depth that is complete.
    trend: Vec<Score>,
    suggestions: Vec<Suggestion>,
    /// How the last complete depth looked.
    fortress: Fortress,
}

impl<'a> Deepening<'a> {
    pub fn new(
        monitor: &'a DeepeningMonitor<'a>,
        provers: &'a ProverPool<'a>,
        data: &'a mut ThreadData,
        policy: Policy,
        thread_index: usize,
    ) -> Self {
        let (shared, request) = (monitor.shared, monitor.shared.request);
        Self {
            monitor,
            shared,
            provers,
            thread_index,
            time_manager: request.limits.clock.filter(|_| thread_index == 0).map(TimeManager::new),
            root: RootMoves::new(&request.root_moves),
            lines: request.resume.map(|report| report.lines.clone()).unwrap_or_default(),
            trend: request.resume.map(|report| report.trend.clone()).unwrap_or_default(),
            suggestions: Vec::new(),
            fortress: Fortress::Unsuspected,
            search: AlphaBeta::new(request, shared.tt, data, policy, monitor),
        }
    }

    /// Searches until a limit is met, and returns the best lines. An auditor's find breaks the running
    /// iteration off, which then starts again with it.
    pub fn run(&mut self) -> Vec<Line> {
        if self.lines.is_empty() {
            self.lines = self.unsearched_line();
        } else {
            self.look_for_a_fortress();
            self.report();
        }
        while !self.lines.is_empty() && self.deepen_to_the_limits().is_err() {
            self.keep_partial_iteration();
            if !self.take_in_finds() {
                break;
            }
        }
        self.search.publish_counts();
        mem::take(&mut self.lines)
    }

    /// The final report on `lines`, once all other threads have ended.
    pub fn conclude(&mut self, lines: Vec<Line>) -> Report {
        self.lines = lines;
        self.take_in_last_finds();
        self.monitor.reporter.conclude(mem::take(&mut self.lines), &self.trend, self.fortress)
    }

    fn deepen_to_the_limits(&mut self) -> Searched<()> {
        let limits = self.shared.request.limits;
        let last = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        match limits.mate {
            Some(moves) => self.search_for_mate(moves, last),
            None => self.iterative_deepening(last),
        }
    }

    /// Searches each depth that is not yet complete, up to `last`.
    fn iterative_deepening(&mut self, last: u32) -> Searched<()> {
        for depth in self.completed_depth() + 1..=last {
            let previous = self.search_iteration(depth)?;
            self.trend.push(self.lines[0].score);
            self.look_for_a_fortress();
            if !self.search.policy.may_skip() {
                self.monitor.blackboard.raise_verified_depth(depth);
            }
            self.report();
            self.announce_suggestions_that_held_up();
            self.check_soft_limits(&previous[0])?;
            self.try_to_break_the_fortress()?;
        }
        Ok(())
    }

    /// MultiPV: searches the root once for each line, each time without the moves that have one. Returns
    /// the lines that the new ones replace.
    fn search_iteration(&mut self, depth: u32) -> Searched<Vec<Line>> {
        let request = self.shared.request;
        self.search.root_depth = Depth(depth as i32);
        if !self.search.policy.may_skip() {
            self.search.readmit_mating_moves(&mut self.root)?;
        }
        for _ in 0..request.lines.clamp(1, request.root_moves.len()) {
            self.search.aspiration_search(&mut self.root, &self.lines)?;
        }
        let finished = mem::take(&mut self.root.finished);
        Ok(self.merge_lines(finished))
    }

    /// Between iterations, decides whether another is worth starting.
    fn check_soft_limits(&mut self, previous: &Line) -> Searched<()> {
        let (request, best) = (self.shared.request, &self.lines[0]);
        if let Some(time_manager) = &mut self.time_manager {
            let effort_percent = (100 * self.root.effort(best.moves[0]) / self.search.nodes().max(1)) as i32;
            self.monitor.is_past_soft_limit.set(time_manager.is_done(
                request,
                best,
                previous,
                effort_percent,
            ));
        }
        if request.limits.soft_nodes.is_some_and(|limit| self.shared.counts().nodes >= limit)
            || request.limits.mate.is_some_and(|moves| self.has_all_mates(moves))
        {
            self.shared.finish();
        }
        self.search.poll()
    }

    /// Keeps what an unfinished iteration has shown.
    fn keep_partial_iteration(&mut self) {
        let mut lines = mem::take(&mut self.root.finished);
        // The moves not yet searched might escape a loss, so it is not established.
        lines.extend(self.root.leading.take().filter(|line| !line.score.is_loss()));
        self.merge_lines(lines);
        self.search.rewind();
    }

    /// Makes `newest` the lines, best first, filled up from the old ones, which it returns. A mate once
    /// found stays, even if pruning hides it from a deeper iteration.
    fn merge_lines(&mut self, mut newest: Vec<Line>) -> Vec<Line> {
        let old = mem::take(&mut self.lines);
        let mates = old.iter().filter(|line| line.score.is_win() && line.score.plies_to_mate().is_some());
        let depth = newest.first().map_or(0, |line| line.depth);
        newest.extend(mates.map(|line| Line { depth: line.depth.max(depth), ..line.clone() }));
        newest.sort_by_key(|line| Reverse((self.root.get(line.moves[0]).rank, line.score)));

        for line in newest.into_iter().chain(old.iter().cloned()) {
            if self.lines.len() < self.shared.request.lines.max(1)
                && self.lines.iter().all(|kept| kept.moves[0] != line.moves[0])
            {
                self.lines.push(line);
            }
        }
        old
    }

    /// Something legal to play, should the search be stopped before its first result.
    fn unsearched_line(&mut self) -> Vec<Line> {
        let score = self.search.evaluate(self.shared.request.game.position());
        let line =
            |mv: Move| Line { moves: vec![mv], score, bound: Bound::Exact, depth: 0, selective_depth: 0 };
        let contenders = self.root.contenders().into_iter();
        contenders.min_by_key(|&mv| self.root.refutation_of(mv).is_some()).map(line).into_iter().collect()
    }

    fn completed_depth(&self) -> u32 {
        self.trend.len() as u32
    }

    fn report(&mut self) {
        self.search.publish_counts();
        if let Some(hunt) = &self.monitor.hunt {
            hunt.follow(&self.lines);
        }
        self.monitor.reporter.report(&self.lines, &self.trend, self.fortress);
    }
}
