//! PGN in and out.

use std::sync::Arc;

use axum::{body::Body, response::Response};
use futures_util::{StreamExt, stream};
use plumb_formats::{
    pasted,
    pgn::{BadGame, Game, Reader},
};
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
    /// Those of the failed games whose sound moves were kept.
    salvaged: u64,
    errors: Vec<BadGameJson>,
    warnings: Vec<String>,
    /// The text of the first game, if nothing of it could be read.
    #[serde(skip)]
    unread: Option<String>,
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
    /// The position, if the text is one and not PGN.
    fen: Option<String>,
    #[serde(flatten)]
    bad: BadGames,
}

/// Hands the games of the body to `take`, and returns their faults beside its result.
fn with_games<T>(
    call: &mut Call,
    take: impl FnOnce(&mut dyn Iterator<Item = Game>) -> Result<T>,
) -> Result<(T, BadGames)> {
    let encoding = call.query.take("encoding")?;
    call.query.finish()?;
    let (mut failures, mut unreadable) = (BadGames::default(), None);
    let games = Reader::new(&call.body[..])
        .with_encoding(encoding)
        .map_while(|game| game.map_err(|cause| unreadable = Some(cause)).ok());
    let taken = take(&mut (1..).zip(games).filter_map(|(number, game)| failures.sift(number, game)))?;
    match unreadable {
        Some(cause) => Err(invalid(format!("the file cannot be read: {cause}"))),
        None => Ok((taken, failures)),
    }
}

impl BadGames {
    /// Notes what is wrong or doubtful in a game, and gives what there is to keep of it.
    fn sift(&mut self, number: u64, game: std::result::Result<Game, BadGame>) -> Option<Game> {
        let game = game.map_or_else(|bad| self.add(bad), Some)?;
        let listed = game.warnings.iter().take(MOST_LISTED - self.warnings.len());
        self.warnings.extend(listed.map(|doubt| format!("game {number}, {doubt}")));
        Some(game)
    }

    fn add(&mut self, bad: BadGame) -> Option<Game> {
        self.failed += 1;
        self.salvaged += u64::from(bad.salvaged.is_some());
        if bad.number == 1 && bad.salvaged.is_none() {
            self.unread = bad.text;
        }
        if self.errors.len() < MOST_LISTED {
            self.errors.push(BadGameJson { game: bad.number, line: bad.line, message: bad.cause });
        }
        bad.salvaged.map(|game| *game)
    }

    /// Tries a text that is no game as a position. If it is a bad one, that becomes its error.
    fn read_as_position(&mut self) -> Option<String> {
        let text =
            self.unread.as_deref().filter(|text| self.failed == 1 && pasted::looks_like_a_position(text))?;
        let position = pasted::position(text).map_err(|cause| self.errors[0].message = cause).ok()?;
        *self = Self::default();
        Some(position.0.fen())
    }
}

pub fn import(mut call: Call) -> Result<Response> {
    let app = Arc::clone(&call.app);
    let (imported, bad) = with_games(&mut call, |games| app.store.import(games))?;
    reply(ImportReport { imported, bad })
}

pub fn read(mut call: Call) -> Result<Response> {
    let ((total, games), mut bad) = with_games(&mut call, |games| {
        let first: Vec<GameJson> = games.take(MOST_LISTED).map(|game| GameJson::new(&game)).collect();
        Ok((first.len() + games.count(), first))
    })?;
    let fen = if total == 0 { bad.read_as_position() } else { None };
    reply(ReadGames { total, games, fen, bad })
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
