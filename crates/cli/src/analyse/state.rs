//! The file that lets analysis go on after a restart.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Context;
use plumb_engine::Engine;
use plumb_formats::atomic::AtomicFile;

use super::queue::Task;
use crate::input;

pub struct State {
    path: PathBuf,
    period: Duration,
    last_save: Instant,
}

impl State {
    pub fn new(path: PathBuf, period: Duration) -> Self {
        Self { path, period, last_save: Instant::now() }
    }

    /// Loads the file if there is one, and returns the place in the queue to go on from.
    pub fn resume(&self, engine: &mut Engine, tasks: &[Task]) -> anyhow::Result<usize> {
        // A path that cannot be written is better found now than after a night.
        AtomicFile::create(&self.path).with_context(|| format!("cannot write {}", self.path.display()))?;
        if !self.path.exists() {
            return Ok(0);
        }
        let saved = engine.load_analysis(&self.path)?;
        let (position, depth) = (saved.game.position(), saved.analysis.completed_depth);
        let place = tasks.iter().position(|task| task.game.position().key() == position.key());
        let place = place.with_context(|| {
            format!(
                "{} holds the analysis of another position ({position}), and is left as it is",
                self.path.display()
            )
        })?;
        let in_the_queue =
            (tasks.len() > 1).then(|| format!(" of position {} of {}", place + 1, tasks.len()));
        input::warn(&self.path, &format!("going on from depth {depth}{}", in_the_queue.unwrap_or_default()));
        Ok(place)
    }

    /// A disk that is full now may not be in a minute, so the analysis goes on.
    pub fn save_if_due(&mut self, engine: &Engine) {
        if self.last_save.elapsed() >= self.period {
            if let Err(cause) = self.save(engine) {
                _ = writeln!(io::stderr(), "warning: {cause}");
            }
            self.last_save = Instant::now();
        }
    }

    pub fn save(&self, engine: &Engine) -> anyhow::Result<()> {
        Ok(engine.save_next_analysis(&self.path)?)
    }
}
