//! An auditor's search that skips nothing, a turn at a time.

use std::time::Instant;

use super::Worker;
use crate::{Line, MAX_DEPTH, policy::Policy, units::Depth};

impl Worker<'_> {
    /// The best line one ply deeper than `last`, unless the turn ends first. The hash table keeps what
    /// was done by then.
    pub fn search_unpruned(&mut self, last: Option<&Line>, turn_ends: Instant) -> Option<Line> {
        let depth = last.map_or(1, |line| line.depth + 1);
        if depth > MAX_DEPTH || !self.begin_turn(Policy::FullDepth, turn_ends) {
            return None;
        }
        self.iteration = Depth(depth as i32);
        self.root.finished.clear();
        self.root.leading = None;
        self.readmit_mating_moves().and_then(|()| self.search_next_line(last.cloned().as_slice())).ok()?;
        self.root.finished.pop()
    }
}
