//! Reductions: unpromising moves are searched less deeply.

use plumb_board::{Move, Position};

use super::{
    AlphaBeta,
    move_loop::Candidate,
    node::{Node, NodeKind},
};
use crate::{Score, params::*, units::Depth};

/// Reductions are summed in fractions of a ply, so that small reasons can add up.
pub const WHOLE_PLY: i32 = 1024;

/// Natural logarithms in 32nds, so that a product of two is in 1024ths.
pub struct Logarithms([u8; 256]);

impl Logarithms {
    pub fn new() -> Self {
        Self(std::array::from_fn(|number| (32.0 * (number.max(1) as f64).ln()).round() as u8))
    }

    #[inline(always)]
    fn of(&self, number: i32) -> i32 {
        self.0[number.clamp(0, 255) as usize].into()
    }
}

impl AlphaBeta<'_> {
    /// The part of a reduction that grows with the depth and with the move's place in the order.
    #[inline(always)]
    pub(super) fn base_reduction(&self, node: &Node, mv: Move, move_count: i32) -> i32 {
        let lateness = self.data.logarithms.of(node.depth.0) * self.data.logarithms.of(move_count);
        match mv.is_quiet() {
            true => quiet_reduction_base() + quiet_reduction_slope() * lateness / WHOLE_PLY,
            false => noisy_reduction_base() + noisy_reduction_slope() * lateness / WHOLE_PLY,
        }
    }

    /// Late move reductions (LMR): with good ordering a late move is seldom best, so it first gets a shallow
    /// search. A quiet sacrifice is ordered late too, which is how it gets missed.
    #[inline(always)]
    pub(super) fn late_move_reduction<N: NodeKind>(
        &self,
        node: &Node,
        candidate: &Candidate,
        next: &Position,
    ) -> i32 {
        if !self.policy.may_skip()
            || node.depth < reduction_depth()
            || candidate.move_count <= 1 + i32::from(N::IS_PV)
        {
            return 0;
        }
        let is_failed_pv = node.tt_pv && node.tt_entry.is_some_and(|entry| entry.score <= candidate.alpha);
        let reduction = candidate.base_reduction
            - reduction_relief()
            - candidate.move_count.min(reduction_relief_moves()) * reduction_relief_per_move()
            + when(is_failed_pv, reduction_on_failed_pv())
            + when(!node.tt_pv, reduction_off_pv())
            + when(node.is_cut_node, reduction_when_cutting())
            + when(!node.eval.is_improving, reduction_not_improving())
            + when(node.tt_move.is_some_and(|mv| !mv.is_quiet()), reduction_under_noisy_hash_move())
            + when(self.frame_before(0).cutoff_count >= many_cutoffs(), reduction_after_many_cutoffs())
            - when(
                node.tt_entry.is_some_and(|entry| entry.depth >= node.depth),
                reduction_relief_for_deep_entries(),
            )
            - node.eval.complexity * reduction_relief_per_doubt()
            - when(next.in_check(), reduction_relief_for_checks())
            - when(candidate.is_killer, reduction_relief_for_killers())
            - candidate.history * WHOLE_PLY / history_per_ply_of_reduction();
        (reduction / WHOLE_PLY).max(0)
    }

    /// Hindsight extension and reduction: a move was reduced before its position was evaluated. If it has
    /// gained, give a ply back, and if it has lost much, take another. Misses what the evaluation misses.
    #[inline(always)]
    pub(super) fn hindsight_adjustment(&self, node: &mut Node) {
        let reduction = self.frame_before(1).reduction;
        let Some(gain) = self.gain_of_the_last_move().filter(|_| reduction > 0) else { return };
        node.depth = node.depth + i32::from(reduction >= hindsight_extension_plies() && gain > 0)
            - i32::from(node.depth > Depth::ONE && !node.tt_pv && gain < -hindsight_reduction_margin());
    }
}

/// "Do deeper" and "do shallower": a reduced move that beats the best so far by much is searched again
/// deeper, and by little, shallower.
#[inline(always)]
pub fn research_depth(depth: Depth, score: Score, best: Score) -> Depth {
    depth + i32::from(score > best + deeper_research_margin())
        - i32::from(score < best + shallower_research_margin())
}
