//! PGN in and out.

use std::sync::Arc;

use axum::{body::Body, response::Response};
use futures_util::{StreamExt, stream};
use plumb_formats::pgn::{BadGame, Game, Reader};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::call::{Call, download, in_background, reply};
use crate::{
    error::{Result, invalid},
    store::{Filter, Imported},
    wire::GameJson,
};

const MOST_LISTED: usize = 100;
/// An export holds only this many games at a time.
const GAMES_IN_A_CHUNK: usize = 200;

#[derive(Default, Serialize, TS)]
pub struct BadGames {
    failed: u64,
    errors: Vec<BadGameJson>,
}

#[derive(Serialize, TS)]
#[ts(rename = "BadGame")]
struct BadGameJson {
    game: u64,
    line: u64,
    message: String,
}

#[derive(Serialize, TS)]
pub struct ImportReport {
    #[serde(flatten)]
    imported: Imported,
    #[serde(flatten)]
    bad: BadGames,
}

#[derive(Serialize, TS)]
pub struct ReadGames {
    total: usize,
    games: Vec<GameJson>,
    #[serde(flatten)]
    bad: BadGames,
}

/// Hands the sound games of the body to `take`, and returns the others beside its result.
fn with_games<T>(
    call: &Call,
    take: impl FnOnce(&mut dyn Iterator<Item = Game>) -> Result<T>,
) -> Result<(T, BadGames)> {
    call.query.finish()?;
    let (mut failures, mut unreadable) = (BadGames::default(), None);
    let games =
        Reader::new(&call.body[..]).map_while(|game| game.map_err(|cause| unreadable = Some(cause)).ok());
    let taken = take(&mut games.filter_map(|game| game.map_err(|bad| failures.add(bad)).ok()))?;
    match unreadable {
        Some(cause) => Err(invalid(format!("the file cannot be read: {cause}"))),
        None => Ok((taken, failures)),
    }
}

impl BadGames {
    fn add(&mut self, bad: BadGame) {
        self.failed += 1;
        if self.errors.len() < MOST_LISTED {
            self.errors.push(BadGameJson { game: bad.number, line: bad.line, message: bad.cause });
        }
    }
}

pub fn import(call: Call) -> Result<Response> {
    let (imported, bad) = with_games(&call, |games| call.app.store.import(games))?;
    reply(ImportReport { imported, bad })
}

pub fn read(call: Call) -> Result<Response> {
    let ((total, games), bad) = with_games(&call, |games| {
        let first: Vec<GameJson> = games.take(MOST_LISTED).map(|game| GameJson::new(&game)).collect();
        Ok((first.len() + games.count(), first))
    })?;
    reply(ReadGames { total, games, bad })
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
    download(&format!("game-{id}.pgn"), call.app.store.record(id)?.into_pgn(annotated)?)
}

/// A failure on the way breaks the download off, so that a part never passes for the whole.
pub fn export(mut call: Call) -> Result<Response> {
    let filter = Filter::take_from(&mut call.query)?;
    let annotated = call.query.take("annotated")?.unwrap_or(false);
    call.query.finish()?;
    let chunks: Vec<Vec<i64>> =
        call.app.store.ids(&filter)?.chunks(GAMES_IN_A_CHUNK).map(Vec::from).collect();
    let texts = stream::iter(chunks).then(move |ids| {
        let app = Arc::clone(&call.app);
        in_background(move || -> Result<String> {
            app.store.records(&ids)?.into_iter().map(|record| record.into_pgn(annotated)).collect()
        })
    });
    download("games.pgn", Body::from_stream(texts))
}
