//! Replacing a file so that a kill or a full disk leaves either the old one or the new one.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Component, Path, PathBuf, Prefix},
    time::Duration,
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
        let behind_link = target.is_symlink().then(|| fs::canonicalize(target).ok()).flatten();
        let target = behind_link.unwrap_or_else(|| target.to_owned());
        let existing = fs::metadata(&target).ok();
        if is_windows_device(&target) || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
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
        replace(&mut finish(self.draft)?, &self.target)
    }

    /// For a result that is dear to make again. If the target cannot be replaced, as on Windows while another
    /// program has it open, the result is kept beside it, and the error says where.
    pub fn commit_or_keep(self) -> io::Result<()> {
        let mut draft = finish(self.draft)?;
        let Err(cause) = replace(&mut draft, &self.target) else { return Ok(()) };
        let beside = keep_beside(draft, &self.target)?;
        Err(io::Error::new(cause.kind(), format!("{cause}; the result is in {}", beside.display())))
    }

    /// Leaves the target alone, and takes a free name such as `games.new.pgn` beside it.
    pub fn commit_beside(self) -> io::Result<PathBuf> {
        keep_beside(finish(self.draft)?, &self.target)
    }
}

/// Names such as `NUL` and `CON` stand for a device in every folder.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

fn finish(draft: BufWriter<NamedTempFile>) -> io::Result<NamedTempFile> {
    let draft = draft.into_inner()?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// On Windows, `persist` could not replace a file that an engine is reading, such as its book.
fn replace(draft: &mut NamedTempFile, target: &Path) -> io::Result<()> {
    fs::rename(draft.path(), target)?;
    draft.disable_cleanup(true);
    Ok(())
}

fn keep_beside(mut draft: NamedTempFile, target: &Path) -> io::Result<PathBuf> {
    let mut count = 1;
    loop {
        let mut name = target.file_stem().unwrap_or_default().to_owned();
        name.push(if count == 1 { ".new".to_owned() } else { format!(".new-{count}") });
        let path = target.with_file_name(name).with_added_extension(target.extension().unwrap_or_default());
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(failed) => return Err(failed.error),
        }
        count += 1;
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
/// wrote the first byte, and within moments of making it.
fn remove_abandoned_drafts(folder: &Path) {
    let is_old = |about: &fs::Metadata| {
        about.modified().is_ok_and(|made| made.elapsed().is_ok_and(|age| age > Duration::from_secs(60)))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.metadata().is_ok_and(|about| about.is_file() && (about.len() > 0 || is_old(&about)));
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
        let empty = folder.path().join(format!("{DRAFT_PREFIX}empty"));
        File::create(&empty).and_then(|file| file.set_modified(std::time::UNIX_EPOCH)).unwrap();

        write(&folder.path().join("other"), "new").unwrap();
        assert!(!abandoned.exists() && !empty.exists());
        live.commit().unwrap();
    }

    #[test]
    fn a_result_that_cannot_replace_its_target_is_kept_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"dear").unwrap();
        fs::create_dir(&path).unwrap();

        assert!(file.commit_or_keep().unwrap_err().to_string().ends_with("games.new.pgn"));
        assert_eq!(fs::read(folder.path().join("games.new.pgn")).unwrap(), b"dear");
    }

    #[test]
    fn a_device_is_refused_before_any_work() {
        let device = Path::new(if cfg!(windows) { "NUL" } else { "/dev/null" });
        assert_eq!(AtomicFile::create(device).err().unwrap().to_string(), "it is not a regular file");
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
