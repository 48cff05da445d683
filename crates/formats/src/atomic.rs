//! Replacing a file so that a kill or a full disk leaves either the old one or the new one.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".plumb-draft-";

/// A file that takes the place of its target on [`Self::commit`], and vanishes if dropped before.
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    target: PathBuf,
}

impl AtomicFile {
    pub fn create(target: &Path) -> io::Result<Self> {
        // Writing through a link must replace the file behind it, not the link.
        let target = fs::canonicalize(target).unwrap_or_else(|_| target.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        // Renaming asks only the folder for permission, so the file has to be asked here.
        let is_denied = || {
            let opened = File::options().append(true).open(&target);
            opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
        };
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly() || is_denied()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        remove_abandoned_drafts(folder);
        // Made by hand because a temporary file would otherwise be readable by its owner alone.
        let draft =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
        // Where files cannot be locked, nobody can take this one for abandoned either.
        draft.as_file().try_lock().ok();
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { draft: BufWriter::new(draft), target })
    }

    pub fn commit(self) -> io::Result<()> {
        let draft = self.draft.into_inner()?;
        draft.as_file().sync_all()?;
        draft.persist(self.target)?;
        Ok(())
    }

    /// Leaves the target alone, and takes a free name such as `games.new.pgn` beside it.
    pub fn commit_beside(self) -> io::Result<PathBuf> {
        let (mut draft, mut count) = (self.draft.into_inner()?, 1);
        draft.as_file().sync_all()?;
        loop {
            let mut name = self.target.file_stem().unwrap_or_default().to_owned();
            name.push(if count == 1 { ".new".to_owned() } else { format!(".new-{count}") });
            let path = self.target.with_file_name(name);
            let path = path.with_added_extension(self.target.extension().unwrap_or_default());
            match draft.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
                Err(failed) => return Err(failed.error),
            }
            count += 1;
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// A killed writer leaves its draft behind, which may be huge. A live one has locked its own before it
/// wrote the first byte.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
        if is_draft && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Replaces a whole file at once.
pub fn write(target: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(target)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_killed_writers_draft_is_removed_but_not_a_live_ones() {
        let folder = tempfile::tempdir().unwrap();
        let abandoned = folder.path().join(format!("{DRAFT_PREFIX}killed"));
        let mut live = AtomicFile::create(&folder.path().join("live")).unwrap();
        live.write_all(b"half").and_then(|()| live.flush()).unwrap();
        fs::write(&abandoned, "half").unwrap();

        write(&folder.path().join("other"), "new").unwrap();
        assert!(!abandoned.exists());
        live.commit().unwrap();
    }

    #[test]
    fn the_old_file_stands_until_the_new_one_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, "old").unwrap();

        let mut abandoned = AtomicFile::create(&path).unwrap();
        abandoned.write_all(b"half").unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        write(&path, "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert!(write(folder.path(), "over a folder").is_err());

        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write(&path, "newer").unwrap_err().to_string(), "it is read-only");
    }
}
