//! A network as plain numbers, as the trainer and the file see it.

use plumb_board::Square;

use super::{
    ALL_PLANES, COUNTS, Network, NetworkError, PIECE_PLANES, Sight,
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

/// The byte that stands for a count's weight of zero. The CPU multiplies signed bytes only by unsigned ones,
/// and a count's changes are signed.
pub(super) const ZERO_POINT: u8 = 128;

/// The sizes of a network's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    buckets: usize,
    sight: Sight,
}

impl Shape {
    pub const LARGEST: Self = Self { width: 4096, buckets: 8, sight: Sight::Counts };

    pub fn new(width: usize, buckets: usize, sight: Sight) -> Result<Self, NetworkError> {
        if !(1..=Self::LARGEST.width).contains(&width) || !width.is_multiple_of(BLOCK_LANES) {
            return Err(NetworkError::Width(width));
        }
        if !(1..=Self::LARGEST.buckets).contains(&buckets) {
            return Err(NetworkError::Buckets(buckets));
        }
        Ok(Self { width, buckets, sight })
    }

    #[inline(always)]
    pub fn sight(self) -> Sight {
        self.sight
    }

    /// The accumulators' bits below [`HIDDEN_SCALE`]'s unit. A count multiplies its weight's rounding error,
    /// so a net that sees counts has one more.
    #[inline(always)]
    pub fn spare_bits(self) -> u8 {
        u8::from(self.sight == Sight::Counts)
    }

    /// The integer that stands for 1.0 in the weights and biases of the hidden layer.
    pub fn input_scale(self) -> i16 {
        HIDDEN_SCALE << self.spare_bits()
    }

    /// The number of counts that each side sees: its own, then its opponent's.
    pub fn counts(self) -> usize {
        if self.sight == Sight::Counts { 2 * COUNTS } else { 0 }
    }

    /// The number of features for each side.
    pub fn inputs(self) -> usize {
        Square::ALL.len() * if self.sight == Sight::Pieces { PIECE_PLANES } else { ALL_PLANES }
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

    /// How many input weights, count weights, hidden biases and output weights there are.
    pub(super) fn weight_counts(self) -> [usize; 4] {
        [self.inputs() * self.width, self.counts() * self.width, self.width, self.buckets * 2 * self.width]
    }
}

/// A network's weights, in the order of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// A row of `width` for each input.
    pub input_weights: Vec<i16>,
    /// A row of `width` for each count.
    pub count_weights: Vec<i8>,
    pub hidden_biases: Vec<i16>,
    /// For each bucket, a row for the side to move and then a row for its opponent.
    pub output_weights: Vec<i16>,
    pub output_biases: Vec<i32>,
}

impl Network {
    pub fn new(parameters: &Parameters) -> Result<Self, NetworkError> {
        let Parameters { input_weights, count_weights, hidden_biases, output_weights, output_biases } =
            parameters;
        let lengths = [input_weights.len(), count_weights.len(), hidden_biases.len(), output_weights.len()];
        let layers = Shape::new(hidden_biases.len(), output_biases.len(), Sight::Pieces)?;
        let mut shapes = Sight::ALL.into_iter().map(|sight| Shape { sight, ..layers });
        let shape = shapes.find(|shape| shape.weight_counts() == lengths).ok_or(NetworkError::Size)?;
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if let Some(&weight) = output_weights.iter().find(|weight| !allowed.contains(weight)) {
            return Err(NetworkError::OutputWeight(weight));
        }
        Ok(Self {
            shape,
            input_weights: to_blocks(input_weights),
            count_weights: to_blocks(&paired(count_weights)),
            hidden_biases: to_blocks(hidden_biases),
            output_weights: to_blocks(output_weights),
            output_biases: output_biases.clone(),
        })
    }

    pub fn parameters(&self) -> Parameters {
        Parameters {
            input_weights: from_blocks(&self.input_weights),
            count_weights: unpaired(&from_blocks(&self.count_weights)),
            hidden_biases: from_blocks(&self.hidden_biases),
            output_weights: from_blocks(&self.output_weights),
            output_biases: self.output_biases.clone(),
        }
    }
}

/// Puts the weights of our counts and of theirs side by side, as unsigned bytes.
fn paired(weights: &[i8]) -> Vec<i16> {
    let (ours, theirs) = weights.split_at(weights.len() / 2);
    let unsigned = |weight: i8| ZERO_POINT.wrapping_add_signed(weight);
    ours.iter().zip(theirs).map(|(&ours, &theirs)| i16::from_le_bytes([ours, theirs].map(unsigned))).collect()
}

fn unpaired(pairs: &[i16]) -> Vec<i8> {
    let half = |half: usize| pairs.iter().map(move |pair| pair.to_le_bytes()[half]);
    half(0).chain(half(1)).map(|byte| byte.wrapping_sub(ZERO_POINT).cast_signed()).collect()
}

fn to_blocks(values: &[i16]) -> Vec<Block> {
    values.as_chunks().0.iter().copied().map(Block).collect()
}

fn from_blocks(blocks: &[Block]) -> Vec<i16> {
    blocks.iter().flat_map(|block| block.0).collect()
}
