//! What is known about a position without a job of the engine.

use axum::response::Response;
use plumb_analysis::{
    explain::{self, TermScore, Threat},
    openings::{self, Opening},
};
use plumb_formats::polyglot::BookMove;
use plumb_library::Filter;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::call::{Call, reply};
use crate::{
    book,
    error::Result,
    wire::{self, LibraryPosition, MoveJson, PositionJson},
};

const GAMES_SHOWN: usize = 8;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Explore {
    position: PositionJson,
    book_path: String,
    filter: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Explain {
    position: PositionJson,
}

#[derive(Serialize, TS)]
pub struct Exploration {
    opening: Option<Opening>,
    book: Vec<BookMoveJson>,
    book_error: Option<String>,
    library: LibraryPosition,
}

#[derive(Serialize, TS)]
#[ts(rename = "BookMove")]
struct BookMoveJson {
    #[serde(flatten)]
    mv: MoveJson,
    weight: u16,
    opening: Option<Opening>,
}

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

pub fn explore(call: Call) -> Result<Response> {
    let request: Explore = call.json()?;
    let reached = request.position.read()?;
    let position = reached.game.position();
    let filter = Filter { position: Some(position.clone()), ..wire::filter_of_object(request.filter)? };
    let book = book::moves(&request.book_path, &reached.game);
    let describe = |&BookMove { mv, weight }: &BookMove| {
        let opening = openings::of(&position.play(mv));
        BookMoveJson { mv: MoveJson::new(position, mv), weight, opening }
    };
    reply(Exploration {
        opening: reached.path.iter().rev().find_map(openings::of),
        book: book.iter().flatten().map(describe).collect(),
        book_error: book.as_ref().err().map(ToString::to_string),
        library: LibraryPosition::new(position, call.app.store.explore(&filter, GAMES_SHOWN)?),
    })
}

pub fn explain(call: Call) -> Result<Response> {
    let game = call.json::<Explain>()?.position.read()?.game;
    let explanation = explain::explain(game.position());
    let terms = explanation.terms.iter().map(|term| {
        let TermScore { name, sides: [white, black], phases: [middlegame, endgame], total } = *term;
        Term { name, white, black, middlegame, endgame, total }
    });
    let pieces = explanation.piece_worths.iter().map(|&(square, piece, worth)| PieceWorth {
        square: square.to_string(),
        piece: piece.letter(),
        worth,
    });
    reply(ExplanationJson {
        network: explanation.network,
        classical: explanation.classical,
        in_check: game.position().in_check(),
        threats: explain::threats(game.position()),
        terms: terms.collect(),
        pieces: pieces.collect(),
    })
}
