//! Negamax alpha-beta: the steps that every node goes through.

use plumb_board::{Move, Position};

use super::{Searched, Worker};
use crate::{Score, score::Window, table::Entry, units::Depth};

/// What is expected of a node. As types, the kinds compile to separate code with no tests between them.
pub trait NodeKind {
    const IS_PV: bool;
}

/// A node that may lie on the principal variation: it needs an exact score and a line.
pub struct Pv;

/// A node searched with a null window, only to show that it does not change the principal variation.
pub struct Scout;

impl NodeKind for Pv {
    const IS_PV: bool = true;
}

impl NodeKind for Scout {
    const IS_PV: bool = false;
}

/// What is known about a node before any of its moves is searched.
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub window: Window,
    pub depth: Depth,
    /// Whether the parent expects some move here to reach beta.
    pub expects_cutoff: bool,
    pub entry: Option<Entry>,
    /// The legal move to try first.
    pub hash_move: Option<Move>,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    /// Whether the position is, or once was, on a principal variation.
    pub was_pv: bool,
    pub outlook: Outlook,
    /// The scores that tablebases leave possible.
    pub possible: Window,
}

/// How a position looks without any search. In check it has no look, and the scores are the lowest.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The evaluation as the evaluator gave it.
    pub raw: Score,
    /// The same after correction history and the fifty-move count have had their say.
    pub evaluation: Score,
    /// The best guess at the true score: the evaluation, or what an earlier search made of it.
    pub estimate: Score,
    /// How far correction history has moved it, either way: a sign of a position that is hard to judge.
    pub doubt: i32,
    /// Whether the evaluation is better than at our previous turn.
    pub is_improving: bool,
}

impl Worker<'_> {
    /// The position's score if it lies within the window, and otherwise a bound beyond the window.
    pub(super) fn search<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
        depth: Depth,
        expects_cutoff: bool,
    ) -> Searched {
        if depth <= Depth::HORIZON {
            return self.quiesce::<N>(position, window);
        }
        if let Some(score) = self.settled_by_the_rules::<N>(position, window) {
            return Ok(score);
        }
        let mut node = self.recall::<N>(position, window, depth, expects_cutoff);
        if let Some(score) = self.hash_cutoff::<N>(&node).or_else(|| self.tablebase_cutoff(&mut node)) {
            return Ok(score);
        }
        self.assess(&mut node);
        self.learn_from_evaluation(&node);
        self.reconsider_reduction(&mut node);
        if let Some(score) = self.prune_node::<N>(&node)? {
            return Ok(score);
        }
        self.search_moves::<N>(&node)
    }
}
