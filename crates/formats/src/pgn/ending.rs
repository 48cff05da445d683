//! The ways in which a game's text ends: results, forfeits and words.

use plumb_board::Color;

use super::{Outcome, syntax};

const WHITE: Outcome = Outcome::Win(Color::White);
const BLACK: Outcome = Outcome::Win(Color::Black);

/// PGN has no result for a game that both sides lose, or that is not worth a whole point.
#[rustfmt::skip]
const RESULTS: [(&str, Outcome); 30] = [
    ("1 - 0", WHITE), ("1 : 0", WHITE), ("1F - 0F", WHITE), ("1-0ff", WHITE), ("+ : -", WHITE), ("1-O", WHITE),
    ("0 - 1", BLACK), ("0 : 1", BLACK), ("0F - 1F", BLACK), ("0-1ff", BLACK), ("- : +", BLACK),
    ("1/2 - 1/2", Outcome::Draw), ("1/2 : 1/2", Outcome::Draw), ("½ - ½", Outcome::Draw),
    ("½ : ½", Outcome::Draw), ("0.5 - 0.5", Outcome::Draw), ("0,5 - 0,5", Outcome::Draw),
    ("0.5 : 0.5", Outcome::Draw), ("0,5 : 0,5", Outcome::Draw), ("=-=", Outcome::Draw),
    ("0 : 0", Outcome::Unknown), ("0F - 0F", Outcome::Unknown), ("- : -", Outcome::Unknown),
    ("-/-", Outcome::Unknown), ("½ - 0", Outcome::Unknown), ("0 - ½", Outcome::Unknown),
    ("1/2 - 0", Outcome::Unknown), ("0 - 1/2", Outcome::Unknown),
    ("1/2", Outcome::Draw), ("½", Outcome::Draw),
];

/// Among moves, these are castling, a null move or glyphs.
#[rustfmt::skip]
const FORFEITS: [(&str, Outcome); 8] = [
    ("0 - 0", Outcome::Unknown), ("- -", Outcome::Unknown),
    ("+/-", WHITE), ("+--", WHITE), ("+ -", WHITE), ("-/+", BLACK), ("--+", BLACK), ("- +", BLACK),
];

/// How words for the end of a game start, in the languages that are most often met.
#[rustfmt::skip]
const STEMS: [&str; 33] = [
    "resign", "draw", "mat", "checkmate", "stalemate", "forfeit", "time", "flag", "win", "won", "lost", "adjourn",
    "aufg", "gibt", "gab", "remis", "patt", "schachmatt", "kampflos", "zeit", "opgeg", "geeft",
    "abandon", "abbandon", "nulle", "tablas", "rind", "empate", "podda", "сда", "ничья", "мат", "пат",
];

fn find(table: &[(&str, Outcome)], text: &str) -> Option<(Outcome, usize)> {
    table.iter().find_map(|&(pattern, result)| Some((result, syntax::whole(text, pattern)?)))
}

/// What can only be a result, and its length.
pub fn result(text: &str) -> Option<(Outcome, usize)> {
    if text.starts_with('*') { Some((Outcome::Unknown, 1)) } else { find(&RESULTS, text) }
}

/// What is a result only where nothing follows it.
pub fn forfeit(text: &str) -> Option<(Outcome, usize)> {
    find(&FORFEITS, text)
}

/// What the value of a `Result` tag says.
pub fn of_tag(value: &str) -> Option<Outcome> {
    result(value.trim()).or_else(|| forfeit(value.trim())).map(|(result, _)| result)
}

pub fn is_word_for_the_end(word: &str) -> bool {
    let word = word.to_lowercase();
    STEMS.iter().any(|stem| word.starts_with(stem))
}
