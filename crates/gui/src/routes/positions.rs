//! What is known about a position without a job of the engine.

use axum::response::Response;
use plumb_analysis::{
    explain::ExplanationJson,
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
    reply(ExplanationJson::new(game.position()))
}
