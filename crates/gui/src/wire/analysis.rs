//! Saved analyses.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{LineJson, PositionJson, ScoreJson};

/// What was asked of an analysis, and how far it came.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct AnalysisJson {
    pub position: PositionJson,
    pub lines: u64,
    pub exclude: Vec<String>,
    pub depth: u32,
    pub score: ScoreJson,
    #[serde(flatten)]
    pub line: LineJson,
}

#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "SavedAnalysis")]
pub struct SavedAnalysisJson {
    #[serde(default)]
    pub id: i64,
    pub name: String,
    #[serde(flatten)]
    pub analysis: AnalysisJson,
    pub created: i64,
    pub bytes: u64,
}
