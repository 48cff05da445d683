//! What a file holds, told by its bytes and not by its name.

use std::{fmt, fs::File, io::Read, path::Path};

use plumb_formats::{archive, epd, pgn, polyglot::Book};

/// How much of a file is looked at.
const HEAD_BYTES: u64 = 1 << 16;
/// A suite may start with a title, or a collection with a bad game.
const ITEMS_TRIED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Games,
    Positions,
    Book,
    Analysis,
    Tree,
    Archive,
    /// Any other text.
    Text,
    Binary,
}

impl Content {
    /// `None` for anything but a readable regular file with something in it.
    pub fn of(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        open(path)?.take(HEAD_BYTES).read_to_end(&mut head).ok().filter(|&length| length > 0)?;
        if head.starts_with(b"PLUMBHSH") {
            Some(Self::Analysis)
        } else if plumb_library::TreeFile::is_tree(&head) {
            Some(Self::Tree)
        } else if head.contains(&0) && Book::open(path).is_ok() {
            Some(Self::Book)
        } else if archive::format(&head).is_some() {
            Some(Self::Archive)
        } else {
            Self::of_text(|| Some(&head[..]))
        }
    }

    /// The same, but for an archive of games or positions, those.
    pub fn inside(path: &Path) -> Option<Self> {
        match Self::of(path)? {
            Self::Archive => {
                Self::of_text(|| open(path)).filter(|&it| it != Self::Binary).or(Some(Self::Archive))
            }
            content => Some(content),
        }
    }

    fn of_text<R: Read>(open: impl Fn() -> Option<R>) -> Option<Self> {
        let mut games = pgn::Reader::new(open()?).take(ITEMS_TRIED).peekable();
        Some(if games.peek().is_some_and(Result::is_err) {
            Self::Binary
        } else if games.flatten().any(|game| game.err().is_none_or(|bad| bad.salvaged.is_some())) {
            Self::Games
        } else if epd::Reader::new(open()?).take(ITEMS_TRIED).flatten().any(|record| record.is_ok()) {
            Self::Positions
        } else {
            Self::Text
        })
    }
}

/// Opening a pipe would wait for ever.
fn open(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Games => "games",
            Self::Positions => "positions",
            Self::Book => "an opening book",
            Self::Analysis => "saved analysis",
            Self::Tree => "an analysis tree",
            Self::Archive => "an archive",
            Self::Text => "text",
            Self::Binary => "binary data",
        })
    }
}
