//! Positions reduced to what the tuner needs: which weights apply, how often, and how the game ended.

use std::{ops::Range, path::PathBuf};

use anyhow::Result;
use plumb_board::{Color, Position, random::Random};
use plumb_eval::{
    classical::{self, Blend, Feature},
    mop_up,
};

use crate::data;

/// One game in this many is held out. Positions of one game are too alike to split.
const VALIDATION_ONE_IN: u64 = 20;

pub struct Sample {
    counts: Range<usize>,
    /// What the middlegame and the endgame values are multiplied by.
    pub factors: [f32; 2],
    /// What White made of the game.
    pub points: f32,
}

#[derive(Default)]
pub struct Samples {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
    pub games: usize,
    /// For all samples in a row: a weight's slot, and White's count of it less Black's.
    counts: Vec<(u16, i16)>,
}

impl Samples {
    pub fn read(paths: &[PathBuf], most: u64) -> Result<Self> {
        let mut records = Vec::new();
        data::read(paths, |record| {
            records.push(record);
            Ok(())
        })?;
        let share = most as f64 / records.iter().map(|record| record.plies.len() as f64).sum::<f64>();
        let (mut samples, mut random) = (Self { games: records.len(), ..Self::default() }, Random::new(1));
        for (number, record) in (1..).zip(records) {
            for (position, _) in record.quiet_positions() {
                if mop_up::bonus(&position) == 0 && random.fraction() < share {
                    samples.add(
                        &position,
                        record.outcome.points(Color::White),
                        number % VALIDATION_ONE_IN == 0,
                    );
                }
            }
        }
        Ok(samples)
    }

    pub fn add(&mut self, position: &Position, points: f32, is_held_out: bool) {
        let mut features = classical::features(position);
        let blend = Blend::of(position, features.iter().map(Feature::value).sum());
        features.sort_unstable_by_key(|feature| feature.slot);
        let start = self.counts.len();
        for alike in features.chunk_by(|one, other| one.slot == other.slot) {
            let count: i32 = alike.iter().map(|feature| feature.count * classical::sign(feature.color)).sum();
            self.counts.extend((count != 0).then_some((alike[0].slot as u16, count as i16)));
        }
        let sample = Sample { counts: start..self.counts.len(), factors: blend.factors(), points };
        if is_held_out { &mut self.validation } else { &mut self.training }.push(sample);
    }

    pub fn counts(&self, sample: &Sample) -> &[(u16, i16)] {
        &self.counts[sample.counts.clone()]
    }
}
