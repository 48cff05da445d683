//! The guard through which every command writes a file, so that none destroys what it was not meant to.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, bail, ensure};
use plumb_formats::atomic::AtomicFile;
use same_file::Handle;

use crate::{content::Content, input};

/// A file that appears on [`Self::commit`], and leaves no trace if it is dropped before.
pub struct Output {
    draft: AtomicFile,
    path: PathBuf,
    /// The file that stood there when the work began.
    found: Option<Stamp>,
    is_empty: bool,
}

/// Enough to notice that a file has been saved.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|about| Self { length: about.len(), modified: about.modified().ok() })
    }
}

impl Output {
    /// Call it before the work, so that a refusal costs nothing. `others` are the command's other files.
    pub fn create(path: &Path, content: Content, others: &[&Path]) -> anyhow::Result<Self> {
        let found = Stamp::of(path);
        Ok(Self { draft: check(path, content, others)?, path: path.to_owned(), found, is_empty: true })
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Whether a file with something in it would be replaced.
    pub fn replaces_something(&self) -> bool {
        self.found.is_some_and(|found| found.length > 0)
    }

    /// Returns where the result is: beside the file that was asked for, if that was saved meanwhile.
    pub fn commit(self) -> anyhow::Result<PathBuf> {
        if Stamp::of(&self.path).is_some_and(|now| Some(now) != self.found) {
            return self.commit_beside("it was changed meanwhile");
        }
        ensure!(
            !self.is_empty || !self.replaces_something(),
            "there is nothing to write, so {} is left as it was",
            self.path.display()
        );
        self.draft.commit_or_keep().with_context(|| cannot_write(&self.path))?;
        Ok(self.path)
    }

    /// Keeps both the file that is there and the result, and says why.
    pub fn commit_beside(self, reason: &str) -> anyhow::Result<PathBuf> {
        let beside = self.draft.commit_beside().with_context(|| cannot_write(&self.path))?;
        input::warn(
            &self.path,
            &format!("{reason}, so it is kept and the result is in {}", beside.display()),
        );
        Ok(beside)
    }

    fn name_in(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_empty &= bytes.is_empty();
        self.draft.write(bytes).map_err(|error| self.name_in(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush().map_err(|error| self.name_in(error))
    }
}

/// The refusals of [`Output::create`] alone, for a file that is saved again and again.
pub fn check(path: &Path, content: Content, others: &[&Path]) -> anyhow::Result<AtomicFile> {
    let refuse_or_draft = || {
        if let Some(other) = others.iter().find(|other| is_same_file(other, path)) {
            bail!("it is the same file as {}, which this command also uses", input::name(other));
        }
        if let Some(held) = Content::of(path).filter(|&held| held != content && held != Content::Text) {
            bail!("it holds {held}, not {content}. Choose another name, or remove it first");
        }
        Ok(AtomicFile::create(path)?)
    };
    refuse_or_draft().with_context(|| cannot_write(path))
}

/// Whether writing to `target` would replace `other`, be it through a link or as standard input.
pub fn is_same_file(other: &Path, target: &Path) -> bool {
    if !target.is_file() {
        let place = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        return !input::is_standard_stream(other) && place(target).is_some_and(|it| Some(it) == place(other));
    }
    // Opening a pipe would wait for ever.
    let other = match input::is_standard_stream(other) {
        true => Handle::stdin().ok(),
        false => other.is_file().then(|| Handle::from_path(other).ok()).flatten(),
    };
    other.is_some() && other == Handle::from_path(target).ok()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, content: Content, others: &[&Path], text: &str) -> Result<PathBuf, String> {
        let write = || {
            let mut output = Output::create(path, content, others)?;
            output.write_all(text.as_bytes())?;
            output.commit()
        };
        write().map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn a_file_is_replaced_only_by_something_of_its_own_kind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let book = b"\x46\x3B\x96\x18\x16\x91\xFC\x9C\x03\x1C\0\x02\0\0\0\0";
        for (held, content, refusal) in [
            (&book[..], Content::Games, "it holds an opening book"),
            (b"1. e4 e5 *", Content::Book, "it holds games"),
            (b"4k3/8/8/8/8/8/8/4K3 w - -", Content::Games, "it holds positions"),
            (b"PLUMBHSH\x01", Content::Positions, "it holds saved analysis"),
            (b"\x7FELF\x02\x01\x01\x03\x04\x05\x06\x07\x08", Content::Games, "it holds binary data"),
        ] {
            fs::write(&path, held).unwrap();
            let message = write(&path, content, &[], "new").unwrap_err();
            assert!(message.contains(refusal), "{message}");
            assert_eq!(fs::read(&path).unwrap(), held);
        }
        fs::write(&path, "1. e4 *").unwrap();
        assert!(write(&path, Content::Games, &[], "").unwrap_err().contains("nothing to write"));
        assert_eq!(write(&path, Content::Games, &[], "1. d4 *"), Ok(path.clone()));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn the_commands_other_files_are_known_by_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let [path, link, roundabout] = ["file", "link", "./file"].map(|name| folder.path().join(name));
        assert!(write(&path, Content::Games, &[&roundabout], "new").unwrap_err().contains("same file"));
        fs::write(&path, "1. e4 *").and_then(|()| fs::hard_link(&path, &link)).unwrap();
        assert!(write(&path, Content::Games, &[&link], "new").unwrap_err().contains("same file"));
    }

    #[test]
    fn a_file_that_is_saved_meanwhile_is_kept_and_so_is_the_result() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        for (saved, beside) in [("1. e4 *", "games.new.pgn"), ("1. e4 e5 *", "games.new-2.pgn")] {
            let mut output = Output::create(&path, Content::Games, &[]).unwrap();
            output.write_all(b"result").and_then(|()| fs::write(&path, saved)).unwrap();
            let written = output.commit().unwrap();
            assert!(written.ends_with(beside), "{written:?}");
            assert_eq!([&path, &written].map(|file| fs::read_to_string(file).unwrap()), [saved, "result"]);
        }
    }
}
