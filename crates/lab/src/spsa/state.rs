//! All that a tuning run knows, and the file that lets it go on after a kill.

use std::{fs, io, path::Path};

use anyhow::{Context, Result, bail, ensure};
use plumb_formats::atomic;
use serde::{Deserialize, Serialize};

use super::optimiser::Tunable;
use crate::arena::fault::FaultCounts;

const FORMAT: &str = "plumb-spsa";
const VERSION: u64 = 1;

/// What must stay the same for a run to be resumed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub iterations: u64,
    pub seed: u64,
    pub limits: String,
    pub tunables: Vec<Tunable>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    format: String,
    version: u64,
    pub plan: Plan,
    pub done: u64,
    /// In the order of the plan's tunables.
    pub values: Vec<f64>,
    pub faults: FaultCounts,
}

impl State {
    pub fn new(plan: Plan) -> Self {
        let values = plan.tunables.iter().map(|tunable| tunable.start.into()).collect();
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            plan,
            done: 0,
            values,
            faults: FaultCounts::default(),
        }
    }

    /// The state in the file, or a new one if there is no such file.
    pub fn resume(path: &Path, plan: Plan) -> Result<Self> {
        let state = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::new(plan)),
            bytes => bytes.map_err(Into::into).and_then(|bytes| Self::parse(&bytes, &plan)),
        };
        state.with_context(|| format!("cannot resume from {}, which is left as it was", path.display()))
    }

    fn parse(bytes: &[u8], plan: &Plan) -> Result<Self> {
        let json: serde_json::Value = serde_json::from_slice(bytes).context("it is damaged")?;
        ensure!(json["format"] == FORMAT, "it is not the state of a tuning run");
        ensure!(json["version"] == VERSION, "it has version {}, not {VERSION}", json["version"]);
        let state: Self = serde_json::from_value(json).context("it is damaged")?;
        state.plan.must_match(plan)?;
        let in_range = |(tunable, &value): (&Tunable, &f64)| tunable.clamp(value) == value;
        let values_fit = plan.tunables.iter().zip(&state.values).all(in_range);
        let counts_fit = state.values.len() == plan.tunables.len() && state.done <= plan.iterations;
        ensure!(values_fit && counts_fit, "it is damaged: its values do not fit its plan");
        Ok(Self { plan: plan.clone(), ..state })
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let json = serde_json::to_string_pretty(self)? + "\n";
        atomic::write(path, json).with_context(|| format!("cannot save {}", path.display()))
    }
}

impl Plan {
    fn must_match(&self, asked: &Self) -> Result<()> {
        ensure!(self.iterations == asked.iterations, "it was begun with --iterations {}", self.iterations);
        ensure!(self.seed == asked.seed, "it was begun with --seed {}", self.seed);
        ensure!(self.limits == asked.limits, "it was begun with the limits {:?}", self.limits);
        let (saved, now) = (self.tunables.len(), asked.tunables.len());
        ensure!(saved == now, "it tunes {saved} parameters, not {now}");
        match self.tunables.iter().zip(&asked.tunables).find(|(saved, now)| !saved.is_like(now)) {
            Some((saved, now)) => bail!("it has {saved:?} where the engine has {now:?}"),
            None => Ok(()),
        }
    }
}

impl Tunable {
    /// Equal, but for the last digit that a gain may lose on its way through JSON.
    fn is_like(&self, other: &Self) -> bool {
        let close = |left: f64, right: f64| (left / right - 1.0).abs() < 1e-12;
        let same_gains = close(self.c_end, other.c_end) && close(self.r_end, other.r_end);
        same_gains && Self { c_end: other.c_end, r_end: other.r_end, ..self.clone() } == *other
    }
}
