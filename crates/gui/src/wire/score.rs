//! Scores, which clients always get in White's view.

use plumb_analysis::review::Evaluation;
use plumb_board::Color;
use plumb_engine::Score;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoreJson {
    Cp(i32),
    Mate(i32),
}

impl ScoreJson {
    /// `score` is for the side to move.
    pub fn new(score: Score, turn: Color) -> Self {
        match [score, -score][turn] {
            Score::Centipawns(white) => Self::Cp(white),
            Score::Mate(moves) => Self::Mate(moves),
        }
    }

    /// A mate on the board has no sign, and belongs to `last_mover`.
    pub(super) fn evaluation(self, last_mover: Color) -> Evaluation {
        match self {
            Self::Cp(white) => Evaluation::Centipawns(white),
            Self::Mate(0) => Evaluation::Mate { winner: last_mover, moves: 0 },
            Self::Mate(moves) => {
                let winner = if moves > 0 { Color::White } else { Color::Black };
                Evaluation::Mate { winner, moves: moves.unsigned_abs() }
            }
        }
    }
}

impl From<Evaluation> for ScoreJson {
    fn from(evaluation: Evaluation) -> Self {
        match evaluation {
            Evaluation::Centipawns(white) => Self::Cp(white),
            Evaluation::Mate { winner, moves } => Self::Mate(moves as i32 * [1, -1][winner]),
        }
    }
}
