//! The positions to analyse. Those of an EPD file are read as they are needed.

use std::{
    collections::VecDeque,
    io, iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use plumb_board::{Game, Position, Variant};
use plumb_formats::epd;

use crate::input::{self, TextArgs};

/// One position, with the moves that led to it.
pub struct Task {
    pub game: Game,
    pub variant: Variant,
    /// Its line and name in an EPD file.
    pub line: Option<u64>,
    pub id: Option<String>,
}

type Records = Box<dyn Iterator<Item = io::Result<Result<epd::Record, epd::BadLine>>>>;

pub struct Queue {
    path: PathBuf,
    text: TextArgs,
    records: Records,
    /// Read, but not yet taken.
    ahead: VecDeque<Task>,
    pub skipped: u64,
    /// So that a second reading names no line twice.
    last_skipped_line: u64,
}

impl Queue {
    pub fn of(task: Task, skipped: u64) -> Self {
        let empty = Self::new(Path::new(""), TextArgs::default(), Box::new(iter::empty()));
        Self { ahead: [task].into(), skipped, ..empty }
    }

    /// Fails unless the file has a position.
    pub fn open(path: &Path, text: TextArgs) -> anyhow::Result<Self> {
        let mut queue = Self::new(path, text, read_records(path, text)?);
        ensure!(queue.peek(0)?.is_some(), "{} has no position to analyse", input::name(path));
        Ok(queue)
    }

    fn new(path: &Path, text: TextArgs, records: Records) -> Self {
        Self {
            path: path.to_owned(),
            text,
            records,
            ahead: VecDeque::new(),
            skipped: 0,
            last_skipped_line: 0,
        }
    }

    pub fn take(&mut self) -> anyhow::Result<Option<Task>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// The task with so many before it.
    pub fn peek(&mut self, index: usize) -> anyhow::Result<Option<&Task>> {
        while self.ahead.len() <= index
            && let Some(record) = self.records.next()
        {
            match record.with_context(|| input::cannot_read(&self.path))? {
                Ok(record) if record.position.legal_move_count() > 0 => {
                    input::warn_about_record(&self.path, &record);
                    let (id, line, variant) = (record.id(), Some(record.line), record.variant);
                    self.ahead.push_back(Task { game: Game::new(record.position), variant, line, id });
                }
                Ok(record) => {
                    self.skip(epd::BadLine {
                        line: record.line,
                        cause: why_it_is_over(&record.position).to_owned(),
                    });
                }
                Err(bad) => self.skip(bad),
            }
        }
        Ok(self.ahead.get(index))
    }

    /// Drops the tasks before `position` at `line`. If the file has changed so that it is not there, its
    /// first place will do, which may repeat work but never leaves any out.
    pub fn advance_to(&mut self, position: &Position, line: Option<u64>) -> anyhow::Result<Option<&Task>> {
        let is_wanted = |task: &Task| task.game.position().key() == position.key();
        self.drop_while(|task| task.line.is_some() && task.line < line)?;
        let is_there = self.peek(0)?.is_some_and(|task| task.line == line && is_wanted(task));
        if !is_there && line.is_some() && self.path.is_file() && !input::is_standard_stream(&self.path) {
            (self.records, self.ahead) = (read_records(&self.path, self.text)?, VecDeque::new());
        }
        self.drop_while(|task| !is_wanted(task))?;
        self.peek(0)
    }

    fn drop_while(&mut self, is_unwanted: impl Fn(&Task) -> bool) -> anyhow::Result<()> {
        while self.peek(0)?.is_some_and(&is_unwanted) {
            self.ahead.pop_front();
        }
        Ok(())
    }

    fn skip(&mut self, fault: epd::BadLine) {
        if fault.line > self.last_skipped_line {
            input::warn(&self.path, &format!("skipped {fault}"));
            (self.skipped, self.last_skipped_line) = (self.skipped + 1, fault.line);
        }
    }
}

fn read_records(path: &Path, text: TextArgs) -> anyhow::Result<Records> {
    Ok(Box::new(text.positions(path)?.fuse()))
}

pub fn why_it_is_over(position: &Position) -> &'static str {
    if position.in_check() { "it is checkmate" } else { "it is stalemate" }
}
