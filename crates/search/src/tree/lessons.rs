//! What the histories learn from a node. A wrong lesson costs time, but hides no move from a
//! full-depth search.

use plumb_board::Move;

use super::{
    Worker,
    moves::Standings,
    node::{Node, NodeKind},
};
use crate::{
    Score,
    history::{Context, History},
    params::*,
};

impl Worker<'_> {
    /// A quiet move that raised the evaluation deserves an early try elsewhere, before any search of it.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node) {
        let parent = *self.frame_before(1);
        if let Some(mv) = parent.mv.filter(|mv| mv.is_quiet() && node.entry.is_none())
            && let Some(gain) = self.gain_of_the_last_move()
        {
            let limit = history_evaluation_limit();
            let bonus = (history_per_evaluation_point() * gain).clamp(-limit, limit);
            self.memory.history.learn_quiet(!node.position.turn(), parent.attacked, mv, bonus);
        }
    }

    /// By how much the last move raised the evaluation for its maker, unless a check hides that.
    #[inline(always)]
    pub(super) fn gain_of_the_last_move(&self) -> Option<i32> {
        Some(-self.frame_before(0).evaluation?.0 - self.frame_before(1).evaluation?.0)
    }

    #[inline(always)]
    pub(super) fn learn_from_moves<N: NodeKind>(
        &mut self,
        node: &Node,
        context: &Context,
        standings: &Standings,
    ) {
        match standings.best_move {
            Some(winner) => self.reward(node, context, standings, winner),
            None if node.excluded.is_none() && (N::IS_PV || node.expects_cutoff) => {
                self.credit_the_last_move(node)
            }
            None => {}
        }
    }

    /// Rewards the best move, and blames those that were tried in vain.
    #[inline(always)]
    fn reward(&mut self, node: &Node, context: &Context, standings: &Standings, winner: Move) {
        if standings.best >= node.window.beta {
            self.frame().cutoffs += 1;
            if winner.is_quiet() {
                self.frame().killer = Some(winner);
            }
        }
        // A move that beat alpha against the evaluation teaches as much as one searched a ply deeper.
        let bonus = History::bonus(node.depth + i32::from(node.outlook.evaluation <= node.window.alpha));
        let blame = -bonus * history_blame_percent() / 100;
        self.memory.history.learn(node.position, context, winner, bonus);
        for loser in standings.searched() {
            // A quiet move is not to blame for losing to a capture.
            if loser != winner && (winner.is_quiet() || !loser.is_quiet()) {
                self.memory.history.learn(node.position, context, loser, blame);
            }
        }
    }

    /// No answer was found where one was expected, so the move that led here is better than it looked.
    #[inline(always)]
    fn credit_the_last_move(&mut self, node: &Node) {
        let parent = *self.frame_before(1);
        let Some(mv) = parent.mv.filter(|mv| mv.is_quiet()) else { return };
        let (bonus, earlier) =
            (History::bonus(node.depth) * history_surprise_percent() / 100, self.moves_before(1));
        self.memory.history.learn_quiet(!node.position.turn(), parent.attacked, mv, bonus);
        self.memory.history.learn_continuation(earlier, parent.gesture, bonus);
    }

    /// Teaches correction history how far the search ended from the evaluation. A capture's gain is
    /// no error of the evaluation, and a bound says nothing when the evaluation is within it.
    #[inline(always)]
    pub(super) fn correct_evaluation(&mut self, node: &Node, score: Score, best_move: Option<Move>) {
        let (evaluation, bound) = (node.outlook.evaluation, node.window.bound_on(score));
        if !node.position.in_check()
            && best_move.is_none_or(Move::is_quiet)
            && bound.settles(score, evaluation)
        {
            let last_moves = self.last_moves();
            self.memory.corrections.learn(node.position, last_moves, score.0 - evaluation.0, node.depth);
        }
    }
}
