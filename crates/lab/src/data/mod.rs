//! Self-play data: `.games` files, which hold whole games with a score for every move.
//!
//! A file is a row of records and nothing else, so files can be joined with `cat`.
//! `docs/internals/formats.md` gives the bytes.

mod appender;
mod codec;
mod reader;
#[cfg(test)]
pub mod tests;

pub use appender::{Appender, holds_games};
use plumb_board::{Color, Move, Position, random::Random};
use plumb_eval::SCORE_PER_LOGIT;
pub use reader::{read, read_from};

/// Scores at least this far from zero are mates or otherwise decided.
pub const DECIDED_SCORE: u16 = 30_000;

/// One game. Each move must be legal in its turn, as it is in every record that [`read`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub start: Position,
    pub plies: Vec<Ply>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub mv: Move,
    /// The search's score for the side to move, before the move.
    pub score: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    WhiteWins,
    Draw,
    BlackWins,
}

impl Outcome {
    /// What the game earned `color`: 1, ½ or 0.
    pub fn points(self, color: Color) -> f32 {
        match (self, color) {
            (Self::Draw, _) => 0.5,
            (Self::WhiteWins, Color::White) | (Self::BlackWins, Color::Black) => 1.0,
            _ => 0.0,
        }
    }
}

impl Record {
    /// A hash of the start and the moves, which new scores do not change.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, ply: &Ply| Random::new(hash ^ u64::from(ply.mv.to_bits())).next_u64();
        self.plies.iter().fold(self.start.key(), mix)
    }

    /// Each position, with the ply that was played from it.
    pub fn positions(&self) -> impl Iterator<Item = (Position, Ply)> {
        self.plies.iter().scan(self.start.clone(), |position, &ply| {
            let next = position.play(ply.mv);
            Some((std::mem::replace(position, next), ply))
        })
    }

    pub fn quiet_positions(&self) -> impl Iterator<Item = (Position, Ply)> {
        self.positions().filter(|(position, ply)| is_quiet(position, *ply))
    }
}

/// The points that a score promises.
pub fn expected_points(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCORE_PER_LOGIT as f32).exp())
}

/// Whether a static evaluation can learn from a position: no check, no capture or promotion to come, and
/// no mate in sight.
pub fn is_quiet(position: &Position, ply: Ply) -> bool {
    !position.in_check() && ply.mv.is_quiet() && ply.score.unsigned_abs() < DECIDED_SCORE
}
