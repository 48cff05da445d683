//! What a run has achieved so far: `progress.json`, and its plot.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::{
    arena::statistics::{Estimate, Pentanomial},
    plot::{Chart, Curve},
    save,
};

const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    pub cpu_hours: f64,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    /// Of the whole run, when the round ended.
    pub cpu_hours: f64,
    /// The quiet positions trained on.
    pub window: usize,
    /// The new net's loss on the yardstick.
    pub loss: f64,
    pub against_best: Pentanomial,
    /// Played only by a net that is promoted. These games had no say in that, so they do not flatter it.
    pub against_start: Option<Pentanomial>,
}

impl Progress {
    /// The folder's progress, unless no run has begun there.
    pub fn load(folder: &Folder) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let read = || -> Result<Self> {
            let bytes = fs::read(folder.progress())?;
            let Versioned { version } = serde_json::from_slice(&bytes)?;
            ensure!(
                version == VERSION,
                "it is in format version {version}, and this release reads {VERSION}"
            );
            Ok(serde_json::from_slice(&bytes)?)
        };
        let progress = folder.progress().exists().then(read).transpose();
        progress.with_context(|| format!("cannot read {}", folder.progress().display()))
    }

    pub fn new() -> Self {
        Self { version: VERSION, cpu_hours: 0.0, rounds: Vec::new() }
    }

    pub fn save(&self, folder: &Folder) -> Result<()> {
        save(&folder.progress(), serde_json::to_vec(self)?)
    }

    pub fn plot(&self) -> Result<String> {
        let measured = |round: &Round| Some((round.cpu_hours, round.against_start?.estimate()?));
        let estimates: Vec<(f64, Estimate)> = self.rounds.iter().filter_map(measured).collect();
        let points = estimates.iter().map(|(hours, estimate)| (*hours, estimate.elo));
        Chart {
            title: "Elo of the best net against the first, with 95% intervals",
            x_label: "CPU hours",
            curves: vec![Curve {
                name: "best net",
                points: [(0.0, 0.0)].into_iter().chain(points).collect(),
            }],
            intervals: estimates.iter().map(|(hours, estimate)| (*hours, estimate.interval)).collect(),
        }
        .svg()
    }
}
