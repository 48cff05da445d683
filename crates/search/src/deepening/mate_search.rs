//! A search for a mate in N: the selective search and the prover take turns.

use std::{mem, time::Instant};

use super::Deepening;
use crate::{
    MAX_DEPTH,
    alpha_beta::{Policy, Searched, Stopped},
    prover::{Goal, ProofTask},
};

/// The selective search gives up after this many plies a move, and then some.
const SELECTIVE_PLIES_PER_MOVE: u32 = 4;
const SELECTIVE_SPARE_PLIES: u32 = 6;
/// After each depth the prover gets this many times as long as that took.
const PROVER_SHARE: u32 = 3;

impl Deepening<'_> {
    /// Ends with a mate in at most `moves`, or when it has shown that there is none.
    pub(super) fn search_for_mate(&mut self, moves: u32, last: u32) -> Searched<()> {
        let moves = moves.clamp(1, MAX_DEPTH);
        let full_depth = last.min(2 * moves - 1);
        let allowed = self.shared.request.root_moves.iter().map(|root_move| root_move.mv).collect();
        let task = self.provers.task(Goal::MateAmong(allowed));
        let wanted = moves as u8;

        let deepest = match self.search.policy {
            Policy::Selective => last.min(SELECTIVE_PLIES_PER_MOVE * moves + SELECTIVE_SPARE_PLIES),
            Policy::FullDepth => full_depth,
        };
        while self.completed_depth() < deepest {
            let began = Instant::now();
            self.iterative_deepening(self.completed_depth() + 1)?;
            let turn_ends = Instant::now() + began.elapsed() * PROVER_SHARE;
            if let Some(task) = &task {
                self.ask_the_prover(task, wanted, Some(turn_ends))?;
            }
        }
        if !self.search.policy.may_skip() {
            return Ok(());
        }
        if let Some(task) = task.filter(|task| task.reach() >= wanted && last >= 2 * moves - 1) {
            self.ask_the_prover(&task, wanted, None)?;
        }
        self.search_in_full(full_depth)
    }

    /// An answer either way ends the search.
    fn ask_the_prover(&mut self, task: &ProofTask, moves: u8, turn_ends: Option<Instant>) -> Searched<()> {
        let shared = self.shared;
        let turn_goes_on = || turn_ends.is_none_or(|end| Instant::now() < end);
        match task
            .take_turn(moves, self.thread_index as u64, &turn_goes_on, &|nodes| shared.goes_on_after(nodes))
        {
            Some(mate) => _ = self.adopt_mate(&mate),
            None if task.has_none_within(moves) => {}
            None => return self.search.poll(),
        }
        shared.finish();
        Err(Stopped)
    }

    /// The prover stops short of the fifty-move draw, which a capture could put off. Beyond its reach,
    /// only full depth can show that there is no mate; its shallow lines are kept only if they mate faster.
    fn search_in_full(&mut self, depth: u32) -> Searched<()> {
        let (selective, trend) = (self.lines.clone(), mem::take(&mut self.trend));
        self.search.policy = Policy::FullDepth;
        let outcome = self.iterative_deepening(depth);
        (self.search.policy, self.trend, self.root.leading) = (Policy::Selective, trend, None);
        self.root.finished.clear();
        if !self.lines[0].score.is_win() || self.lines[0].score <= selective[0].score {
            self.lines = selective;
        }
        outcome
    }
}
