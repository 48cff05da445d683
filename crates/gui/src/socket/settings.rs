//! The settings and limits that a request may carry.

use std::time::Duration;

use plumb_engine::{Limits, MAX_DEPTH, Options};
use serde::Deserialize;
use ts_rs::TS;

use crate::{
    error::Result,
    limits::{HASH_MB, THREADS, TIME_MS, within},
};

#[derive(Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub threads: u64,
    full_depth_threads: u64,
    pub hash_mb: u64,
    pub syzygy_path: String,
    pub book_path: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            full_depth_threads: 0,
            hash_mb: 64,
            syzygy_path: String::new(),
            book_path: String::new(),
        }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        within("threads", self.threads, 1..=*THREADS)?;
        within("full_depth_threads", self.full_depth_threads, 0..=*THREADS)?;
        within("hash_mb", self.hash_mb, 1..=HASH_MB).map(drop)
    }

    /// Those for one line at full strength.
    pub fn options(&self) -> Result<Options> {
        self.check()?;
        let mut options = Options::default();
        options.threads = self.threads as u32;
        options.full_depth_threads = self.full_depth_threads as u32;
        options.hash_megabytes = self.hash_mb as u32;
        options.syzygy_path = self.syzygy_path.clone();
        Ok(options)
    }
}

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "Limits", optional_fields)]
pub struct LimitsJson {
    time_ms: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    clock: Option<ClockJson>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ClockLimit")]
struct ClockJson {
    remaining_ms: u64,
    #[serde(default)]
    increment_ms: u64,
}

impl LimitsJson {
    /// `None` if the request has no limit.
    pub fn read(&self) -> Result<Option<Limits>> {
        let mut limits = Limits::default();
        if let Some(milliseconds) = self.time_ms {
            limits = limits.move_time(time("time_ms", milliseconds)?);
        }
        if let Some(depth) = self.depth {
            limits = limits.depth(within("depth", depth, 1..=MAX_DEPTH.into())? as u32);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(within("nodes", nodes, 1..=u64::MAX)?);
        }
        if let Some(ClockJson { remaining_ms, increment_ms }) = self.clock {
            limits =
                limits.clock(time("remaining_ms", remaining_ms)?, time("increment_ms", increment_ms)?, None);
        }
        let is_limited = self.time_ms.or(self.depth).or(self.nodes).is_some() || self.clock.is_some();
        Ok(is_limited.then_some(limits))
    }
}

pub fn time(name: &str, milliseconds: u64) -> Result<Duration> {
    within(name, milliseconds, 0..=TIME_MS).map(Duration::from_millis)
}
