//! What the leading thread tells its observer and its auditors.

use std::time::Duration;

use plumb_board::Move;

use super::Worker;
use crate::{Bound, Line, Progress, Report, audit::Standing, fortress, units::Ply};

/// Bounds and root moves are news only in a search that takes a while.
const QUIET_PERIOD: Duration = Duration::from_secs(2);

pub type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

impl Worker<'_> {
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

    /// A depth can be verified in the middle of a long iteration.
    pub(super) fn report_verified_depth(&mut self) {
        let (bulletin, last) = (&self.shared.bulletin, &self.watch.last_reported);
        // The lines are not verified until they have taken in what was found on the way.
        if bulletin.verified_depth() > last.verified_depth
            && bulletin.find_count() == self.watch.finds_heard
            && !last.lines.is_empty()
        {
            self.report(&last.lines.clone());
        }
    }

    pub(super) fn report(&mut self, lines: &[Line]) {
        if self.shared.is_audited && self.is_leader() {
            let standing =
                Standing { lines: lines.to_vec(), suspects_fortress: self.suspects_fortress(lines) };
            self.shared.bulletin.set_standing(standing);
        }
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
        if report.lines != last.lines
            || report.nodes != last.nodes
            || report.verified_depth != last.verified_depth
        {
            self.report(&report.lines);
        }
        report
    }

    /// Judges the lines of a complete depth. Where tablebases know the result, there is nothing to suspect.
    pub(super) fn look_for_a_fortress(&mut self, best: &Line) {
        let trend: Vec<i32> = self.trend.iter().map(|&score| self.shared.centipawns(score)).collect();
        self.saw_no_progress = self.root.get(best.moves[0]).0.wdl.is_none()
            && fortress::is_suspected(self.shared.request.game.position(), best, &trend);
    }

    fn suspects_fortress(&self, lines: &[Line]) -> bool {
        self.saw_no_progress && lines.first().is_some_and(|best| !best.score.is_decided())
    }

    fn summary(&mut self, mut lines: Vec<Line>) -> Report {
        // Where tablebases have kept moves out of the running, one of those may put off a mate.
        let ranks = || self.shared.request.root_moves.iter().map(|root_move| root_move.rank);
        let all_competed = ranks().min() == ranks().max();
        let is_established =
            |line: &Line| line.score.moves_to_mate().is_some_and(|moves| moves > 0 || all_competed);
        for line in lines.iter_mut().filter(|line| !is_established(line)) {
            if let Some(wdl) = self.root.get(line.moves[0]).0.wdl {
                (line.score, line.bound) = (wdl.score_at(Ply::ROOT), Bound::Exact);
            }
        }
        Report {
            nodes: self.publish_counts(),
            tablebase_hits: self.shared.tablebase_hits(),
            elapsed: self.shared.request.started.elapsed(),
            trend: self.trend.clone(),
            verified_depth: self.shared.bulletin.verified_depth(),
            suspects_fortress: self.suspects_fortress(&lines),
            lines,
        }
    }
}
