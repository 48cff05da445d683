//! The network's arithmetic, written once for every kernel.
//!
//! All of it inlines into the caller, which is compiled for the kernel's instructions. Where the
//! caller gives a constant width, the loops unroll.

use super::{
    INPUTS, Input, MAX_SCORE, Network, OUTPUT_BIAS_SCALE, View,
    kernel::{BLOCK_LANES, Block, Kernel},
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

impl<'a, K: Kernel> Layers<'a, K> {
    /// `width` must be the network's own.
    #[inline(always)]
    pub fn new(network: &'a Network, kernel: K, width: usize) -> Self {
        let blocks = width / BLOCK_LANES;
        // One bounds check here spares one for each row.
        Self { network, input_weights: &network.input_weights[..(INPUTS + 1) * blocks], kernel, blocks }
    }

    /// Takes one input out of the sums and puts another in.
    #[inline(always)]
    pub fn exchange(self, sums: &mut [Block], view: View, old: Input, new: Input) {
        let (old, new) = (self.weights(view, old), self.weights(view, new));
        let sums = K::registers_mut(&mut sums[..self.blocks]);
        for index in 0..sums.len() {
            sums[index] = self.kernel.add(sums[index], self.kernel.sub(new[index], old[index]));
        }
    }

    /// The sums after a move, from those before it, in one pass.
    #[inline(always)]
    pub fn advance(
        self,
        before: &[Block],
        after: &mut [Block],
        view: View,
        lifted: [Input; 2],
        placed: Input,
    ) {
        let (mover, victim) = (self.weights(view, lifted[0]), self.weights(view, lifted[1]));
        let (before, placed) = (self.row(before, 0), self.weights(view, placed));
        let after = K::registers_mut(&mut after[..self.blocks]);
        for index in 0..after.len() {
            let kept = self.kernel.sub(before[index], self.kernel.add(mover[index], victim[index]));
            after[index] = self.kernel.add(kept, placed[index]);
        }
    }

    /// The score for the side to move, from its sums and its opponent's.
    #[inline(always)]
    pub fn score(self, ours: &[Block], theirs: &[Block], pieces: usize) -> i32 {
        let Network { shape, output_weights, output_biases, .. } = self.network;
        let bucket = shape.bucket(pieces);
        let (ours, our_weights) = (self.row(ours, 0), self.row(output_weights, 2 * bucket));
        let (theirs, their_weights) = (self.row(theirs, 0), self.row(output_weights, 2 * bucket + 1));
        let mut totals = self.kernel.zero();
        for index in 0..ours.len() {
            totals = self.kernel.activate(totals, ours[index], our_weights[index]);
            totals = self.kernel.activate(totals, theirs[index], their_weights[index]);
        }
        let output = i64::from(self.kernel.total(totals)) + i64::from(output_biases[bucket]);
        let score = output * i64::from(SCORE_PER_LOGIT) / i64::from(OUTPUT_BIAS_SCALE);
        (score as i32).clamp(-MAX_SCORE, MAX_SCORE)
    }

    #[inline(always)]
    fn weights(self, view: View, input: Input) -> &'a [K::Register] {
        self.row(self.input_weights, view.row(input))
    }

    #[inline(always)]
    fn row(self, rows: &[Block], index: usize) -> &[K::Register] {
        K::registers(&rows[index * self.blocks..][..self.blocks])
    }
}
