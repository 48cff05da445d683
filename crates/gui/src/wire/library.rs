//! The library's games, whole and in lists.

use plumb_analysis::{openings::Opening, review::Accuracy};
use plumb_board::Position;
use plumb_library::{Continuation, Exploration, Listing, Record, Summary};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::{GameJson, MoveJson, ReviewJson, VariantName};

#[derive(Serialize, TS)]
pub struct GameRecord {
    id: i64,
    revision: i64,
    created: i64,
    updated: i64,
    opening: Option<Opening>,
    game: GameJson,
    #[ts(type = "unknown")]
    state: Value,
    review: Option<ReviewJson>,
}

impl From<Record> for GameRecord {
    fn from(record: Record) -> Self {
        Self {
            id: record.id,
            revision: record.revision,
            created: record.created,
            updated: record.updated,
            opening: record.opening(),
            game: GameJson::new(&record.game),
            review: record.review.map(|kept| ReviewJson::new(&kept.review, kept.nodes)),
            state: record.state,
        }
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Summary")]
struct SummaryJson {
    id: i64,
    revision: i64,
    created: i64,
    updated: i64,
    accuracy: Option<Accuracy>,
    white: String,
    black: String,
    event: String,
    date: String,
    result: &'static str,
    variant: VariantName,
    plies: u16,
    opening: Option<Opening>,
    white_elo: Option<u16>,
    black_elo: Option<u16>,
    ply: Option<u16>,
    damaged: bool,
}

impl From<Summary> for SummaryJson {
    fn from(game: Summary) -> Self {
        Self {
            id: game.id,
            revision: game.revision,
            created: game.created,
            updated: game.updated,
            accuracy: game.accuracy,
            white: game.white,
            black: game.black,
            event: game.event,
            date: game.date,
            result: game.result.as_str(),
            variant: game.variant.into(),
            plies: game.plies,
            opening: game.opening,
            white_elo: game.elos[0],
            black_elo: game.elos[1],
            ply: game.ply,
            damaged: game.is_damaged,
        }
    }
}

#[derive(Serialize, TS)]
pub struct GameList {
    total: usize,
    games: Vec<SummaryJson>,
}

impl From<Listing> for GameList {
    fn from(Listing { total, games }: Listing) -> Self {
        Self { total, games: games.into_iter().map(Into::into).collect() }
    }
}

/// The games that reached a position.
#[derive(Serialize, TS)]
pub struct LibraryPosition {
    total: usize,
    moves: Vec<LibraryMove>,
    games: Vec<SummaryJson>,
}

#[derive(Serialize, TS)]
struct LibraryMove {
    #[serde(flatten)]
    mv: MoveJson,
    games: u64,
    white: u64,
    draws: u64,
    black: u64,
}

impl LibraryPosition {
    pub fn new(position: &Position, found: Exploration) -> Self {
        let moves = found.moves.into_iter().map(|Continuation { mv, games, white, draws, black }| {
            LibraryMove { mv: MoveJson::new(position, mv), games, white, draws, black }
        });
        let GameList { total, games } = found.games.into();
        Self { total, moves: moves.collect(), games }
    }
}
