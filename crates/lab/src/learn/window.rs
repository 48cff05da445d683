//! The sliding window: numbered files of games, of which the oldest make way.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::folder::Folder;
use crate::data;

pub struct Window<'a>(pub &'a Folder);

impl Window<'_> {
    /// The files with their numbers, newest first.
    fn numbered(&self) -> Result<Vec<(u64, PathBuf)>> {
        let numbered = |path: PathBuf| Some((path.file_stem()?.to_str()?.parse().ok()?, path));
        let mut files: Vec<_> = games_in(&self.0.games())?.into_iter().filter_map(numbered).collect();
        files.sort_by_key(|(number, _)| Reverse(*number));
        Ok(files)
    }

    /// The files that can be trained on, newest first.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let numbered = self.numbered()?.into_iter().map(|(_, path)| path);
        Ok([self.0.new_games()].into_iter().chain(numbered).filter(|path| data::holds_games(path)).collect())
    }

    /// Whether the run's first file has made way.
    pub fn has_lost_games(&self) -> Result<bool> {
        Ok(self.numbered()?.last().is_some_and(|(oldest, _)| *oldest > 1))
    }

    /// Moves a file in as the newest, whatever its date says.
    pub fn admit(&self, path: &Path) -> Result<()> {
        let number = self.numbered()?.first().map_or(0, |(number, _)| *number).saturating_add(1);
        fs::rename(path, self.0.games().join(format!("{number:06}.games")))
            .with_context(|| format!("cannot move {} into the window", path.display()))
    }

    /// Takes in the files that have been dropped into the run's folder. One that cannot be read stays there.
    pub fn admit_dropped_files(&self) -> Result<()> {
        for path in games_in(self.0.path())? {
            self.0.log(&match count_games(&path).and_then(|games| self.admit(&path).map(|()| games)) {
                Ok(games) => format!("{games} games of {} join the window", path.display()),
                Err(error) => format!("warning: {error:#}"),
            });
        }
        Ok(())
    }

    /// Deletes the oldest files until the rest fit. The newest always stays.
    pub fn trim(&self, bytes: u64) -> Result<()> {
        let mut used = 0;
        for (age, (_, path)) in self.numbered()?.into_iter().enumerate() {
            let cannot_delete = || format!("cannot delete {}", path.display());
            used += path.metadata().with_context(cannot_delete)?.len();
            if used > bytes && age > 0 {
                fs::remove_file(&path).with_context(cannot_delete)?;
            }
        }
        Ok(())
    }
}

pub fn count_games(path: &Path) -> Result<u64> {
    let mut games = 0;
    data::read(&[path.to_owned()], |_| {
        games += 1;
        Ok(())
    })?;
    Ok(games)
}

fn games_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "games"));
    paths.sort();
    Ok(paths)
}
