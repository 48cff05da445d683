//! The JSON shapes of `docs/manual/api.md`, and their ways to and from the engine's types.

mod analysis;
mod filter;
mod game;
mod job;
mod library;
mod position;

pub use analysis::SavedAnalysisJson;
pub use filter::{filter_of_object, take_filter};
pub use game::GameJson;
pub use job::{BadGames, ImportReport, JobJson};
pub use library::{GameList, GameRecord, LibraryPosition};
pub use plumb_analysis::{
    json::{LineJson, MoveJson, ScoreJson, uci},
    review::ReviewJson,
};
pub use position::{PositionJson, VariantName, parse_fen};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Result, invalid};

/// Reads a request, and names the field at fault if there is one.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(invalid)
}

pub fn parse(bytes: &[u8]) -> Result<Value> {
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(text).map_err(|cause| invalid(format!("this is not JSON: {cause}")))
}
