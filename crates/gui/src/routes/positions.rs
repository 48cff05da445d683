//! What is known about a position without a search.

use axum::response::Response;
use plumb_analysis::explain::{self, TermScore};
use plumb_formats::polyglot::BookMove;
use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Call, reply};
use crate::{
    book,
    error::Result,
    openings,
    wire::{self, PositionJson},
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Explore {
    position: PositionJson,
    book_path: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Explain {
    position: PositionJson,
}

pub fn explore(call: Call) -> Result<Response> {
    let request: Explore = call.json()?;
    let reached = request.position.read()?;
    let position = reached.game.position();
    let book = book::moves(&request.book_path, &reached.game);
    let describe = |&BookMove { mv, weight }: &BookMove| {
        let opening = openings::of(&position.play(mv));
        wire::merge(wire::move_json(position, mv), json!({ "weight": weight, "opening": opening }))
    };
    reply(json!({
        "opening": reached.path.iter().rev().find_map(openings::of),
        "book": book.iter().flatten().map(describe).collect::<Value>(),
        "book_error": book.as_ref().err().map(ToString::to_string),
        "library": call.app.store.explore(position)?,
    }))
}

pub fn explain(call: Call) -> Result<Response> {
    let game = call.json::<Explain>()?.position.read()?.game;
    let explanation = explain::explain(game.position());
    let terms = explanation.terms.iter().map(|TermScore { name, sides, phases, total }| {
        json!({
            "name": name, "white": sides[0], "black": sides[1],
            "middlegame": phases[0], "endgame": phases[1], "total": total,
        })
    });
    let pieces = explanation.piece_worths.iter().map(|(square, piece, worth)| {
        json!({ "square": square.to_string(), "piece": piece.letter(), "worth": worth })
    });
    reply(json!({
        "network": explanation.network,
        "classical": explanation.classical,
        "in_check": game.position().in_check(),
        "terms": terms.collect::<Value>(),
        "pieces": pieces.collect::<Value>(),
    }))
}
