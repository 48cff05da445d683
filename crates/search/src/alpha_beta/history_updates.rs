//! How a node updates the killer and the history tables. A wrong update costs time, but hides no move from
//! a full-depth search.

use plumb_board::Move;

use super::{
    AlphaBeta,
    move_loop::MoveResults,
    node::{Node, NodeKind},
};
use crate::{
    Score,
    history::{History, HistoryContext},
    params::*,
};

impl AlphaBeta<'_> {
    /// Static evaluation history: a quiet move that raised the evaluation deserves an early try elsewhere,
    /// before any search of it.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self, node: &Node) {
        let parent = *self.frame_before(1);
        if let Some(mv) = parent.mv.filter(|mv| mv.is_quiet() && node.tt_entry.is_none())
            && let Some(gain) = self.gain_of_the_last_move()
        {
            let limit = history_evaluation_limit();
            let bonus = (history_per_evaluation_point() * gain).clamp(-limit, limit);
            self.data.history.update_butterfly(!node.position.turn(), parent.attacked, mv, bonus);
        }
    }

    /// By how much the last move raised the evaluation for its maker, unless a check hides that.
    #[inline(always)]
    pub(super) fn gain_of_the_last_move(&self) -> Option<i32> {
        Some(-self.frame_before(0).static_eval?.0 - self.frame_before(1).static_eval?.0)
    }

    #[inline(always)]
    pub(super) fn update_histories<N: NodeKind>(
        &mut self,
        node: &Node,
        context: &HistoryContext,
        results: &MoveResults,
    ) {
        match results.best_move {
            Some(best_move) => self.update_best_move_histories(node, context, results, best_move),
            None if node.excluded_move.is_none() && (N::IS_PV || node.is_cut_node) => {
                self.prior_countermove_bonus(node)
            }
            None => {}
        }
    }

    /// A bonus for the best move, and a malus for those that were tried in vain.
    #[inline(always)]
    fn update_best_move_histories(
        &mut self,
        node: &Node,
        context: &HistoryContext,
        results: &MoveResults,
        best_move: Move,
    ) {
        if results.best >= node.window.beta {
            self.frame().cutoff_count += 1;
            if best_move.is_quiet() {
                self.frame().killer = Some(best_move);
            }
        }
        // A move that beat alpha against the evaluation teaches as much as one searched a ply deeper.
        let bonus = History::bonus(node.depth + i32::from(node.eval.corrected <= node.window.alpha));
        let malus = -bonus * history_blame_percent() / 100;
        self.data.history.update(node.position, context, best_move, bonus);
        for tried in results.searched() {
            // A quiet move is not to blame for losing to a capture.
            if tried != best_move && (best_move.is_quiet() || !tried.is_quiet()) {
                self.data.history.update(node.position, context, tried, malus);
            }
        }
    }

    /// Prior countermove (PCM) bonus: the node failed low where it was expected not to, so the move that
    /// led here is better than it looked.
    #[inline(always)]
    fn prior_countermove_bonus(&mut self, node: &Node) {
        let parent = *self.frame_before(1);
        let Some(mv) = parent.mv.filter(|mv| mv.is_quiet()) else { return };
        let (bonus, earlier) =
            (History::bonus(node.depth) * history_surprise_percent() / 100, self.moves_before(1));
        self.data.history.update_butterfly(!node.position.turn(), parent.attacked, mv, bonus);
        self.data.history.update_continuation(earlier, parent.piece_to, bonus);
    }

    /// Teaches correction history how far the search ended from the evaluation. A capture's gain is
    /// no error of the evaluation, and a bound says nothing when the evaluation is within it.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node, score: Score, best_move: Option<Move>) {
        let (evaluation, bound) = (node.eval.corrected, node.window.bound_on(score));
        if !node.position.in_check()
            && best_move.is_none_or(Move::is_quiet)
            && bound.settles(score, evaluation)
        {
            let last_moves = self.last_moves();
            self.data.correction_history.update(
                node.position,
                last_moves,
                score.0 - evaluation.0,
                node.depth,
            );
        }
    }
}
