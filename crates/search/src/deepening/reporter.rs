//! What the main thread tells its observer and its auditors.

use std::{cell::RefCell, slice, time::Duration};

use plumb_board::{Move, Position};
use plumb_eval::endgame;

use crate::{
    Bound, Find, Fortress, Line, Progress, Report, Score, TablebaseWdl,
    audit::{Blackboard, CurrentResult},
    shared::SharedState,
    units::{Counts, Depth, Ply},
};

/// Bounds and root moves are reported only in a search that takes a while.
const QUIET_PERIOD: Duration = Duration::from_secs(2);

pub type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

pub struct Reporter<'a> {
    pub(super) shared: &'a SharedState<'a>,
    pub(super) blackboard: &'a Blackboard,
    observer: Option<Observer<'a>>,
    has_auditors: bool,
    /// The last report that the observer got.
    last: RefCell<Report>,
}

impl<'a> Reporter<'a> {
    /// A helper thread's has neither observer nor auditors, and so says nothing.
    pub fn new(
        shared: &'a SharedState<'a>,
        blackboard: &'a Blackboard,
        observer: Option<Observer<'a>>,
        has_auditors: bool,
    ) -> Self {
        Self { shared, blackboard, observer, has_auditors, last: RefCell::default() }
    }

    pub(super) fn report(&self, lines: &[Line], trend: &[Score], fortress: Fortress) {
        if self.has_auditors {
            let suspects_fortress = fortress != Fortress::Unsuspected && is_undecided(lines);
            self.blackboard.set_current_result(CurrentResult { lines: lines.to_vec(), suspects_fortress });
        }
        if let Some(observer) = self.observer {
            self.send(observer, self.summary(lines.to_vec(), trend, fortress));
        }
    }

    /// The final report, which the observer gets too unless it has it already.
    pub(super) fn conclude(&self, lines: Vec<Line>, trend: &[Score], fortress: Fortress) -> Report {
        let (report, last) = (self.summary(lines, trend, fortress), self.last.take());
        let is_new = report.lines != last.lines
            || report.nodes != last.nodes
            || report.verified_depth != last.verified_depth;
        if let Some(observer) = self.observer.filter(|_| is_new) {
            self.send(observer, report.clone());
        }
        report
    }

    /// A depth can be verified in the middle of a long iteration.
    pub(super) fn has_new_verified_depth(&self) -> bool {
        let last = self.last.borrow();
        !last.lines.is_empty() && self.blackboard.verified_depth() > last.verified_depth
    }

    /// The same lines, with the present counts and verified depth.
    pub(super) fn repeat_last_report(&self) {
        let last = self.last.take();
        self.report(&last.lines, &last.trend, last.fortress);
    }

    pub(super) fn report_bound(&self, line: &Line) {
        if self.shared.request.lines <= 1 && self.patient_observer().is_some() {
            let last = self.last.take();
            self.report(slice::from_ref(line), &last.trend, last.fortress);
        }
    }

    pub(super) fn announce_root_move(&self, mv: Move, number: usize, depth: Depth) {
        if let Some(observer) = self.patient_observer() {
            observer(Progress::RootMove { mv, number, depth: depth.0 as u32 });
        }
    }

    /// Without auditors, a mate from the prover is a line like any other.
    pub(super) fn announce_find(&self, find: &Find) {
        if let Some(observer) = self.observer.filter(|_| self.has_auditors) {
            observer(Progress::Find(find.clone()));
        }
    }

    fn patient_observer(&self) -> Option<Observer<'a>> {
        self.observer.filter(|_| self.shared.request.started.elapsed() >= QUIET_PERIOD)
    }

    fn send(&self, observer: Observer, report: Report) {
        self.last.replace(report.clone());
        observer(Progress::Lines { report, hash_full: self.shared.tt.hashfull() });
    }

    fn summary(&self, mut lines: Vec<Line>, trend: &[Score], fortress: Fortress) -> Report {
        self.apply_tablebase_results(&mut lines);
        self.apply_known_draw(&mut lines);
        let Counts { nodes, tablebase_hits } = self.shared.counts();
        Report {
            nodes,
            tablebase_hits,
            elapsed: self.shared.request.started.elapsed(),
            trend: trend.to_vec(),
            verified_depth: self.blackboard.verified_depth(),
            fortress: if is_undecided(&lines) { fortress } else { Fortress::Unsuspected },
            known_draws: lines
                .iter()
                .filter(|line| self.is_known_draw(line))
                .map(|line| line.moves[0])
                .collect(),
            lines,
        }
    }

    /// In a known draw, no move is worth more than that.
    fn apply_known_draw(&self, lines: &mut [Line]) {
        if endgame::is_known_draw(self.shared.request.game.position()) {
            for line in lines.iter_mut().filter(|line| line.score >= Score::DRAW) {
                (line.score, line.bound) = (Score::DRAW, Bound::Exact);
            }
        }
    }

    /// A score of zero may be a mere estimate, or a repetition that a deeper search will avoid.
    fn is_known_draw(&self, line: &Line) -> bool {
        let request = self.shared.request;
        let is_dead = |position: &Position| {
            position.has_insufficient_material()
                || position.is_stalemate()
                || endgame::is_known_draw(position)
        };
        let root = request.game.position();
        let end = || line.moves.iter().fold(root.clone(), |position, &mv| position.play(mv));
        let mut drawn =
            request.root_moves.iter().filter(|root_move| root_move.wdl == Some(TablebaseWdl::Draw));
        line.score == Score::DRAW
            && (drawn.any(|root_move| root_move.mv == line.moves[0]) || is_dead(root) || is_dead(&end()))
    }

    /// A move's result in the tablebases replaces every score but a mate. Where they have kept moves out of
    /// the running, it replaces a mate against us too, which one of those moves might put off.
    fn apply_tablebase_results(&self, lines: &mut [Line]) {
        let root_moves = &self.shared.request.root_moves;
        let all_competed = root_moves.windows(2).all(|pair| pair[0].rank == pair[1].rank);
        let is_established =
            |line: &Line| line.score.moves_to_mate().is_some_and(|moves| moves > 0 || all_competed);
        for line in lines.iter_mut().filter(|line| !is_established(line)) {
            let root_move = root_moves.iter().find(|root_move| root_move.mv == line.moves[0]);
            if let Some(wdl) = root_move.and_then(|root_move| root_move.wdl) {
                (line.score, line.bound) = (wdl.score_at(Ply::ROOT), Bound::Exact);
            }
        }
    }
}

fn is_undecided(lines: &[Line]) -> bool {
    lines.first().is_some_and(|best| !best.score.is_decided())
}
