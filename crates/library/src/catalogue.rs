//! The index, in memory: every game's card and, once a position is asked for, its main line.
//!
//! Games stand on shelves by their ids. Any program that changes a game raises its shelf's version in the file,
//! and only such shelves are read again.

use std::{collections::BTreeMap, ops::Range};

use rusqlite::Connection;

use crate::{Library, Result, card::Card, entry::Stored, names::Names, seal::unseal};

const GAMES_ON_A_SHELF: i64 = 4096;

#[derive(Default)]
pub struct Catalogue {
    pub names: Names,
    shelves: BTreeMap<i64, Shelf>,
}

struct Shelf {
    version: i64,
    cards: Vec<(i64, Card)>,
    lines: Option<Lines>,
}

/// The line of each card. A damaged one is empty.
struct Lines {
    bytes: Vec<u8>,
    spans: Vec<Range<u32>>,
}

/// Tells every program's catalogue that these games are new, changed or gone.
pub fn note_changes(db: &Connection, ids: impl IntoIterator<Item = i64>) -> Result<()> {
    let mut shelves: Vec<i64> = ids.into_iter().map(|id| id / GAMES_ON_A_SHELF).collect();
    shelves.sort_unstable();
    shelves.dedup();
    let mut raise = db.prepare_cached(
        "INSERT INTO shelves VALUES (?, 1) ON CONFLICT DO UPDATE SET version = version + 1",
    )?;
    shelves.into_iter().try_for_each(|shelf| Ok(_ = raise.execute([shelf])?))
}

impl Library {
    /// Reads the index ahead of the first search, a little at a time so that other requests have their turn.
    pub fn load_index(&self) -> Result<()> {
        let numbers: Vec<i64> =
            self.with_catalogue(|_, catalogue| Ok(catalogue.shelves.keys().copied().collect()))?;
        numbers.chunks(16).try_for_each(|numbers| {
            self.with_catalogue(|db, catalogue| {
                let mut wanted = catalogue.shelves.iter_mut().filter(|(number, _)| numbers.contains(number));
                wanted.try_for_each(|(&number, shelf)| shelf.load_lines(db, number))
            })
        })
    }

    pub(crate) fn with_catalogue<T>(
        &self,
        work: impl FnOnce(&Connection, &mut Catalogue) -> Result<T>,
    ) -> Result<T> {
        self.read(|db| work(db, &mut *self.catalogue(db)?))
    }
}

impl Catalogue {
    pub fn refresh(&mut self, db: &Connection) -> Result<()> {
        let mut query = db.prepare_cached("SELECT shelf, version FROM shelves")?;
        for row in query.query_map([], |row| row.try_into())? {
            let (number, version): (i64, i64) = row?;
            if self.shelves.get(&number).is_none_or(|shelf| shelf.version != version) {
                self.shelves.insert(number, Shelf { version, cards: read_cards(db, number)?, lines: None });
            }
        }
        Ok(())
    }

    pub fn load_lines(&mut self, db: &Connection) -> Result<()> {
        self.shelves.iter_mut().try_for_each(|(&number, shelf)| shelf.load_lines(db, number))
    }

    pub fn count(&self) -> usize {
        self.shelves.values().map(|shelf| shelf.cards.len()).sum()
    }

    pub fn card(&self, id: i64) -> Option<&Card> {
        let cards = &self.shelves.get(&(id / GAMES_ON_A_SHELF))?.cards;
        cards.binary_search_by_key(&id, |&(id, _)| id).ok().map(|place| &cards[place].1)
    }

    /// Visits each game, oldest first. Its line is empty unless the lines are loaded.
    pub fn for_each<'a>(&'a self, mut visit: impl FnMut(i64, &'a Card, &'a [u8])) {
        for shelf in self.shelves.values() {
            for (place, (id, card)) in shelf.cards.iter().enumerate() {
                visit(*id, card, shelf.lines.as_ref().map_or(&[], |lines| lines.get(place)));
            }
        }
    }
}

fn bounds(shelf: i64) -> [i64; 2] {
    let first = shelf.saturating_mul(GAMES_ON_A_SHELF);
    [first, first.saturating_add(GAMES_ON_A_SHELF - 1)]
}

/// A damaged card must not hide its game, which stays listed under what can be worked out without writing.
fn read_cards(db: &Connection, shelf: i64) -> Result<Vec<(i64, Card)>> {
    let mut query =
        db.prepare_cached("SELECT game, card FROM cards WHERE game BETWEEN ? AND ? ORDER BY game")?;
    let (mut rows, mut cards) = (query.query(bounds(shelf))?, Vec::new());
    while let Some(row) = rows.next()? {
        let id = row.get(0)?;
        let card = match unseal(id, row, 1).and_then(|bytes| postcard::from_bytes(bytes).ok()) {
            Some(card) => card,
            None => Stored::read(db, id).map(|stored| Card::of(&stored.game)).unwrap_or_default(),
        };
        cards.push((id, card));
    }
    Ok(cards)
}

impl Shelf {
    fn load_lines(&mut self, db: &Connection, number: i64) -> Result<()> {
        if self.lines.is_some() {
            return Ok(());
        }
        let mut query = db.prepare_cached("SELECT game, line FROM lines WHERE game BETWEEN ? AND ?")?;
        let mut rows = query.query(bounds(number))?;
        let mut lines = Lines { bytes: Vec::new(), spans: vec![0..0; self.cards.len()] };
        while let Some(row) = rows.next()? {
            let id = row.get(0)?;
            if let (Ok(place), Some(line)) =
                (self.cards.binary_search_by_key(&id, |&(id, _)| id), unseal(id, row, 1))
            {
                lines.spans[place] = lines.bytes.len() as u32..(lines.bytes.len() + line.len()) as u32;
                lines.bytes.extend_from_slice(line);
            }
        }
        lines.bytes.shrink_to_fit();
        self.lines = Some(lines);
        Ok(())
    }
}

impl Lines {
    fn get(&self, place: usize) -> &[u8] {
        let Range { start, end } = self.spans[place];
        &self.bytes[start as usize..end as usize]
    }
}
