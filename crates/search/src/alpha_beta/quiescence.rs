//! Quiescence search (qsearch, QS): beyond the horizon, play out captures and promotions, so that no
//! position is evaluated in the middle of an exchange.

use plumb_board::{Move, Position, Role, cpu};

use super::{
    AlphaBeta, Searched,
    movepick::MovePicker,
    node::{Node, NodeKind},
    pruning::gives_check,
};
use crate::{Score, history::HistoryContext, params::*, score::Window, units::Depth};

impl AlphaBeta<'_> {
    pub(super) fn quiescence<N: NodeKind>(&mut self, position: &Position, window: Window) -> Searched {
        if let Some(score) = self.settled_by_the_rules::<N>(position, window) {
            return Ok(score);
        }
        let mut node = self.probe_tt::<N>(position, window, Depth::HORIZON, false);
        if let Some(score) = self.tt_cutoff::<N>(&node) {
            return Ok(score);
        }
        // Stand pat: nobody has to capture, so out of check the evaluation is a lower bound.
        if !position.in_check() {
            self.static_evaluation(&mut node);
        }
        if node.eval.tt_adjusted >= window.beta {
            let score = self.fail_firm(node.eval.tt_adjusted, &node);
            self.store_stand_pat(&node, score);
            return Ok(score);
        }
        let (outcome, holds_on_any_path) = self.noting_path_dependence(|search| {
            cpu::accelerated(
                #[inline(always)]
                || search.try_captures::<N>(&node),
            )
        });
        let (score, best_move) = outcome?;
        let score = self.fail_firm(score, &node);
        self.store_tt(&node, score, best_move, holds_on_any_path);
        Ok(score)
    }

    /// In check every evasion is tried, until one shows that it is not mate.
    #[inline(always)]
    fn try_captures<N: NodeKind>(&mut self, node: &Node) -> Searched<(Score, Option<Move>)> {
        let (position, mut window) = (node.position, node.window);
        let (mut best, mut best_move) = (node.eval.tt_adjusted.max(-Score::mate_at(self.ply)), None);
        let (mut picker, context) = match position.in_check() {
            true => (MovePicker::new(&self.data.moves, node.tt_move, None), self.context(position)),
            false => (MovePicker::noisy(&self.data.moves, node.tt_move), HistoryContext::default()),
        };
        let mut tried = 0;
        while best < window.beta
            && let Some(mv) = self.next_move(&mut picker, position, &context)
        {
            window.alpha = window.alpha.max(best);
            if self.policy.may_skip() && !best.is_loss() {
                // Move count pruning: captures come best first, so the later ones seldom matter.
                if tried >= quiescence_moves() && !self.is_forcing_capture(position, mv) {
                    break;
                }
                picker.skip_quiet_moves();
                if mv.is_quiet()
                    || quiescence_pruning(node, mv, window.alpha)
                    || self.skill.misses(position, mv)
                {
                    continue;
                }
            }
            tried += 1;
            let score =
                -self.with_move(position, mv, |search, next| search.quiescence::<N>(next, -window))?;
            best = best.max(score);
            if score > window.alpha {
                best_move = Some(mv);
                if N::IS_PV {
                    self.update_pv(mv);
                }
            }
        }
        Ok((best, best_move))
    }

    /// A recapture, or a capture with check. Either may matter however small its victim is.
    #[inline(always)]
    fn is_forcing_capture(&self, position: &Position, mv: Move) -> bool {
        let is_recapture = self.frame_before(1).mv.is_some_and(|last| last.to() == mv.to());
        !mv.is_quiet() && (is_recapture || gives_check(position, mv))
    }
}

/// SEE pruning and futility or delta pruning: a capture must not lose its exchange, and far below alpha it
/// must win it. Misses sacrifices.
#[inline(always)]
fn quiescence_pruning(node: &Node, mv: Move, alpha: Score) -> bool {
    let is_far_behind =
        !node.position.in_check() && node.eval.corrected + quiescence_futility_margin() <= alpha;
    mv.promotion().is_some_and(|role| role != Role::Queen)
        || !node.position.see_ge(mv, if is_far_behind { 1 } else { quiescence_exchange_floor() })
}
