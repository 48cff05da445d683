//! Jobs, and what an import made of its file.

use plumb_library::{Fault, Faults, ImportTally, Job, JobState, Task};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct BadGames {
    failed: u64,
    salvaged: u64,
    errors: Vec<BadGame>,
    warnings: Vec<String>,
}

#[derive(Serialize, TS)]
struct BadGame {
    game: u64,
    line: u64,
    message: String,
}

impl From<Faults> for BadGames {
    fn from(Faults { failed, salvaged, errors, warnings }: Faults) -> Self {
        let errors = errors.into_iter().map(|Fault { game, line, message }| BadGame { game, line, message });
        Self { failed, salvaged, errors: errors.collect(), warnings }
    }
}

#[derive(Serialize, TS)]
pub struct ImportReport {
    imported: u64,
    duplicates: u64,
    first_id: Option<i64>,
    #[serde(flatten)]
    bad: BadGames,
    merged: u64,
    first_game: Option<i64>,
}

impl From<ImportTally> for ImportReport {
    fn from(tally: ImportTally) -> Self {
        let ImportTally { imported, duplicates, merged, first_new, first_game, faults, .. } = tally;
        Self { imported, duplicates, first_id: first_new, bad: faults.into(), merged, first_game }
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "LibraryJob")]
pub struct JobJson {
    id: i64,
    name: String,
    state: StateName,
    problem: Option<String>,
    done: u64,
    total: u64,
    #[serde(flatten)]
    result: JobResult,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum JobResult {
    Import { report: ImportReport },
    Review { reviewed: u64 },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "JobState")]
enum StateName {
    Running,
    Done,
    Cancelled,
    Failed,
    Interrupted,
}

impl From<Job> for JobJson {
    fn from(Job { id, name, task, state, problem, progress }: Job) -> Self {
        let state = match state {
            JobState::Running => StateName::Running,
            JobState::Done => StateName::Done,
            JobState::Cancelled => StateName::Cancelled,
            JobState::Failed => StateName::Failed,
            JobState::Interrupted => StateName::Interrupted,
        };
        let result = match task {
            Task::Review => JobResult::Review { reviewed: progress.reviewed },
            _ => JobResult::Import { report: progress.import.into() },
        };
        Self { id, name, state, problem, done: progress.done, total: progress.total, result }
    }
}
