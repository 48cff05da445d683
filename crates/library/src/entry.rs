//! A game in its stored form. It is worked out before the library is locked, and on any thread.

use plumb_analysis::openings::{self, Opening};
use plumb_formats::pgn::{self, Game};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result, body,
    card::{Card, ReviewMark},
    identity, line,
    names::Interner,
    seal::{self, seal},
};

pub struct Entry {
    pub line: Vec<u8>,
    pub body: Vec<u8>,
    pub identity: i64,
    pub card: Card,
    /// The texts of the card's fields.
    pub names: [String; 5],
}

/// What the library knows about a game beside the game.
#[derive(Serialize, Deserialize)]
pub struct Head {
    pub revision: i64,
    pub created: i64,
    pub updated: i64,
    /// The client's JSON.
    pub state: Option<String>,
}

impl Head {
    pub fn first(time: i64, state: Option<String>) -> Self {
        Self { revision: 1, created: time, updated: time, state }
    }

    pub fn next(self, time: i64) -> Self {
        Self { revision: self.revision + 1, updated: time, ..self }
    }
}

/// A game that has passed its checksums.
pub struct Stored {
    pub head: Head,
    pub line: Vec<u8>,
    pub game: Game,
}

impl Entry {
    pub fn new(game: &Game) -> Self {
        let mut opening = None;
        let line = line::encode(game, |position| opening = openings::of(position).or(opening));
        let tag = |name: &str| game.tag(name).unwrap_or_default();
        let pair = |eco: &str, name: &str| format!("{eco} {name}").trim().to_owned();
        let ours = opening.map(|Opening { eco, name }| pair(eco, name)).unwrap_or_default();
        let [white, black, event] = ["White", "Black", "Event"].map(|name| tag(name).to_owned());
        Self {
            identity: identity::of(game, line::course(&line)),
            body: body::encode(game),
            card: Card::of(game),
            names: [white, black, event, ours, pair(tag("ECO"), tag("Opening"))],
            line,
        }
    }

    /// A hash of all that the game says.
    pub fn fingerprint(&self) -> i64 {
        seal::hash(&[&self.line, &self.body])
    }

    /// Makes or replaces a game's rows. The caller then tells the `catalogue` of the change.
    pub fn write(
        &self,
        db: &Connection,
        id: i64,
        head: &Head,
        review: Option<ReviewMark>,
        names: &mut Interner,
    ) -> Result<()> {
        self.write_imported(db, id, head, review, names, None)
    }

    /// A new game with the fingerprint of its `source` is known by its present identity even after edits.
    pub fn write_imported(
        &self,
        db: &Connection,
        id: i64,
        head: &Head,
        review: Option<ReviewMark>,
        names: &mut Interner,
        source: Option<i64>,
    ) -> Result<()> {
        let record = seal(id, &[&seal::encode(head)[..], &self.body].concat());
        db.prepare_cached(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) DO UPDATE SET identity = ?2, record = ?5",
        )?
        .execute(params![id, self.identity, source.map(|_| self.identity), source, record])?;
        db.prepare_cached("INSERT OR REPLACE INTO lines VALUES (?, ?)")?
            .execute((id, seal(id, &self.line)))?;
        let mut card = Card { updated: head.updated, review, ..self.card };
        for (place, name) in self.names.iter().enumerate() {
            card.names[place] = names.id(db, name)?;
        }
        let card = seal(id, &seal::encode(&card));
        Ok(_ = db.prepare_cached("INSERT OR REPLACE INTO cards VALUES (?, ?)")?.execute((id, card))?)
    }
}

impl Stored {
    pub fn read(db: &Connection, id: i64) -> Result<Self> {
        let record = seal::fetch(db, "SELECT record FROM games WHERE id = ?", id)?;
        let line = seal::fetch(db, "SELECT line FROM lines WHERE game = ?", id)?;
        let stored = record.zip(line).and_then(|(record, line)| {
            let (head, body) = postcard::take_from_bytes(&record).ok()?;
            Some(Self { head, game: body::decode(&line, body)?, line })
        });
        let sql = "SELECT 1 FROM cards WHERE game = ?1 UNION ALL SELECT 1 FROM games WHERE id = ?1";
        match stored {
            Some(stored) => Ok(stored),
            None if db.prepare_cached(sql)?.exists([id])? => Err(Error::Damaged(format!("game {id}"))),
            None => Err(Error::NotFound("game", id)),
        }
    }

    /// `None` for a damaged game.
    pub fn read_if_sound(db: &Connection, id: i64) -> Result<Option<Self>> {
        match Self::read(db, id) {
            Err(error) if error.is_damage() => Ok(None),
            stored => stored.map(Some),
        }
    }
}

pub fn read_card(db: &Connection, id: i64) -> Result<Option<Card>> {
    let bytes = seal::fetch(db, "SELECT card FROM cards WHERE game = ?", id)?;
    Ok(bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()))
}

/// The last named position on the main line.
pub fn opening(game: &Game) -> Option<Opening> {
    let start = (game.start().clone(), openings::of(game.start()));
    let (_, opening) = game.main_line().fold(start, |(position, opening), id| {
        let after = pgn::play(&position, game[id].mv());
        let named = openings::of(&after);
        (after, named.or(opening))
    });
    opening
}

/// The id after all that were ever used.
pub fn next_id(db: &Connection) -> Result<i64> {
    let sql = "SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'games'), 0) + 1";
    Ok(db.query_row(sql, [], |row| row.get(0))?)
}

/// The time of a change. It always moves on, so that "last changed first" holds whatever the clock does.
pub fn stamp(db: &Connection) -> Result<i64> {
    let sql = "UPDATE settings SET last_change = max(?, last_change + 1) RETURNING last_change";
    Ok(db.query_row(sql, [crate::now()], |row| row.get(0))?)
}
