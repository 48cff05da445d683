//! The layers after the accumulators, forwards and backwards.
//!
//! `hidden` holds the clipped sums of the side to move, then its opponent's. Going backwards, each head
//! replaces them with the slope of the loss with respect to the sums.

use plumb_eval::nnue::{Activations, SECOND, Tail};

use super::{lanes::Lanes, model::Model};

/// A shallow net's output, in logits.
#[inline(always)]
pub fn shallow_forward(model: &Model, bucket: usize, hidden: &[Lanes]) -> f32 {
    let ((weights, bias), mut total) = (model.bucket(bucket), Lanes::ZERO);
    for (&clipped, &weights) in hidden.iter().zip(weights) {
        total += clipped * clipped * weights;
    }
    total.sum() + bias[0].0[0]
}

#[inline(always)]
pub fn shallow_backward(
    model: &Model,
    bucket: usize,
    hidden: &mut [Lanes],
    slope: f32,
    gradient: &mut Model,
) {
    let (outputs, bias) = gradient.bucket_mut(bucket);
    bias[0].0[0] += slope;
    for ((hidden, output), &weights) in hidden.iter_mut().zip(outputs).zip(model.bucket(bucket).0) {
        *output += *hidden * *hidden * slope;
        *hidden = hidden.map(|clipped| if clipped < 1.0 { clipped } else { 0.0 }) * weights * (2.0 * slope);
    }
}

/// A deep net's head, which remembers its last sample.
pub struct DeepHead {
    tails: Vec<Tail>,
    products: Vec<Lanes>,
    activations: Activations,
}

impl DeepHead {
    pub fn of(model: &Model) -> Option<Self> {
        let tails = model.tails();
        let activations = tails.first()?.activate([0.0; SECOND]);
        Some(Self { tails, products: vec![Lanes::ZERO; model.row_length()], activations })
    }

    /// Where the two factors of a product stand in `hidden`.
    #[inline(always)]
    fn partners(&self, product: usize) -> [usize; 2] {
        let half = self.products.len() / 2;
        let first = if product < half { product } else { product + half };
        [first, first + half]
    }

    #[inline(always)]
    pub fn forward(&mut self, model: &Model, bucket: usize, hidden: &[Lanes]) -> f32 {
        for product in 0..self.products.len() {
            let [first, second] = self.partners(product);
            self.products[product] = hidden[first] * hidden[second];
        }
        let mut sums = [0.0; SECOND];
        for (sum, row) in sums.iter_mut().zip(model.bucket(bucket).0.chunks(self.products.len())) {
            let mut total = Lanes::ZERO;
            for (&product, &weights) in self.products.iter().zip(row) {
                total += product * weights;
            }
            *sum = total.sum();
        }
        self.activations = self.tails[bucket].activate(sums);
        self.activations.output
    }

    #[inline(always)]
    pub fn backward(
        &self,
        model: &Model,
        bucket: usize,
        hidden: &mut [Lanes],
        slope: f32,
        gradient: &mut Model,
    ) {
        let ((weights, _), (outputs, tail)) = (model.bucket(bucket), gradient.bucket_mut(bucket));
        let second_slopes = self.tail_backward(&self.tails[bucket], slope, tail);
        for (index, &product) in self.products.iter().enumerate() {
            let mut slopes = Lanes::ZERO;
            for (neuron, &slope) in second_slopes.iter().enumerate() {
                outputs[neuron * self.products.len() + index] += product * slope;
                slopes += weights[neuron * self.products.len() + index] * slope;
            }
            let [first, second] = self.partners(index);
            (hidden[first], hidden[second]) = (
                hidden[first].zip(slopes * hidden[second], through_the_clip),
                hidden[second].zip(slopes * hidden[first], through_the_clip),
            );
        }
    }

    /// Adds to the tail's gradient, which is in the order of its floats. Returns the second layer's slopes.
    #[inline(always)]
    fn tail_backward(&self, tail: &Tail, slope: f32, gradient: &mut [Lanes]) -> [f32; SECOND] {
        let Activations { second, clipped, third, .. } = &self.activations;
        let third_slopes = Lanes(*third).zip(Lanes(tail.output_weights) * slope, through_the_clip);
        let mut clipped_slopes = [0.0; 2 * SECOND];
        for (input, &weights) in tail.third_weights.iter().enumerate() {
            gradient[input] += third_slopes * clipped[input];
            clipped_slopes[input] = through_the_clip(clipped[input], (third_slopes * Lanes(weights)).sum());
        }
        let [third_biases, output_weights, biases_and_skips, output_bias] = &mut gradient[2 * SECOND..]
        else {
            unreachable!("a tail has four vectors after its third layer's weights")
        };
        *third_biases += third_slopes;
        *output_weights += Lanes(*third) * slope;
        output_bias.0[0] += slope;
        std::array::from_fn(|neuron| {
            let by_its_square = 2.0 * second[neuron] * clipped_slopes[SECOND + neuron];
            let second_slope = clipped_slopes[neuron] + by_its_square + tail.skip_weights[neuron] * slope;
            biases_and_skips.0[neuron] += second_slope;
            biases_and_skips.0[SECOND + neuron] += second[neuron] * slope;
            second_slope
        })
    }
}

/// A neuron that is clipped passes no slope back.
#[inline(always)]
fn through_the_clip(clipped: f32, slope: f32) -> f32 {
    if clipped > 0.0 && clipped < 1.0 { slope } else { 0.0 }
}
