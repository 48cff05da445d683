//! Forward pruning: bets that a node, or one of its moves, is not worth searching.
//!
//! None of them is made while a mate is at stake, so a mate score never rests on a skipped defence.

use plumb_board::{Bitboard, Move, Position, Role};

use super::{
    AlphaBeta, Searched,
    move_loop::Candidate,
    node::{Node, NodeKind, NonPv},
    reductions::WHOLE_PLY,
};
use crate::{
    Score,
    history::{HistoryContext, Threats},
    params::*,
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

impl AlphaBeta<'_> {
    /// A score for the whole node, if one of the bets can be made.
    #[inline(always)]
    pub(super) fn prune_node<N: NodeKind>(&mut self, node: &Node) -> Searched<Option<Score>> {
        if N::IS_PV || !self.policy.may_skip() || node.position.in_check() || node.window.beta.is_decided() {
            return Ok(None);
        }
        if let Some(score) = reverse_futility_pruning(node) {
            self.store_stand_pat(node, score);
            return Ok(Some(score));
        }
        self.null_move_pruning(node)
    }

    /// Null move pruning (NMP): if passing the turn still reaches beta, a real move surely does. That is
    /// false in zugzwang, so it is never tried with pawns alone, and with one piece, or at a great depth, a
    /// verification search must confirm it.
    #[inline(always)]
    fn null_move_pruning(&mut self, node: &Node) -> Searched<Option<Score>> {
        let (position, beta) = (node.position, node.window.beta);
        let margin = null_move_margin() - null_move_margin_per_ply() * node.depth;
        let is_promising = node.depth >= null_move_depth()
            && node.eval.tt_adjusted >= beta
            && node.eval.corrected >= beta + margin;
        let is_allowed = self.frame_before(1).mv.is_some() && self.ply >= self.nmp_min_ply;
        if !is_promising || !is_allowed || non_pawn_pieces(position).is_empty() {
            return Ok(None);
        }
        let Some(passed) = position.pass() else { return Ok(None) };
        self.tt.prefetch(passed.key());
        let surplus =
            ((node.eval.tt_adjusted.0 - beta.0) / null_move_surplus_per_ply()).min(null_move_surplus_plies());
        let depth = node.depth
            - (null_move_reduction() + null_move_reduction_per_ply() * node.depth) / WHOLE_PLY
            - surplus;

        self.push_ply(position, None, 0);
        let score = -self.search::<NonPv>(&passed, -node.window, depth, !node.is_cut_node)?;
        self.pop_ply();

        let has_one_piece = !non_pawn_pieces(position).several();
        let is_in_doubt =
            node.depth >= null_move_verification_depth() || has_one_piece && depth > Depth::HORIZON;
        let holds = score >= beta && (!is_in_doubt || self.null_move_verification(node)?);
        // A mate that follows a pass proves nothing.
        Ok(holds.then_some(if score.is_decided() { beta } else { score }))
    }

    /// For so many plies from the root, until the search is rewound.
    pub fn forbid_null_moves(&mut self, plies: u32) {
        self.nmp_min_ply = Ply(plies as u8);
    }

    /// Goes straight to the moves, since reverse futility is as blind to zugzwang as the null move.
    fn null_move_verification(&mut self, node: &Node) -> Searched<bool> {
        let depth = Depth(node.depth.0 / 2);
        let resumes = Ply(self.ply.0.saturating_add(depth.0 as u8));
        let before = std::mem::replace(&mut self.nmp_min_ply, resumes);
        let score = self.search_moves::<NonPv>(&Node { depth, is_cut_node: false, ..*node })?;
        self.nmp_min_ply = before;
        Ok(score >= node.window.beta)
    }

    /// Judges a move. Until some move avoids a loss, any other might be the only defence.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        context: &HistoryContext,
        candidate: &Candidate,
        is_bad_noisy: bool,
    ) -> Pruning {
        if !self.policy.may_skip() || candidate.best.is_loss() {
            return Pruning::Keep;
        }
        if self.skill.misses(node.position, candidate.mv) {
            Pruning::Skip
        } else if non_pawn_pieces(node.position).is_empty() {
            Pruning::Keep
        } else {
            match prune_by_merit(node, context, candidate, is_bad_noisy) {
                Pruning::Keep => Pruning::Keep,
                pruning if !has_desperado(node) => pruning,
                _ if gives_check(node.position, candidate.mv) => Pruning::Keep,
                _ => Pruning::Skip,
            }
        }
    }
}

#[inline(always)]
fn prune_by_merit(
    node: &Node,
    context: &HistoryContext,
    candidate: &Candidate,
    is_bad_noisy: bool,
) -> Pruning {
    if candidate.mv.is_quiet() {
        prune_quiet_move(node, context, candidate)
    } else if is_bad_noisy && bad_noisy_futility_pruning(node, candidate)
        || see_pruning(noisy_exchange_margin() * node.depth, node, context, candidate)
    {
        Pruning::Skip
    } else {
        Pruning::Keep
    }
}

/// A side that is behind, with no pawn move and only a rook or queen or two to get rid of, may check its way
/// to stalemate. So the checks of such a desperado are searched, whatever they give away.
#[inline(always)]
fn has_desperado(node: &Node) -> bool {
    let (position, us) = (node.position, node.position.turn());
    let (pieces, pushes) = (non_pawn_pieces(position), position.pieces(us, Role::Pawn).forward(us));
    (pushes & !position.occupied()).is_empty()
        && node.window.alpha < Score::DRAW
        && pieces.len() <= 2
        && (pieces & (position.by_role(Role::Knight) | position.by_role(Role::Bishop))).is_empty()
}

#[cold]
pub fn gives_check(position: &Position, mv: Move) -> bool {
    position.play(mv).in_check()
}

/// A quiet move is judged by its LMR depth: the depth that it would get, which a good history raises.
#[inline(always)]
fn prune_quiet_move(node: &Node, context: &HistoryContext, candidate: &Candidate) -> Pruning {
    let reduction = candidate.base_reduction - candidate.history * WHOLE_PLY / history_per_ply_of_pruning();
    let depth = (node.depth - reduction.div_euclid(WHOLE_PLY)).max(Depth::HORIZON);
    if late_move_pruning(node, candidate) || futility_pruning(node, candidate, depth) {
        Pruning::SkipQuietMoves
    } else if history_pruning(node, candidate)
        || see_pruning(quiet_exchange_margin() * depth * depth, node, context, candidate)
    {
        Pruning::Skip
    } else {
        Pruning::Keep
    }
}

/// The mover's pieces beside king and pawns. Without any, zugzwang is common and a single tempo decides.
#[inline(always)]
pub fn non_pawn_pieces(position: &Position) -> Bitboard {
    position.by_color(position.turn()) & !(position.by_role(Role::Pawn) | position.by_role(Role::King))
}

/// Reverse futility pruning (RFP), or static null move pruning: so far above beta, so near the horizon, the
/// opponent will not catch up. Misses threats that the evaluation cannot see.
#[inline(always)]
fn reverse_futility_pruning(node: &Node) -> Option<Score> {
    let (eval, beta) = (node.eval, node.window.beta);
    let margin_per_ply = reverse_futility_margin() + reverse_futility_growth() * node.depth;
    let margin = reverse_futility_base() + margin_per_ply * node.depth
        - when(eval.is_improving, reverse_futility_when_improving())
        + eval.complexity * reverse_futility_doubt_percent() / 100;
    let clears = |margin: i32| eval.tt_adjusted - margin.max(0) >= beta;
    let is_safe = || !Threats::against_side_to_move(node.position).hit_a_dearer_piece(node.position);
    let is_out_of_reach = clears(margin) || clears(margin - reverse_futility_when_safe()) && is_safe();
    (node.depth <= reverse_futility_depth() && is_out_of_reach).then(|| eval.tt_adjusted.midway_to(beta))
}

/// Late move pruning (LMP), or move count pruning: near the horizon, a quiet move this far down the order
/// is hardly ever best. Misses good moves that history does not know yet.
#[inline(always)]
fn late_move_pruning(node: &Node, candidate: &Candidate) -> bool {
    let allowed = late_move_base() + late_move_sixteenths() * node.depth * node.depth / 16;
    candidate.move_count > if node.eval.is_improving { allowed } else { allowed / 2 }
}

/// Futility pruning (FP): so far below alpha, a move that wins no material will not close the gap. Misses
/// quiet threats and checks.
#[inline(always)]
fn futility_pruning(node: &Node, candidate: &Candidate, depth: Depth) -> bool {
    let hope = node.eval.corrected + futility_base() + futility_margin() * depth;
    depth <= futility_depth() && !node.position.in_check() && hope <= candidate.alpha
}

/// History pruning (HP): a move that has failed everywhere else will fail here too. Misses the exception.
#[inline(always)]
fn history_pruning(node: &Node, candidate: &Candidate) -> bool {
    node.depth <= history_pruning_depth() && candidate.history < -history_pruning_margin() * node.depth
}

/// Bad noisy futility pruning (BNFP): a capture that fails SEE will not close a wide gap to alpha either.
/// Misses sacrifices.
#[inline(always)]
fn bad_noisy_futility_pruning(node: &Node, candidate: &Candidate) -> bool {
    let hope = node.eval.corrected + bad_noisy_futility_margin() * node.depth;
    node.depth <= bad_noisy_futility_depth() && !node.position.in_check() && hope <= candidate.alpha
}

/// SEE pruning, by static exchange evaluation: the less depth is left, the less material a move may give
/// away. Misses sacrifices.
#[inline(always)]
fn see_pruning(affordable: i32, node: &Node, context: &HistoryContext, candidate: &Candidate) -> bool {
    !context.threats.is_safe(candidate.mv) && !node.position.see_ge(candidate.mv, -affordable)
}
