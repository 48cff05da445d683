//! The names of openings.

use std::{collections::HashMap, sync::LazyLock};

use plumb_board::Position;
use plumb_formats::polyglot::Book;
use serde::Serialize;
use ts_rs::TS;

/// The lines that lead to named openings. A move's weight is the number of them that contain it.
pub static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::from_bytes(include_bytes!("openings.bin").to_vec()).expect("the built-in book is sound")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

/// `esca` is asked by FEN, which is too slow for an import. So it is asked once about each position of
/// the built-in book, which leads to all that have a name.
static NAMES: LazyLock<HashMap<u64, Option<Opening>>> = LazyLock::new(|| {
    let (mut names, mut pending) = (HashMap::new(), vec![Position::default()]);
    while let Some(position) = pending.pop() {
        names.entry(position.key()).or_insert_with(|| {
            let entries = BOOK.moves(&position).unwrap_or_default();
            pending.extend(entries.iter().map(|entry| position.play(entry.mv)));
            let found = esca::openings::lookup(&position.fen().parse().ok()?)?;
            Some(Opening { eco: found.eco, name: found.name })
        });
    }
    names
});

/// Does the work of the first look-up ahead of it.
pub fn load() {
    LazyLock::force(&NAMES);
}

pub fn of(position: &Position) -> Option<Opening> {
    *NAMES.get(&position.key())?
}

/// Whether a position has a name, or lies on the way to one.
pub fn is_theory(position: &Position) -> bool {
    NAMES.contains_key(&position.key())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After an update of `esca`, `scripts/opening_book.sh` makes this hold again.
    #[test]
    fn the_book_leads_to_every_name() {
        assert_eq!(NAMES.values().flatten().count(), esca::openings::count());
    }
}
