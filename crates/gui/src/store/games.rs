//! Single games.

use plumb_formats::pgn::Game;
use rusqlite::{Connection, OptionalExtension};
use serde_json::Value;

use super::{
    Store, decode,
    entry::{self, Entry},
    positions, reviews,
};
use crate::{
    error::{Code, Result, failed, no_such},
    wire::{self, GameJson, GameRecord, ReviewJson, Summary},
};

pub struct Record {
    id: i64,
    revision: i64,
    created: i64,
    updated: i64,
    summary: String,
    state: String,
    pgn: String,
    review: Option<String>,
}

impl Record {
    pub(super) fn find(db: &Connection, id: i64) -> Result<Option<Self>> {
        let mut query = db.prepare_cached(
            "SELECT revision, created, updated, summary, state, pgn, review
             FROM games JOIN texts ON texts.game = id LEFT JOIN reviews ON reviews.game = id WHERE id = ?",
        )?;
        let found = query.query_row([id], |row| {
            let (revision, created, updated, summary, state, pgn, review) = row.try_into()?;
            Ok(Self { id, revision, created, updated, summary, state, pgn, review })
        });
        Ok(found.optional()?)
    }

    fn get(db: &Connection, id: i64) -> Result<Self> {
        Self::find(db, id)?.ok_or_else(|| no_such("game", id))
    }

    fn at_revision(self, revision: Option<i64>) -> Result<Self> {
        match revision.filter(|&revision| revision != self.revision) {
            None => Ok(self),
            Some(stale) => Err(Code::Conflict.because(format!(
                "game {} has been changed elsewhere: it is at revision {}, not {stale}",
                self.id, self.revision
            ))),
        }
    }

    pub fn game(&self) -> Result<Game> {
        wire::read_pgn(&self.pgn).map_err(|cause| failed(format!("game {} is damaged: {cause}", self.id)))
    }

    /// If `annotated`, with its review written in, where it has one.
    pub fn into_pgn(self, annotated: bool) -> Result<String> {
        let Some(review) = self.review.as_deref().filter(|_| annotated) else { return Ok(self.pgn) };
        let mut game = self.game()?;
        decode::<ReviewJson>(review)?
            .read(&game)
            .ok_or_else(|| failed("a review is damaged"))?
            .annotate(&mut game);
        Ok(game.to_string())
    }

    pub fn to_json(&self) -> Result<GameRecord> {
        Ok(GameRecord {
            id: self.id,
            revision: self.revision,
            created: self.created,
            updated: self.updated,
            opening: decode::<Summary>(&self.summary)?.opening,
            game: GameJson::new(&self.game()?),
            state: decode(&self.state)?,
            review: self.review.as_deref().map(decode).transpose()?,
        })
    }
}

impl Store {
    pub fn record(&self, id: i64) -> Result<Record> {
        self.read(|db| Record::get(db, id))
    }

    /// Those of the games that still exist.
    pub fn records(&self, ids: &[i64]) -> Result<Vec<Record>> {
        self.read(|db| ids.iter().filter_map(|&id| Record::find(db, id).transpose()).collect())
    }

    pub fn create(&self, game: &Game, state: &Value) -> Result<Record> {
        let entry = Entry::new(game);
        self.write(|db| Record::get(db, entry.write(db, None, state, entry::stamp(db)?)?))
    }

    pub fn update(&self, id: i64, revision: i64, game: &Game, state: &Value) -> Result<Record> {
        let entry = Entry::new(game);
        self.write(|db| {
            let old = Record::get(db, id)?.at_revision(Some(revision))?.game()?;
            reviews::follow_change(db, id, &old, game)?;
            positions::remove(db, id, Some(&old))?;
            Record::get(db, entry.write(db, Some(id), state, entry::stamp(db)?)?)
        })
    }

    pub fn delete(&self, id: i64, revision: Option<i64>) -> Result<()> {
        self.write(|db| {
            let old = Record::get(db, id)?.at_revision(revision)?;
            positions::remove(db, id, old.game().ok().as_ref())?;
            Ok(_ = db.execute("DELETE FROM games WHERE id = ?", [id])?)
        })
    }
}
