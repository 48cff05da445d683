//! Scores and lines as commands print them.

use plumb_board::{Color, Position};
use plumb_engine::Score;

pub fn text(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) => format!("#{moves}"),
    }
}

/// Moves in SAN, with their numbers.
pub fn numbered(start: &Position, moves: &[String]) -> String {
    let word = |(index, name): (usize, &String)| {
        let ply = index as u64 + u64::from(start.turn() == Color::Black);
        match (u64::from(start.fullmove_number()) + ply / 2, ply % 2, index) {
            (number, 0, _) => format!("{number}. {name}"),
            (number, _, 0) => format!("{number}... {name}"),
            _ => name.clone(),
        }
    };
    moves.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}
