//! Verification: a full-width search, which prunes and reduces nothing, a turn at a time.

use std::time::Instant;

use super::Auditor;
use crate::{
    FindKind, Line, MAX_DEPTH, Request,
    alpha_beta::{AlphaBeta, Policy, RootMoves},
    units::Depth,
};

pub struct Verification {
    root: RootMoves,
    best: Option<Line>,
}

impl Verification {
    pub fn new(request: &Request) -> Self {
        Self { root: RootMoves::new(&request.root_moves), best: None }
    }

    /// The best line of the deepest search that is complete.
    pub fn best(&self) -> Option<&Line> {
        self.best.as_ref()
    }

    fn next_depth(&self) -> u32 {
        self.best().map_or(1, |line| line.depth + 1)
    }

    /// The best line one ply deeper, unless the turn ends first. The TT keeps what was done by then.
    fn deepen(&mut self, search: &mut AlphaBeta) -> Option<&Line> {
        search.root_depth = Depth(self.next_depth() as i32);
        self.root.leading = None;
        search.readmit_mating_moves(&mut self.root).ok()?;
        search.aspiration_search(&mut self.root, self.best.as_slice()).ok()?;
        Some(self.best.insert(self.root.finished.pop()?))
    }
}

impl Auditor<'_> {
    pub(super) fn verify(&mut self, turn_ends: Instant) {
        while self.verification.next_depth() <= MAX_DEPTH
            && self.begin_turn(Policy::FullDepth, turn_ends)
            && let Some(line) = self.verification.deepen(&mut self.search)
        {
            if line.score.moves_to_mate().is_some_and(|moves| moves > 0) {
                self.blackboard.post(FindKind::Mate, line.clone());
            }
            self.blackboard.raise_verified_depth(line.depth);
        }
    }
}
