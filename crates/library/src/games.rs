//! Reading and changing games.

use plumb_analysis::openings::Opening;
use plumb_formats::pgn::Game;
use rusqlite::Connection;
use serde_json::Value;

use crate::{
    Error, Filter, Library, Result, Review,
    card::ReviewMark,
    catalogue,
    entry::{self, Entry, Head, Stored},
    names::Interner,
    reviews,
};

/// So many games are read in one transaction, and held at a time.
const GAMES_IN_A_CHUNK: usize = 200;

pub struct Record {
    pub id: i64,
    pub revision: i64,
    pub created: i64,
    pub updated: i64,
    pub game: Game,
    /// Whatever the client keeps with the game.
    pub state: Value,
    /// The longest of its reviews that begins its main line.
    pub review: Option<Review>,
}

impl Record {
    fn read(db: &Connection, id: i64) -> Result<Self> {
        let Stored { head: Head { revision, created, updated, state }, line, game } = Stored::read(db, id)?;
        let state = state.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        Ok(Self {
            id,
            revision,
            created,
            updated,
            state,
            review: reviews::fitting(db, id, &line, &game)?,
            game,
        })
    }

    pub fn opening(&self) -> Option<Opening> {
        entry::opening(&self.game)
    }

    /// If `annotated`, with its review written in, where it has one.
    pub fn into_pgn(mut self, annotated: bool) -> String {
        if let Some(kept) = self.review.filter(|_| annotated) {
            kept.review.annotate(&mut self.game);
        }
        self.game.to_string()
    }
}

/// Part of an export.
#[derive(Default)]
pub struct Exported {
    pub pgn: String,
    pub games: u64,
    /// They are left out, and a line of the PGN says so for each.
    pub damaged: Vec<i64>,
}

impl Library {
    pub fn record(&self, id: i64) -> Result<Record> {
        self.read(|db| Record::read(db, id))
    }

    pub fn create(&self, game: &Game, state: &Value) -> Result<Record> {
        let entry = Entry::new(game);
        self.write(|db| {
            let (id, head) = (entry::next_id(db)?, Head::first(entry::stamp(db)?, state_text(state)));
            entry.write(db, id, &head, None, &mut Interner::default())?;
            catalogue::note_changes(db, [id])?;
            Record::read(db, id)
        })
    }

    pub fn update(&self, id: i64, revision: i64, game: &Game, state: &Value) -> Result<Record> {
        self.write(|db| {
            let head = at_revision(id, Stored::read(db, id)?.head, revision)?.next(entry::stamp(db)?);
            rewrite(db, id, &Head { state: state_text(state), ..head }, game, &mut Interner::default())?;
            Record::read(db, id)
        })
    }

    /// A damaged game goes whatever its revision was.
    pub fn delete(&self, id: i64, revision: Option<i64>) -> Result<()> {
        self.write(|db| {
            if let Some((stored, revision)) = Stored::read_if_sound(db, id)?.zip(revision) {
                at_revision(id, stored.head, revision)?;
            }
            remove(db, &[id])
        })
    }

    /// Deletes all that a filter finds, if that is still the `total` which the user has seen.
    pub fn delete_all(&self, filter: &Filter, total: usize) -> Result<()> {
        self.write(|db| {
            let (mut catalogue, mut ids) = (self.catalogue(db)?, Vec::new());
            filter.prepare(db, &mut catalogue)?;
            filter.scan(&catalogue, |found| ids.push(found.id))?;
            match ids.len() {
                found if found == total => remove(db, &ids),
                found => Err(Error::OtherTotal { found, expected: total }),
            }
        })
    }

    /// The parts in which to call [`Self::export`].
    pub fn chunks(&self, filter: &Filter) -> Result<Vec<Vec<i64>>> {
        Ok(self.ids(filter)?.chunks(GAMES_IN_A_CHUNK).map(Vec::from).collect())
    }

    pub fn export(&self, ids: &[i64], annotated: bool) -> Result<Exported> {
        let mut exported = Exported::default();
        for (id, record) in self.records(ids)? {
            exported.games += u64::from(record.is_some());
            exported.damaged.extend(record.is_none().then_some(id));
            let gap = || format!("% Game {id} of the library is damaged, and is left out.\n\n");
            exported.pgn += &record.map_or_else(gap, |record| record.into_pgn(annotated));
        }
        Ok(exported)
    }

    /// Visits the sound reviewed games that a search for this player finds, oldest first.
    pub fn for_each_reviewed(
        &self,
        player: &str,
        mut visit: impl FnMut(i64, Game, plumb_analysis::review::Review),
    ) -> Result<()> {
        for ids in
            self.chunks(&Filter { player: player.to_owned(), reviewed: Some(true), ..Filter::default() })?
        {
            for (id, record) in self.records(&ids)? {
                if let Some(Record { game, review: Some(kept), .. }) = record {
                    visit(id, game, kept.review);
                }
            }
        }
        Ok(())
    }

    /// Those of the games that still exist. A damaged one has no record.
    fn records(&self, ids: &[i64]) -> Result<Vec<(i64, Option<Record>)>> {
        self.read(|db| {
            let read = |&id: &i64| match Record::read(db, id) {
                Err(Error::NotFound(..)) => None,
                Err(error) if error.is_damage() => Some(Ok((id, None))),
                record => Some(record.map(|record| (id, Some(record)))),
            };
            ids.iter().filter_map(read).collect()
        })
    }
}

fn state_text(state: &Value) -> Option<String> {
    (!state.is_null()).then(|| state.to_string())
}

fn at_revision(id: i64, head: Head, stale: i64) -> Result<Head> {
    if head.revision == stale {
        Ok(head)
    } else {
        Err(Error::Conflict { id, revision: head.revision, stale })
    }
}

/// Stores a game anew, with the review that now fits it.
pub fn rewrite(db: &Connection, id: i64, head: &Head, game: &Game, names: &mut Interner) -> Result<()> {
    let entry = Entry::new(game);
    let review = reviews::fitting(db, id, &entry.line, game)?;
    entry.write(db, id, head, review.as_ref().map(ReviewMark::of), names)?;
    catalogue::note_changes(db, [id])
}

pub fn remove(db: &Connection, ids: &[i64]) -> Result<()> {
    for rows in ["games WHERE id", "lines WHERE game", "cards WHERE game", "reviews WHERE game"] {
        let mut delete = db.prepare_cached(&format!("DELETE FROM {rows} = ?"))?;
        ids.iter().try_for_each(|id| delete.execute([id]).map(drop))?;
    }
    catalogue::note_changes(db, ids.iter().copied())
}
