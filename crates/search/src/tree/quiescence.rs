//! Quiescence: beyond the horizon, play out captures and promotions, so that no position is evaluated
//! in the middle of an exchange.

use plumb_board::{Move, Position, Role, cpu};

use super::{
    Searched, Worker,
    node::{Node, NodeKind},
};
use crate::{Score, history::Context, params::*, picker::Picker, score::Window, units::Depth};

impl Worker<'_> {
    pub(super) fn quiesce<N: NodeKind>(&mut self, position: &Position, window: Window) -> Searched {
        if let Some(score) = self.settled_by_the_rules::<N>(position, window) {
            return Ok(score);
        }
        let mut node = self.recall::<N>(position, window, Depth::HORIZON, false);
        if let Some(score) = self.hash_cutoff::<N>(&node) {
            return Ok(score);
        }
        // Standing pat: nobody has to capture, so out of check the evaluation is a lower bound.
        if !position.in_check() {
            self.look_at(&mut node);
        }
        if node.outlook.estimate >= window.beta {
            let score = self.tempered(node.outlook.estimate, &node);
            self.remember_standing_pat(&node, score);
            return Ok(score);
        }
        let (outcome, holds_on_any_path) = self.noting_path_dependence(|worker| {
            cpu::accelerated(
                #[inline(always)]
                || worker.try_captures::<N>(&node),
            )
        });
        let (score, best_move) = outcome?;
        let score = self.tempered(score, &node);
        self.remember(&node, score, best_move, holds_on_any_path);
        Ok(score)
    }

    /// In check every move is tried, until one shows that it is not mate.
    #[inline(always)]
    fn try_captures<N: NodeKind>(&mut self, node: &Node) -> Searched<(Score, Option<Move>)> {
        let (position, mut window) = (node.position, node.window);
        let (mut best, mut best_move) = (node.outlook.estimate.max(-Score::mate_at(self.ply)), None);
        let (mut picker, context) = match position.in_check() {
            true => (Picker::new(&self.memory.moves, node.hash_move, None), self.context(position)),
            false => (Picker::noisy(&self.memory.moves, node.hash_move), Context::default()),
        };
        let mut tried = 0;
        while best < window.beta
            && let Some(mv) = self.next_move(&mut picker, position, &context)
        {
            window.alpha = window.alpha.max(best);
            if self.policy.may_skip() && !best.is_loss() {
                // Captures come best first, so the later ones seldom matter.
                if tried >= quiescence_moves() {
                    break;
                }
                picker.skip_quiet_moves();
                if mv.is_quiet() || is_hopeless(node, mv, window.alpha) || self.skill.overlooks(position, mv)
                {
                    continue;
                }
            }
            tried += 1;
            let score = -self.after_move(position, mv, |worker, next| worker.quiesce::<N>(next, -window))?;
            best = best.max(score);
            if score > window.alpha {
                best_move = Some(mv);
                if N::IS_PV {
                    self.adopt_variation(mv);
                }
            }
        }
        Ok((best, best_move))
    }
}

/// A capture must not lose its exchange, and far below alpha it must win it. Misses sacrifices.
#[inline(always)]
fn is_hopeless(node: &Node, mv: Move, alpha: Score) -> bool {
    let is_far_behind =
        !node.position.in_check() && node.outlook.evaluation + quiescence_futility_margin() <= alpha;
    mv.promotion().is_some_and(|role| role != Role::Queen)
        || !node.position.see_ge(mv, if is_far_behind { 1 } else { quiescence_exchange_floor() })
}
