//! A game's index card: what filters and sorting need, in some 40 bytes.

use plumb_analysis::review::Accuracy;
use plumb_formats::pgn::{Game, Outcome};
use serde::{Deserialize, Serialize};

use crate::{Review, body};

/// The texts that a card names, by their ids in the table of names.
#[derive(Clone, Copy)]
pub enum Field {
    White,
    Black,
    Event,
    /// Our name for the opening, after its ECO code.
    Opening,
    /// What the tags call it.
    TaggedOpening,
}

/// Zero stands for what is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub updated: i64,
    pub names: [u32; 5],
    /// As in 19600315.
    pub day: u32,
    pub elos: [u16; 2],
    pub plies: u16,
    /// As `body` numbers them.
    pub outcome: u8,
    pub review: Option<ReviewMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewMark {
    pub plies: u16,
    /// Each side's accuracy, in tenths of a point.
    pub tenths: [Option<u16>; 2],
}

impl Card {
    /// Without its time, names and review.
    pub fn of(game: &Game) -> Self {
        let elo = |name| game.tag(name).and_then(|text| text.trim().parse().ok()).unwrap_or_default();
        Self {
            day: day(date(game)).unwrap_or_default(),
            elos: ["WhiteElo", "BlackElo"].map(elo),
            plies: game.main_line().count() as u16,
            outcome: body::outcome_code(game.result),
            ..Self::default()
        }
    }

    pub fn name(&self, field: Field) -> usize {
        self.names[field as usize] as usize
    }

    pub fn outcome(&self) -> Outcome {
        body::outcome_of(self.outcome)
    }
}

impl ReviewMark {
    pub fn of(kept: &Review) -> Self {
        let Accuracy { white, black } = Accuracy::of(&kept.review);
        let tenths = [white, black].map(|side| side.map(|accuracy| (accuracy * 10.0).round() as u16));
        Self { plies: kept.review.moves.len() as u16, tenths }
    }

    pub fn accuracy(self) -> Accuracy {
        let [white, black] = self.tenths.map(|side| side.map(|tenths| f64::from(tenths) / 10.0));
        Accuracy { white, black }
    }
}

pub fn date(game: &Game) -> &str {
    game.tag("Date").or(game.tag("UTCDate")).unwrap_or_default()
}

/// A date with its year first, as in `1960.03.15`, `1960-03` or `1960.??.??`, or with it last, as in `15.3.1960`.
pub fn day(date: &str) -> Option<u32> {
    let mut parts: Vec<&str> = date.trim().split(['.', '-', '/']).take(3).collect();
    if parts.len() == 3 && parts[2].len() == 4 {
        parts.reverse();
    }
    let part = |place: usize, most: u32| parts.get(place)?.parse().ok().filter(|&number| number <= most);
    Some(part(0, 9999)? * 10_000 + part(1, 12).unwrap_or(0) * 100 + part(2, 31).unwrap_or(0))
}
