//! The one interface through which a search scores positions.

use std::sync::Arc;

use plumb_board::{Move, Position};

use crate::{
    classical::{self, Psqt},
    endgame, mop_up,
    nnue::{AccumulatorStack, Network},
    wdl::WdlModel,
};

/// Which evaluation to use.
#[derive(Clone)]
pub enum EvalKind {
    Classical,
    Nnue(Arc<Network>),
}

impl Default for EvalKind {
    fn default() -> Self {
        Self::Nnue(Network::built_in())
    }
}

impl EvalKind {
    pub fn wdl_model(&self) -> WdlModel {
        match self {
            Self::Classical => WdlModel::CLASSICAL,
            Self::Nnue(_) => WdlModel::NETWORK,
        }
    }
}

/// Follows a search up and down its tree, so that each score costs only what the last moves changed.
pub enum Evaluator {
    Classical(Vec<Psqt>),
    Nnue(AccumulatorStack),
}

impl Evaluator {
    pub fn new(kind: &EvalKind) -> Self {
        match kind {
            EvalKind::Classical => Self::Classical(Vec::new()),
            EvalKind::Nnue(network) => Self::Nnue(AccumulatorStack::new(Arc::clone(network))),
        }
    }

    /// Starts from a root, as every use of an evaluator must.
    pub fn reset(&mut self, root: &Position) {
        match self {
            Self::Classical(path) => {
                path.clear();
                path.push(Psqt::of(root));
            }
            Self::Nnue(accumulators) => accumulators.reset(root),
        }
    }

    /// Follows a move from `position`. A passed turn changes no piece and needs no call.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        match self {
            Self::Classical(path) => path.push(path[path.len() - 1].after(position.changes(mv))),
            Self::Nnue(accumulators) => accumulators.push(),
        }
    }

    /// Takes the last move back.
    #[inline(always)]
    pub fn pop(&mut self) {
        match self {
            Self::Classical(path) => path.truncate(path.len() - 1),
            Self::Nnue(accumulators) => accumulators.pop(),
        }
    }

    /// The score, for the side to move, of the position that the pushed moves have reached.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let score = match self {
            Self::Classical(path) => classical::evaluate(position, path[path.len() - 1]),
            Self::Nnue(accumulators) => accumulators.evaluate(position),
        };
        endgame::adjust(position, score) + mop_up::bonus(position)
    }
}
