//! All that the library keeps of a game, worked out before the library is locked.

use plumb_analysis::openings;
use plumb_board::Position;
use plumb_formats::pgn::{self, Game};
use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::positions::{self, Visit};
use crate::{error::Result, wire::VariantName};

pub struct Entry {
    pub pgn: String,
    pub checksum: u32,
    pub visits: Vec<Visit>,
    player_words: String,
    event_words: String,
    opening_words: String,
    summary: String,
}

impl Entry {
    pub fn new(game: &Game) -> Self {
        let line = main_line_positions(game);
        let opening = line.iter().rev().find_map(openings::of);
        let tag = |name: &str| game.tag(name).unwrap_or_default();
        let summary = json!({
            "white": tag("White"),
            "black": tag("Black"),
            "event": tag("Event"),
            "date": game.tag("Date").or(game.tag("UTCDate")).unwrap_or_default(),
            "result": game.result.as_str(),
            "variant": VariantName::from(game.variant()),
            "plies": line.len() - 1,
            "opening": opening,
        });
        // The file's own name for the opening can be searched for as well.
        let (eco, name) = opening.map_or(("", ""), |opening| (opening.eco, opening.name));
        let words = |texts: &[&str]| texts.join(" ").to_lowercase();
        let pgn = game.to_string();
        Self {
            checksum: crc32fast::hash(pgn.as_bytes()),
            pgn,
            visits: positions::visits(game, &line),
            player_words: words(&[tag("White"), tag("Black")]),
            event_words: words(&[tag("Event")]),
            opening_words: words(&[eco, name, tag("ECO"), tag("Opening")]),
            summary: summary.to_string(),
        }
    }

    /// Writes the next revision of a game, or without an id the first of a new one. Returns the id.
    pub fn write(&self, db: &Connection, id: Option<i64>, state: &Value, time: i64) -> Result<i64> {
        let mut game = db.prepare_cached(
            "INSERT INTO games VALUES (?1, 1, ?2, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT (id) DO UPDATE SET revision = revision + 1, updated = ?2, player_words = ?3,
                 event_words = ?4, opening_words = ?5, checksum = ?6, summary = ?7",
        )?;
        let Self { player_words, event_words, opening_words, checksum, summary, .. } = self;
        game.execute(params![id, time, player_words, event_words, opening_words, checksum, summary])?;
        let id = id.unwrap_or_else(|| db.last_insert_rowid());
        let mut text = db.prepare_cached("INSERT OR REPLACE INTO texts VALUES (?, ?, ?)")?;
        text.execute(params![id, state.to_string(), self.pgn])?;
        positions::add(db, id, &self.visits)?;
        Ok(id)
    }
}

pub fn main_line_positions(game: &Game) -> Vec<Position> {
    let mut line = vec![game.start().clone()];
    for (ply, id) in game.main_line().enumerate() {
        line.push(pgn::play(&line[ply], game[id].mv()));
    }
    line
}

/// The time of a change. It always moves on, so that "last changed first" holds whatever the clock does.
pub fn stamp(db: &Connection) -> Result<i64> {
    let sql = "SELECT max(?, coalesce((SELECT max(updated) FROM games) + 1, 0))";
    Ok(db.query_row(sql, [super::now()], |row| row.get(0))?)
}
