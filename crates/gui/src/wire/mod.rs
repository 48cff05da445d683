//! The JSON shapes of `docs/manual/api.md`, and their ways to and from the engine's types.

mod game;
mod position;
mod review;
mod score;

pub use game::{GameJson, read_pgn};
pub use position::{LineJson, PositionJson, VariantName, move_json, parse_fen, uci};
pub use review::ReviewJson;
pub use score::ScoreJson;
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

/// An object with the fields of two.
pub fn merge(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}
