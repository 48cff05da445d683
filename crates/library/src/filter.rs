//! Which games a search wants.

use std::{collections::HashSet, str::FromStr};

use plumb_board::{Color, Position};
use plumb_formats::pgn::Outcome;
use rusqlite::Connection;

use crate::{
    Error, Result,
    card::{self, Card, Field},
    catalogue::Catalogue,
    line::{Target, Visit},
    names::Matches,
};

const PLAYERS: [Field; 2] = [Field::White, Field::Black];
const OPENINGS: [Field; 2] = [Field::Opening, Field::TaggedOpening];
const ALL_FIELDS: [Field; 5] =
    [Field::White, Field::Black, Field::Event, Field::Opening, Field::TaggedOpening];

/// All that is given must hold. Each word of a text must occur, whatever its case and accents.
#[derive(Clone, Default)]
pub struct Filter {
    pub player: String,
    pub event: String,
    pub opening: String,
    /// Words in any of those three.
    pub anywhere: String,
    /// The side of `player`.
    pub side: Option<Side>,
    pub result: Option<Ending>,
    pub from: Option<Date>,
    pub to: Option<Date>,
    /// Both players' ratings are known and within these.
    pub min_elo: Option<u16>,
    pub max_elo: Option<u16>,
    pub reviewed: Option<bool>,
    /// Somewhere on the main line.
    pub position: Option<Position>,
    pub ids: Option<HashSet<i64>>,
}

#[derive(Clone, Copy)]
pub struct Side(pub Color);

#[derive(Clone, Copy)]
pub enum Ending {
    Is(Outcome),
    /// For the filter's player.
    Win,
    Loss,
}

/// A year, a month or a day.
#[derive(Clone, Copy)]
pub struct Date(u32);

impl FromStr for Side {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(text));
        found.map(Self).ok_or("it must be white or black")
    }
}

impl FromStr for Ending {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text {
            "1-0" => Self::Is(Outcome::Win(Color::White)),
            "0-1" => Self::Is(Outcome::Win(Color::Black)),
            "1/2-1/2" | "draw" => Self::Is(Outcome::Draw),
            "*" => Self::Is(Outcome::Unknown),
            "win" => Self::Win,
            "loss" => Self::Loss,
            _ => return Err("it must be 1-0, 0-1, 1/2-1/2, *, win, draw or loss"),
        })
    }
}

impl FromStr for Date {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split(['.', '-', '/']).filter(|part| part.contains(|it| it != '?' && it != '0')).count();
        let is_whole = |day: &u32| {
            [day / 10_000, day / 100 % 100, day % 100].iter().filter(|&&it| it > 0).count() == numbers
        };
        card::day(text)
            .filter(is_whole)
            .map(Self)
            .ok_or("it must be a date such as 1960, 1960.03 or 1960.03.15")
    }
}

impl Date {
    fn last_day(self) -> u32 {
        let unit = [10_000, 100].into_iter().find(|unit| self.0.is_multiple_of(*unit));
        self.0 + unit.map_or(0, |unit| unit - 1)
    }
}

/// A game that a filter has let through.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub id: i64,
    pub card: &'a Card,
    /// If the filter has a position.
    pub visit: Option<Visit>,
}

impl Filter {
    pub fn among(ids: impl IntoIterator<Item = i64>) -> Self {
        Self { ids: Some(ids.into_iter().collect()), ..Self::default() }
    }

    /// Loads the parts of the index that `scan` will need.
    pub(crate) fn prepare(&self, db: &Connection, catalogue: &mut Catalogue) -> Result<()> {
        if [&self.player, &self.event, &self.opening, &self.anywhere].iter().any(|text| !text.is_empty()) {
            catalogue.names.refresh(db)?;
        }
        if self.position.is_some() { catalogue.load_lines(db) } else { Ok(()) }
    }

    /// Oldest first.
    pub(crate) fn scan<'a>(&self, catalogue: &'a Catalogue, mut take: impl FnMut(Found<'a>)) -> Result<()> {
        let player = catalogue.names.search(&self.player)?;
        if player.is_none()
            && (self.side.is_some() || matches!(self.result, Some(Ending::Win | Ending::Loss)))
        {
            return Err(Error::Invalid("a colour, a win or a loss needs a player".to_owned()));
        }
        let mut texts: Vec<(Matches, &[Field])> = Vec::new();
        for (text, fields) in
            [(&self.event, &[Field::Event][..]), (&self.opening, &OPENINGS), (&self.anywhere, &ALL_FIELDS)]
        {
            texts.extend(catalogue.names.search(text)?.map(|matches| (matches, fields)));
        }
        let target = self.position.as_ref().map(Target::new);
        catalogue.for_each(|id, card, line| {
            let fits = self.fits_numbers(card)
                && player.as_ref().is_none_or(|player| self.fits_player(player, card))
                && texts.iter().all(|(matches, fields)| has_words(card, fields, matches))
                && self.ids.as_ref().is_none_or(|ids| ids.contains(&id));
            match target.as_ref().filter(|_| fits).map(|target| target.find(line)) {
                None if fits => take(Found { id, card, visit: None }),
                Some(visit @ Some(_)) => take(Found { id, card, visit }),
                _ => {}
            }
        });
        Ok(())
    }

    fn fits_numbers(&self, card: &Card) -> bool {
        self.reviewed.is_none_or(|reviewed| reviewed == card.review.is_some())
            && self.from.is_none_or(|from| Date(card.day).last_day() >= from.0 && card.day > 0)
            && self.to.is_none_or(|to| (1..=to.last_day()).contains(&card.day))
            && self.min_elo.is_none_or(|least| card.elos.iter().all(|&elo| elo >= least))
            && self.max_elo.is_none_or(|most| card.elos.iter().all(|elo| (1..=most).contains(elo)))
            && !matches!(self.result, Some(Ending::Is(outcome)) if outcome != card.outcome())
    }

    /// Without a side or a result of the player's, the words may be spread over both players.
    fn fits_player(&self, player: &Matches, card: &Card) -> bool {
        let by_result = match (self.result, card.outcome()) {
            (Some(Ending::Win), Outcome::Win(winner)) => Some(winner),
            (Some(Ending::Loss), Outcome::Win(winner)) => Some(!winner),
            (Some(Ending::Win | Ending::Loss), _) => return false,
            _ => None,
        };
        match self.side.map(|side| side.0).or(by_result) {
            Some(side) => {
                by_result.is_none_or(|other| other == side) && has_words(card, &[PLAYERS[side]], player)
            }
            None => has_words(card, &PLAYERS, player),
        }
    }
}

fn has_words(card: &Card, fields: &[Field], matches: &Matches) -> bool {
    matches.are_all_in(fields.iter().map(|&field| card.name(field)))
}
