//! A line of `plumb analyse --json`.

use plumb_analysis::json::{BoundJson, FindKindJson, LineJson, ScoreJson};
use plumb_board::Move;
use plumb_engine::{Analysis, Find, Line, Score};
use serde::Serialize;

use super::queue::Task;

#[derive(Serialize)]
pub struct UpdateJson<'a> {
    depth: u32,
    verified_depth: u32,
    nodes: u64,
    seconds: f64,
    score: ScoreJson,
    bound: BoundJson,
    pv: Vec<String>,
    san: Vec<String>,
    fortress: bool,
    lines: Vec<SearchedLine>,
    fen: String,
    line: Option<u64>,
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    find: Option<FoundLine>,
}

#[derive(Serialize)]
struct ScoredLine {
    score: ScoreJson,
    pv: Vec<String>,
    san: Vec<String>,
}

#[derive(Serialize)]
struct SearchedLine {
    #[serde(flatten)]
    line: ScoredLine,
    bound: BoundJson,
    depth: u32,
}

#[derive(Serialize)]
struct FoundLine {
    #[serde(flatten)]
    line: ScoredLine,
    kind: FindKindJson,
}

impl<'a> UpdateJson<'a> {
    /// `None` while there is no line.
    pub fn new(task: &'a Task, analysis: &Analysis, find: Option<&Find>) -> Option<Self> {
        let root = task.game.position();
        let scored = |score: Score, moves: &[Move]| {
            let LineJson { uci, san } = LineJson::in_variant(root, moves, task.variant);
            ScoredLine { score: ScoreJson::new(score, root.turn()), pv: uci, san }
        };
        let searched = |line: &Line| SearchedLine {
            line: scored(line.score, &line.moves),
            bound: BoundJson::new(line.bound, root.turn()),
            depth: line.depth,
        };
        let SearchedLine { line: ScoredLine { score, pv, san }, bound, .. } =
            searched(analysis.lines.first()?);
        Some(Self {
            depth: analysis.completed_depth,
            verified_depth: analysis.verified_depth,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_millis() as f64 / 1000.0,
            score,
            bound,
            pv,
            san,
            fortress: analysis.suspects_fortress,
            lines: analysis.lines.iter().map(searched).collect(),
            fen: root.to_string(),
            line: task.line,
            id: task.id.as_deref(),
            find: find
                .map(|find| FoundLine { line: scored(find.score, &find.moves), kind: find.kind.into() }),
        })
    }
}
