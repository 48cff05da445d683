//! What the server sends over a socket. Scores are White's view.

use plumb_analysis::{
    json::{BoundJson, FindKindJson, WdlJson},
    tree::Search,
};
use plumb_board::Position;
use plumb_engine::{Analysis, Find, Line};
use serde::Serialize;
use ts_rs::TS;

use super::{
    play::PlayedMove,
    problem::Solved,
    prove::{ProvedJson, ProverProgress},
};
use crate::{
    error::Error,
    reviewing::ReviewProgress,
    wire::{LineJson, ReviewJson, SavedAnalysisJson, ScoreJson},
};

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Pong,
    Notice { message: String },
    Error(Error),
    Done { stopped: bool },
    Info(Info),
    Remembered(Info),
    Find(FindJson),
    Growing { searches: u64, nodes: u64 },
    Move(PlayedMove),
    Saved { analysis: SavedAnalysisJson },
    Proving(ProverProgress),
    Proved(ProvedJson),
    Solving { nodes: u64, time_ms: u64 },
    Solved(Solved),
    Reviewing(ReviewProgress),
    Reviewed { game: i64, review: ReviewJson },
}

impl Message {
    /// With the id of its request after its type.
    pub fn to_text(&self, id: Option<i64>) -> String {
        let mut value = serde_json::to_value(self).expect("a message has only text as keys");
        if let Some(fields) = value.as_object_mut() {
            fields.shift_insert(1, "id".to_owned(), id.into());
        }
        value.to_string()
    }
}

#[derive(Default, Serialize, TS)]
pub struct Info {
    depth: u32,
    completed_depth: u32,
    verified_depth: u32,
    fortress: bool,
    nodes: u64,
    nps: u64,
    time_ms: u64,
    hash_full: u32,
    tablebase_hits: u64,
    lines: Vec<EngineLine>,
}

impl Info {
    /// `None` while nothing has been searched, since the scores then mean nothing.
    pub fn new(root: &Position, analysis: &Analysis) -> Option<Self> {
        let searched = analysis.lines.iter().filter(|line| line.depth > 0);
        let lines: Vec<EngineLine> = searched.map(|line| EngineLine::new(root, line)).collect();
        Some(Self {
            depth: lines.first()?.depth,
            completed_depth: analysis.completed_depth,
            verified_depth: analysis.verified_depth,
            fortress: analysis.suspects_fortress,
            nodes: analysis.nodes,
            nps: analysis.nodes_per_second(),
            time_ms: analysis.elapsed.as_millis() as u64,
            hash_full: analysis.hash_full,
            tablebase_hits: analysis.tablebase_hits,
            lines,
        })
    }

    /// The lines of earlier searches, best first. Their speed and time are not kept.
    pub fn remembered(root: &Position, searches: &[Search]) -> Option<Self> {
        let line = |search: &Search| EngineLine {
            score: ScoreJson::new(search.value.into(), root.turn()),
            bound: BoundJson::Exact,
            wdl: WdlJson::new(search.wdl, root.turn()),
            depth: search.depth,
            selective_depth: search.line.len() as u32,
            line: LineJson::new(root, &search.line),
        };
        searches.first().map(|best| Self {
            depth: best.depth,
            completed_depth: best.depth,
            verified_depth: best.verified_depth,
            nodes: searches.iter().fold(0, |sum, search| sum.saturating_add(search.nodes)),
            lines: searches.iter().map(line).collect(),
            ..Self::default()
        })
    }
}

#[derive(Serialize, TS)]
struct EngineLine {
    score: ScoreJson,
    bound: BoundJson,
    wdl: WdlJson,
    depth: u32,
    selective_depth: u32,
    #[serde(flatten)]
    line: LineJson,
}

impl EngineLine {
    fn new(root: &Position, line: &Line) -> Self {
        let turn = root.turn();
        Self {
            score: ScoreJson::new(line.score, turn),
            bound: BoundJson::new(line.bound, turn),
            wdl: WdlJson::new(line.wdl, turn),
            depth: line.depth,
            selective_depth: line.selective_depth,
            line: LineJson::new(root, &line.moves),
        }
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Find")]
pub struct FindJson {
    kind: FindKindJson,
    score: ScoreJson,
    #[serde(flatten)]
    line: LineJson,
}

impl FindJson {
    pub fn new(root: &Position, find: &Find) -> Self {
        let (score, line) = (ScoreJson::new(find.score, root.turn()), LineJson::new(root, &find.moves));
        Self { kind: find.kind.into(), score, line }
    }
}
