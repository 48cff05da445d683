//! A run of training, one epoch at a time.

use plumb_board::random::Random;
use plumb_eval::nnue::Sight;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    gradient::{Worker, mean_loss},
    model::Model,
    optimiser::{Optimiser, Pace},
    samples::{Dataset, RUN},
    settings::Settings,
};

/// All that a run must remember between epochs.
pub struct Trainer {
    pub settings: Settings,
    pub model: Model,
    pub optimiser: Optimiser,
    /// One entry for each finished epoch.
    pub history: Vec<Losses>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Losses {
    pub training: f64,
    pub validation: Option<f64>,
}

impl Trainer {
    pub fn new(settings: Settings, mut model: Model) -> Self {
        let (width, buckets, sight) = (model.shape.width(), model.shape.buckets(), model.shape.sight());
        let (relations, counts) = (sight >= Sight::Relations, sight >= Sight::Counts);
        let settings =
            Settings { width, buckets, relations, counts, deep: model.shape.is_deep(), ..settings };
        Self { settings, optimiser: Optimiser::new(&mut model), model, history: Vec::new() }
    }

    pub fn is_finished(&self) -> bool {
        self.history.len() >= self.settings.epochs as usize
    }

    /// Smoothing stands for a fixed prior belief, which counts for less as the evidence grows. Adam
    /// divides the gradient by its noise, which falls with the root of the batch, so that scales it too.
    fn full_pace(&self, positions: usize) -> Pace {
        const PRIOR_STRENGTH: f32 = 25_000.0;
        /// Beyond this, a tiny data set could teach nothing but material.
        const MOST_SMOOTHING: f32 = 10.0;
        let Settings { learning_rate, weight_decay, smoothing, batch, .. } = self.settings;
        let suited = (PRIOR_STRENGTH * (batch as f32).sqrt() / positions as f32).min(MOST_SMOOTHING);
        Pace { learning_rate, weight_decay, smoothing: smoothing * suited }
    }

    /// Trains on every sample once, and tells `progress` the size of each batch.
    pub fn run_epoch(&mut self, dataset: &Dataset, progress: impl Fn(usize)) -> Losses {
        let full_pace = self.full_pace(dataset.training.len());
        let (model, epoch) = (&mut self.model, self.history.len());
        let seed = Random::new(self.settings.seed).next_u64().wrapping_add(epoch as u64);
        let runs = dataset.shuffled_runs(Random::new(seed));
        let batches = runs.chunks((self.settings.batch as usize).div_ceil(RUN));
        let (batch_count, mut loss) = (batches.len(), 0.0);
        let mut workers: Vec<_> = (0..rayon::current_num_threads()).map(|_| Worker::new(model)).collect();

        for (index, batch) in batches.enumerate() {
            let shares = batch.par_chunks(batch.len().div_ceil(workers.len()));
            let workers = &mut workers[..shares.len()];
            let played = model.as_played();
            let losses: Vec<f64> = shares
                .zip(&mut *workers)
                .map(|(share, worker)| worker.differentiate(&played, share))
                .collect();
            loss += losses.iter().sum::<f64>();

            let samples = batch.iter().map(|run| run.len()).sum();
            let done = (epoch as f32 + index as f32 / batch_count as f32) / self.settings.epochs as f32;
            let pace = Pace { learning_rate: full_pace.learning_rate * schedule(done), ..full_pace };
            self.optimiser.step(model, workers, samples, pace);
            progress(samples);
        }
        let training = loss / dataset.training.len() as f64;
        let losses = Losses { training, validation: mean_loss(&model.as_played(), &dataset.validation) };
        self.history.push(losses);
        losses
    }
}

/// The share of the learning rate to use when the share `done` of the run is over. It rises briefly,
/// while Adam's moments are still guesses, and then falls in a straight line to zero.
fn schedule(done: f32) -> f32 {
    const WARM_UP: f32 = 0.01;
    const FIRST_STEP: f32 = 0.1;
    (FIRST_STEP + done / WARM_UP).min(1.0 - done)
}
