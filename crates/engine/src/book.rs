//! Choosing a move from an opening book.

use plumb_board::{Game, Move, random::Random};
use plumb_formats::polyglot::{Book, BookError};

/// One of the `allowed` moves: the heaviest, or with `random` one drawn by weight.
pub fn choose(
    book: &Book,
    game: &Game,
    allowed: &[Move],
    random: Option<&mut Random>,
) -> Result<Option<Move>, BookError> {
    let mut entries = book.moves_in(game)?;
    entries.retain(|entry| entry.weight > 0 && allowed.contains(&entry.mv));
    let total = entries.iter().map(|entry| usize::from(entry.weight)).sum();
    let (ticket, mut sold) = (random.map_or(0, |random| random.below(total)), 0);
    let winner = entries.into_iter().find(|entry| {
        sold += usize::from(entry.weight);
        ticket < sold
    });
    Ok(winner.map(|entry| entry.mv))
}
