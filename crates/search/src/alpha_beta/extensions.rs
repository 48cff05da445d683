//! Extensions: forcing moves are searched deeper.

use plumb_board::{Move, Position};

use super::{
    AlphaBeta, Searched,
    node::{Node, NodeKind, NonPv},
};
use crate::{Bound, Score, params::*, score::Window, units::Depth};

/// What a search of all moves but the TT move has shown.
pub enum Singularity {
    /// Search the move this many plies deeper, or shallower if negative.
    Extension(i32),
    /// Other moves reach beta too, so the node is settled with this score.
    MultiCut(Score),
}

impl AlphaBeta<'_> {
    /// Singular extension (SE): a TT move far better than all others carries the whole node, so it earns a
    /// ply, or by a wider margin a double or triple extension. If instead the others also reach beta in a
    /// shallow search, bet that one really does (multi-cut), or give the TT move a negative extension.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeKind>(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        let is_candidate = Some(mv) == node.tt_move && node.excluded_move.is_none();
        let Some(entry) = node.tt_entry.filter(|entry| {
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
            return Ok(Singularity::Extension(low_depth_singular_extension(node, entry.bound).into()));
        }
        let singular_beta = entry.score - singular_margin_sixteenths() * node.depth / 16;
        let (window, depth) = (Window::reaching(singular_beta), Depth((node.depth.0 - 1) / 2));
        let others = self.search_moves::<NonPv>(&Node { window, depth, excluded_move: Some(mv), ..*node })?;
        let trails_by = |margin: i32| !N::IS_PV && others < singular_beta - margin;
        Ok(match others {
            _ if mv.is_quiet() && trails_by(triple_extension_margin()) => Singularity::Extension(3),
            _ if trails_by(double_extension_margin()) => Singularity::Extension(2),
            _ if others < singular_beta => Singularity::Extension(1),
            _ if !N::IS_PV && others >= node.window.beta && !others.is_decided() => {
                Singularity::MultiCut(others)
            }
            _ if entry.score >= node.window.beta || node.is_cut_node => Singularity::Extension(-2),
            _ => Singularity::Extension(0),
        })
    }

    /// Check extension: a check forces the reply, so it costs no depth unless it gives material away. Only a
    /// full-depth search needs it: elsewhere singular extensions find the checks that matter.
    #[inline(always)]
    pub(super) fn check_extension(&self, node: &Node, mv: Move, next: &Position) -> bool {
        !self.policy.may_skip()
            && next.in_check()
            && node.depth >= check_extension_depth()
            && self.may_extend()
            && node.position.see_ge(mv, 0)
    }

    /// Endless forcing lines must not keep an iteration from finishing.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        100 * i32::from(self.ply.0) < extension_reach_percent() * self.root_depth
    }
}

/// Low-depth singular extension (LDSE): too near the horizon for a test, a move passes for singular if it
/// has reached beta from a position that looks worse than alpha.
#[inline(always)]
fn low_depth_singular_extension(node: &Node, bound: Bound) -> bool {
    node.is_cut_node
        && bound == Bound::Lower
        && !node.position.in_check()
        && node.eval.corrected + shallow_singular_margin() <= node.window.alpha
}
