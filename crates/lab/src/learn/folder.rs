//! Where a run keeps what. Every file but the games and the log is replaced atomically.

use std::{
    fs::{self, File, TryLockError},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

pub struct Folder(PathBuf);

impl Folder {
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn games(&self) -> PathBuf {
        self.0.join("window")
    }

    /// The games of the round in hand.
    pub fn new_games(&self) -> PathBuf {
        self.games().join("round.games")
    }

    pub fn start_net(&self) -> PathBuf {
        self.0.join("start.net")
    }

    pub fn best_net(&self) -> PathBuf {
        self.0.join("best.net")
    }

    /// The net in training, with its unrounded weights.
    pub fn student(&self) -> PathBuf {
        self.0.join("student.checkpoint")
    }

    pub fn progress(&self) -> PathBuf {
        self.0.join("progress.json")
    }

    pub fn plot(&self) -> PathBuf {
        self.0.join("elo.svg")
    }

    pub fn expect_a_run(&self) -> Result<()> {
        ensure!(self.progress().exists(), "{} holds no run of `plumb-lab learn`", self.0.display());
        Ok(())
    }

    /// Makes the folder, and keeps other runs out until the file is dropped or the process dies.
    pub fn lock(&self) -> Result<File> {
        let file = fs::create_dir_all(self.games()).and_then(|()| File::create(self.0.join("lock")));
        let file = file.with_context(|| format!("cannot write in {}", self.0.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => bail!("another run is using {}", self.0.display()),
            Err(TryLockError::Error(error)) => {
                Err(error).context(format!("cannot lock {}", self.0.display()))
            }
        }
    }

    fn pause_mark(&self) -> PathBuf {
        self.0.join("paused")
    }

    pub fn is_paused(&self) -> bool {
        self.pause_mark().exists()
    }

    pub fn set_paused(&self, is_paused: bool) -> Result<()> {
        let mark = self.pause_mark();
        match if is_paused { fs::write(&mark, "") } else { fs::remove_file(&mark) } {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome.with_context(|| format!("cannot change {}", mark.display())),
        }
    }

    /// Prints a line, and adds it to the log if the disk allows.
    pub fn log(&self, line: &str) {
        crate::say(line);
        let log = File::options().append(true).create(true).open(self.0.join("log.txt"));
        let _ = log.and_then(|mut log| writeln!(log, "{line}"));
    }
}
