//! The network's arithmetic, written once for every kernel.
//!
//! All of it inlines into the caller, which is compiled for the kernel's instructions. Where the
//! caller gives a constant width, the loops unroll.

use plumb_board::Color;

use super::{
    Counts, Feature, MAX_SCORE, Network, OUTPUT_BIAS_SCALE, Perspective,
    kernel::{BLOCK_LANES, Block, Kernel},
    parameters::ZERO_POINT,
};
use crate::SCORE_PER_LOGIT;

#[derive(Clone, Copy)]
pub struct Layers<'a, K> {
    network: &'a Network,
    input_weights: &'a [Block],
    kernel: K,
    /// The length of a row of weights or sums.
    pub blocks: usize,
}

/// How the inputs of two positions differ.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    pub on: &'a [Feature],
    pub off: &'a [Feature],
    /// The kinds of count that have changed, as bits, and by how much each has.
    pub counted: u64,
    pub steps: &'a Counts,
}

#[derive(Clone, Copy)]
enum Sign {
    Plus,
    Minus,
}

impl<'a, K: Kernel> Layers<'a, K> {
    /// `width` must be the network's own.
    #[inline(always)]
    pub fn new(network: &'a Network, kernel: K, width: usize) -> Self {
        Self { network, input_weights: &network.input_weights, kernel, blocks: width / BLOCK_LANES }
    }

    /// Puts one feature into an accumulator.
    #[inline(always)]
    pub fn add(self, sums: &mut [Block], perspective: Perspective, feature: Feature) {
        self.combine(sums, self.row(self.input_weights, perspective.row(feature)), Sign::Plus);
    }

    /// Puts all counts into one side's accumulator.
    pub fn add_counts(self, sums: &mut [Block], side: Color, counts: &Counts) {
        for (weights, pair) in self.network.count_weights.chunks(self.blocks).zip(&counts.0) {
            self.add_multiples(sums, weights, [pair[side], pair[!side]]);
            self.remove_zero_point(sums, i16::from(pair[0]) + i16::from(pair[1]));
        }
    }

    /// The incremental update: writes both accumulators at `to` from those at `from`. They are taken
    /// `TILE` blocks at a time, which stay in registers while the changes go by.
    #[inline(always)]
    pub fn update_accumulators<const TILE: usize>(
        self,
        sums: &mut [Block],
        [from, to]: [usize; 2],
        perspectives: [Perspective; 2],
        Changes { on, off, counted, steps }: Changes,
    ) {
        for tile in 0..self.blocks / TILE {
            let starts = [tile * TILE, self.blocks + tile * TILE];
            let mut white: [Block; TILE] = *self::tile(sums, from + starts[0]);
            let mut black: [Block; TILE] = *self::tile(sums, from + starts[1]);
            let weights = |side: usize, feature: Feature| {
                self::tile::<TILE>(
                    self.input_weights,
                    perspectives[side].row(feature) * self.blocks + starts[0],
                )
            };
            for &feature in on {
                self.combine(&mut white, weights(0, feature), Sign::Plus);
                self.combine(&mut black, weights(1, feature), Sign::Plus);
            }
            for &feature in off {
                self.combine(&mut white, weights(0, feature), Sign::Minus);
                self.combine(&mut black, weights(1, feature), Sign::Minus);
            }
            let mut total = 0;
            for kind in plumb_board::Bitboard(counted).into_iter().map(|bit| bit.index()) {
                let weights = self::tile::<TILE>(&self.network.count_weights, kind * self.blocks + starts[0]);
                let [whites, blacks] = steps.0[kind];
                self.add_multiples(&mut white, weights, [whites, blacks]);
                self.add_multiples(&mut black, weights, [blacks, whites]);
                total += i16::from(whites) + i16::from(blacks);
            }
            self.remove_zero_point(&mut white, total);
            self.remove_zero_point(&mut black, total);
            sums[to + starts[0]..][..TILE].copy_from_slice(&white);
            sums[to + starts[1]..][..TILE].copy_from_slice(&black);
        }
    }

    #[inline(always)]
    fn combine(self, sums: &mut [Block], weights: &[Block], sign: Sign) {
        let (sums, weights) = (K::registers_mut(sums), K::registers(weights));
        for index in 0..sums.len() {
            sums[index] = match sign {
                Sign::Plus => self.kernel.add(sums[index], weights[index]),
                Sign::Minus => self.kernel.sub(sums[index], weights[index]),
            };
        }
    }

    /// Adds a row of paired weights, times our amount and theirs.
    #[inline(always)]
    fn add_multiples(self, sums: &mut [Block], weights: &[Block], [ours, theirs]: [i8; 2]) {
        let amounts = self.kernel.splat(i16::from_le_bytes([ours.cast_unsigned(), theirs.cast_unsigned()]));
        let (sums, weights) = (K::registers_mut(sums), K::registers(weights));
        for index in 0..sums.len() {
            sums[index] = self.kernel.add(sums[index], self.kernel.dot_bytes(weights[index], amounts));
        }
    }

    /// Takes back what the weights' zero point has added, for amounts of this total.
    #[inline(always)]
    fn remove_zero_point(self, sums: &mut [Block], total: i16) {
        let excess = self.kernel.splat(total.wrapping_mul(ZERO_POINT.into()));
        for sum in K::registers_mut(sums) {
            *sum = self.kernel.sub(*sum, excess);
        }
    }

    /// The output layer: the score for the side to move, from its accumulator and its opponent's.
    #[inline(always)]
    pub fn score(self, ours: &[Block], theirs: &[Block], pieces: usize) -> i32 {
        let Network { shape, output_weights, output_biases, .. } = self.network;
        let bucket = shape.bucket(pieces);
        let row = |rows, index: usize| K::registers(self.row(rows, index));
        let (ours, our_weights) = (row(ours, 0), row(output_weights, 2 * bucket));
        let (theirs, their_weights) = (row(theirs, 0), row(output_weights, 2 * bucket + 1));
        let mut totals = self.kernel.zero();
        for index in 0..ours.len() {
            let our_sums = self.kernel.shift_right(ours[index], shape.spare_bits());
            let their_sums = self.kernel.shift_right(theirs[index], shape.spare_bits());
            totals = self.kernel.add_screlu(totals, our_sums, our_weights[index]);
            totals = self.kernel.add_screlu(totals, their_sums, their_weights[index]);
        }
        let output = i64::from(self.kernel.total(totals)) + i64::from(output_biases[bucket]);
        let score = output * i64::from(SCORE_PER_LOGIT) / i64::from(OUTPUT_BIAS_SCALE);
        (score as i32).clamp(-MAX_SCORE, MAX_SCORE)
    }

    #[inline(always)]
    fn row(self, rows: &[Block], index: usize) -> &[Block] {
        &rows[index * self.blocks..][..self.blocks]
    }
}

#[inline(always)]
fn tile<const TILE: usize>(blocks: &[Block], start: usize) -> &[Block; TILE] {
    &blocks[start..][..TILE].as_chunks().0[0]
}
