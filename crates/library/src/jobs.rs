//! Long jobs on the library, which every program that uses it can see and cancel.
//!
//! A job is a row, and a file with its input. Whoever does the job holds a lock on that file. The system frees
//! the lock when a program is killed, which is how another knows that the job is its to take up.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use plumb_analysis::json::to_line;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use crate::{Error, ImportTally, Library, Result, now};

const FOLDER: &str = "jobs";
/// Of the jobs that ended as the user meant them to.
const MOST_KEPT: u32 = 20;
/// A younger file may be about to be locked.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Job {
    pub id: i64,
    pub name: String,
    pub task: Task,
    pub state: JobState,
    /// Why it failed.
    pub problem: Option<String>,
    pub progress: Progress,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Of the job's own file.
    ImportCopy { encoding: Option<String> },
    /// Of a file or stream that only the program which started it has.
    Import,
    /// The job's file holds the order.
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobState {
    Running,
    Done,
    Cancelled,
    Failed,
    /// Its program was killed, and its input is not at hand.
    Interrupted,
}

const STATES: [JobState; 5] =
    [JobState::Running, JobState::Done, JobState::Cancelled, JobState::Failed, JobState::Interrupted];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Bytes of an import, or games of a review. `total` is 0 if it is unknown.
    pub done: u64,
    pub total: u64,
    pub reviewed: u64,
    pub import: ImportTally,
}

/// A job's locked file. It is removed when it is dropped.
pub struct JobFile {
    file: File,
    path: PathBuf,
}

/// The right to do a job.
pub struct Claim {
    pub job: Job,
    file: JobFile,
}

impl JobFile {
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| Error::File(self.path.clone(), cause))
    }

    fn lock(path: PathBuf) -> Result<Self, fs::TryLockError> {
        let file = File::options().read(true).write(true).open(&path).map_err(fs::TryLockError::Error)?;
        file.try_lock().map(|()| Self { file, path })
    }
}

impl Drop for JobFile {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

impl Claim {
    /// The job's file, from its start.
    pub fn input(&self) -> Result<File> {
        let rewound = self.file.file.try_clone().and_then(|mut file| file.rewind().map(|()| file));
        rewound.map_err(|cause| Error::File(self.file.path.clone(), cause))
    }
}

impl Library {
    pub fn new_job_file(&self) -> Result<JobFile> {
        let folder = self.folder().join(FOLDER);
        let path = folder.join(format!("{}-{:08x}", now(), RandomState::new().hash_one(()) as u32));
        let create = || -> io::Result<JobFile> {
            fs::create_dir_all(&folder)?;
            File::create_new(&path)?;
            Ok(JobFile::lock(path.clone())?)
        };
        create().map_err(|cause| Error::File(path.clone(), cause))
    }

    pub fn start_job(&self, name: &str, task: Task, total: u64, file: JobFile) -> Result<Claim> {
        file.file.sync_all().map_err(|cause| Error::File(file.path.clone(), cause))?;
        let progress = Progress { total, ..Progress::default() };
        let file_name = file.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let id = self.write(|db| {
            let values = (name, to_line(&task), file_name, to_line(&progress));
            Ok(db.prepare("INSERT INTO jobs VALUES (NULL, ?, ?, ?, 0, NULL, ?)")?.insert(values)?)
        })?;
        let job = Job { id, name: name.to_owned(), task, state: JobState::Running, problem: None, progress };
        Ok(Claim { job, file })
    }

    /// Oldest first.
    pub fn jobs(&self) -> Result<Vec<Job>> {
        Ok(self.read(|db| read_jobs(db, None))?.into_iter().map(|(job, _)| job).collect())
    }

    /// Returns whether the job is still wanted.
    pub fn set_progress(&self, claim: &Claim, progress: &Progress) -> Result<bool> {
        self.write(|db| set_progress(db, claim.job.id, progress))
    }

    pub fn is_wanted(&self, claim: &Claim) -> Result<bool> {
        self.read(|db| is_running(db, claim.job.id))
    }

    /// Returns the job as it ended, which may have been by a cancel.
    pub fn finish_job(&self, claim: Claim, state: JobState, problem: Option<String>) -> Result<Job> {
        self.write(|db| {
            end(db, claim.job.id, state, problem)?;
            let ended = read_jobs(db, Some(claim.job.id))?.pop().map(|(job, _)| job);
            if ended.as_ref().is_some_and(|job| job.state == JobState::Done) {
                let sql = "DELETE FROM jobs WHERE state = ? AND name = ?";
                db.execute(sql, (JobState::Interrupted as u8, &claim.job.name))?;
            }
            let sql = "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs WHERE state IN (?, ?) ORDER BY id DESC LIMIT -1 OFFSET ?)";
            db.execute(sql, (JobState::Done as u8, JobState::Cancelled as u8, MOST_KEPT))?;
            Ok(ended.unwrap_or(Job { state: JobState::Cancelled, ..claim.job.clone() }))
        })
    }

    /// From now on the job stores nothing more. One that has ended stays as it is.
    pub fn cancel_job(&self, id: i64) -> Result<Job> {
        self.write(|db| {
            end(db, id, JobState::Cancelled, None)?;
            Ok(read_jobs(db, Some(id))?.pop().ok_or(Error::NotFound("job", id))?.0)
        })
    }

    /// Takes a job off the list, which also cancels it.
    pub fn dismiss_job(&self, id: i64) -> Result<()> {
        self.write(|db| match db.execute("DELETE FROM jobs WHERE id = ?", [id])? {
            0 => Err(Error::NotFound("job", id)),
            _ => Ok(()),
        })
    }

    /// Claims the running jobs that no program is doing, and marks those that cannot go on.
    pub fn claim_orphans(&self) -> Result<Vec<Claim>> {
        let mut claims = Vec::new();
        for (job, name) in self.read(|db| read_jobs(db, None))? {
            if job.state != JobState::Running {
                continue;
            }
            match JobFile::lock(self.job_path(&name)) {
                Err(fs::TryLockError::WouldBlock) => {}
                // It is read again, since its program may have got further before it ended.
                Ok(file) if job.task != Task::Import => {
                    let job = self.read(|db| read_jobs(db, Some(job.id)))?.pop().map(|(job, _)| job);
                    claims.extend(
                        job.filter(|job| job.state == JobState::Running).map(|job| Claim { job, file }),
                    );
                }
                _ => self.write(|db| end(db, job.id, JobState::Interrupted, None))?,
            }
        }
        Ok(claims)
    }

    /// For a program that takes up no jobs, so that it can still replace an interrupted import.
    pub fn mark_interrupted_jobs(&self) -> Result<()> {
        let mut stranded = self.stranded_jobs()?.into_iter().filter(|job| job.task == Task::Import);
        stranded.try_for_each(|job| self.write(|db| end(db, job.id, JobState::Interrupted, None)))
    }

    /// The jobs that will not end unless somebody takes them up or runs them again.
    pub fn stranded_jobs(&self) -> Result<Vec<Job>> {
        let is_held = |name: &str| File::open(self.job_path(name)).is_ok_and(|file| file.try_lock().is_err());
        let is_stranded = |(job, name): &(Job, String)| match job.state {
            JobState::Running => !is_held(name),
            state => state == JobState::Interrupted,
        };
        Ok(self.read(|db| read_jobs(db, None))?.into_iter().filter(is_stranded).map(|(job, _)| job).collect())
    }

    /// Removes the files of uploads that a kill cut short.
    pub fn sweep_job_files(&self) -> Result<()> {
        let jobs = self.read(|db| read_jobs(db, None))?;
        for file in fs::read_dir(self.folder().join(FOLDER)).into_iter().flatten().flatten() {
            let is_needed =
                jobs.iter().any(|(job, name)| job.state == JobState::Running && file.file_name() == **name);
            let age =
                file.metadata().and_then(|found| found.modified()).ok().and_then(|time| time.elapsed().ok());
            if !is_needed && age > Some(ABANDONED_AFTER) {
                drop(JobFile::lock(file.path()));
            }
        }
        Ok(())
    }

    /// A library may come from someone else, so its names cannot lead out of the folder.
    fn job_path(&self, name: &str) -> PathBuf {
        self.folder().join(FOLDER).join(Path::new(name).file_name().unwrap_or_default())
    }
}

pub fn is_running(db: &Connection, id: i64) -> Result<bool> {
    let state: Option<u8> =
        db.query_row("SELECT state FROM jobs WHERE id = ?", [id], |row| row.get(0)).optional()?;
    Ok(state == Some(JobState::Running as u8))
}

/// Returns whether the job is still running.
pub fn set_progress(db: &Connection, id: i64, progress: &Progress) -> Result<bool> {
    db.execute("UPDATE jobs SET progress = ? WHERE id = ?", (to_line(progress), id))?;
    is_running(db, id)
}

fn end(db: &Connection, id: i64, state: JobState, problem: Option<String>) -> Result<()> {
    let sql = "UPDATE jobs SET state = ?, problem = ? WHERE id = ? AND state = ?";
    Ok(_ = db.execute(sql, (state as u8, problem, id, JobState::Running as u8))?)
}

/// All jobs or one, each with the name of its file. One that cannot be read is passed over.
fn read_jobs(db: &Connection, id: Option<i64>) -> Result<Vec<(Job, String)>> {
    let mut query = db.prepare_cached("SELECT * FROM jobs WHERE id = coalesce(?, id) ORDER BY id")?;
    let rows = query.query_map([id], |row| Ok(row.try_into().ok()))?;
    let read = |(id, name, task, file, state, problem, progress): (_, _, String, _, usize, _, String)| {
        let (task, progress) = (serde_json::from_str(&task).ok()?, serde_json::from_str(&progress).ok()?);
        Some((Job { id, name, task, state: *STATES.get(state)?, problem, progress }, file))
    };
    Ok(rows.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().filter_map(read).collect())
}
