//! The static evaluation: how a position looks without any search.

use plumb_board::Position;

use super::{AlphaBeta, node::Node};
use crate::{Score, params::*, score::Window, transposition::TtEntry, units::FIFTY_MOVES};

/// A position in check has no static evaluation, and the scores are then the lowest.
#[derive(Clone, Copy)]
pub struct StaticEval {
    /// As the evaluator gave it.
    pub raw: Score,
    /// After fifty-move scaling and correction history.
    pub corrected: Score,
    /// The best guess at the true score: the corrected one, or the TT's where its bound shows that to be off.
    pub tt_adjusted: Score,
    /// How far correction history has moved it, either way: a sign of a position that is hard to judge.
    /// The tunables call it doubt.
    pub complexity: i32,
    /// The improving heuristic: whether the evaluation is better than at our previous turn. Once the
    /// node has escaped pruning, one that reaches beta counts too.
    pub is_improving: bool,
}

impl StaticEval {
    pub const IN_CHECK: Self = {
        let lowest = Window::FULL.alpha;
        Self { raw: lowest, corrected: lowest, tt_adjusted: lowest, complexity: 0, is_improving: false }
    };
}

impl AlphaBeta<'_> {
    /// Gives the node its static evaluation, and readies the stack for the nodes below.
    #[inline(always)]
    pub(super) fn evaluate_node(&mut self, node: &mut Node) {
        self.frame_after(1).killer = None;
        self.frame_after(2).cutoff_count = 0;
        if node.position.in_check() {
            self.frame().static_eval = None;
            return;
        }
        self.static_evaluation(node);
        let earlier = self.frame_before(2).static_eval.or(self.frame_before(4).static_eval);
        node.eval.is_improving = earlier.is_none_or(|earlier| node.eval.corrected > earlier);
        self.frame().static_eval = Some(node.eval.corrected);
    }

    /// Evaluates a node that is not in check.
    #[inline(always)]
    pub(super) fn static_evaluation(&mut self, node: &mut Node) {
        let position = node.position;
        let raw = match node.tt_entry {
            Some(entry) if !entry.raw_eval.is_decided() => entry.raw_eval,
            _ => self.evaluate(position),
        };
        // Fifty-move scaling: an advantage that is not being turned into anything fades as the draw nears.
        let plies_to_fade = fifty_move_fade_plies() - position.halfmove_clock().min(FIFTY_MOVES) as i32;
        let correction = when(
            self.policy.may_skip(),
            self.data.correction_history.correction(position, self.last_moves()),
        );
        let corrected = Score::evaluation(raw.0 * plies_to_fade / fifty_move_fade_plies() + correction);
        let knows_better = |entry: &TtEntry| {
            self.policy.may_skip() && !entry.score.is_decided() && entry.bound.settles(entry.score, corrected)
        };
        let tt_adjusted = node.tt_entry.filter(knows_better).map_or(corrected, |entry| entry.score);
        node.eval =
            StaticEval { raw, corrected, tt_adjusted, complexity: correction.abs(), is_improving: false };
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        Score::evaluation(self.data.evaluator.evaluate(position) + self.skill.noise(position))
    }
}
