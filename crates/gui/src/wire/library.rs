//! The library's games, whole and in lists.

use plumb_analysis::review::Accuracy;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{GameJson, MoveJson, ReviewJson, VariantName};

#[derive(Serialize, TS)]
pub struct GameRecord {
    pub id: i64,
    pub revision: i64,
    pub created: i64,
    pub updated: i64,
    #[ts(as = "Option<plumb_analysis::openings::Opening>")]
    pub opening: Value,
    pub game: GameJson,
    #[ts(type = "unknown")]
    pub state: Value,
    pub review: Option<ReviewJson>,
}

#[derive(Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Summary {
    pub id: i64,
    pub revision: i64,
    pub created: i64,
    pub updated: i64,
    pub accuracy: Option<Accuracy>,
    pub white: String,
    pub black: String,
    pub event: String,
    pub date: String,
    pub result: String,
    pub variant: VariantName,
    pub plies: usize,
    #[ts(as = "Option<plumb_analysis::openings::Opening>")]
    pub opening: Value,
}

#[derive(Serialize, TS)]
pub struct GameList {
    pub total: i64,
    pub games: Vec<Summary>,
}

/// The games that reached a position.
#[derive(Serialize, TS)]
pub struct LibraryPosition {
    pub total: i64,
    pub moves: Vec<LibraryMove>,
    pub games: Vec<Summary>,
}

#[derive(Serialize, TS)]
pub struct LibraryMove {
    #[serde(flatten)]
    pub mv: MoveJson,
    pub games: i64,
    pub white: i64,
    pub draws: i64,
    pub black: i64,
}
