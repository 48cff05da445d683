//! What a file holds, told by its bytes and not by its name.

use std::{fmt, fs::File, io::Read, path::Path};

use plumb_formats::{epd, pgn, polyglot::Book};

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
    /// Any other text.
    Text,
    Binary,
}

impl Content {
    /// `None` for anything but a readable regular file with something in it.
    pub fn of(path: &Path) -> Option<Self> {
        // Opening a pipe would wait for ever.
        let file = path.is_file().then(|| File::open(path).ok())??;
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head).ok().filter(|&length| length > 0)?;
        let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        Some(if head.starts_with(b"PLUMBHSH") {
            Self::Analysis
        } else if head.contains(&0) && Book::open(path).is_ok() {
            Self::Book
        } else if epd::Reader::new(&head[..]).take(ITEMS_TRIED).flatten().any(|record| record.is_ok()) {
            Self::Positions
        } else if pgn::Reader::new(&head[..]).take(ITEMS_TRIED).flatten().any(|game| game.is_ok()) {
            Self::Games
        } else if head.iter().filter(is_control).count() > head.len() / 20 {
            Self::Binary
        } else {
            Self::Text
        })
    }
}

impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Games => "games",
            Self::Positions => "positions",
            Self::Book => "an opening book",
            Self::Analysis => "saved analysis",
            Self::Text => "text",
            Self::Binary => "binary data",
        })
    }
}
