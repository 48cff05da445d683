//! A search for a mate in N: the selective search and the prover take turns.

use std::time::Instant;

use super::{Searched, Stopped, Worker};
use crate::{
    Line, MAX_DEPTH,
    policy::Policy,
    prover::desk::{Case, Question},
};

/// The selective search gives up after this many plies a move, and then some.
const SELECTIVE_PLIES_PER_MOVE: u32 = 4;
const SELECTIVE_SPARE_PLIES: u32 = 6;
/// After each depth the prover gets this many times as long as that took.
const PROVER_SHARE: u32 = 3;

impl Worker<'_> {
    /// Ends with a mate in at most `moves`, or when it has shown that there is none.
    pub(super) fn search_for_mate(&mut self, lines: &mut Vec<Line>, moves: u32, last: u32) -> Searched<()> {
        let moves = moves.clamp(1, MAX_DEPTH);
        let full_depth = last.min(2 * moves - 1);
        let allowed = self.shared.request.root_moves.iter().map(|root_move| root_move.mv).collect();
        let case = self.shared.desk.case(Question::MateAmong(allowed));
        let wanted = moves as u8;

        let deepest = match self.policy {
            Policy::Selective => last.min(SELECTIVE_PLIES_PER_MOVE * moves + SELECTIVE_SPARE_PLIES),
            Policy::FullDepth => full_depth,
        };
        while self.completed_depth() < deepest {
            let began = Instant::now();
            self.deepen(lines, self.completed_depth() + 1)?;
            let turn_ends = Instant::now() + began.elapsed() * PROVER_SHARE;
            if let Some(case) = &case {
                self.ask_the_prover(case, lines, wanted, Some(turn_ends))?;
            }
        }
        if !self.policy.may_skip() {
            return Ok(());
        }
        if let Some(case) = case.filter(|case| case.reach() >= wanted && last >= 2 * moves - 1) {
            self.ask_the_prover(&case, lines, wanted, None)?;
        }
        self.search_in_full(lines, full_depth)
    }

    /// An answer either way ends the search.
    fn ask_the_prover(
        &mut self,
        case: &Case,
        lines: &mut Vec<Line>,
        moves: u8,
        turn_ends: Option<Instant>,
    ) -> Searched<()> {
        let shared = self.shared;
        let turn_lasts = || turn_ends.is_none_or(|end| Instant::now() < end);
        match case.take_turn(moves, self.index as u64, &turn_lasts, &|nodes| shared.lasts(nodes)) {
            Some(mate) => _ = self.adopt_mate(&mate, lines),
            None if case.has_none_within(moves) => {}
            None => return self.poll(),
        }
        shared.finish();
        Err(Stopped)
    }

    /// The prover stops short of the fifty-move draw, which a capture could put off. Beyond its reach,
    /// only full depth can show that there is no mate; its shallow lines are kept only if they mate faster.
    fn search_in_full(&mut self, lines: &mut Vec<Line>, depth: u32) -> Searched<()> {
        let (mut checked, trend) = (lines.clone(), std::mem::take(&mut self.trend));
        self.policy = Policy::FullDepth;
        let outcome = self.deepen(&mut checked, depth);
        (self.policy, self.trend, self.root.leading) = (Policy::Selective, trend, None);
        self.root.finished.clear();
        if checked[0].score.is_win() && checked[0].score > lines[0].score {
            *lines = checked;
        }
        outcome
    }
}
