//! The one interface through which a search scores positions.

use std::sync::Arc;

use plumb_board::{Move, Position};

use crate::{
    classical::{self, Placement},
    lone_king,
    network::{Accumulators, Network},
    wdl::WdlModel,
};

/// Which evaluation to use.
#[derive(Clone)]
pub enum Evaluation {
    Classical,
    Network(Arc<Network>),
}

impl Default for Evaluation {
    fn default() -> Self {
        Self::Network(Network::built_in())
    }
}

impl Evaluation {
    pub fn wdl_model(&self) -> WdlModel {
        match self {
            Self::Classical => WdlModel::CLASSICAL,
            Self::Network(_) => WdlModel::NETWORK,
        }
    }
}

/// Follows a search up and down its tree, so that each score costs only what the last moves changed.
pub enum Evaluator {
    Classical(Vec<Placement>),
    Network(Accumulators),
}

impl Evaluator {
    pub fn new(evaluation: &Evaluation) -> Self {
        match evaluation {
            Evaluation::Classical => Self::Classical(Vec::new()),
            Evaluation::Network(network) => Self::Network(Accumulators::new(Arc::clone(network))),
        }
    }

    /// Starts from a root, as every use of an evaluator must.
    pub fn reset(&mut self, root: &Position) {
        match self {
            Self::Classical(path) => {
                path.clear();
                path.push(Placement::of(root));
            }
            Self::Network(accumulators) => accumulators.reset(root),
        }
    }

    /// Follows a move from `position`. A passed turn changes no piece and needs no call.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        match self {
            Self::Classical(path) => path.push(path[path.len() - 1].after(position.changes(mv))),
            Self::Network(accumulators) => accumulators.push(),
        }
    }

    /// Takes the last move back.
    #[inline(always)]
    pub fn pop(&mut self) {
        match self {
            Self::Classical(path) => path.truncate(path.len() - 1),
            Self::Network(accumulators) => accumulators.pop(),
        }
    }

    /// The score, for the side to move, of the position that the pushed moves have reached.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let score = match self {
            Self::Classical(path) => classical::evaluate(position, path[path.len() - 1]),
            Self::Network(accumulators) => accumulators.evaluate(position),
        };
        score + lone_king::bonus(position)
    }
}
