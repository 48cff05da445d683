//! Polyglot opening books: entries of a position's key, a move and a weight, sorted by key.

mod builder;
mod entry;
mod key;
#[cfg(test)]
mod tests;

use std::{
    cmp::Reverse,
    error::Error,
    fmt,
    fs::{self, File},
    io::{self, Cursor, Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

use plumb_board::{Game, Move, Position};

use self::entry::Entry;
pub use self::{
    builder::BookBuilder,
    key::{key, key_in, key_with_en_passant},
};

/// The size of one move in a book, in bytes.
pub const ENTRY_SIZE: usize = Entry::SIZE;

/// Opening checks this many stretches of entries, spread over the book: all of a book up to 4 MiB.
const STRETCHES: u64 = 64;
const STRETCH_LENGTH: u64 = 4096;

/// More than any position has moves.
const MOST_ENTRIES_FOR_A_KEY: u64 = 256;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// An open book. It is searched where it lies, by plain reads: a mapped file that shrank would crash us.
pub struct Book {
    name: String,
    source: Mutex<Box<dyn Source>>,
    entries: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// How often to play the move, relative to the others. A weight of 0 means never.
    pub weight: u16,
}

/// Names the book and what is wrong with it.
#[derive(Debug)]
pub struct BookError {
    name: String,
    cause: io::Error,
}

impl Book {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let name = path.display().to_string();
        // Opening a pipe would wait for ever.
        let file = fs::metadata(path).and_then(|metadata| {
            if metadata.is_file() {
                File::open(path)
            } else {
                Err(io::Error::other("it is not a regular file"))
            }
        });
        match file {
            Ok(file) => Self::new(name, Box::new(file)),
            Err(cause) => Err(BookError { name, cause }),
        }
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        Self::new("in memory".to_owned(), Box::new(Cursor::new(bytes)))
    }

    fn new(name: String, mut source: Box<dyn Source>) -> Result<Self, BookError> {
        match count_and_check(&mut *source) {
            Ok(entries) => Ok(Self { name, source: Mutex::new(source), entries }),
            Err(cause) => Err(BookError { name, cause }),
        }
    }

    /// The book's legal moves, heaviest first. Prefer [`Self::moves_in`] when the game is known.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        self.moves_under(key(position), position)
    }

    /// The same for a game's last position, also when its en passant capture is not legal.
    pub fn moves_in(&self, game: &Game) -> Result<Vec<BookMove>, BookError> {
        self.moves_under(key_in(game), game.position())
    }

    /// The same for a position whose key the caller has worked out.
    pub fn moves_under(&self, key: u64, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let entries = self.find(key).map_err(|cause| BookError { name: self.name.clone(), cause })?;
        let legal = |entry: Entry| Some(BookMove { mv: entry.legal_move(position)?, weight: entry.weight });
        let mut moves: Vec<BookMove> = entries.into_iter().filter_map(legal).collect();
        moves.sort_by_key(|choice| Reverse(choice.weight));
        Ok(moves)
    }

    fn find(&self, key: u64) -> io::Result<Vec<Entry>> {
        let source = &mut **self.source.lock().unwrap_or_else(PoisonError::into_inner);
        if source.seek(SeekFrom::End(0))? != self.entries * Entry::SIZE as u64 {
            return Err(io::Error::other("it has changed since it was opened"));
        }
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if read(source, middle, 1)?[0].key < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        let mut entries = read(source, low, MOST_ENTRIES_FOR_A_KEY.min(self.entries - low))?;
        entries.retain(|entry| entry.key == key);
        Ok(entries)
    }
}

fn read(source: &mut dyn Source, first: u64, count: u64) -> io::Result<Vec<Entry>> {
    let mut bytes = vec![[0; Entry::SIZE]; count as usize];
    source.seek(SeekFrom::Start(first * Entry::SIZE as u64))?;
    source.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.into_iter().map(Entry::from_bytes).collect())
}

/// The format has no signature, so a book is known by its size, its order and its moves.
fn count_and_check(source: &mut dyn Source) -> io::Result<u64> {
    let refuse = |cause: String| Err(io::Error::other(format!("it is not a Polyglot book: {cause}")));
    let size = source.seek(SeekFrom::End(0))?;
    let entries = size / Entry::SIZE as u64;
    if size == 0 {
        return refuse("it is empty".to_owned());
    } else if !size.is_multiple_of(Entry::SIZE as u64) {
        return refuse(format!("its size, {size} bytes, is not a multiple of 16"));
    }
    let (mut last_key, mut moves, mut junk) = (0, 0, 0);
    for first in (0..entries).step_by(entries.div_ceil(STRETCHES).max(STRETCH_LENGTH) as usize) {
        for (number, entry) in (first + 1..).zip(read(source, first, STRETCH_LENGTH.min(entries - first))?) {
            if entry.key < last_key {
                return refuse(format!("entry {number} is not sorted by key"));
            }
            last_key = entry.key;
            // Some books keep a text header under key 0.
            if entry.key != 0 {
                *(if entry.has_move() { &mut moves } else { &mut junk }) += 1;
            }
        }
    }
    if moves > junk { Ok(entries) } else { refuse("its entries do not hold moves".to_owned()) }
}

impl fmt::Display for BookError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "book {}: {}", self.name, self.cause)
    }
}

impl Error for BookError {}
