//! How deep each move is searched: extensions for forcing moves, reductions for unpromising ones.

use plumb_board::{Move, Position};

use super::{
    Searched, Worker,
    moves::Candidate,
    node::{Node, NodeKind, Scout},
};
use crate::{Bound, Score, params::*, score::Window, units::Depth};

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

/// What a search of all moves but the hash move has shown.
pub enum Singularity {
    /// Search the move this many plies deeper, or shallower if negative.
    Extension(i32),
    /// Other moves reach beta too, so the node is settled with this score.
    MultiCut(Score),
}

impl Worker<'_> {
    /// Hindsight: a move was reduced before its position was evaluated. If it turns out to have gained,
    /// give a ply back, and if it has lost much, take another. Misses what the evaluation misses.
    #[inline(always)]
    pub(super) fn reconsider_reduction(&self, node: &mut Node) {
        let reduction = self.frame_before(1).reduction;
        let Some(gain) = self.gain_of_the_last_move().filter(|_| reduction > 0) else { return };
        node.depth = node.depth + i32::from(reduction >= hindsight_extension_plies() && gain > 0)
            - i32::from(node.depth > Depth::ONE && !node.was_pv && gain < -hindsight_reduction_margin());
    }

    /// Singular extension: a hash move far better than all others carries the whole node, so it earns
    /// more depth. If instead the others also reach beta in a shallow search, bet that one really does.
    #[inline(always)]
    pub(super) fn test_singularity<N: NodeKind>(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        let is_candidate = Some(mv) == node.hash_move && node.excluded.is_none();
        let Some(entry) = node.entry.filter(|entry| {
            is_candidate
                && self.policy.may_skip()
                && self.may_extend()
                && entry.bound != Bound::Upper
                && entry.depth >= node.depth - singular_entry_slack()
                && !entry.score.is_decided()
        }) else {
            return Ok(Singularity::Extension(0));
        };
        if node.depth < singular_depth() {
            return Ok(Singularity::Extension(looks_singular(node, entry.bound).into()));
        }
        let bar = entry.score - singular_margin_sixteenths() * node.depth / 16;
        let (window, depth) = (Window::reaching(bar), Depth((node.depth.0 - 1) / 2));
        let others = self.search_moves::<Scout>(&Node { window, depth, excluded: Some(mv), ..*node })?;
        let trails_by = |margin: i32| !N::IS_PV && others < bar - margin;
        Ok(match others {
            _ if mv.is_quiet() && trails_by(triple_extension_margin()) => Singularity::Extension(3),
            _ if trails_by(double_extension_margin()) => Singularity::Extension(2),
            _ if others < bar => Singularity::Extension(1),
            _ if !N::IS_PV && others >= node.window.beta && !others.is_decided() => {
                Singularity::MultiCut(others)
            }
            _ if entry.score >= node.window.beta || node.expects_cutoff => Singularity::Extension(-2),
            _ => Singularity::Extension(0),
        })
    }

    /// Check extension: a check forces the reply, so it costs no depth unless it gives material away.
    #[inline(always)]
    pub(super) fn extends_check(&self, node: &Node, mv: Move, next: &Position) -> bool {
        next.in_check()
            && node.depth >= check_extension_depth()
            && self.may_extend()
            && node.position.see_ge(mv, 0)
    }

    /// Endless forcing lines must not keep an iteration from finishing.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        100 * i32::from(self.ply.0) < extension_reach_percent() * self.iteration
    }

    /// The part of a reduction that grows with the depth and with the move's place in the order.
    #[inline(always)]
    pub(super) fn base_reduction(&self, node: &Node, mv: Move, number: i32) -> i32 {
        let lateness = self.memory.logarithms.of(node.depth.0) * self.memory.logarithms.of(number);
        match mv.is_quiet() {
            true => quiet_reduction_base() + quiet_reduction_slope() * lateness / WHOLE_PLY,
            false => noisy_reduction_base() + noisy_reduction_slope() * lateness / WHOLE_PLY,
        }
    }

    /// Late move reduction: with good ordering a late move is seldom best, so it first gets a shallow
    /// search. Misses moves whose point lies beyond that.
    #[inline(always)]
    pub(super) fn reduction<N: NodeKind>(&self, node: &Node, candidate: &Candidate, next: &Position) -> i32 {
        if !self.policy.may_skip()
            || node.depth < reduction_depth()
            || candidate.number <= 1 + i32::from(N::IS_PV)
        {
            return 0;
        }
        let reduction = candidate.base_reduction - reduction_relief()
            + when(!node.was_pv, reduction_off_pv())
            + when(node.expects_cutoff, reduction_when_cutting())
            + when(!node.outlook.is_improving, reduction_not_improving())
            + when(node.hash_move.is_some_and(|mv| !mv.is_quiet()), reduction_under_noisy_hash_move())
            + when(self.frame_before(0).cutoffs >= many_cutoffs(), reduction_after_many_cutoffs())
            - when(
                node.entry.is_some_and(|entry| entry.depth >= node.depth),
                reduction_relief_for_deep_entries(),
            )
            - node.outlook.doubt * reduction_relief_per_doubt()
            - when(next.in_check(), reduction_relief_for_checks())
            - when(candidate.is_killer, reduction_relief_for_killers())
            - candidate.history * WHOLE_PLY / history_per_ply_of_reduction();
        (reduction / WHOLE_PLY).max(0)
    }
}

/// Too near the horizon for a test, a move passes for singular if it has reached beta from a position
/// that looks worse than alpha.
#[inline(always)]
fn looks_singular(node: &Node, bound: Bound) -> bool {
    node.expects_cutoff
        && bound == Bound::Lower
        && !node.position.in_check()
        && node.outlook.evaluation + shallow_singular_margin() <= node.window.alpha
}

/// A reduced move that beats the best so far by much is searched again deeper, by little, shallower.
#[inline(always)]
pub fn research_depth(depth: Depth, score: Score, best: Score) -> Depth {
    depth + i32::from(score > best + deeper_research_margin())
        - i32::from(score < best + shallower_research_margin())
}
