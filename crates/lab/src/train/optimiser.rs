//! AdamW with factorised and smoothed weights, both of which make scarce data go further.
//!
//! A knight on a1 is rare, but it is still a knight. So each weight is treated as the sum of its own
//! part and a part shared by its family, which learns from all of the family's data. Steps add up,
//! so the shared part need not be stored: its step is applied to every member.
//!
//! A knight on d4 is also much like one on d5. So each step draws neighbouring rows together, and
//! only differences that the data keeps asking for survive.

use plumb_board::File;
use rayon::prelude::*;

use super::{
    gradient::Worker,
    lanes::{Lanes, vectorised},
    model::{Model, WEIGHT_LIMIT},
};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Added to every gradient. A dead neuron's moments would otherwise fade into subnormal numbers,
/// which some CPUs compute a hundred times slower.
const GRADIENT_FLOOR: f32 = 1e-15;
/// Rows have up to four neighbours, so a stronger pull would overshoot.
const STRONGEST_PULL: f32 = 0.2;

/// How far one step goes. The other two are multiplied by the learning rate.
#[derive(Clone, Copy)]
pub struct Pace {
    pub learning_rate: f32,
    pub weight_decay: f32,
    pub smoothing: f32,
}

pub struct Optimiser {
    pub steps: u32,
    families: Vec<Family>,
}

struct Family {
    own: Vec<Moments>,
    shared: Vec<Moments>,
}

/// Running means of a gradient and of its square.
#[derive(Clone, Copy)]
struct Moments {
    mean: Lanes,
    square: Lanes,
}

/// The factors of one step.
#[derive(Clone, Copy)]
struct Rates {
    gradient_scale: f32,
    step_size: f32,
    /// The share of each weight that decay leaves.
    kept: f32,
    /// The share of their difference by which neighbours approach each other.
    pull: f32,
}

impl Optimiser {
    pub fn new(model: &mut Model) -> Self {
        let zeros = |count| vec![Moments { mean: Lanes::ZERO, square: Lanes::ZERO }; count];
        let family =
            |(weights, row): (&mut [Lanes], _)| Family { own: zeros(weights.len()), shared: zeros(row) };
        Self { steps: 0, families: model.families().into_iter().map(family).collect() }
    }

    /// Moves the weights against the gradients that the workers found on `samples` samples.
    pub fn step(&mut self, model: &mut Model, workers: &mut [Worker], samples: usize, pace: Pace) {
        self.steps = self.steps.saturating_add(1);
        // The moments start at zero, which makes them too small at first.
        let warmth = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let rates = Rates {
            gradient_scale: (samples as f32).recip(),
            step_size: -pace.learning_rate * warmth(SQUARE_DECAY).sqrt() / warmth(MEAN_DECAY),
            kept: 1.0 - pace.learning_rate * pace.weight_decay,
            pull: (pace.learning_rate * pace.smoothing).min(STRONGEST_PULL),
        };
        let gradients: Vec<_> = workers.iter_mut().map(|worker| worker.gradient.families()).collect();
        self.families.par_iter_mut().zip(model.families()).enumerate().for_each(
            |(index, (family, (weights, _)))| {
                let gradients: Vec<&[Lanes]> = gradients.iter().map(|families| &*families[index].0).collect();
                vectorised(
                    #[inline(always)]
                    || family.step(weights, &gradients, rates),
                );
            },
        );
        model.clip_to_bytes();
    }

    pub fn vectors(&mut self) -> impl Iterator<Item = &mut Lanes> {
        let moments =
            self.families.iter_mut().flat_map(|family| family.own.iter_mut().chain(&mut family.shared));
        moments.flat_map(|moments| [&mut moments.mean, &mut moments.square])
    }
}

impl Family {
    #[inline(always)]
    fn step(&mut self, weights: &mut [Lanes], gradients: &[&[Lanes]], rates: Rates) {
        let row = self.shared.len();
        smooth(weights, row, rates.pull);
        let mut shared = vec![Lanes::ZERO; row];
        for (index, weight) in weights.iter_mut().enumerate() {
            let mut gradient = Lanes::ZERO;
            for share in gradients {
                gradient += share[index];
            }
            shared[index % row] += gradient;
            *weight = *weight * rates.kept + self.own[index].step(gradient, rates);
        }
        for (shared, moments) in shared.iter_mut().zip(&mut self.shared) {
            *shared = moments.step(*shared, rates);
        }
        for member in weights.chunks_mut(row) {
            for (weight, &step) in member.iter_mut().zip(&shared) {
                *weight = (*weight + step).map(|weight| weight.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT));
            }
        }
    }
}

/// Draws each row towards its neighbours. Rows lie eight to a rank, so a piece's squares form a board
/// and the buckets form a line.
#[inline(always)]
pub fn smooth(weights: &mut [Lanes], row: usize, pull: f32) {
    let rank = File::ALL.len() * row;
    for rank in weights.chunks_mut(rank) {
        draw_together(rank, row, pull);
    }
    draw_together(weights, rank, pull);
}

#[inline(always)]
fn draw_together(weights: &mut [Lanes], distance: usize, pull: f32) {
    for far in distance..weights.len() {
        let near = far - distance;
        let shift = weights[far].zip(weights[near], |far, near| (far - near) * pull);
        weights[near] += shift;
        weights[far] += shift * -1.0;
    }
}

impl Moments {
    /// Takes in a gradient, and returns the change to its weights.
    #[inline(always)]
    fn step(&mut self, gradient: Lanes, rates: Rates) -> Lanes {
        let gradient = gradient.map(|sum| sum * rates.gradient_scale + GRADIENT_FLOOR);
        self.mean = self.mean * MEAN_DECAY + gradient * (1.0 - MEAN_DECAY);
        self.square = self.square * SQUARE_DECAY + gradient * gradient * (1.0 - SQUARE_DECAY);
        self.mean.zip(self.square, |mean, square| rates.step_size * mean / (square.sqrt() + EPSILON))
    }
}
