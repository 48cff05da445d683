//! The file that lets analysis go on after a restart.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::Context;
use plumb_engine::{Engine, SavedRequest};

use super::queue::{Queue, Task};
use crate::{content::Content, input, output};

pub struct State {
    path: PathBuf,
    period: Duration,
    last_save: Instant,
}

impl State {
    /// A path that cannot be written is better found now than after a night. `input` is the positions' file.
    pub fn create(path: &Path, period: Duration, input: Option<&Path>) -> anyhow::Result<Self> {
        output::check(path, Content::Analysis, input.as_slice())?;
        Ok(Self { path: path.to_owned(), period, last_save: Instant::now() })
    }

    pub fn is_due(&self) -> bool {
        self.last_save.elapsed() >= self.period
    }

    pub fn save(&mut self, engine: &Engine, task: &Task) -> anyhow::Result<()> {
        let saved = engine.save_next_analysis(&self.path, task.line);
        self.last_save = Instant::now();
        Ok(saved?)
    }
}

/// A file to go on from.
pub struct Saved<'a> {
    pub path: &'a Path,
    pub request: SavedRequest,
}

impl<'a> Saved<'a> {
    pub fn read(path: &'a Path) -> anyhow::Result<Self> {
        Ok(Self { path, request: SavedRequest::read(path)? })
    }

    /// Takes the queue to the saved position, and loads its analysis.
    pub fn resume(&self, engine: &mut Engine, queue: &mut Queue) -> anyhow::Result<()> {
        let (name, position) = (self.path.display(), self.request.game.position());
        let task = queue.advance_to(position, self.request.queue_line)?.with_context(|| {
            format!("{name} holds the analysis of another position ({position}), and is left as it is")
        })?;
        let depth = engine.load_analysis(self.path)?.analysis.completed_depth;
        let place = task.line.map(|line| format!(" at line {line}")).unwrap_or_default();
        input::warn(self.path, &format!("going on from depth {depth}{place}"));
        Ok(())
    }
}
