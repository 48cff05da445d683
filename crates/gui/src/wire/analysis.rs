//! Saved analyses.

use plumb_library::{AnalysisDescription, SavedAnalysis};
use serde::Serialize;
use ts_rs::TS;

use super::{LineJson, PositionJson, ScoreJson};

#[derive(Serialize, TS)]
#[ts(rename = "SavedAnalysis")]
pub struct SavedAnalysisJson {
    id: i64,
    name: String,
    position: PositionJson,
    lines: u64,
    exclude: Vec<String>,
    depth: u32,
    score: ScoreJson,
    #[serde(flatten)]
    line: LineJson,
    created: i64,
    bytes: u64,
}

impl From<SavedAnalysis> for SavedAnalysisJson {
    fn from(SavedAnalysis { id, name, description, created, bytes }: SavedAnalysis) -> Self {
        let AnalysisDescription { position, lines, exclude, depth, score, line } = description;
        Self { id, name, position: position.into(), lines, exclude, depth, score, line, created, bytes }
    }
}
