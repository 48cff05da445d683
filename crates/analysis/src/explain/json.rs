//! An explanation as JSON, which the command line and the page share.

use plumb_board::Position;
use serde::Serialize;
use ts_rs::TS;

use super::{TermScore, Threat, explain, threats};

#[derive(Serialize, TS)]
#[ts(rename = "Explanation")]
pub struct ExplanationJson {
    network: i32,
    classical: i32,
    in_check: bool,
    threats: Vec<Threat>,
    terms: Vec<Term>,
    pieces: Vec<PieceWorth>,
}

#[derive(Serialize, TS)]
struct Term {
    name: &'static str,
    white: i32,
    black: i32,
    middlegame: i32,
    endgame: i32,
    total: i32,
}

#[derive(Serialize, TS)]
struct PieceWorth {
    square: String,
    piece: char,
    worth: i32,
}

impl ExplanationJson {
    pub fn new(position: &Position) -> Self {
        let explanation = explain(position);
        let terms = explanation.terms.iter().map(|term| {
            let TermScore { name, sides: [white, black], phases: [middlegame, endgame], total } = *term;
            Term { name, white, black, middlegame, endgame, total }
        });
        let pieces = explanation.piece_worths.iter().map(|&(square, piece, worth)| PieceWorth {
            square: square.to_string(),
            piece: piece.letter(),
            worth,
        });
        Self {
            network: explanation.network,
            classical: explanation.classical,
            in_check: position.in_check(),
            threats: threats(position),
            terms: terms.collect(),
            pieces: pieces.collect(),
        }
    }
}
