//! Forward pruning: bets that a node, or one of its moves, is not worth searching.
//!
//! None of them is made while a mate is at stake, so a mate score never rests on a skipped defence.

use plumb_board::{Bitboard, Position, Role};

use super::{
    Searched, Worker,
    depths::WHOLE_PLY,
    moves::Candidate,
    node::{Node, NodeKind, Scout},
};
use crate::{
    Score,
    history::Context,
    params::*,
    threats::Threats,
    units::{Depth, Ply},
};

/// What to do with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    Keep,
    Skip,
    /// Skip it, and all the quiet moves after it.
    SkipQuietMoves,
}

impl Worker<'_> {
    /// A score for the whole node, if one of the bets can be made.
    #[inline(always)]
    pub(super) fn prune_node<N: NodeKind>(&mut self, node: &Node) -> Searched<Option<Score>> {
        if N::IS_PV || !self.policy.may_skip() || node.position.in_check() || node.window.beta.is_decided() {
            return Ok(None);
        }
        if let Some(score) = reverse_futility(node) {
            self.remember_standing_pat(node, score);
            return Ok(Some(score));
        }
        self.null_move(node)
    }

    /// Null move: if passing the turn still reaches beta, a real move surely does. That is false in
    /// zugzwang, so it is never tried with pawns alone, and with one piece, or at a great depth, real
    /// moves must confirm it.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Searched<Option<Score>> {
        let (position, beta) = (node.position, node.window.beta);
        let margin = null_move_margin() - null_move_margin_per_ply() * node.depth;
        let is_promising = node.depth >= null_move_depth()
            && node.outlook.estimate >= beta
            && node.outlook.evaluation >= beta + margin;
        let is_allowed = self.frame_before(1).mv.is_some() && self.ply >= self.first_ply_for_null_moves;
        if !is_promising || !is_allowed || pieces(position).is_empty() {
            return Ok(None);
        }
        let Some(passed) = position.pass() else { return Ok(None) };
        self.table.prefetch(passed.key());
        let surplus =
            ((node.outlook.estimate.0 - beta.0) / null_move_surplus_per_ply()).min(null_move_surplus_plies());
        let depth = node.depth
            - (null_move_reduction() + null_move_reduction_per_ply() * node.depth) / WHOLE_PLY
            - surplus;

        self.step_down(position, None, 0);
        let score = -self.search::<Scout>(&passed, -node.window, depth, !node.expects_cutoff)?;
        self.step_up();

        let has_one_piece = !pieces(position).several();
        let is_in_doubt =
            node.depth >= null_move_verification_depth() || has_one_piece && depth > Depth::HORIZON;
        let holds = score >= beta && (!is_in_doubt || self.verify_null_move(node)?);
        // A mate that follows a pass proves nothing.
        Ok(holds.then_some(if score.is_decided() { beta } else { score }))
    }

    /// Goes straight to the moves, since reverse futility is as blind to zugzwang as the null move.
    fn verify_null_move(&mut self, node: &Node) -> Searched<bool> {
        let depth = Depth(node.depth.0 / 2);
        let resumes = Ply(self.ply.0.saturating_add(depth.0 as u8));
        let before = std::mem::replace(&mut self.first_ply_for_null_moves, resumes);
        let score = self.search_moves::<Scout>(&Node { depth, expects_cutoff: false, ..*node })?;
        self.first_ply_for_null_moves = before;
        Ok(score >= node.window.beta)
    }

    /// Judges a move. Until some move avoids a loss, any other might be the only defence.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        context: &Context,
        candidate: &Candidate,
        is_bad_noisy: bool,
    ) -> Pruning {
        if !self.policy.may_skip() || candidate.best.is_loss() {
            return Pruning::Keep;
        }
        if self.skill.overlooks(node.position, candidate.mv) {
            Pruning::Skip
        } else if pieces(node.position).is_empty() {
            Pruning::Keep
        } else if candidate.mv.is_quiet() {
            prune_quiet_move(node, context, candidate)
        } else if is_bad_noisy && is_futile_sacrifice(node, candidate)
            || loses_more_than(noisy_exchange_margin() * node.depth, node, context, candidate)
        {
            Pruning::Skip
        } else {
            Pruning::Keep
        }
    }
}

/// A quiet move is judged by the depth that it would get, which a good history raises.
#[inline(always)]
fn prune_quiet_move(node: &Node, context: &Context, candidate: &Candidate) -> Pruning {
    let reduction = candidate.base_reduction - candidate.history * WHOLE_PLY / history_per_ply_of_pruning();
    let depth = (node.depth - reduction.div_euclid(WHOLE_PLY)).max(Depth::HORIZON);
    if comes_too_late(node, candidate) || is_futile(node, candidate, depth) {
        Pruning::SkipQuietMoves
    } else if has_bad_history(node, candidate)
        || loses_more_than(quiet_exchange_margin() * depth * depth, node, context, candidate)
    {
        Pruning::Skip
    } else {
        Pruning::Keep
    }
}

/// The mover's pieces beside king and pawns. Without any, zugzwang is common and a single tempo decides.
#[inline(always)]
fn pieces(position: &Position) -> Bitboard {
    position.by_color(position.turn()) & !(position.by_role(Role::Pawn) | position.by_role(Role::King))
}

/// Reverse futility: so far above beta, so near the horizon, the opponent will not catch up. Misses
/// threats that the evaluation cannot see.
#[inline(always)]
fn reverse_futility(node: &Node) -> Option<Score> {
    let (outlook, beta) = (node.outlook, node.window.beta);
    let margin = reverse_futility_base() + reverse_futility_margin() * node.depth
        - when(outlook.is_improving, reverse_futility_when_improving())
        + outlook.doubt * reverse_futility_doubt_percent() / 100;
    let clears = |margin: i32| outlook.estimate - margin.max(0) >= beta;
    let is_safe = || !Threats::against_the_mover(node.position).endanger_a_piece(node.position);
    let is_out_of_reach = clears(margin) || clears(margin - reverse_futility_when_safe()) && is_safe();
    (node.depth <= reverse_futility_depth() && is_out_of_reach).then(|| outlook.estimate.midway_to(beta))
}

/// Late move pruning: near the horizon, a quiet move this far down the order is hardly ever best.
#[inline(always)]
fn comes_too_late(node: &Node, candidate: &Candidate) -> bool {
    let allowed = late_move_base() + late_move_sixteenths() * node.depth * node.depth / 16;
    candidate.number > if node.outlook.is_improving { allowed } else { allowed / 2 }
}

/// Futility: so far below alpha, a move that wins no material will not close the gap. Misses quiet
/// threats and checks.
#[inline(always)]
fn is_futile(node: &Node, candidate: &Candidate, depth: Depth) -> bool {
    let hope = node.outlook.evaluation + futility_base() + futility_margin() * depth;
    depth <= futility_depth() && !node.position.in_check() && hope <= candidate.alpha
}

/// History pruning: a move that has failed everywhere else will fail here too.
#[inline(always)]
fn has_bad_history(node: &Node, candidate: &Candidate) -> bool {
    node.depth <= history_pruning_depth() && candidate.history < -history_pruning_margin() * node.depth
}

/// A capture that loses its exchange will not close such a gap either. Misses sacrifices.
#[inline(always)]
fn is_futile_sacrifice(node: &Node, candidate: &Candidate) -> bool {
    let hope = node.outlook.evaluation + bad_noisy_futility_margin() * node.depth;
    node.depth <= bad_noisy_futility_depth() && !node.position.in_check() && hope <= candidate.alpha
}

/// Exchange pruning: the less depth is left, the less material a move may give away. Misses sacrifices.
#[inline(always)]
fn loses_more_than(affordable: i32, node: &Node, context: &Context, candidate: &Candidate) -> bool {
    !context.threats.spare(candidate.mv) && !node.position.see_ge(candidate.mv, -affordable)
}
