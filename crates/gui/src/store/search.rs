//! Listing the games that match a filter.

use rusqlite::{Connection, params_from_iter, types::Value as Sql};

use super::{Store, decode, encode, positions};
use crate::{
    error::{Result, invalid},
    parameters::Parameters,
    wire::{self, GameList, Summary},
};

const MOST_WORDS: usize = 32;
/// Each parameter for a text, and where its words are looked for.
const TEXTS: [(&str, &str); 4] = [
    ("player", "player_words"),
    ("event", "event_words"),
    ("opening", "opening_words"),
    ("q", "player_words || ' ' || event_words || ' ' || opening_words"),
];

/// A condition in SQL. What the user typed is only ever among its values.
pub struct Filter {
    condition: String,
    values: Vec<Sql>,
}

impl Filter {
    pub fn take_from(parameters: &mut Parameters) -> Result<Self> {
        let mut filter = Self::all();
        for (name, column) in TEXTS {
            let text = parameters.text(name).unwrap_or_default().to_lowercase();
            let words: Vec<&str> = text.split(is_between_words).filter(|word| !word.is_empty()).collect();
            if words.len() > MOST_WORDS {
                return Err(invalid(format!("{name} has more than {MOST_WORDS} words")));
            }
            for word in words {
                filter = filter.and(&format!("instr({column}, ?)"), word.to_owned());
            }
        }
        if let Some(reviewed) = parameters.take::<bool>("reviewed")? {
            filter = filter.reviewed(reviewed);
        }
        if let Some(fen) = parameters.take::<String>("fen")? {
            let key = positions::key(&wire::parse_fen(Some(&fen), None)?.0);
            filter = filter.and(&format!("id IN (SELECT game FROM {})", positions::ROWS_OF_KEY), key);
        }
        if let Some(ids) = parameters.list::<i64>("ids")? {
            filter = filter.among(&ids);
        }
        Ok(filter)
    }

    pub fn all() -> Self {
        Self { condition: "true".to_owned(), values: Vec::new() }
    }

    pub fn reviewed(self, reviewed: bool) -> Self {
        self.and("EXISTS (SELECT 1 FROM reviews WHERE game = id) = ?", reviewed)
    }

    pub fn among(self, ids: &[i64]) -> Self {
        self.and("id IN (SELECT value FROM json_each(?))", encode(&ids))
    }

    fn and(mut self, condition: &str, value: impl Into<Sql>) -> Self {
        self.condition += &format!(" AND {condition}");
        self.values.push(value.into());
        self
    }

    fn count(&self, db: &Connection) -> Result<i64> {
        let sql = format!("SELECT count(*) FROM games WHERE {}", self.condition);
        Ok(db.query_row(&sql, params_from_iter(&self.values), |row| row.get(0))?)
    }

    fn ids(&self, db: &Connection, order: &str) -> Result<Vec<i64>> {
        ids(db, &format!("SELECT id FROM games WHERE {} ORDER BY {order}", self.condition), &self.values)
    }
}

/// "Tal, Mikhail" should find "Mikhail Tal".
fn is_between_words(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

impl Store {
    pub fn count(&self, filter: &Filter) -> Result<i64> {
        self.read(|db| filter.count(db))
    }

    /// Oldest first.
    pub fn ids(&self, filter: &Filter) -> Result<Vec<i64>> {
        self.read(|db| filter.ids(db, "id"))
    }

    /// Last changed first.
    pub fn list(&self, filter: &Filter, offset: u32, limit: u64) -> Result<GameList> {
        self.read(|db| {
            let page = filter.ids(db, &format!("updated DESC, id DESC LIMIT {limit} OFFSET {offset}"))?;
            Ok(GameList { total: filter.count(db)?, games: summaries(db, &page)? })
        })
    }
}

pub fn ids(db: &Connection, sql: &str, values: &[Sql]) -> Result<Vec<i64>> {
    Ok(db.prepare(sql)?.query_map(params_from_iter(values), |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn summaries(db: &Connection, ids: &[i64]) -> Result<Vec<Summary>> {
    let mut query = db.prepare_cached(
        "SELECT revision, created, updated, summary, coalesce(accuracy, 'null')
         FROM games LEFT JOIN reviews ON game = id WHERE id = ?",
    )?;
    let summary = |&id: &i64| {
        let (revision, created, updated, summary, accuracy): (i64, i64, i64, String, String) =
            query.query_row([id], |row| row.try_into())?;
        Ok(Summary { id, revision, created, updated, accuracy: decode(&accuracy)?, ..decode(&summary)? })
    };
    ids.iter().map(summary).collect()
}
