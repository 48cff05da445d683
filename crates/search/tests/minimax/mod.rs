//! The slow, obvious way to find a mate, and positions to try it on.

use plumb_board::{Color, Piece, Position, Setup, random::Random};

pub fn mates_within(position: &Position, moves: i32) -> bool {
    moves > 0 && position.legal_moves().into_iter().any(|mv| is_mated_within(&position.play(mv), moves - 1))
}

pub fn is_mated_within(position: &Position, moves: i32) -> bool {
    let replies = position.legal_moves();
    if replies.is_empty() {
        position.in_check()
    } else {
        replies.into_iter().all(|mv| mates_within(&position.play(mv), moves))
    }
}

/// Random positions with few pieces, in which short mates are common.
pub fn lopsided_positions(seed: u64) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    std::iter::repeat_with(move || {
        let mut setup = Setup::default();
        setup.turn = Color::ALL[random.below(2)];
        for letter in random.pick(&["kKQRp", "kKRRnp", "kKRBNpP", "kKQNrp"]).unwrap().chars() {
            setup.board[random.below(64)] = Piece::from_letter(letter);
        }
        setup.position().ok().filter(|position| position.legal_move_count() > 0)
    })
    .flatten()
}
