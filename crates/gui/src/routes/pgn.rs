//! PGN in and out.

use std::sync::Arc;

use axum::{body::Body, response::Response};
use futures_util::{StreamExt, stream};
use plumb_formats::{pasted, pgn::Reader};
use plumb_library::{Faults, MOST_LISTED};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::call::{Call, download, in_background, reply};
use crate::{
    error::{Result, invalid},
    wire::{self, BadGames, GameJson},
};

#[derive(Serialize, TS)]
pub struct ReadGames {
    total: usize,
    games: Vec<GameJson>,
    /// The position, if the text is one and not PGN.
    fen: Option<String>,
    #[serde(flatten)]
    bad: BadGames,
}

pub fn read(mut call: Call) -> Result<Response> {
    let encoding = call.query.take("encoding")?;
    call.query.finish()?;
    let (mut total, mut games, mut faults, mut unread) = (0, Vec::new(), Faults::default(), None);
    for (number, game) in (1..).zip(Reader::new(&call.body[..]).with_encoding(encoding)) {
        let (game, fault) =
            match game.map_err(|cause| invalid(format!("the file cannot be read: {cause}")))? {
                Ok(game) => (Some(game), None),
                Err(bad) => {
                    unread = bad.text;
                    (bad.salvaged.map(|game| *game), Some((bad.line, bad.cause)))
                }
            };
        faults.note(number, fault, game.is_some(), game.as_ref().map_or(&[], |game| &game.warnings));
        total += usize::from(game.is_some());
        games.extend(game.filter(|_| total <= MOST_LISTED).as_ref().map(GameJson::new));
    }
    let lone_text = unread.filter(|_| (total, faults.failed) == (0, 1));
    let fen = lone_text.and_then(|text| read_as_position(&text, &mut faults));
    reply(ReadGames { total, games, fen, bad: faults.into() })
}

/// Tries a text that is no game as a position. If it is a bad one, that becomes its error.
fn read_as_position(text: &str, faults: &mut Faults) -> Option<String> {
    let position = pasted::looks_like_a_position(text).then(|| pasted::position(text))?;
    let (position, _) = position.map_err(|cause| faults.errors[0].message = cause).ok()?;
    *faults = Faults::default();
    Some(position.fen())
}

pub fn write(call: Call) -> Result<Response> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Request {
        game: GameJson,
    }
    download("game.pgn", call.json::<Request>()?.game.read()?.to_string())
}

pub fn export_one(mut call: Call) -> Result<Response> {
    let annotated = call.query.take("annotated")?.unwrap_or(false);
    let id = call.id()?;
    download(&format!("game-{id}.pgn"), call.app.store.record(id)?.into_pgn(annotated))
}

/// A failure on the way breaks the download off, so that a part never passes for the whole.
pub fn export(mut call: Call) -> Result<Response> {
    let filter = wire::take_filter(&mut call.query)?;
    let annotated = call.query.take("annotated")?.unwrap_or(false);
    call.query.finish()?;
    let texts = stream::iter(call.app.store.chunks(&filter)?).then(move |ids| {
        let app = Arc::clone(&call.app);
        in_background(move || Ok(app.store.export(&ids, annotated)?.pgn))
    });
    download("games.pgn", Body::from_stream(texts))
}
