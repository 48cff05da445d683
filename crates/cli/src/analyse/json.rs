//! A line of `plumb analyse --json`.

use plumb_analysis::{
    json::{BoundJson, FindKindJson, LineJson, ScoreJson, WdlJson, to_line},
    tree::history_of,
};
use plumb_board::Move;
use plumb_engine::{Analysis, Find, Line, Score, Wdl};
use plumb_formats::{epd::BadLine, pgn::Outcome};
use serde::{Deserialize, Serialize};

use super::queue::Task;

/// Why a record is printed.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    Progress,
    Find(&'a Find),
    /// With all of the search's finds.
    End(&'a [Find]),
}

#[derive(Serialize)]
pub struct UpdateJson<'a> {
    depth: u32,
    verified_depth: u32,
    nodes: u64,
    seconds: f64,
    score: ScoreJson,
    bound: BoundJson,
    wdl: WdlJson,
    pv: Vec<String>,
    san: Vec<String>,
    fortress: bool,
    lines: Vec<SearchedLine>,
    fen: String,
    line: Option<u64>,
    id: Option<&'a str>,
    #[serde(rename = "final")]
    is_final: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    find: Option<FoundLine>,
    #[serde(flatten)]
    conclusion: Option<Conclusion>,
    #[serde(flatten)]
    game_over: Option<GameOver>,
}

/// What a search's last record adds, so that a tree can take it in.
#[derive(Serialize, Deserialize)]
pub struct Conclusion {
    pub excluded: Vec<String>,
    pub path_dependent: bool,
    pub net: String,
    pub finds: Vec<FoundLine>,
}

#[derive(Serialize)]
struct GameOver {
    ending: &'static str,
    result: &'static str,
}

#[derive(Serialize, Deserialize)]
pub struct ScoredLine {
    pub score: ScoreJson,
    pub pv: Vec<String>,
    san: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SearchedLine {
    #[serde(flatten)]
    pub line: ScoredLine,
    bound: BoundJson,
    pub wdl: WdlJson,
    pub depth: u32,
}

#[derive(Serialize, Deserialize)]
pub struct FoundLine {
    #[serde(flatten)]
    pub line: ScoredLine,
    pub kind: FindKindJson,
}

impl<'a> UpdateJson<'a> {
    /// `None` while there is no line.
    pub fn new(task: &'a Task, analysis: &Analysis, net: u32, occasion: Occasion) -> Option<Self> {
        let found =
            |find: &Find| FoundLine { line: scored(task, find.score, &find.moves), kind: find.kind.into() };
        let mut update = Self::of_line(task, analysis, searched(task, analysis.lines.first()?));
        match occasion {
            Occasion::Progress => {}
            Occasion::Find(find) => update.find = Some(found(find)),
            Occasion::End(finds) => {
                let excluded =
                    task.game.position().legal_moves().into_iter().filter(|mv| task.excluded.contains(mv));
                update.is_final = true;
                update.conclusion = Some(Conclusion {
                    excluded: excluded.map(|mv| mv.uci(task.variant)).collect(),
                    path_dependent: !history_of(&task.game).is_empty(),
                    net: format!("{net:08x}"),
                    finds: finds.iter().map(found).collect(),
                });
            }
        }
        Some(update)
    }

    fn of_line(task: &'a Task, analysis: &Analysis, best: SearchedLine) -> Self {
        let SearchedLine { line: ScoredLine { score, pv, san }, bound, wdl, .. } = best;
        Self {
            depth: analysis.completed_depth,
            verified_depth: analysis.verified_depth,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_millis() as f64 / 1000.0,
            score,
            bound,
            wdl,
            pv,
            san,
            fortress: analysis.suspects_fortress,
            lines: analysis.lines.iter().map(|line| searched(task, line)).collect(),
            fen: task.game.position().to_string(),
            line: task.line,
            id: task.id.as_deref(),
            is_final: false,
            find: None,
            conclusion: None,
            game_over: None,
        }
    }
}

fn scored(task: &Task, score: Score, moves: &[Move]) -> ScoredLine {
    let root = task.game.position();
    let LineJson { uci, san } = LineJson::in_variant(root, moves, task.variant);
    ScoredLine { score: ScoreJson::new(score, root.turn()), pv: uci, san }
}

fn searched(task: &Task, line: &Line) -> SearchedLine {
    let turn = task.game.position().turn();
    SearchedLine {
        line: scored(task, line.score, &line.moves),
        bound: BoundJson::new(line.bound, turn),
        wdl: WdlJson::new(line.wdl, turn),
        depth: line.depth,
    }
}

/// The record of a checkmate or a stalemate has the fields of any other, and no moves.
pub fn finished_game(task: &Task) -> String {
    let turn = task.game.position().turn();
    let (score, losses, ending, outcome) = match task.game.position().in_check() {
        true => (Score::Mate(0), 1000, "checkmate", Outcome::Win(!turn)),
        false => (Score::Centipawns(0), 0, "stalemate", Outcome::Draw),
    };
    let wdl = WdlJson::new(Wdl { wins: 0, draws: 1000 - losses, losses }, turn);
    let best = SearchedLine { line: scored(task, score, &[]), bound: BoundJson::Exact, wdl, depth: 0 };
    let game_over = Some(GameOver { ending, result: outcome.as_str() });
    to_line(&UpdateJson {
        is_final: true,
        game_over,
        ..UpdateJson::of_line(task, &Analysis::default(), best)
    })
}

pub fn bad_line(BadLine { line, cause }: &BadLine) -> String {
    #[derive(Serialize)]
    struct BadLineJson<'a> {
        line: u64,
        error: &'a str,
        r#final: bool,
    }
    to_line(&BadLineJson { line: *line, error: cause, r#final: true })
}
