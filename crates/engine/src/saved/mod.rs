//! Saving a search with its hash table, and going on from it later.

mod checksum;
mod file;
mod snapshot;

use std::{
    error::Error,
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::Mutex,
    time::SystemTime,
};

use plumb_board::Game;
use plumb_eval::EvalKind;
use plumb_search::{Bound, Report, SharedTranspositionTable, lock};
pub(crate) use snapshot::Snapshot;
use snapshot::fingerprint;

use crate::Analysis;

/// What a saved file holds, beside the hash table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedAnalysis {
    /// The game whose last position was analysed.
    pub game: Game,
    /// The lines and depths that had been reached. Its counts and time are zero.
    pub analysis: Analysis,
}

/// Why analysis could not be saved or loaded. The file is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveError(String);

/// The latest search, kept where it can be saved while that search runs.
pub(crate) struct Keeper {
    table: SharedTranspositionTable,
    latest: Mutex<Option<Latest>>,
    /// The file as it was last read or written, which need not be checked again.
    checked: Mutex<Option<Stamp>>,
}

#[derive(Clone)]
struct Latest {
    snapshot: Snapshot,
    evaluation: EvalKind,
    /// Whether it comes from a file, and no search has run since.
    is_loaded: bool,
}

/// Where a search stood, without its hash table.
#[doc(hidden)]
#[derive(Clone)]
pub struct Bookmark(Latest);

#[derive(PartialEq)]
struct Stamp(PathBuf, u64, Option<SystemTime>);

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|about| Self(path.to_owned(), about.len(), about.modified().ok()))
    }
}

impl Keeper {
    pub fn new(table: SharedTranspositionTable) -> Self {
        Self { table, latest: Mutex::default(), checked: Mutex::default() }
    }

    /// Lines are worth saving only with the table that led to them.
    pub fn forget(&self) {
        *lock(&self.latest) = None;
    }

    /// What was loaded, unless a search has used it already.
    pub fn loaded(&self) -> Option<Snapshot> {
        lock(&self.latest).as_ref().filter(|latest| latest.is_loaded).map(|latest| latest.snapshot.clone())
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        lock(&self.latest).clone().map(Bookmark)
    }

    pub fn return_to(&self, Bookmark(latest): Bookmark) {
        *lock(&self.latest) = Some(Latest { is_loaded: true, ..latest });
    }

    pub fn begin(&self, snapshot: Snapshot, evaluation: &EvalKind) {
        *lock(&self.latest) = Some(Latest { snapshot, evaluation: evaluation.clone(), is_loaded: false });
    }

    /// A line that has just failed low is no place to go on from.
    pub fn update(&self, report: &Report) {
        if report.lines.iter().all(|line| line.bound != Bound::Upper)
            && let Some(latest) = &mut *lock(&self.latest)
        {
            latest.snapshot.report = report.clone();
        }
    }

    /// Only `moving_on` may put one position in place of another, and only in a file of this engine's.
    pub fn save(&self, path: &Path, moving_on: bool) -> Result<(), SaveError> {
        let refuse = |cause: String| SaveError(format!("cannot save to {}: {cause}", path.display()));
        let mut checked = lock(&self.checked);
        let latest = lock(&self.latest).clone().filter(|latest| !latest.snapshot.report.lines.is_empty());
        let Latest { snapshot, evaluation, .. } =
            latest.ok_or_else(|| refuse("there is no analysis yet".to_owned()))?;
        if let Some(stamp) = Stamp::of(path) {
            let is_ours = checked.as_ref() == Some(&stamp);
            check_replaceable(path, &snapshot, is_ours, moving_on)
                .map_err(|cause| refuse(format!("{cause}, and is left as it is")))?;
        }
        let evaluator = fingerprint(&evaluation, snapshot.game.position());
        file::write(path, &snapshot, evaluator, &self.table).map_err(|cause| refuse(cause.to_string()))?;
        *checked = Stamp::of(path);
        Ok(())
    }

    /// Checks the whole file before `clear` makes room for it. Also tells whether its evaluator was ours.
    pub fn load(
        &self,
        path: &Path,
        evaluation: &EvalKind,
        clear: impl FnOnce(),
    ) -> Result<(SavedAnalysis, bool), SaveError> {
        let refuse = |cause: io::Error| SaveError(format!("cannot load {}: {cause}", path.display()));
        let mut opened = file::open(path).map_err(refuse)?;
        opened.verify().map_err(refuse)?;
        clear();
        self.forget();
        let snapshot = opened.snapshot.clone();
        let is_same_evaluator = opened.evaluator == fingerprint(evaluation, snapshot.game.position());
        opened.import(&self.table, is_same_evaluator).map_err(refuse)?;

        let (game, report) = (snapshot.game.clone(), snapshot.report.clone());
        let analysis = Analysis::new(report, 0, game.position(), &evaluation.wdl_model());
        *lock(&self.latest) = Some(Latest { snapshot, evaluation: evaluation.clone(), is_loaded: true });
        *lock(&self.checked) = Stamp::of(path);
        Ok((SavedAnalysis { game, analysis }, is_same_evaluator))
    }
}

/// Days of work may be in the file, so it gives way only to more of the same.
fn check_replaceable(path: &Path, new: &Snapshot, is_ours: bool, moving_on: bool) -> io::Result<()> {
    let mut opened = file::open(path)?;
    if !is_ours {
        opened.verify()?;
    }
    let (position, depth) = (opened.snapshot.game.position(), opened.snapshot.report.trend.len());
    if position.key() != new.game.position().key() && !(is_ours && moving_on) {
        return Err(io::Error::other(format!("it holds the analysis of another position ({position})")));
    }
    if !is_ours && depth > new.report.trend.len() {
        return Err(io::Error::other(format!(
            "it holds deeper analysis (depth {depth}) that was not loaded"
        )));
    }
    Ok(())
}

impl fmt::Display for SaveError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl Error for SaveError {}
