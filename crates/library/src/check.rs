//! Finding all that is damaged, and mending what can be mended.

use std::fmt;

use rusqlite::Connection;

use crate::{
    Library, Result,
    card::{Card, ReviewMark},
    entry::{self, Entry, Stored},
    games,
    names::{self, Interner},
    reviews,
};

const GAMES_IN_A_TRANSACTION: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    /// In SQLite's own pages or indexes, in its words.
    File(String),
    /// With the players, as far as the index knows them.
    Game {
        id: i64,
        players: [String; 2],
    },
    Review {
        game: i64,
        row: i64,
    },
    /// The game is sound, but searches may miss it.
    Index {
        game: i64,
    },
}

impl fmt::Display for Damage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(how) => write!(out, "the file is damaged: {how}"),
            Self::Game { id, players: [white, black] } => {
                write!(out, "game {id} ({white} - {black}) is damaged")
            }
            Self::Review { game, .. } => write!(out, "a review of game {game} is damaged"),
            Self::Index { game } => write!(out, "the index is wrong about game {game}"),
        }
    }
}

impl Library {
    /// Reads everything. `progress` hears how many games of how many are done.
    pub fn check(&self, mut progress: impl FnMut(usize, usize)) -> Result<Vec<Damage>> {
        let mut found = self.read(check_file)?;
        let ids: Vec<i64> = match self.read(all_ids) {
            Err(error) if error.is_damage() => {
                return Ok([found, vec![Damage::File(error.to_string())]].concat());
            }
            ids => ids?,
        };
        for (number, chunk) in ids.chunks(GAMES_IN_A_TRANSACTION).enumerate() {
            progress(number * GAMES_IN_A_TRANSACTION, ids.len());
            self.read(|db| {
                chunk.iter().try_for_each(|&id| match check_game(db, id, &mut found) {
                    Err(crate::Error::NotFound(..)) => Ok(()),
                    Err(error) if error.is_damage() => {
                        found.push(Damage::Index { game: id });
                        Ok(())
                    }
                    checked => checked,
                })
            })?;
        }
        Ok(found)
    }

    /// Deletes the damaged games and reviews, and rebuilds the indexes.
    pub fn repair(&self, found: &[Damage]) -> Result<()> {
        self.write(|db| {
            db.execute_batch("REINDEX")?;
            let mut names = Interner::default();
            for damage in found {
                match *damage {
                    Damage::Game { id, .. } => games::remove(db, &[id])?,
                    Damage::Review { row, .. } => {
                        _ = db.execute("DELETE FROM reviews WHERE rowid = ?", [row])?
                    }
                    Damage::Index { game } => {
                        if let Some(stored) = Stored::read_if_sound(db, game)? {
                            games::rewrite(db, game, &stored.head, &stored.game, &mut names)?;
                        }
                    }
                    Damage::File(_) => {}
                }
            }
            Ok(())
        })
    }
}

fn check_file(db: &Connection) -> Result<Vec<Damage>> {
    let verdicts = db
        .prepare("PRAGMA integrity_check(10)")
        .and_then(|mut query| query.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>());
    let verdicts = verdicts.unwrap_or_else(|cause| vec![cause.to_string()]);
    let lines = verdicts
        .iter()
        .flat_map(|verdict| verdict.lines())
        .filter(|&line| line != "ok" && !line.starts_with("***"));
    Ok(lines.map(|line| Damage::File(line.to_owned())).collect())
}

/// From each table, since one of them may have lost a game.
fn all_ids(db: &Connection) -> Result<Vec<i64>> {
    let sql = "SELECT id FROM games UNION SELECT game FROM cards ORDER BY 1";
    Ok(db.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

fn check_game(db: &Connection, id: i64, found: &mut Vec<Damage>) -> Result<()> {
    let card = entry::read_card(db, id)?;
    let Some(stored) = Stored::read_if_sound(db, id)? else {
        let [white, black, ..] =
            card.unwrap_or_default().names.map(|name| names::text(db, name).unwrap_or_default());
        found.push(Damage::Game { id, players: [white, black] });
        return Ok(());
    };
    reviews::for_each(db, id, |row, review| {
        found.extend(review.is_none().then_some(Damage::Review { game: id, row }))
    })?;
    if !card.map_or(Ok(false), |card| is_indexed(db, id, &stored, card))? {
        found.push(Damage::Index { game: id });
    }
    Ok(())
}

fn is_indexed(db: &Connection, id: i64, stored: &Stored, card: Card) -> Result<bool> {
    let entry = Entry::new(&stored.game);
    let review = reviews::fitting(db, id, &stored.line, &stored.game)?.as_ref().map(ReviewMark::of);
    let names = card.names.iter().map(|&name| names::text(db, name)).collect::<Result<Vec<_>>>()?;
    let mut identity = db.prepare_cached("SELECT 1 FROM games WHERE id = ? AND identity = ?")?;
    Ok(card == Card { updated: stored.head.updated, names: card.names, review, ..entry.card }
        && names == entry.names
        && identity.exists([id, entry.identity])?)
}
