//! From versions 1 and 2, which kept games as PGN and reviews as the API's JSON.

use std::{fs, path::Path};

use plumb_analysis::{
    json::{LineJson, NULL_MOVE, ScoreJson},
    review::{self, Judgement, Notes, ReviewedMove},
};
use plumb_board::{Position, Variant};
use plumb_formats::pgn::{self, Game, read_stored};
use rusqlite::{Connection, Row};
use serde::Deserialize;

use crate::{
    Error, Result, Review,
    card::ReviewMark,
    catalogue,
    entry::{Entry, Head},
    line,
    names::Interner,
    reviews::{self, StoredReview},
    seal,
};

#[derive(Deserialize)]
struct OldReview {
    nodes: u64,
    moves: Vec<OldMove>,
}

#[derive(Deserialize)]
struct OldMove {
    uci: String,
    before: ScoreJson,
    score: ScoreJson,
    judgement: Option<Judgement>,
    best: LineJson,
}

pub fn convert_games(db: &Connection, folder: &Path) -> Result<()> {
    let mut query = db.prepare(
        "SELECT id, revision, created, updated, checksum, state, pgn FROM old_games LEFT JOIN texts ON game = id ORDER BY id",
    )?;
    let (mut rows, mut names, mut ids) = (query.query([])?, Interner::default(), Vec::new());
    while let Some(row) = rows.next()? {
        let id = row.get(0)?;
        let pgn = row.get_ref(6)?.as_bytes().unwrap_or_default();
        match read_game(pgn).filter(|_| row.get(4).is_ok_and(|sum: u32| sum == crc32fast::hash(pgn))) {
            Some(game) => convert_game(db, id, head(row)?, &game, &mut names)?,
            None => set_aside(db, id, pgn, folder)?,
        }
        ids.push(id);
    }
    catalogue::note_changes(db, ids)
}

fn head(row: &Row) -> Result<Head> {
    let state = row.get_ref(5)?.as_str().ok().filter(|&state| state != "null").map(str::to_owned);
    Ok(Head { revision: row.get(1)?, created: row.get(2)?, updated: row.get(3)?, state })
}

fn read_game(pgn: &[u8]) -> Option<Game> {
    read_stored(str::from_utf8(pgn).ok()?)
}

/// The old library did not tell imported games from others, so each is known by what it is now.
fn convert_game(db: &Connection, id: i64, head: Head, game: &Game, names: &mut Interner) -> Result<()> {
    let mut old_reviews = db.prepare_cached(
        "SELECT line, review FROM past_reviews WHERE game = ?1 UNION ALL SELECT NULL, review FROM old_reviews WHERE game = ?1",
    )?;
    let mut rows = old_reviews.query([id])?;
    while let Some(row) = rows.next()? {
        let fen = row.get_ref(0)?.as_str().ok().and_then(|line| line.split(';').next());
        let start = fen.and_then(|fen| Position::from_fen(fen, Variant::Chess960).ok());
        let json = row.get_ref(1)?.as_bytes().unwrap_or_default();
        if let Some((reviewed, review)) = read_review(json, start.unwrap_or_else(|| game.start().clone())) {
            StoredReview::new(&review).write(db, id, &line::encode(&reviewed, |_| {}))?;
        }
    }
    let entry = Entry::new(game);
    let mark = reviews::fitting(db, id, &entry.line, game)?.as_ref().map(ReviewMark::of);
    entry.write_imported(db, id, &head, mark, names, Some(entry.fingerprint()))
}

/// The moves that were reviewed, and the review.
fn read_review(json: &[u8], mut position: Position) -> Option<(Game, Review)> {
    let old: OldReview = serde_json::from_slice(json).ok()?;
    let (mut game, mut node, mut moves) =
        (Game::new(position.clone(), Variant::Chess960), Game::ROOT, Vec::new());
    for OldMove { uci, before, score, judgement, best } in old.moves {
        let played = (uci != NULL_MOVE).then(|| position.parse_move(&uci)).transpose().ok()?;
        node = game.add(node, played);
        moves.push(ReviewedMove {
            node,
            position: position.clone(),
            played,
            before: before.evaluation(!position.turn()),
            after: score.evaluation(position.turn()),
            best_line: best.read(&position)?,
            judgement,
            notes: Notes::default(),
        });
        position = pgn::play(&position, played);
    }
    Some((game, Review { review: review::Review::new(moves), nodes: old.nodes }))
}

/// A game that was damaged already is listed as such, and its text is left in a file for the user to mend.
fn set_aside(db: &Connection, id: i64, pgn: &[u8], folder: &Path) -> Result<()> {
    let path = folder.join(format!("damaged-game-{id}.pgn"));
    fs::write(&path, pgn).map_err(|cause| Error::File(path, cause))?;
    let card = seal::seal(id, &seal::encode(&crate::card::Card::default()));
    Ok(_ = db.execute("INSERT INTO cards VALUES (?, ?)", (id, card))?)
}
