//! A network as plain numbers, as the trainer and the file see it.

use plumb_board::Square;

use super::{
    ALL_PLANES, Network, NetworkError, PIECE_PLANES,
    kernel::{BLOCK_LANES, Block},
};

/// Quantisation: the integer that stands for 1.0 in the hidden layer, often called QA.
pub const HIDDEN_SCALE: i16 = 255;
/// The integer that stands for 1.0 in an output weight, often called QB.
pub const OUTPUT_SCALE: i16 = 64;
/// The integer that stands for 1.0 in an output bias: the scale of a squared activation times a weight.
pub const OUTPUT_BIAS_SCALE: i32 = HIDDEN_SCALE as i32 * HIDDEN_SCALE as i32 * OUTPUT_SCALE as i32;
/// The largest output weight whose product with an activation fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_SCALE;

/// The sizes of a network's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    buckets: usize,
    sees_relations: bool,
}

impl Shape {
    pub const LARGEST: Self = Self { width: 4096, buckets: 8, sees_relations: true };

    pub fn new(width: usize, buckets: usize, sees_relations: bool) -> Result<Self, NetworkError> {
        if !(1..=Self::LARGEST.width).contains(&width) || !width.is_multiple_of(BLOCK_LANES) {
            return Err(NetworkError::Width(width));
        }
        if !(1..=Self::LARGEST.buckets).contains(&buckets) {
            return Err(NetworkError::Buckets(buckets));
        }
        Ok(Self { width, buckets, sees_relations })
    }

    /// Whether the inputs go beyond where the pieces stand.
    #[inline(always)]
    pub fn sees_relations(self) -> bool {
        self.sees_relations
    }

    /// The number of inputs for each side.
    pub fn inputs(self) -> usize {
        Square::ALL.len() * if self.sees_relations { ALL_PLANES } else { PIECE_PLANES }
    }

    /// The number of hidden neurons for each side.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of output buckets, of which each position uses one.
    pub fn buckets(self) -> usize {
        self.buckets
    }

    /// The output for this many pieces. The counts from 2 to 32 are shared out evenly.
    #[inline(always)]
    pub fn bucket(self, pieces: usize) -> usize {
        (pieces.clamp(2, 32) - 2) * self.buckets / 31
    }

    /// How many input weights, hidden biases and output weights there are.
    pub(super) fn weight_counts(self) -> [usize; 3] {
        [self.inputs() * self.width, self.width, self.buckets * 2 * self.width]
    }
}

/// A network's weights, in the order of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// A row of `width` for each input.
    pub input_weights: Vec<i16>,
    pub hidden_biases: Vec<i16>,
    /// For each bucket, a row for the side to move and then a row for its opponent.
    pub output_weights: Vec<i16>,
    pub output_biases: Vec<i32>,
}

impl Network {
    pub fn new(parameters: &Parameters) -> Result<Self, NetworkError> {
        let Parameters { input_weights, hidden_biases, output_weights, output_biases } = parameters;
        let sees_relations = input_weights.len() > PIECE_PLANES * Square::ALL.len() * hidden_biases.len();
        let shape = Shape::new(hidden_biases.len(), output_biases.len(), sees_relations)?;
        if [input_weights, hidden_biases, output_weights].map(Vec::len) != shape.weight_counts() {
            return Err(NetworkError::Size);
        }
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if let Some(&weight) = output_weights.iter().find(|weight| !allowed.contains(weight)) {
            return Err(NetworkError::OutputWeight(weight));
        }
        Ok(Self {
            shape,
            input_weights: to_blocks(input_weights),
            hidden_biases: to_blocks(hidden_biases),
            output_weights: to_blocks(output_weights),
            output_biases: output_biases.clone(),
        })
    }

    pub fn parameters(&self) -> Parameters {
        Parameters {
            input_weights: from_blocks(&self.input_weights),
            hidden_biases: from_blocks(&self.hidden_biases),
            output_weights: from_blocks(&self.output_weights),
            output_biases: self.output_biases.clone(),
        }
    }
}

fn to_blocks(values: &[i16]) -> Vec<Block> {
    values.as_chunks().0.iter().copied().map(Block).collect()
}

fn from_blocks(blocks: &[Block]) -> Vec<i16> {
    blocks.iter().flat_map(|block| block.0).collect()
}
