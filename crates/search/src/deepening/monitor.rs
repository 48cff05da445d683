//! The part of iterative deepening that the recursive search calls while an iteration runs.

use std::cell::Cell;

use plumb_board::Move;

use super::Reporter;
use crate::{
    Line,
    alpha_beta::Monitor,
    audit::{Blackboard, Inbox, MateHunt},
    shared::SharedState,
    units::{Counts, Depth},
};

/// Ends an iteration at a limit, or when there is a new find.
pub struct DeepeningMonitor<'a> {
    pub(super) shared: &'a SharedState<'a>,
    pub(super) blackboard: &'a Blackboard,
    pub(super) inbox: Inbox<'a>,
    pub(super) reporter: Reporter<'a>,
    pub(super) hunt: Option<MateHunt<'a>>,
    /// Whether the clock has had its share, so that only pondering keeps the search going.
    pub(super) is_past_soft_limit: Cell<bool>,
}

impl<'a> DeepeningMonitor<'a> {
    pub fn new(reporter: Reporter<'a>, hunt: Option<MateHunt<'a>>) -> Self {
        let Reporter { shared, blackboard, .. } = reporter;
        Self {
            shared,
            blackboard,
            inbox: Inbox::new(blackboard),
            reporter,
            hunt,
            is_past_soft_limit: Cell::new(false),
        }
    }
}

impl Monitor for DeepeningMonitor<'_> {
    fn count(&self, counts: Counts) -> u64 {
        if let Some(hunt) = &self.hunt {
            hunt.count(counts.nodes);
        }
        self.shared.count(counts)
    }

    fn goes_on(&self) -> bool {
        // The thinking before a ponder hit counts as done.
        if self.is_past_soft_limit.get() && !self.shared.is_pondering() {
            self.shared.finish();
        }
        if let Some(hunt) = self.hunt.as_ref().filter(|_| self.shared.goes_on()) {
            hunt.take_turn_if_due();
        }
        // The lines are not verified until they have taken in what was found on the way.
        if self.reporter.has_new_verified_depth() && !self.inbox.has_unread_finds() {
            self.reporter.repeat_last_report();
        }
        self.shared.goes_on() && !self.inbox.has_unread_finds()
    }

    fn suggest_root_move(&self, moves: &[Move], pv_move: Option<Move>, depth: Depth) -> Option<Move> {
        self.inbox.move_to_try_first(moves, pv_move, depth)
    }

    fn on_root_move(&self, mv: Move, number: usize, depth: Depth) {
        self.reporter.announce_root_move(mv, number, depth);
    }

    fn on_aspiration_failure(&self, line: &Line) {
        self.reporter.report_bound(line);
    }
}
