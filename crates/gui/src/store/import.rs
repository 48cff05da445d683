//! Adding many games.

use plumb_formats::pgn::Game;
use rusqlite::params;
use serde::Serialize;
use serde_json::Value;

use super::{
    Store,
    entry::{self, Entry},
};
use crate::error::Result;

/// Games in one transaction. Other requests have their turn while the next batch is being read.
const BATCH: usize = 1000;

#[derive(Default, Serialize, ts_rs::TS)]
pub struct Imported {
    imported: u64,
    duplicates: u64,
    first_id: Option<i64>,
}

impl Store {
    /// Passes over exact copies of the games that the library had before. A file may well hold one game
    /// twice, so copies within it are kept.
    pub fn import(&self, games: &mut dyn Iterator<Item = Game>) -> Result<Imported> {
        let last_old: i64 = self
            .read(|db| Ok(db.query_row("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))?))?;
        let mut tally = Imported::default();
        loop {
            let batch: Vec<Entry> = games.take(BATCH).map(|game| Entry::new(&game)).collect();
            if batch.is_empty() {
                return Ok(tally);
            }
            self.write(|db| {
                let mut copy = db.prepare_cached(
                    "SELECT 1 FROM games JOIN texts ON game = id WHERE checksum = ? AND id <= ? AND pgn = ?",
                )?;
                let time = entry::stamp(db)?;
                for entry in &batch {
                    if copy.exists(params![entry.checksum, last_old, entry.pgn])? {
                        tally.duplicates += 1;
                    } else {
                        tally.first_id.get_or_insert(entry.write(db, None, &Value::Null, time)?);
                        tally.imported += 1;
                    }
                }
                Ok(())
            })?;
        }
    }
}
