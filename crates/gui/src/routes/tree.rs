//! The analysis tree: a position's moves, and the user's marks on them.

use axum::response::Response;
use plumb_analysis::tree::{Graph, Mark, Record, Store};
use plumb_board::{Game, Variant};
use serde::Deserialize;

use super::call::{Call, reply};
use crate::{
    error::{Result, invalid},
    wire::PositionJson,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct View {
    position: PositionJson,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetMark {
    #[serde(default)]
    position: PositionJson,
    uci: String,
    mark: Mark,
}

pub fn view(call: Call) -> Result<Response> {
    reply_with_view(&call, &call.json::<View>()?.position.read()?.game)
}

pub fn mark(call: Call) -> Result<Response> {
    let SetMark { position, uci, mark } = call.json()?;
    let game = position.read()?.game;
    let mv = game.position().parse_move(&uci).map_err(invalid)?;
    let records = Record::of_marked_line(game.position(), &[mv], mark);
    if call.app.tree.read(|tree| tree.would_ban_every_move(&records))? {
        return Err(invalid("a position must keep a move that is not banned"));
    }
    call.app.tree.add(records)?;
    reply_with_view(&call, &game)
}

fn reply_with_view(call: &Call, game: &Game) -> Result<Response> {
    // Throughout the API, castling is king to rook.
    reply(call.app.tree.read(|tree| Graph::new(tree, game).view(Variant::Chess960))?)
}
