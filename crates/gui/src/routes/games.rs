//! Listing, reading and changing the library's games.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::Value;

use super::call::{Call, no_content, reply, too_large};
use crate::{
    error::{Result, invalid},
    limits::{self, PAGE_SIZE, STATE_BYTES},
    wire::{self, GameJson, GameList, GameRecord},
};

const DEFAULT_PAGE_SIZE: u64 = 50;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Change {
    revision: Option<i64>,
    game: Option<GameJson>,
    state: Value,
}

impl Change {
    fn of(call: &Call) -> Result<Self> {
        let change: Self = call.json()?;
        let fits = change.state.to_string().len() <= STATE_BYTES;
        if fits { Ok(change) } else { Err(too_large("the state", STATE_BYTES)) }
    }
}

pub fn list(mut call: Call) -> Result<Response> {
    let filter = wire::take_filter(&mut call.query)?;
    let order = call.query.take("sort")?.unwrap_or_default();
    let offset = call.query.take("offset")?.unwrap_or(0);
    let limit =
        limits::within("limit", call.query.take("limit")?.unwrap_or(DEFAULT_PAGE_SIZE), 0..=PAGE_SIZE)?;
    call.query.finish()?;
    reply(GameList::from(call.app.store.list(&filter, order, offset, limit as usize)?))
}

pub fn create(call: Call) -> Result<Response> {
    let Change { revision: None, game, state } = Change::of(&call)? else {
        return Err(invalid("a new game has no revision"));
    };
    let record = call.app.store.create(&game.unwrap_or_default().read()?, &state)?;
    Ok((StatusCode::CREATED, reply(GameRecord::from(record))).into_response())
}

pub fn read(call: Call) -> Result<Response> {
    reply(GameRecord::from(call.app.store.record(call.id()?)?))
}

pub fn update(call: Call) -> Result<Response> {
    let Change { revision: Some(revision), game: Some(game), state } = Change::of(&call)? else {
        return Err(invalid("a change needs the game, and the revision that it was made from"));
    };
    reply(GameRecord::from(call.app.store.update(call.id()?, revision, &game.read()?, &state)?))
}

pub fn delete(mut call: Call) -> Result<Response> {
    let revision = call.query.take("revision")?;
    call.app.store.delete(call.id()?, revision)?;
    no_content()
}

pub fn delete_all(mut call: Call) -> Result<Response> {
    let (filter, total) = (wire::take_filter(&mut call.query)?, call.query.take("total")?);
    call.query.finish()?;
    let total = total.ok_or_else(|| invalid("deleting a search needs the total that it finds"))?;
    call.app.store.delete_all(&filter, total)?;
    no_content()
}
