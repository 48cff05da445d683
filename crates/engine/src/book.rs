//! Choosing a move from an opening book.

use plumb_board::{Ending, Game, Move, random::Random};
use plumb_formats::polyglot::BookMove;

/// One of a book's `entries` for the game: the first, or with `random` one drawn by weight. None if the
/// search should decide.
pub fn choose(entries: &[BookMove], game: &Game, random: Option<&mut Random>) -> Option<Move> {
    let total = entries.iter().map(|entry| usize::from(entry.weight)).sum();
    let (ticket, mut sold) = (random.map_or(0, |random| random.below(total)), 0);
    let winner = entries.iter().find(|entry| {
        sold += usize::from(entry.weight);
        ticket < sold
    });
    winner.map(|entry| entry.mv).filter(|&mv| !risks_a_draw(game, mv))
}

/// Whether a move repeats a position, or lets either side claim a draw. A book knows nothing of the game's
/// history, and only a search can tell whether a draw is welcome.
fn risks_a_draw(game: &Game, mv: Move) -> bool {
    let after = |game: &Game, mv: Move| {
        let mut game = game.clone();
        game.play(mv).ok().map(|()| game)
    };
    let is_drawn = |game: &Game| matches!(game.ending(), Some(Ending::Repetition | Ending::FiftyMoves));
    after(game, mv).is_some_and(|next| {
        let replies = next.position().legal_moves().into_iter();
        next.repeatable_keys().contains(&next.position().key())
            || is_drawn(&next)
            || replies.filter_map(|reply| after(&next, reply)).any(|game| is_drawn(&game))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_position_is_a_risk_if_the_reply_can_repeat_for_the_third_time() {
        let mut game = Game::new("r6k/8/8/8/8/8/8/1Q5K w".parse().unwrap());
        for text in "b1c1 a8a7 c1b1 a7a8 b1c1 a8a7 c1c2 a7a6".split(' ') {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        let is_risky = |text| risks_a_draw(&game, game.position().parse_move(text).unwrap());
        assert_eq!(["c2b1", "c2b2"].map(is_risky), [true, false]);
    }
}
