//! NNUE, the efficiently updatable neural network: a feature transformer shared by both perspectives,
//! SCReLU, and an output bucket chosen by the number of pieces. `docs/internals/network.md` explains the design.
//!
//! A [`Network`] scores any position from scratch. A search uses an [`AccumulatorStack`], which gives
//! the same scores from the few features that each move changes.

mod accumulator;
mod built_in;
mod counts;
mod features;
mod file;
mod inputs;
mod kernel;
mod layers;
mod parameters;
mod planes;
mod relations;
mod side;
#[cfg(test)]
mod tests;

pub use accumulator::AccumulatorStack;
pub use counts::{COUNTS, Counts};
pub use features::{Feature, Perspective};
pub use file::NetworkError;
pub use inputs::{Inputs, Sight};
pub use kernel::kernel_name;
#[cfg(target_arch = "x86_64")]
pub use kernel::uses_avx512;
pub use parameters::{HIDDEN_SCALE, MAX_OUTPUT_WEIGHT, OUTPUT_BIAS_SCALE, OUTPUT_SCALE, Parameters, Shape};
pub use planes::{ALL_PLANES, PIECE_PLANES, Planes};
use plumb_board::{Bitboard, Color, Position, Role, Square};

use self::{
    kernel::{Block, Plain},
    layers::Layers,
};

/// No network scores a position further from zero than this, so none can claim a mate.
pub const MAX_SCORE: i32 = 20_000;

/// Trained weights, laid out for the kernels.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    /// The feature transformer (FT): a row for each feature.
    input_weights: Vec<Block>,
    /// A row for each kind of count. A lane holds two bytes: the weights of our count and of theirs.
    count_weights: Vec<Block>,
    hidden_biases: Vec<Block>,
    output_weights: Vec<Block>,
    output_biases: Vec<i32>,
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
        let [ours, theirs] = [position.turn(), !position.turn()].map(|side: Color| {
            let mut accumulator = self.hidden_biases.clone();
            inputs.planes.for_each_feature(|feature| {
                layers.add(&mut accumulator, Perspective::of(position, side), feature)
            });
            layers.add_counts(&mut accumulator, side, &inputs.counts);
            accumulator
        });
        layers.score(&ours, &theirs, squares.len())
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Network").field("shape", &self.shape).finish_non_exhaustive()
    }
}
