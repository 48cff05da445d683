//! The engine's events as messages, turned to White's view.

use plumb_board::Position;
use plumb_engine::{Analysis, Bound, Find, FindKind, Line, Wdl};
use serde_json::{Value, json};

use super::job::Answer;
use crate::wire::{self, LineJson, ScoreJson};

/// `None` while nothing has been searched, since the scores then mean nothing.
pub fn info(root: &Position, analysis: &Analysis) -> Option<Answer> {
    let lines: Vec<&Line> = analysis.lines.iter().filter(|line| line.depth > 0).collect();
    let fields = json!({
        "depth": lines.first()?.depth,
        "completed_depth": analysis.completed_depth,
        "verified_depth": analysis.verified_depth,
        "fortress": analysis.suspects_fortress,
        "nodes": analysis.nodes,
        "nps": analysis.nodes_per_second(),
        "time_ms": analysis.elapsed.as_millis() as u64,
        "hash_full": analysis.hash_full,
        "tablebase_hits": analysis.tablebase_hits,
        "lines": lines.iter().map(|line| line_json(root, line)).collect::<Value>(),
    });
    Some(("info", fields))
}

pub fn find(root: &Position, find: &Find) -> Option<Answer> {
    let kind = match find.kind {
        FindKind::Mate => "mate",
        FindKind::MateAgainst => "mate_against",
        FindKind::BetterMove => "better_move",
        _ => return None,
    };
    let verdict = json!({ "kind": kind, "score": ScoreJson::new(find.score, root.turn()) });
    Some(("find", wire::merge(verdict, json!(LineJson::new(root, &find.moves)))))
}

fn line_json(root: &Position, line: &Line) -> Value {
    let (turn, Wdl { wins, draws, losses }) = (root.turn(), line.wdl);
    let bound = match line.bound {
        Bound::Exact => "exact",
        Bound::Lower => ["lower", "upper"][turn],
        Bound::Upper => ["upper", "lower"][turn],
    };
    let (white, black) = [(wins, losses), (losses, wins)][turn];
    let verdict = json!({
        "score": ScoreJson::new(line.score, turn),
        "bound": bound,
        "wdl": { "white": white, "draw": draws, "black": black },
        "depth": line.depth,
        "selective_depth": line.selective_depth,
    });
    wire::merge(verdict, json!(LineJson::new(root, &line.moves)))
}
