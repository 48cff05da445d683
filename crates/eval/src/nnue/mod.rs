//! NNUE, the efficiently updatable neural network: a feature transformer shared by both perspectives,
//! then the layers of an output bucket, chosen by the number of pieces. `docs/internals/network.md` explains the design.
//!
//! A [`Network`] scores any position from scratch. A search uses an [`AccumulatorStack`], which gives
//! the same scores from the few features that each move changes.

mod accumulator;
mod built_in;
mod changes;
mod counts;
mod deep;
mod features;
mod file;
mod inputs;
mod kernel;
mod layers;
mod layout;
mod parameters;
mod planes;
mod relations;
mod shape;
mod side;
#[cfg(test)]
mod tests;

pub use accumulator::AccumulatorStack;
pub use counts::{COUNTS, Counts};
pub use deep::{Activations, SECOND, THIRD, Tail};
pub use features::{Feature, Perspective};
pub use file::NetworkError;
pub use inputs::{Inputs, Sight};
pub use kernel::kernel_name;
#[cfg(target_arch = "x86_64")]
pub use kernel::uses_avx512;
pub use parameters::{HIDDEN_SCALE, MAX_OUTPUT_WEIGHT, OUTPUT_BIAS_SCALE, OUTPUT_SCALE, Parameters};
pub use planes::{ALL_PLANES, PIECE_PLANES, Planes};
use plumb_board::{Bitboard, Position, Role, Square};
pub use shape::Shape;

use self::{
    changes::ChangeList,
    kernel::{Block, Plain},
    layers::Layers,
};

/// No network scores a position further from zero than this, so none can claim a mate.
pub const MAX_SCORE: i32 = 20_000;

/// Trained weights, laid out for the kernels.
#[derive(Clone, PartialEq)]
pub struct Network {
    shape: Shape,
    /// The feature transformer (FT): a row for each feature, and for each count.
    rows: Vec<Block>,
    hidden_biases: Vec<Block>,
    /// The weights that read the accumulators, for each bucket.
    output_weights: Vec<Block>,
    /// For each bucket a shallow net has a bias, and a deep one a tail.
    output_biases: Vec<i32>,
    tails: Vec<Tail>,
}

impl Network {
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of hidden neurons for each side.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.shape.width()
    }

    /// The score for the side to move.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.evaluate_pieces(position, position.occupied())
    }

    /// The score for the side to move if the piece on `square` were gone. There is none for an
    /// empty square or a king.
    pub fn evaluate_without(&self, position: &Position, square: Square) -> Option<i32> {
        position.piece_at(square).filter(|piece| piece.role() != Role::King)?;
        Some(self.evaluate_pieces(position, position.occupied() ^ square))
    }

    fn evaluate_pieces(&self, position: &Position, squares: Bitboard) -> i32 {
        let layers = Layers::new(self, Plain, self.width());
        let mut inputs = Inputs::NONE;
        inputs.look_at(position, squares, self.shape.sight());
        let (mut sums, mut changes) = (self.hidden_biases.repeat(2), ChangeList::new(self.shape));
        let changes = changes.between(&Inputs::NONE, &inputs);
        layers.update_accumulators(&mut sums, [0, 0], changes);
        layers.score(&sums, position.turn(), squares.len())
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Network").field("shape", &self.shape).finish_non_exhaustive()
    }
}
