//! The flags that decide what a run learns. A checkpoint records them.

use std::num::NonZeroUsize;

use clap::value_parser;
use plumb_eval::nnue::{NetworkError, Shape, Sight};
use serde::{Deserialize, Serialize};

#[derive(clap::Parser, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    /// Hidden neurons for each side, a multiple of 32
    #[arg(long, value_name = "N", default_value_t = 128)]
    pub width: usize,
    /// Outputs, chosen by the number of pieces: 1 to 8
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub buckets: usize,
    /// Add inputs for how the pieces bear on each other, also to a warm start
    #[arg(long)]
    #[serde(default)]
    pub relations: bool,
    /// Add those, and counts such as mobility and safe checks
    #[arg(long)]
    #[serde(default)]
    pub counts: bool,
    /// Have counts, pairwise products and two more hidden layers. The width must be a multiple of 64
    #[arg(long)]
    #[serde(default)]
    pub deep: bool,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    pub epochs: u32,
    /// Positions for each step, rounded up to a multiple of 64
    #[arg(long, value_name = "N", default_value_t = 8192, value_parser = value_parser!(u32).range(1..=1 << 24))]
    pub batch: u32,
    /// The size of the first steps; it falls to zero by the last
    #[arg(long, value_name = "RATE", default_value_t = 0.005, value_parser = number_up_to::<1>)]
    pub learning_rate: f32,
    /// How hard weights are pulled towards zero
    #[arg(long, value_name = "RATE", default_value_t = 0.02, value_parser = number_up_to::<1>)]
    pub weight_decay: f32,
    /// How hard neighbouring squares are pulled together, as a multiple of what suits the amount of data
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = number_up_to::<100>)]
    pub smoothing: f32,
    /// The share of the target that is the game's result; the rest is the search's score
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = number_up_to::<1>)]
    pub result_weight: f32,
    /// TD(λ): how much of each score is replaced by the next ply's, and so on to the game's result
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = number_up_to::<1>)]
    #[serde(default)]
    pub lambda: f32,
    /// The share of games held out to measure the loss
    #[arg(long, value_name = "SHARE", default_value_t = 0.02, value_parser = number_up_to::<1>)]
    pub validation: f32,
    /// Use only the first N quiet positions
    #[arg(long, value_name = "N")]
    pub positions: Option<NonZeroUsize>,
    /// Decides the first weights and the order of the data
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

pub fn number_up_to<const MOST: u8>(text: &str) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=f32::from(MOST)).contains(number));
    number.ok_or_else(|| format!("it must be a number from 0 to {MOST}"))
}

impl Default for Settings {
    fn default() -> Self {
        <Self as clap::Parser>::parse_from(["train"])
    }
}

impl Settings {
    pub fn sight(&self) -> Sight {
        match self {
            Self { counts: true, .. } => Sight::Counts,
            Self { relations: true, .. } => Sight::Relations,
            _ => Sight::Pieces,
        }
    }

    pub fn shape(&self) -> Result<Shape, NetworkError> {
        Shape::new(self.width, self.buckets, self.sight())?.deep_if(self.deep)
    }

    /// The name of a flag on which the two disagree, with its value in `self`.
    pub fn difference(&self, other: &Self) -> Option<(String, serde_json::Value)> {
        // Through text, which prints a float as it was typed.
        let flags = |settings| -> Option<serde_json::Map<_, _>> {
            serde_json::from_str(&serde_json::to_string(settings).ok()?).ok()
        };
        let others = flags(other)?;
        flags(self)?.into_iter().find(|(name, value)| others.get(name) != Some(value))
    }
}
