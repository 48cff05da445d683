//! The opening book: the user's, or one made of the lines that lead to named openings.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
};

use plumb_analysis::openings;
use plumb_board::{Game, Move, random::Random};
use plumb_formats::{
    path::expand_home,
    polyglot::{Book, BookError, BookMove},
};

/// Traps and jokes have names too, but few lines behind them. So the engine plays a move of the built-in
/// book only if it has this many, and this share of the heaviest move's.
const LEAST_LINES: u16 = 8;
const LEAST_SHARE: u16 = 8;

/// Heaviest first. An empty path is the built-in book.
pub fn moves(path: &str, game: &Game) -> Result<Vec<BookMove>, BookError> {
    if path.is_empty() {
        openings::BOOK.moves_in(game)
    } else {
        Book::open(&expand_home(Path::new(path)))?.moves_in(game)
    }
}

/// Draws a move to play, by weight.
pub fn draw(path: &str, game: &Game) -> Result<Option<Move>, BookError> {
    let mut entries = moves(path, game)?;
    let heaviest = entries.first().map_or(0, |entry| entry.weight);
    let least = if path.is_empty() { LEAST_LINES.max(heaviest / LEAST_SHARE) } else { 1 };
    entries.retain(|entry| entry.weight >= least);
    let mut random = Random::new(RandomState::new().hash_one(()));
    Ok(plumb_engine::book::choose(&entries, game, Some(&mut random)))
}
