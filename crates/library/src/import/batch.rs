//! Storing games that may be in the library already.
//!
//! A game is looked for and added within one transaction, so imports that run side by side cannot double it.

use std::mem;

use plumb_analysis::review;
use plumb_formats::pgn::{BadGame, Game};
use rusqlite::Connection;

use super::ImportTally;
use crate::{
    Error, Result, Review, body,
    card::ReviewMark,
    catalogue,
    entry::{self, Entry, Head, Stored},
    games, identity,
    merge::merge,
    names::Interner,
    reviews::{self, StoredReview},
};

/// What a file has in the place of one game.
pub struct Reading {
    pub arrival: Option<Arrival>,
    pub fault: Option<(u64, String)>,
    pub warnings: Vec<String>,
}

/// A game that is ready to be stored, and the review that was written into it.
pub struct Arrival {
    entry: Entry,
    fingerprint: i64,
    review: Option<(StoredReview, ReviewMark)>,
}

impl Arrival {
    pub fn of(read: Result<Game, BadGame>) -> Reading {
        let (mut game, fault) = match read {
            Ok(game) => (Some(game), None),
            Err(bad) => (bad.salvaged.map(|game| *game), Some((bad.line, bad.cause))),
        };
        let warnings = game.as_mut().map(|game| mem::take(&mut game.warnings)).unwrap_or_default();
        Reading { arrival: game.map(Self::new), fault, warnings }
    }

    fn new(mut game: Game) -> Self {
        let review = review::Review::read_back(&game).map(|review| Review { review, nodes: 0 });
        if review.is_some() {
            review::remove_annotations(&mut game);
        }
        let entry = Entry::new(&game);
        let review = review.map(|review| (StoredReview::new(&review), ReviewMark::of(&review)));
        Self { fingerprint: entry.fingerprint(), entry, review }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let review = self.review.as_ref().map_or(0, |(review, _)| 128 * review.plies());
        self.entry.line.len() + self.entry.body.len() + review
    }

    fn game(&self) -> Result<Game> {
        body::decode(&self.entry.line, &self.entry.body)
            .ok_or_else(|| Error::Damaged("a game of the file".to_owned()))
    }
}

pub struct Batch<'a> {
    db: &'a Connection,
    names: &'a mut Interner,
    tally: &'a mut ImportTally,
    time: i64,
    next_id: i64,
}

impl<'a> Batch<'a> {
    pub fn new(db: &'a Connection, names: &'a mut Interner, tally: &'a mut ImportTally) -> Result<Self> {
        Ok(Self { db, names, tally, time: entry::stamp(db)?, next_id: entry::next_id(db)? })
    }

    pub fn store(mut self, arrivals: &[Arrival]) -> Result<()> {
        let first_new = self.next_id;
        for arrival in arrivals {
            let id = match self.join_known_game(arrival)? {
                Some(id) => id,
                None => self.add(arrival)?,
            };
            self.tally.first_game.get_or_insert(id);
        }
        catalogue::note_changes(self.db, first_new..self.next_id)
    }

    fn add(&mut self, arrival: &Arrival) -> Result<i64> {
        let id = self.next_id;
        self.write(id, arrival, &Head::first(self.time, None))?;
        self.next_id += 1;
        self.tally.imported += 1;
        self.tally.first_new.get_or_insert(id);
        Ok(id)
    }

    fn write(
        &mut self,
        id: i64,
        Arrival { entry, fingerprint, review }: &Arrival,
        head: &Head,
    ) -> Result<()> {
        if let Some((review, _)) = review {
            review.write(self.db, id, &entry.line)?;
        }
        let mark = review.as_ref().map(|&(_, mark)| mark);
        entry.write_imported(self.db, id, head, mark, self.names, Some(*fingerprint))
    }

    /// Returns the id of the library's copy, if there is one.
    fn join_known_game(&mut self, arrival: &Arrival) -> Result<Option<i64>> {
        for (id, is_its_source) in self.candidates(arrival)? {
            let has_changed = match Stored::read_if_sound(self.db, id)? {
                Some(stored) if is_its_source => self.take_in(id, stored, arrival, None)?,
                Some(stored) => match arrival.game()? {
                    theirs if identity::are_distinct(&stored.game, &theirs) => continue,
                    theirs => self.take_in(id, stored, arrival, Some(&theirs))?,
                },
                None if is_its_source => self.mend(id, arrival).map(|()| true)?,
                None => continue,
            };
            self.tally.duplicates += 1;
            self.tally.merged += u64::from(has_changed);
            return Ok(Some(id));
        }
        Ok(None)
    }

    /// The games that have or were imported with this identity. Any that was imported from this very text comes
    /// first, and is marked.
    fn candidates(&self, arrival: &Arrival) -> Result<Vec<(i64, bool)>> {
        let mut query = self.db.prepare_cached(
            "SELECT id, source IS ?2 FROM games WHERE identity = ?1
             UNION ALL SELECT id, source IS ?2 FROM games WHERE origin = ?1 AND origin != identity",
        )?;
        let rows = query.query_map([arrival.entry.identity, arrival.fingerprint], |row| row.try_into())?;
        let mut candidates: Vec<(i64, bool)> = rows.collect::<Result<_, _>>()?;
        candidates.sort_by_key(|&(id, is_its_source)| (!is_its_source, id));
        Ok(candidates)
    }

    /// Returns whether anything was new. A game's own source has no new notes, even if the user has deleted some.
    fn take_in(&mut self, id: i64, ours: Stored, arrival: &Arrival, theirs: Option<&Game>) -> Result<bool> {
        let Stored { head, game, .. } = ours;
        let mut has_new_review = false;
        if let Some((review, _)) = &arrival.review {
            let known = reviews::fitting(self.db, id, &arrival.entry.line, &arrival.game()?)?;
            has_new_review = known.is_none_or(|known| known.review.moves.len() < review.plies());
            if has_new_review {
                review.write(self.db, id, &arrival.entry.line)?;
            }
        }
        let merged = (has_new_review || theirs.is_some()).then(|| {
            let mut merged = game.clone();
            if has_new_review {
                review::remove_annotations(&mut merged);
            }
            theirs.inspect(|theirs| merge(&mut merged, theirs));
            merged
        });
        match merged.filter(|merged| *merged != game) {
            Some(merged) => games::rewrite(self.db, id, &head.next(self.time), &merged, self.names)?,
            None if has_new_review => games::rewrite(self.db, id, &head, &game, self.names)?,
            None => return Ok(false),
        }
        Ok(true)
    }

    /// The damaged game's revision is unknown, so the time stands for one that no client holds.
    fn mend(&mut self, id: i64, arrival: &Arrival) -> Result<()> {
        let head = Head { revision: self.time, ..Head::first(self.time, None) };
        self.write(id, arrival, &head)?;
        games::rewrite(self.db, id, &head, &arrival.game()?, self.names)
    }
}
