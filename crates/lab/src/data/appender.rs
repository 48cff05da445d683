//! Adding games to a file as they finish.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::{Record, codec::MAGIC};

/// The end of a `.games` file. Each game goes out in one write, so threads and processes can share
/// a file, and a kill loses only the games in progress.
pub struct Appender {
    file: File,
    path: PathBuf,
}

impl Appender {
    /// Creates the file if need be, and refuses one that holds something other than games.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let file = open_games(path).with_context(|| format!("cannot add games to {}", path.display()))?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn append(&self, record: &Record) -> anyhow::Result<()> {
        let write = || anyhow::Ok((&self.file).write_all(&record.to_bytes()?)?);
        write().with_context(|| format!("cannot add a game to {}", self.path.display()))
    }
}

fn open_games(path: &Path) -> anyhow::Result<File> {
    let file = File::options().append(true).create(true).open(path)?;
    ensure!(MAGIC.starts_with(&head(path)?), "it holds something other than self-play games");
    Ok(file)
}

/// Whether there is a file here that begins with a game.
pub fn holds_games(path: &Path) -> bool {
    head(path).is_ok_and(|head| head == MAGIC)
}

/// The bytes where the magic should be. A pipe or a device is left unread.
fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    if path.metadata()?.is_file() {
        File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut head)?;
    }
    Ok(head)
}
