//! The loss and its gradient. Few of the inputs are on, so only their rows are touched.

use rayon::prelude::*;

use super::{
    heads::{DeepHead, shallow_backward, shallow_forward},
    lanes::{Lanes, vectorised},
    model::{Model, sigmoid},
    samples::{MAX_PIECES, Rows, Sample},
};

/// One thread's share of a batch.
pub struct Worker {
    /// Summed over the share.
    pub gradient: Model,
    /// Sorted by their number of pieces, so that the CPU predicts the loops over them.
    samples: [Vec<Sample>; MAX_PIECES + 1],
}

impl Worker {
    pub fn new(model: &Model) -> Self {
        Self { gradient: Model::zero(model.shape), samples: [const { Vec::new() }; _] }
    }

    /// Sets the gradient, and returns the summed loss.
    pub fn differentiate(&mut self, model: &Model, runs: &[&[Sample]]) -> f64 {
        self.samples.iter_mut().for_each(Vec::clear);
        for &sample in runs.iter().copied().flatten() {
            self.samples[sample.piece_count()].push(sample);
        }
        vectorised(
            #[inline(always)]
            || {
                self.gradient.vectors().for_each(|vector| *vector = Lanes::ZERO);
                match model.row_length() {
                    length if length % 4 == 0 => self.run::<4>(model),
                    length if length % 2 == 0 => self.run::<2>(model),
                    _ => self.run::<1>(model),
                }
            },
        )
    }

    #[inline(always)]
    fn run<const TILE: usize>(&mut self, model: &Model) -> f64 {
        let (mut pass, mut loss) = (Pass::<TILE>::new(model), 0.0);
        for sample in self.samples.iter().flatten() {
            let prediction = sigmoid(pass.forward(sample));
            let error = prediction - sample.target;
            pass.backward(2.0 * error * prediction * (1.0 - prediction), &mut self.gradient);
            loss += f64::from(error * error);
        }
        loss
    }
}

/// The mean squared error in expected points, if there are samples.
pub fn mean_loss(model: &Model, samples: &[Sample]) -> Option<f64> {
    const CHUNK: usize = 4096;
    let chunk_loss = |chunk: &[Sample]| {
        vectorised(
            #[inline(always)]
            || {
                let (mut pass, mut loss) = (Pass::<1>::new(model), 0.0);
                for sample in chunk {
                    loss += f64::from(sigmoid(pass.forward(sample)) - sample.target).powi(2);
                }
                loss
            },
        )
    };
    // Collected first, so that the order of the sum does not depend on the threads.
    let losses: Vec<f64> = samples.par_chunks(CHUNK).map(chunk_loss).collect();
    (!samples.is_empty()).then(|| losses.iter().sum::<f64>() / samples.len() as f64)
}

/// One sample's way through the network and back. Rows are taken `TILE` vectors at a time, which
/// stay in registers while the inputs go by.
pub struct Pass<'a, const TILE: usize> {
    model: &'a Model,
    rows: Rows,
    bucket: usize,
    /// The clipped sums of both sides.
    hidden: Vec<Lanes>,
    deep: Option<DeepHead>,
}

impl<'a, const TILE: usize> Pass<'a, TILE> {
    pub fn new(model: &'a Model) -> Self {
        let hidden = vec![Lanes::ZERO; 2 * model.row_length()];
        Self { model, rows: Rows::default(), bucket: 0, hidden, deep: DeepHead::of(model) }
    }

    /// The network's output, in logits.
    #[inline(always)]
    pub fn forward(&mut self, sample: &Sample) -> f32 {
        let inputs = self.model.inputs.as_chunks::<TILE>().0;
        let counts = self.model.counts.as_chunks::<TILE>().0;
        let biases = self.model.hidden_biases.as_chunks::<TILE>().0;
        let tiles = biases.len();
        sample.list_rows(self.model.shape.sight(), &mut self.rows);
        self.bucket = self.model.shape.bucket(sample.piece_count());

        let hidden = self.hidden.as_chunks_mut::<TILE>().0;
        for side in 0..2 {
            for tile in 0..tiles {
                let mut sums = biases[tile];
                for rows in &self.rows.features {
                    add(&mut sums, &inputs[usize::from(rows[side]) * tiles + tile]);
                }
                for &(rows, amount) in &self.rows.counts {
                    add_times(&mut sums, &counts[usize::from(rows[side]) * tiles + tile], amount);
                }
                for (clipped, sum) in hidden[side * tiles + tile].iter_mut().zip(&sums) {
                    *clipped = sum.map(|sum| sum.clamp(0.0, 1.0));
                }
            }
        }
        match &mut self.deep {
            Some(head) => head.forward(self.model, self.bucket, &self.hidden),
            None => shallow_forward(self.model, self.bucket, &self.hidden),
        }
    }

    /// Adds the last sample's gradient, given the slope of the loss with respect to the output.
    #[inline(always)]
    fn backward(&mut self, slope: f32, gradient: &mut Model) {
        // From here on `hidden` holds the slope with respect to each sum.
        match &self.deep {
            Some(head) => head.backward(self.model, self.bucket, &mut self.hidden, slope, gradient),
            None => shallow_backward(self.model, self.bucket, &mut self.hidden, slope, gradient),
        }
        let (inputs, biases) = (gradient.inputs.as_chunks_mut().0, gradient.hidden_biases.as_chunks_mut().0);
        let counts = gradient.counts.as_chunks_mut().0;
        let (hidden, tiles) = (self.hidden.as_chunks::<TILE>().0, biases.len());
        for side in 0..2 {
            for tile in 0..tiles {
                let slopes = hidden[side * tiles + tile];
                add(&mut biases[tile], &slopes);
                for rows in &self.rows.features {
                    add(&mut inputs[usize::from(rows[side]) * tiles + tile], &slopes);
                }
                for &(rows, amount) in &self.rows.counts {
                    add_times(&mut counts[usize::from(rows[side]) * tiles + tile], &slopes, amount);
                }
            }
        }
    }
}

#[inline(always)]
fn add<const TILE: usize>(sums: &mut [Lanes; TILE], terms: &[Lanes; TILE]) {
    for index in 0..TILE {
        sums[index] += terms[index];
    }
}

#[inline(always)]
fn add_times<const TILE: usize>(sums: &mut [Lanes; TILE], terms: &[Lanes; TILE], factor: f32) {
    for index in 0..TILE {
        sums[index] += terms[index] * factor;
    }
}
