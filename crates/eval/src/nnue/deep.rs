//! The layers that a deep net has after its accumulators: pairwise products, and two small hidden layers.
//!
//! The first of these has thousands of weights, so it works in bytes. The rest is the [`Tail`], in floats.
//! Floats are summed in one fixed order and never fused, so they too give the same score on every CPU.

use std::array;

use super::kernel::{Block, Kernel};

/// The neurons of the second hidden layer.
pub const SECOND: usize = 16;
/// Those of the third.
pub const THIRD: usize = 32;
/// The integer that stands for 1.0 in a weight of the second layer.
pub const SECOND_SCALE: i16 = 256;
/// The integer that stands for 1.0 in a pairwise product.
const PRODUCT_SCALE: f32 = 127.0;

/// One bucket's weights after the second layer's sums, in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Tail {
    /// A row for each of the second layer's neurons, then for each one's square.
    pub third_weights: [[f32; THIRD]; 2 * SECOND],
    pub third_biases: [f32; THIRD],
    pub output_weights: [f32; THIRD],
    pub second_biases: [f32; SECOND],
    /// Skip connections, from the second layer straight to the output. They carry large scores, which
    /// clipped neurons cannot.
    pub skip_weights: [f32; SECOND],
    pub output_bias: f32,
}

/// What a tail has worked out. A trainer needs the steps as well as the output.
pub struct Activations {
    pub second: [f32; SECOND],
    /// Those clipped, then their squares clipped.
    pub clipped: [f32; 2 * SECOND],
    pub third: [f32; THIRD],
    /// In logits.
    pub output: f32,
}

impl Tail {
    pub const FLOATS: usize = (2 * SECOND + 2) * THIRD + 2 * SECOND + 1;

    /// Takes its weights from the head of `floats`, and zeros if they run out.
    pub fn new(floats: impl IntoIterator<Item = f32>) -> Self {
        let mut floats = floats.into_iter();
        let mut next = |_| floats.next().unwrap_or(0.0);
        Self {
            third_weights: array::from_fn(|_| array::from_fn(&mut next)),
            third_biases: array::from_fn(&mut next),
            output_weights: array::from_fn(&mut next),
            second_biases: array::from_fn(&mut next),
            skip_weights: array::from_fn(&mut next),
            output_bias: next(0),
        }
    }

    pub fn floats(&self) -> impl Iterator<Item = f32> {
        let wide = self.third_weights.iter().chain([&self.third_biases, &self.output_weights]).flatten();
        wide.chain(&self.second_biases).chain(&self.skip_weights).chain([&self.output_bias]).copied()
    }

    #[inline(always)]
    pub fn activate(&self, sums: [f32; SECOND]) -> Activations {
        let (mut second, mut clipped) = (sums, [0.0; 2 * SECOND]);
        for neuron in 0..SECOND {
            second[neuron] += self.second_biases[neuron];
            clipped[neuron] = clip(second[neuron]);
            clipped[SECOND + neuron] = clip(second[neuron] * second[neuron]);
        }
        // Two chains of additions take half as long as one.
        let (mut linear, mut squared) = (self.third_biases, [0.0; THIRD]);
        for input in 0..SECOND {
            add_times(&mut linear, &self.third_weights[input], clipped[input]);
            add_times(&mut squared, &self.third_weights[SECOND + input], clipped[SECOND + input]);
        }
        let (mut third, mut terms) = ([0.0; THIRD], [0.0; THIRD]);
        for neuron in 0..THIRD {
            third[neuron] = clip(linear[neuron] + squared[neuron]);
            terms[neuron] = third[neuron] * self.output_weights[neuron];
        }
        for neuron in 0..SECOND {
            terms[neuron] += second[neuron] * self.skip_weights[neuron];
        }
        let output = sum_by_halves(terms) + self.output_bias;
        Activations { second, clipped, third, output }
    }
}

/// CReLU, the clipped ReLU.
#[inline(always)]
fn clip(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

#[inline(always)]
fn add_times(sums: &mut [f32; THIRD], weights: &[f32; THIRD], factor: f32) {
    for neuron in 0..THIRD {
        sums[neuron] += weights[neuron] * factor;
    }
}

/// Adds the upper half to the lower again and again, which vectors can do.
#[inline(always)]
fn sum_by_halves(mut terms: [f32; THIRD]) -> f32 {
    for half in [16, 8, 4, 2, 1] {
        for index in 0..half {
            terms[index] += terms[half + index];
        }
    }
    terms[0]
}

/// The second layer's sums. Pairwise multiplication halves its inputs: each neuron of an accumulator's first half
/// is multiplied by its partner in the second. `weights` are one bucket's, in the order that they are read.
#[inline(always)]
pub(super) fn second_layer<K: Kernel>(kernel: K, sides: [&[Block]; 2], weights: &[Block]) -> [f32; SECOND] {
    let (half, mut totals) = (sides[0].len() / 2, [kernel.zero(); SECOND]);
    for (block, weights) in weights.as_chunks::<SECOND>().0[..half].iter().enumerate() {
        for part in 0..K::registers(&weights[..1]).len() {
            let register = |blocks: &[Block], block: usize| K::registers(&blocks[block..=block])[part];
            let ours = kernel.pairwise(register(sides[0], block), register(sides[0], half + block));
            let theirs = kernel.pairwise(register(sides[1], block), register(sides[1], half + block));
            let products = kernel.join_bytes(ours, theirs);
            for (neuron, total) in totals.iter_mut().enumerate() {
                *total = kernel.add_dot_bytes(*total, products, register(weights, neuron));
            }
        }
    }
    let (mut integers, mut sums) = ([0; SECOND], [0.0; SECOND]);
    for (four, &totals) in integers.as_chunks_mut().0.iter_mut().zip(totals.as_chunks().0) {
        *four = kernel.total(totals);
    }
    for (sum, integer) in sums.iter_mut().zip(integers) {
        *sum = integer as f32 * (PRODUCT_SCALE * f32::from(SECOND_SCALE)).recip();
    }
    sums
}
