//! The network's arithmetic, written once for every kernel.
//!
//! All of it inlines into the caller, which is compiled for the kernel's instructions. Where the
//! caller gives a constant width, the loops unroll.

use std::ops::Range;

use plumb_board::Color;

use super::{
    MAX_SCORE, Network, OUTPUT_BIAS_SCALE, SECOND,
    changes::Changes,
    deep::second_layer,
    kernel::{BLOCK_LANES, Block, Kernel},
    layout::ZERO_POINT,
};
use crate::SCORE_PER_LOGIT;

#[derive(Clone, Copy)]
pub struct Layers<'a, K> {
    network: &'a Network,
    kernel: K,
    /// The length of an accumulator.
    pub blocks: usize,
}

impl<'a, K: Kernel> Layers<'a, K> {
    /// `width` must be the network's own.
    #[inline(always)]
    pub fn new(network: &'a Network, kernel: K, width: usize) -> Self {
        Self { network, kernel, blocks: width / BLOCK_LANES }
    }

    /// The incremental update: writes White's and Black's accumulators at `to` from those at `from`. They are
    /// taken a tile at a time, which stays in registers while the changes go by.
    #[inline(always)]
    pub fn update_accumulators(self, sums: &mut [Block], [from, to]: [usize; 2], changes: Changes) {
        let has_large_registers = size_of::<K::Register>() == size_of::<Block>();
        for side in 0..2 {
            let places = [from + side * self.blocks, to + side * self.blocks];
            match (self.network.shape.is_deep(), self.blocks.is_multiple_of(4)) {
                (true, true) if has_large_registers && self.blocks.is_multiple_of(16) => {
                    self.add_byte_rows::<8>(sums, places, side, changes)
                }
                (true, true) => self.add_byte_rows::<2>(sums, places, side, changes),
                (true, false) => self.add_byte_rows::<1>(sums, places, side, changes),
                (false, true) => self.add_rows::<4>(sums, places, side, changes),
                (false, false) => self.add_rows::<1>(sums, places, side, changes),
            }
        }
    }

    #[inline(always)]
    fn add_rows<const TILE: usize>(
        self,
        sums: &mut [Block],
        [from, to]: [usize; 2],
        side: usize,
        changes: Changes,
    ) {
        let kernel = self.kernel;
        for start in (0..self.blocks).step_by(TILE) {
            let mut totals: [Block; TILE] = *tile(sums, from + start);
            for (rows, &amount) in changes.rows.iter().zip(changes.amounts) {
                let row = tile::<TILE>(&self.network.rows, usize::from(rows[side]) * self.blocks + start);
                for (total, &weights) in K::registers_mut(&mut totals).iter_mut().zip(K::registers(row)) {
                    *total = kernel.add(*total, kernel.multiply(weights, kernel.splat(amount.into())));
                }
            }
            sums[to + start..][..TILE].copy_from_slice(&totals);
        }
    }

    /// A deep net's rows are bytes, so twice as many stay in the cache. Two rows are interleaved, so that one
    /// multiplication widens, scales and sums them. Each block of a row serves both halves of the accumulator.
    #[inline(always)]
    fn add_byte_rows<const TILE: usize>(
        self,
        sums: &mut [Block],
        [from, to]: [usize; 2],
        side: usize,
        changes: Changes,
    ) {
        let (kernel, half) = (self.kernel, self.blocks / 2);
        let zero_points = kernel.splat(i16::from_le_bytes([ZERO_POINT; 2]));
        for start in (0..half).step_by(TILE) {
            let mut totals: [[Block; TILE]; 2] =
                [*tile(sums, from + start), *tile(sums, from + half + start)];
            let mut excess = kernel.splat(0);
            let tiles = self.network.rows[start..].as_chunks::<TILE>().0;
            for ([first, second], amounts) in
                changes.rows.as_chunks().0.iter().zip(changes.amounts.as_chunks().0)
            {
                let amounts = kernel.splat(i16::from_le_bytes(amounts.map(i8::cast_unsigned)));
                excess = kernel.add(excess, kernel.dot_bytes(zero_points, amounts));
                let row = |row: u16| K::registers(&tiles[usize::from(row) * (half / TILE)]);
                let rows = [row(first[side]), row(second[side])];
                // The compiler unrolls two short loops, but not one long one.
                let (middle, end) = (rows[0].len() / 2, rows[0].len());
                self.add_two_rows(&mut totals, rows, amounts, 0..middle);
                self.add_two_rows(&mut totals, rows, amounts, middle..end);
            }
            for sum in K::registers_mut(totals.as_flattened_mut()) {
                *sum = kernel.sub(*sum, excess);
            }
            sums[to + start..][..TILE].copy_from_slice(&totals[0]);
            sums[to + half + start..][..TILE].copy_from_slice(&totals[1]);
        }
    }

    #[inline(always)]
    fn add_two_rows<const TILE: usize>(
        self,
        halves: &mut [[Block; TILE]; 2],
        [first, second]: [&[K::Register]; 2],
        amounts: K::Register,
        registers: Range<usize>,
    ) {
        let kernel = self.kernel;
        for index in registers {
            for (totals, weights) in
                halves.iter_mut().zip(kernel.interleave_bytes(first[index], second[index]))
            {
                let total = &mut K::registers_mut(totals)[index];
                *total = kernel.add(*total, kernel.dot_bytes(weights, amounts));
            }
        }
    }

    /// The score for the side to move, from sums that begin with White's accumulator and then Black's.
    #[inline(always)]
    pub fn score(self, sums: &[Block], turn: Color, pieces: usize) -> i32 {
        let (white, black) = sums.split_at(self.blocks);
        let [ours, theirs] = [[white, black], [black, white]][turn];
        let bucket = self.network.shape.bucket(pieces);
        let score = match self.network.shape.is_deep() {
            true => self.deep_score(ours, theirs, bucket),
            false => self.shallow_score(ours, theirs, bucket),
        };
        score.clamp(-MAX_SCORE, MAX_SCORE)
    }

    #[inline(always)]
    fn deep_score(self, ours: &[Block], theirs: &[Block], bucket: usize) -> i32 {
        let weights = &self.network.output_weights[bucket * SECOND * (self.blocks / 2)..];
        let sums = second_layer(self.kernel, [self.row(ours, 0), self.row(theirs, 0)], weights);
        (self.network.tails[bucket].activate(sums).output * SCORE_PER_LOGIT as f32) as i32
    }

    /// A shallow net has only SCReLU and an output layer.
    #[inline(always)]
    fn shallow_score(self, ours: &[Block], theirs: &[Block], bucket: usize) -> i32 {
        let Network { shape, output_weights, output_biases, .. } = self.network;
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
        let output = i64::from(self.kernel.total([totals; 4])[0]) + i64::from(output_biases[bucket]);
        (output * i64::from(SCORE_PER_LOGIT) / i64::from(OUTPUT_BIAS_SCALE)) as i32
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
