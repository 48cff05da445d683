//! Scores, moves and lines as JSON, for the command line and the server alike.

use plumb_board::{Color, Move, Position, Variant};
use plumb_engine::{Bound, FindKind, Score, Wdl};
use plumb_formats::san;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::review::WhiteScore;

pub const NULL_MOVE: &str = "0000";

/// One line of JSON.
pub fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only text as keys")
}

/// Castling is always king to rook, which is the one form that serves both variants.
pub fn uci(mv: Option<Move>) -> String {
    mv.map_or_else(|| NULL_MOVE.to_owned(), |mv| mv.uci(Variant::Chess960))
}

pub fn san(position: &Position, mv: Option<Move>) -> String {
    mv.map_or_else(|| "--".to_owned(), |mv| san::write(position, mv))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "Score")]
pub enum ScoreJson {
    Cp(i32),
    Mate(i32),
}

impl ScoreJson {
    /// White's view of a score that is for the side to move.
    pub fn new(score: Score, turn: Color) -> Self {
        [score, -score][turn].into()
    }

    pub fn for_side(self, turn: Color) -> Score {
        let white = match self {
            Self::Cp(centipawns) => Score::Centipawns(centipawns),
            Self::Mate(moves) => Score::Mate(moves),
        };
        [white, -white][turn]
    }

    /// A mate on the board has no sign, and belongs to `last_mover`.
    pub fn evaluation(self, last_mover: Color) -> WhiteScore {
        match self {
            Self::Cp(white) => WhiteScore::Centipawns(white),
            Self::Mate(0) => WhiteScore::Mate { winner: last_mover, moves: 0 },
            Self::Mate(moves) => {
                let winner = if moves > 0 { Color::White } else { Color::Black };
                WhiteScore::Mate { winner, moves: moves.unsigned_abs() }
            }
        }
    }
}

impl From<Score> for ScoreJson {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(centipawns) => Self::Cp(centipawns),
            Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

impl From<WhiteScore> for ScoreJson {
    fn from(evaluation: WhiteScore) -> Self {
        match evaluation {
            WhiteScore::Centipawns(white) => Self::Cp(white),
            WhiteScore::Mate { winner, moves } => Self::Mate(moves as i32 * [1, -1][winner]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "Bound")]
pub enum BoundJson {
    Exact,
    Lower,
    Upper,
}

impl BoundJson {
    /// White's view of a bound that is for the side to move.
    pub fn new(bound: Bound, turn: Color) -> Self {
        match bound {
            Bound::Exact => Self::Exact,
            Bound::Lower => [Self::Lower, Self::Upper][turn],
            Bound::Upper => [Self::Upper, Self::Lower][turn],
        }
    }
}

/// The results to expect in a thousand games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "Wdl")]
pub struct WdlJson {
    pub white: u32,
    pub draw: u32,
    pub black: u32,
}

impl WdlJson {
    pub fn new(Wdl { wins, draws, losses }: Wdl, turn: Color) -> Self {
        let (white, black) = [(wins, losses), (losses, wins)][turn];
        Self { white, draw: draws, black }
    }

    pub fn for_side(self, turn: Color) -> Wdl {
        let (wins, losses) = [(self.white, self.black), (self.black, self.white)][turn];
        Wdl { wins, draws: self.draw, losses }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "FindKind")]
pub enum FindKindJson {
    Mate,
    MateAgainst,
    BetterMove,
}

impl From<FindKind> for FindKindJson {
    fn from(kind: FindKind) -> Self {
        match kind {
            FindKind::Mate => Self::Mate,
            FindKind::MateAgainst => Self::MateAgainst,
            _ => Self::BetterMove,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "Move")]
pub struct MoveJson {
    pub uci: String,
    pub san: String,
}

impl MoveJson {
    pub fn new(position: &Position, mv: Move) -> Self {
        Self { uci: uci(Some(mv)), san: san::write(position, mv) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "Line")]
pub struct LineJson {
    pub uci: Vec<String>,
    pub san: Vec<String>,
}

impl LineJson {
    /// With castling as king to rook.
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        Self::in_variant(start, moves, Variant::Chess960)
    }

    /// With castling as UCI has it in that variant.
    pub fn in_variant(start: &Position, moves: &[Move], variant: Variant) -> Self {
        let (mut line, mut position) = (Self::default(), start.clone());
        for &mv in moves {
            line.uci.push(mv.uci(variant));
            line.san.push(san::write(&position, mv));
            position = position.play(mv);
        }
        line
    }

    /// `None` unless every move is legal.
    pub fn read(&self, start: &Position) -> Option<Vec<Move>> {
        let mut position = start.clone();
        let play = |text: &String| position.parse_move(text).ok().inspect(|&mv| position = position.play(mv));
        self.uci.iter().map(play).collect()
    }
}
