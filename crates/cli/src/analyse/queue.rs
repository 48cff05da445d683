//! The positions to analyse. Those of an EPD file are read as they are needed.

use std::{
    collections::VecDeque,
    io, iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use plumb_board::{Game, Move, Position, Variant};
use plumb_formats::{
    epd::{self, BadLine},
    shard::Shard,
};

use crate::input::{self, TextArgs};

/// The EPD operation that lists the moves to leave out of a line's search.
pub const EXCLUDE: &str = "exclude";

/// One position, with the moves that led to it.
pub struct Task {
    pub game: Game,
    pub variant: Variant,
    pub excluded: Vec<Move>,
    /// Its line and name in an EPD file.
    pub line: Option<u64>,
    pub id: Option<String>,
}

pub enum Item {
    Open(Task),
    /// Checkmate or stalemate.
    Over(Task),
    Bad(BadLine),
}

type Records = Box<dyn Iterator<Item = io::Result<Result<epd::Record, BadLine>>>>;

pub struct Queue {
    /// None for one position that was given otherwise.
    path: Option<PathBuf>,
    text: TextArgs,
    shard: Shard,
    records: Records,
    /// Read, but not yet taken.
    ahead: VecDeque<Item>,
    pub skipped: u64,
    /// So that a second reading names no line twice.
    last_skipped_line: u64,
    /// Why there is nothing to analyse, while that is so.
    lack: Option<String>,
}

impl Task {
    pub fn new(game: Game, variant: Variant) -> Self {
        Self { game, variant, excluded: Vec::new(), line: None, id: None }
    }

    pub fn allowed(&self) -> Vec<Move> {
        self.game.position().legal_moves().into_iter().filter(|mv| !self.excluded.contains(mv)).collect()
    }
}

impl Item {
    fn of(task: Task) -> Self {
        if task.game.position().legal_move_count() > 0 { Self::Open(task) } else { Self::Over(task) }
    }

    fn of_record(record: epd::Record) -> Result<Self, BadLine> {
        let bad = |cause: String| BadLine { line: record.line, cause };
        let (excluded, id) = (record.moves(EXCLUDE).map_err(bad)?, record.id());
        let task = Task {
            excluded,
            id,
            line: Some(record.line),
            ..Task::new(record.position.into(), record.variant)
        };
        match Self::of(task) {
            Self::Open(task) if task.allowed().is_empty() => Err(bad(format!("{EXCLUDE} leaves no move"))),
            item => Ok(item),
        }
    }
}

impl Queue {
    pub fn of(task: Task, skipped: u64, shard: Shard) -> Self {
        let lack =
            why_it_is_over(task.game.position()).map(|why| format!("there is nothing to analyse: {why}"));
        let ahead = shard.contains(1).then(|| Item::of(task)).into_iter().collect();
        let (text, records) = (TextArgs::default(), Box::new(iter::empty()));
        Self { path: None, text, shard, records, ahead, skipped, last_skipped_line: 0, lack }
    }

    pub fn open(path: &Path, text: TextArgs, shard: Shard) -> anyhow::Result<Self> {
        // A small queue may leave a shard with nothing, which is no fault.
        let is_whole = shard.contains(1) && shard.contains(2);
        let lack = is_whole.then(|| format!("{} has no position to analyse", input::name(path)));
        let (records, ahead) = (read_records(path, text, shard)?, VecDeque::new());
        Ok(Self {
            path: Some(path.to_owned()),
            text,
            shard,
            records,
            ahead,
            skipped: 0,
            last_skipped_line: 0,
            lack,
        })
    }

    pub fn is_a_file(&self) -> bool {
        self.path.is_some()
    }

    /// Fails unless a position to analyse has been read.
    pub fn check_for_positions(&self) -> anyhow::Result<()> {
        self.lack.as_ref().map_or(Ok(()), |lack| bail!("{lack}"))
    }

    pub fn take(&mut self) -> anyhow::Result<Option<Item>> {
        if self.ahead.is_empty() {
            self.read_on()?;
        }
        Ok(self.ahead.pop_front())
    }

    /// The open task with so many before it.
    pub fn peek(&mut self, index: usize) -> anyhow::Result<Option<&mut Task>> {
        let mut open = self.open_tasks().count();
        while open <= index && self.read_on()? {
            open += usize::from(matches!(self.ahead.back(), Some(Item::Open(_))));
        }
        Ok(self.open_tasks().nth(index))
    }

    /// Drops the tasks before `position` at `line`. If the file has changed so that it is not there, its
    /// first place will do, which may repeat work but never leaves any out.
    pub fn advance_to(
        &mut self,
        position: &Position,
        line: Option<u64>,
    ) -> anyhow::Result<Option<&mut Task>> {
        let is_wanted = |task: &Task| task.game.position().key() == position.key();
        self.drop_while(|task| task.line.is_some() && task.line < line)?;
        let is_there = self.peek(0)?.is_some_and(|task| task.line == line && is_wanted(task));
        if let Some(path) =
            self.path.as_deref().filter(|path| path.is_file() && !input::is_standard_stream(path))
            && !is_there
            && line.is_some()
        {
            (self.records, self.ahead) = (read_records(path, self.text, self.shard)?, VecDeque::new());
        }
        self.drop_while(|task| !is_wanted(task))?;
        self.check_for_positions()?;
        self.peek(0)
    }

    fn open_tasks(&mut self) -> impl Iterator<Item = &mut Task> {
        self.ahead.iter_mut().filter_map(|item| if let Item::Open(task) = item { Some(task) } else { None })
    }

    /// Lines without a task go with the task that follows them.
    fn drop_while(&mut self, is_unwanted: impl Fn(&Task) -> bool) -> anyhow::Result<()> {
        while self.peek(0)?.is_some_and(|task| is_unwanted(task)) {
            while !matches!(self.ahead.pop_front(), None | Some(Item::Open(_))) {}
        }
        if self.peek(0)?.is_some() {
            while self.ahead.pop_front_if(|item| !matches!(item, Item::Open(_))).is_some() {}
        }
        Ok(())
    }

    /// Returns whether there was another line.
    fn read_on(&mut self) -> anyhow::Result<bool> {
        let (Some(path), Some(record)) = (self.path.clone(), self.records.next()) else { return Ok(false) };
        let record = record.with_context(|| input::cannot_read(&path))?;
        let record = record.inspect(|record| input::warn_about_record(&path, record));
        let item = record.and_then(Item::of_record).unwrap_or_else(Item::Bad);
        match &item {
            Item::Open(_) => self.lack = None,
            Item::Over(task) => {
                let cause = why_it_is_over(task.game.position()).unwrap_or_default().to_owned();
                self.skip(&path, &BadLine { line: task.line.unwrap_or(0), cause });
            }
            Item::Bad(bad) => self.skip(&path, bad),
        }
        self.ahead.push_back(item);
        Ok(true)
    }

    fn skip(&mut self, path: &Path, fault: &BadLine) {
        if fault.line > self.last_skipped_line {
            input::warn(path, &format!("skipped {fault}"));
            (self.skipped, self.last_skipped_line) = (self.skipped + 1, fault.line);
        }
    }
}

fn read_records(path: &Path, text: TextArgs, shard: Shard) -> anyhow::Result<Records> {
    let numbered = (1..).zip(text.positions(path)?.fuse());
    Ok(Box::new(
        numbered.filter(move |(number, record)| record.is_err() || shard.contains(*number)).map(|it| it.1),
    ))
}

pub fn why_it_is_over(position: &Position) -> Option<&'static str> {
    (position.legal_move_count() == 0)
        .then(|| if position.in_check() { "it is checkmate" } else { "it is stalemate" })
}
