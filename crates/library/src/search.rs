//! Listing the games that a filter finds, and what they played in a position.

use std::{
    cmp::{Ordering, Reverse},
    collections::HashMap,
    str::FromStr,
};

use plumb_analysis::{openings::Opening, review::Accuracy};
use plumb_board::{Color, Move, Variant};
use plumb_formats::pgn::Outcome;
use rusqlite::Connection;

use crate::{
    Filter, Library, Result, body,
    card::{self, Card, Field, ReviewMark},
    entry::{self, Stored},
    filter::Found,
    names::{self, Names},
};

/// A game's row in a list. A missing tag is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub id: i64,
    pub revision: i64,
    pub created: i64,
    pub updated: i64,
    pub white: String,
    pub black: String,
    pub elos: [Option<u16>; 2],
    pub event: String,
    pub date: String,
    pub result: Outcome,
    pub variant: Variant,
    pub plies: u16,
    pub opening: Option<Opening>,
    pub accuracy: Option<Accuracy>,
    /// Where the game first has the filter's position.
    pub ply: Option<u16>,
    /// It cannot be opened, and the rest is what the index still knows.
    pub is_damaged: bool,
}

pub struct Listing {
    pub total: usize,
    pub games: Vec<Summary>,
}

/// Games that lack the value come last, either way.
#[derive(Clone, Copy)]
pub struct Order {
    column: Column,
    is_descending: bool,
}

#[derive(Clone, Copy)]
enum Column {
    Name(Field),
    Number(fn(&Card) -> Option<i64>),
}

const COLUMNS: [(&str, Column); 10] = [
    ("updated", Column::Number(|card| Some(card.updated))),
    ("white", Column::Name(Field::White)),
    ("black", Column::Name(Field::Black)),
    ("event", Column::Name(Field::Event)),
    ("opening", Column::Name(Field::Opening)),
    ("result", Column::Number(|card| Some(body::outcome_code(card.outcome()).into()))),
    ("date", Column::Number(|card| (card.day > 0).then_some(card.day.into()))),
    ("plies", Column::Number(|card| Some(card.plies.into()))),
    ("elo", Column::Number(|card| mean(card.elos.map(|elo| (elo > 0).then_some(elo))))),
    ("accuracy", Column::Number(|card| mean(card.review?.tenths))),
];

/// Twice the mean of those that are known.
fn mean([white, black]: [Option<u16>; 2]) -> Option<i64> {
    Some(i64::from(white.or(black)?) + i64::from(black.or(white)?))
}

/// Last changed first.
impl Default for Order {
    fn default() -> Self {
        Self { column: COLUMNS[0].1, is_descending: true }
    }
}

/// A column's name, with `-` before it for the highest first.
impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.strip_prefix('-').unwrap_or(text);
        let found = COLUMNS.iter().find(|column| column.0 == name);
        let refusal =
            || format!("it must be one of {}, or one after a -", COLUMNS.map(|column| column.0).join(", "));
        Ok(Self { column: found.ok_or_else(refusal)?.1, is_descending: name != text })
    }
}

impl Order {
    fn compare(self, names: &Names, one: &Found, other: &Found) -> Ordering {
        let by_value = match self.column {
            Column::Number(value) => self.of_values(value(one.card), value(other.card)),
            Column::Name(field) => {
                let name = |found: &Found| {
                    Some(names.folded(found.card.name(field))).filter(|&it| !matches!(it, "" | "?"))
                };
                self.of_values(name(one), name(other))
            }
        };
        by_value.then_with(|| self.of_values(Some(one.id), Some(other.id)))
    }

    fn of_values<T: Ord>(self, one: Option<T>, other: Option<T>) -> Ordering {
        let rising = one.cmp(&other);
        one.is_none().cmp(&other.is_none()).then(if self.is_descending { rising.reverse() } else { rising })
    }
}

/// The games that reached a position.
pub struct Exploration {
    /// The most played first.
    pub moves: Vec<Continuation>,
    /// With the newest few.
    pub games: Listing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Continuation {
    pub mv: Move,
    pub games: u64,
    pub white: u64,
    pub draws: u64,
    pub black: u64,
}

impl Continuation {
    fn add(&mut self, outcome: Outcome) {
        self.games += 1;
        self.white += u64::from(outcome == Outcome::Win(Color::White));
        self.draws += u64::from(outcome == Outcome::Draw);
        self.black += u64::from(outcome == Outcome::Win(Color::Black));
    }
}

impl Library {
    pub fn count(&self) -> Result<usize> {
        self.with_catalogue(|_, catalogue| Ok(catalogue.count()))
    }

    /// Oldest first.
    pub fn ids(&self, filter: &Filter) -> Result<Vec<i64>> {
        let mut ids = Vec::new();
        self.scan(filter, |found| ids.push(found.id)).map(|()| ids)
    }

    /// Those of the games that exist, and have no review that reaches their last move.
    pub fn lack_reviews(&self, ids: &[i64]) -> Result<Vec<i64>> {
        let lacks = |card: &Card| card.review.is_none_or(|review| review.plies != card.plies);
        self.with_catalogue(|_, catalogue| {
            Ok(ids.iter().copied().filter(|&id| catalogue.card(id).is_some_and(lacks)).collect())
        })
    }

    pub fn list(&self, filter: &Filter, order: Order, offset: usize, limit: usize) -> Result<Listing> {
        self.with_catalogue(|db, catalogue| {
            filter.prepare(db, catalogue)?;
            if matches!(order.column, Column::Name(_)) {
                catalogue.names.refresh(db)?;
            }
            let mut all = Vec::new();
            filter.scan(catalogue, |found| all.push(found))?;
            let total = all.len();
            let page =
                select(&mut all, offset, limit, |one, other| order.compare(&catalogue.names, one, other));
            Ok(Listing { total, games: page.iter().map(|found| summary(db, found)).collect::<Result<_>>()? })
        })
    }

    /// A game that repeats the filter's position counts once, with the move that it played first.
    pub fn explore(&self, filter: &Filter, games_shown: usize) -> Result<Exploration> {
        self.with_catalogue(|db, catalogue| {
            filter.prepare(db, catalogue)?;
            let (mut all, mut moves) = (Vec::new(), Vec::<Continuation>::new());
            filter.scan(catalogue, |found| {
                all.push(found);
                let Some(mv) = found.visit.and_then(|visit| visit.next) else { return };
                let place = moves.iter().position(|known| known.mv == mv).unwrap_or_else(|| {
                    moves.push(Continuation { mv, games: 0, white: 0, draws: 0, black: 0 });
                    moves.len() - 1
                });
                moves[place].add(found.card.outcome());
            })?;
            moves.sort_by_cached_key(|it| (Reverse(it.games), it.mv.uci(Variant::Chess960)));
            let newest = all.iter().rev().take(games_shown).map(|found| summary(db, found));
            Ok(Exploration {
                moves,
                games: Listing { total: all.len(), games: newest.collect::<Result<_>>()? },
            })
        })
    }

    /// The players of reviewed games, each with the number of those games, the most frequent first.
    pub fn reviewed_players(&self, limit: usize) -> Result<Vec<(String, u64)>> {
        let mut games = HashMap::<u32, u64>::new();
        self.scan(&Filter { reviewed: Some(true), ..Filter::default() }, |found| {
            found.card.names[..2].iter().for_each(|&player| *games.entry(player).or_default() += 1);
        })?;
        let named = |db: &Connection, (id, games): (u32, u64)| Ok((names::text(db, id)?, games));
        let mut players: Vec<(String, u64)> =
            self.read(|db| games.into_iter().map(|it| named(db, it)).collect())?;
        players.retain(|(name, _)| !matches!(name.trim(), "" | "?"));
        players.sort_by(|one, other| (other.1, &one.0).cmp(&(one.1, &other.0)));
        players.truncate(limit);
        Ok(players)
    }

    fn scan(&self, filter: &Filter, mut take: impl FnMut(Found)) -> Result<()> {
        self.with_catalogue(|db, catalogue| {
            filter.prepare(db, catalogue)?;
            filter.scan(catalogue, &mut take)
        })
    }
}

/// One page of a list in order, without sorting the rest.
fn select<T>(mut items: &mut [T], offset: usize, limit: usize, compare: impl Fn(&T, &T) -> Ordering) -> &[T] {
    let end = offset.saturating_add(limit);
    if end < items.len() {
        items = items.select_nth_unstable_by(end, &compare).0;
    }
    if offset >= items.len() {
        return &[];
    }
    items.select_nth_unstable_by(offset, &compare);
    items[offset..].sort_unstable_by(&compare);
    &items[offset..]
}

pub(crate) fn summary(db: &Connection, &Found { id, card, visit }: &Found) -> Result<Summary> {
    let by_card = Summary {
        id,
        updated: card.updated,
        elos: card.elos.map(|elo| (elo > 0).then_some(elo)),
        result: card.outcome(),
        plies: card.plies,
        accuracy: card.review.map(ReviewMark::accuracy),
        ply: visit.map(|visit| visit.ply),
        ..Summary::default()
    };
    let Some(Stored { head, game, .. }) = Stored::read_if_sound(db, id)? else {
        let [white, black, event, ..] = card.names.map(|name| names::text(db, name).unwrap_or_default());
        return Ok(Summary { white, black, event, is_damaged: true, ..by_card });
    };
    let [white, black, event] =
        ["White", "Black", "Event"].map(|name| game.tag(name).unwrap_or_default().to_owned());
    Ok(Summary {
        revision: head.revision,
        created: head.created,
        updated: head.updated,
        white,
        black,
        event,
        date: card::date(&game).to_owned(),
        variant: game.variant(),
        opening: entry::opening(&game),
        ..by_card
    })
}
