//! Negamax alpha-beta, fail-soft: the steps that every node goes through. Start reading here.

use plumb_board::{Move, Position};

use super::{AlphaBeta, Searched, static_eval::StaticEval};
use crate::{score::Window, transposition::TtEntry, units::Depth};

/// The node type. As types, the kinds compile to separate code with no tests between them.
pub trait NodeKind {
    const IS_PV: bool;
}

/// A node that may lie on the principal variation (PV): it needs an exact score and a line.
pub struct Pv;

/// A node searched with a null window, only to show that it does not change the principal variation.
pub struct NonPv;

impl NodeKind for Pv {
    const IS_PV: bool = true;
}

impl NodeKind for NonPv {
    const IS_PV: bool = false;
}

/// What is known about a node before any of its moves is searched.
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub window: Window,
    pub depth: Depth,
    /// Whether some move is expected to reach beta. A non-PV node where none is, is an all node.
    pub is_cut_node: bool,
    pub tt_entry: Option<TtEntry>,
    /// The TT move or hash move: the legal move to try first.
    pub tt_move: Option<Move>,
    /// The move that a singular search leaves out.
    pub excluded_move: Option<Move>,
    /// Whether the position is, or once was, on a principal variation.
    pub tt_pv: bool,
    pub eval: StaticEval,
    /// The scores that tablebases leave possible.
    pub tablebase_bounds: Window,
}

impl AlphaBeta<'_> {
    /// The position's score if it lies within the window, and otherwise a bound beyond the window.
    pub(super) fn search<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
        depth: Depth,
        is_cut_node: bool,
    ) -> Searched {
        if depth <= Depth::HORIZON {
            return self.quiescence::<N>(position, window);
        }
        if let Some(score) = self.settled_by_the_rules::<N>(position, window) {
            return Ok(score);
        }
        let mut node = self.probe_tt::<N>(position, window, depth, is_cut_node);
        if let Some(score) = self.tt_cutoff::<N>(&node).or_else(|| self.tablebase_cutoff(&mut node)) {
            return Ok(score);
        }
        self.evaluate_node(&mut node);
        self.update_history_from_eval(&node);
        self.hindsight_adjustment(&mut node);
        if let Some(score) = self.prune_node::<N>(&node)? {
            return Ok(score);
        }
        node.eval.is_improving |= node.eval.corrected >= window.beta;
        self.search_moves::<N>(&node)
    }
}
