//! The sizes of a network's layers.

use plumb_board::Square;

use super::{
    ALL_PLANES, COUNTS, HIDDEN_SCALE, NetworkError, OUTPUT_SCALE, PIECE_PLANES, SECOND, Sight,
    deep::SECOND_SCALE, kernel::BLOCK_LANES,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    buckets: usize,
    sight: Sight,
    is_deep: bool,
}

impl Shape {
    pub const LARGEST: Self = Self { width: 4096, buckets: 8, sight: Sight::Counts, is_deep: true };

    /// A shallow net's.
    pub fn new(width: usize, buckets: usize, sight: Sight) -> Result<Self, NetworkError> {
        if !(1..=Self::LARGEST.width).contains(&width) || !width.is_multiple_of(BLOCK_LANES) {
            return Err(NetworkError::Width(width));
        }
        if !(1..=Self::LARGEST.buckets).contains(&buckets) {
            return Err(NetworkError::Buckets(buckets));
        }
        Ok(Self { width, buckets, sight, is_deep: false })
    }

    /// A deep net always sees counts, and each half of its width is whole blocks.
    pub fn deep_if(self, is_deep: bool) -> Result<Self, NetworkError> {
        match is_deep {
            true if !self.width.is_multiple_of(2 * BLOCK_LANES) => Err(NetworkError::DeepWidth(self.width)),
            true => Ok(Self { sight: Sight::Counts, is_deep, ..self }),
            false => Ok(self),
        }
    }

    /// Whether more hidden layers follow the accumulators.
    #[inline(always)]
    pub fn is_deep(self) -> bool {
        self.is_deep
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

    /// The integer that stands for 1.0 in an accumulator.
    pub fn input_scale(self) -> i16 {
        HIDDEN_SCALE << self.spare_bits()
    }

    /// What 1 in a feature's weight adds to an accumulator. A deep net's weights are coarser, to fit a byte.
    pub fn feature_unit(self) -> i8 {
        if self.is_deep { 2 } else { 1 }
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

    /// How many weights of one bucket read the accumulators.
    #[inline(always)]
    pub fn output_weights(self) -> usize {
        self.width * if self.is_deep { SECOND } else { 2 }
    }

    /// The integer that stands for 1.0 in those weights.
    pub fn output_scale(self) -> i16 {
        if self.is_deep { SECOND_SCALE } else { OUTPUT_SCALE }
    }

    /// How many input weights, count weights, hidden biases and output weights there are.
    pub(super) fn weight_counts(self) -> [usize; 4] {
        [
            self.inputs() * self.width,
            self.counts() * self.width,
            self.width,
            self.buckets * self.output_weights(),
        ]
    }
}
