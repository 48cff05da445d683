//! A search for a mate in N: the selective search and the prover take turns.

use std::{mem, time::Instant};

use plumb_board::Move;

use super::Deepening;
use crate::{
    FindKind, Line, MAX_DEPTH,
    alpha_beta::{Policy, Searched, Stopped},
    prover::{Goal, Turn},
};

/// The selective search gives up after this many plies a move, and then some.
const SELECTIVE_PLIES_PER_MOVE: u32 = 4;
const SELECTIVE_SPARE_PLIES: u32 = 6;
/// After each depth the prover gets this many times as long as that took.
const PROVER_SHARE: u32 = 3;
/// With no mate of ours left to find, the selective search has about this long to see one against us.
const NODES_FOR_THEIR_MATE: u64 = 200_000;

impl Deepening<'_> {
    /// Ends when every line has a mate in at most `moves`, or when it has shown that no more moves do.
    pub(super) fn search_for_mate(&mut self, moves: u32, last: u32) -> Searched<()> {
        let moves = moves.clamp(1, MAX_DEPTH);
        let full_depth = last.min(2 * moves - 1);
        let deepest = match self.search.policy {
            Policy::Selective => last.min(SELECTIVE_PLIES_PER_MOVE * moves + SELECTIVE_SPARE_PLIES),
            Policy::FullDepth => full_depth,
        };
        while self.completed_depth() < deepest {
            let began = Instant::now();
            self.iterative_deepening(self.completed_depth() + 1)?;
            if self.ask_the_prover(moves, Some(Instant::now() + began.elapsed() * PROVER_SHARE))? {
                return self.look_for_their_mate(moves, deepest);
            }
        }
        if !self.search.policy.may_skip() || last >= 2 * moves - 1 && self.ask_the_prover(moves, None)? {
            return Ok(());
        }
        self.search_in_full(full_depth)
    }

    /// Whether every line that is wanted has a mate in at most `moves`.
    pub(super) fn has_all_mates(&self, moves: u32) -> bool {
        let request = self.shared.request;
        self.mating_moves(moves).len() >= request.lines.min(request.root_moves.len()).max(1)
    }

    fn mating_moves(&self, moves: u32) -> Vec<Move> {
        let mates =
            |line: &&Line| line.score.moves_to_mate().is_some_and(|n| (1..=moves as i32).contains(&n));
        self.lines.iter().filter(mates).map(|line| line.moves[0]).collect()
    }

    /// Adopts one mate after another, and tells whether all further ones are ruled out. A turn without an
    /// end is taken only if it can tell.
    fn ask_the_prover(&mut self, moves: u32, turn_ends: Option<Instant>) -> Searched<bool> {
        let (shared, longest) = (self.shared, moves as u8);
        let goes_on = &|| turn_ends.is_none_or(|end| Instant::now() < end);
        let turn =
            Turn { longest, seed: self.thread_index as u64, tablebase: shared.request.tablebase, goes_on };
        while !self.has_all_mates(moves) {
            let (mut open, mating) = (shared.request.moves_that_may_win(), self.mating_moves(moves));
            open.retain(|mv| !mating.contains(mv));
            let task = self.provers.task(Goal::MateAmong(open));
            let Some(task) = task.filter(|task| turn_ends.is_some() || task.reach() >= longest) else {
                return Ok(false);
            };
            let poll = |positions: u64| shared.goes_on_after(positions);
            let Some(mate) = task.take_turn(turn, &poll) else {
                return self.search.poll().map(|()| task.has_none_within(longest));
            };
            self.adopt_mate(&mate);
            self.monitor.blackboard.post(FindKind::Mate, mate);
        }
        shared.finish();
        Err(Stopped)
    }

    /// The side that cannot mate may be the one that is mated, and then its score must say so.
    fn look_for_their_mate(&mut self, moves: u32, deepest: u32) -> Searched<()> {
        let last_node = self.search.nodes() + NODES_FOR_THEIR_MATE;
        let is_settled = |line: &Line| line.score.moves_to_mate().is_some_and(|n| n >= -(moves as i32));
        while self.completed_depth() < deepest
            && self.search.nodes() < last_node
            && !is_settled(&self.lines[0])
        {
            self.iterative_deepening(self.completed_depth() + 1)?;
        }
        Ok(())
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
