//! Saving a search with its transposition table, and going on from it later.

mod checksum;
mod file;
mod head;
mod snapshot;

use std::{
    error::Error,
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::SystemTime,
};

use file::{OpenFile, Table};
use head::Head;
use plumb_board::{Game, Move, Position};
use plumb_eval::{EvalKind, Evaluator};
use plumb_search::{Bound, Report, SharedTranspositionTable, lock};
pub(crate) use snapshot::Snapshot;

use crate::Analysis;

/// What a saved file holds, beside the transposition table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedAnalysis {
    /// The game whose last position was analysed.
    pub game: Game,
    /// The lines and depths that had been reached. Its counts and time are zero.
    pub analysis: Analysis,
}

/// The deepest search in a saved file, for a program that is to ask for it again.
#[doc(hidden)]
pub struct SavedRequest {
    pub game: Game,
    pub root_moves: Vec<Move>,
    pub lines: u32,
    pub hash_megabytes: u32,
    pub queue_line: Option<u64>,
}

/// Why analysis could not be saved or loaded. The file is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveError(String);

/// The latest search, kept where it can be saved while that search runs.
pub(crate) struct AnalysisSaver {
    table: SharedTranspositionTable,
    latest: Mutex<Option<LatestSearch>>,
    /// The file as it was last read or written, which need not be checked again.
    checked: Mutex<Option<FileStamp>>,
    /// Whether the table still has what that file has.
    holds_checked: AtomicBool,
}

#[derive(Clone)]
struct LatestSearch {
    snapshot: Snapshot,
    /// The other searches of its position that were loaded.
    others: Vec<Snapshot>,
    evaluation: EvalKind,
    /// Whether it comes from a file, and no search has run since.
    is_loaded: bool,
}

/// Where a search stood, without its transposition table.
#[doc(hidden)]
#[derive(Clone)]
pub struct Bookmark(LatestSearch);

impl LatestSearch {
    fn head(&self, queue_line: Option<u64>) -> Option<Head> {
        Head::new([&self.snapshot].into_iter().chain(&self.others).cloned(), queue_line)
    }
}

/// Whether a save belongs to a run through positions, which may put one in place of another.
#[derive(Clone, Copy)]
pub(crate) enum SaveMode {
    SamePosition,
    /// With the position's line, if it comes from a queue.
    NextPosition(Option<u64>),
}

#[derive(PartialEq)]
struct FileStamp(PathBuf, u64, Option<SystemTime>);

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|about| Self(path.to_owned(), about.len(), about.modified().ok()))
    }
}

impl AnalysisSaver {
    pub fn new(table: SharedTranspositionTable) -> Self {
        Self { table, latest: Mutex::default(), checked: Mutex::default(), holds_checked: false.into() }
    }

    /// Lines are worth saving only with the table that led to them.
    pub fn forget(&self) {
        *lock(&self.latest) = None;
        self.holds_checked.store(false, Relaxed);
    }

    /// The searches that were loaded, deepest first, unless a search has used them already.
    pub fn loaded(&self) -> Option<Vec<Snapshot>> {
        let head = lock(&self.latest).as_ref().filter(|latest| latest.is_loaded)?.head(None)?;
        Some(head.snapshots().to_vec())
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        lock(&self.latest).clone().map(Bookmark)
    }

    pub fn return_to(&self, Bookmark(latest): Bookmark) {
        *lock(&self.latest) = Some(LatestSearch { is_loaded: true, ..latest });
    }

    pub fn begin(&self, snapshot: Snapshot, evaluation: &EvalKind) {
        let mut others = self.loaded().unwrap_or_default();
        others.retain(|other| other.is_of_position(&snapshot.game));
        *lock(&self.latest) =
            Some(LatestSearch { snapshot, others, evaluation: evaluation.clone(), is_loaded: false });
    }

    /// A line that has just failed low is no place to go on from.
    pub fn update(&self, report: &Report) {
        if report.lines.iter().all(|line| line.bound != Bound::Upper)
            && let Some(latest) = &mut *lock(&self.latest)
        {
            latest.snapshot.report = report.clone();
        }
    }

    /// Adds the latest search to those of its position that the file has. The table has `megabytes`.
    pub fn save(&self, path: &Path, mode: SaveMode, megabytes: u32) -> Result<(), SaveError> {
        let refuse = |cause: String| SaveError(format!("cannot save to {}: {cause}", path.display()));
        let nothing_yet = || refuse("there is no analysis yet".to_owned());
        let mut checked = lock(&self.checked);
        let latest = lock(&self.latest).clone().ok_or_else(nothing_yet)?;
        let queue_line = if let SaveMode::NextPosition(line) = mode { line } else { None };
        let mut head = latest.head(queue_line).ok_or_else(nothing_yet)?;
        let mut table =
            Table::Live(&self.table, fingerprint(&latest.evaluation, latest.snapshot.game.position()));

        let open_old = |stamp: FileStamp| {
            self.open_to_replace(path, head.deepest(), mode, checked.as_ref() == Some(&stamp))
        };
        let old = FileStamp::of(path).map(open_old).transpose();
        let old = old.map_err(|cause| refuse(format!("{cause}, and is left as it is")))?;
        if let Some(old) = old.filter(|old| old.head.deepest().is_of_position(&latest.snapshot.game)) {
            let searches = head.snapshots().iter().chain(old.head.snapshots()).cloned();
            head = Head::new(searches, queue_line.or(old.head.queue_line)).ok_or_else(nothing_yet)?;
            // A quick look with little memory must not cost a large table.
            if megabytes < old.megabytes && head.deepest().depth() <= old.head.deepest().depth() {
                table = Table::Copied(old);
            }
        }
        file::write(path, &head, table).map_err(|cause| refuse(cause.to_string()))?;
        *checked = FileStamp::of(path);
        self.holds_checked.store(true, Relaxed);
        Ok(())
    }

    /// Days of work may be in the file, so it gives way only to more of the same.
    fn open_to_replace(
        &self,
        path: &Path,
        new: &Snapshot,
        mode: SaveMode,
        is_ours: bool,
    ) -> io::Result<OpenFile> {
        let mut opened = file::open(path)?;
        if !is_ours {
            opened.verify()?;
        } else if matches!(mode, SaveMode::NextPosition(_)) {
            return Ok(opened);
        }
        let old = opened.head.deepest();
        if !old.is_of_position(&new.game) {
            let position = old.game.position();
            return Err(io::Error::other(format!("it holds the analysis of another position ({position})")));
        }
        if old.depth() > new.depth() && !(is_ours && self.holds_checked.load(Relaxed)) {
            let depth = old.depth();
            return Err(io::Error::other(format!(
                "it holds deeper analysis (depth {depth}) that was not loaded"
            )));
        }
        Ok(opened)
    }

    /// Checks the whole file before `clear` makes room for it. Also tells whether its evaluator was ours.
    pub fn load(
        &self,
        path: &Path,
        evaluation: &EvalKind,
        clear: impl FnOnce(),
    ) -> Result<(SavedAnalysis, bool), SaveError> {
        let refuse = |cause: io::Error| SaveError::in_loading(path, cause);
        let mut opened = file::open(path).map_err(refuse)?;
        opened.verify().map_err(refuse)?;
        clear();
        self.forget();
        let (snapshot, others) = (opened.head.deepest().clone(), opened.head.snapshots()[1..].to_vec());
        let is_same_evaluator = opened.evaluator == fingerprint(evaluation, snapshot.game.position());
        opened.import(&self.table, is_same_evaluator).map_err(refuse)?;

        let (game, report) = (snapshot.game.clone(), snapshot.report.clone());
        let analysis = Analysis::new(report, 0, game.position(), &evaluation.wdl_model());
        *lock(&self.latest) =
            Some(LatestSearch { snapshot, others, evaluation: evaluation.clone(), is_loaded: true });
        *lock(&self.checked) = FileStamp::of(path);
        self.holds_checked.store(true, Relaxed);
        Ok((SavedAnalysis { game, analysis }, is_same_evaluator))
    }
}

/// Tells evaluations apart by what they say, which serves for nets and classical terms alike.
pub fn fingerprint(evaluation: &EvalKind, root: &Position) -> u32 {
    let (mut evaluator, mut hasher) = (Evaluator::new(evaluation), crc32fast::Hasher::new());
    for parent in [&Position::default(), root] {
        for position in parent.legal_moves().into_iter().map(|mv| parent.play(mv)) {
            evaluator.reset(&position);
            hasher.update(&evaluator.evaluate(&position).to_le_bytes());
        }
    }
    hasher.finalize()
}

impl SavedRequest {
    /// Reads only the head of the file.
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        let OpenFile { head, megabytes, .. } =
            file::open(path).map_err(|cause| SaveError::in_loading(path, cause))?;
        let Snapshot { game, root_moves, report } = head.deepest().clone();
        let lines = report.lines.len().max(1) as u32;
        Ok(Self { game, root_moves, lines, hash_megabytes: megabytes, queue_line: head.queue_line })
    }
}

impl SaveError {
    fn in_loading(path: &Path, cause: io::Error) -> Self {
        Self(format!("cannot load {}: {cause}", path.display()))
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl Error for SaveError {}
