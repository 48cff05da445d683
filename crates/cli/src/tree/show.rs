//! `plumb tree FILE show`.

use std::{
    path::Path,
    time::{Duration, SystemTime},
};

use anyhow::Result;
use plumb_analysis::{
    json::{MoveJson, to_line},
    tree::{Candidate, Graph, Store, Tree, TreeView},
};
use plumb_board::{Color, Game};
use serde::Serialize;

use super::{Access, RootArgs, count, print, variant_of};
use crate::{analyse::queue::why_it_is_over, score};

/// A table shows only the start of a line.
const PLIES_SHOWN: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    root: RootArgs,
    /// Also show what has changed since a time: 8h or 2d ago, 2026-03-01T18:00 in UTC, or seconds since 1970
    #[arg(long, value_name = "TIME", value_parser = time)]
    since: Option<SystemTime>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn time(text: &str) -> Result<SystemTime, &'static str> {
    let (text, now) = (text.trim(), SystemTime::now());
    let since_1970 =
        || SystemTime::UNIX_EPOCH.checked_add(Duration::try_from_secs_f64(text.parse().ok()?).ok()?);
    let ago = || {
        humantime::parse_duration(text.trim_end_matches("ago").trim()).ok().map(|ago| now.checked_sub(ago))
    };
    let date = || {
        ["", ":00", "T00:00:00"]
            .iter()
            .find_map(|rest| humantime::parse_rfc3339_weak(&format!("{text}{rest}")).ok())
    };
    let time = since_1970().or_else(|| ago().flatten()).or_else(date);
    let time = time.ok_or(
        "it must be like 90min, 8h or 2d, like 2026-03-01 or 2026-03-01T18:00 in UTC, or seconds since 1970",
    )?;
    Ok(time.clamp(SystemTime::UNIX_EPOCH, now))
}

/// The root as it stood at a time.
#[derive(Serialize)]
pub struct Earlier {
    time: String,
    #[serde(flatten)]
    view: TreeView,
}

#[derive(Serialize)]
struct ShownJson<'a> {
    #[serde(flatten)]
    view: &'a TreeView,
    #[serde(skip_serializing_if = "Option::is_none")]
    since: Option<&'a Earlier>,
}

impl Args {
    pub fn run(self, path: &Path) -> Result<()> {
        let (file, root) = self.root.open(path, Access::Existing)?;
        let view = |tree: &Tree| Graph::new(tree, &root).view(variant_of(&root));
        let earlier = |time: SystemTime| -> Result<Earlier> {
            let tree = file.as_of(time.duration_since(SystemTime::UNIX_EPOCH)?.as_millis() as i64)?;
            Ok(Earlier { time: humantime::format_rfc3339_seconds(time).to_string(), view: view(&tree) })
        };
        print_view(&root, &file.read(view)?, self.since.map(earlier).transpose()?.as_ref(), self.json)
    }
}

pub fn print_view(root: &Game, view: &TreeView, since: Option<&Earlier>, is_json: bool) -> Result<()> {
    if is_json {
        return print(&to_line(&ShownJson { view, since }));
    }
    let mut lines = vec![view.fen.clone()];
    if view.moves.is_empty() {
        let why = why_it_is_over(root.position()).unwrap_or("this position has not been searched");
        lines.push(format!("No move has a score: {why}."));
    } else {
        lines.push(format!("{}, {} nodes\n", count(view.positions, "position", "positions"), view.nodes));
        let was = since.map(|_| format!("{:>8}", "Was")).unwrap_or_default();
        lines.push(format!("Move        Score{was}  Depth  Verified  Positions         Nodes  Line"));
        lines.extend(view.moves.iter().map(|candidate| row(root, candidate, since)));
    }
    let pinned = view.moves.iter().filter(|it| it.pinned).map(|it| it.san.as_str()).collect();
    let lists =
        [("Pinned", pinned), ("Waiting for a search", names(&view.waiting)), ("Banned", names(&view.banned))];
    let lists = lists.iter().filter(|(_, moves)| !moves.is_empty());
    lines.extend(lists.map(|(title, moves)| format!("{title}: {}", moves.join(", "))));
    lines.extend(since.map(|earlier| changes(view, earlier)));
    print(&lines.join("\n"))
}

fn names(moves: &[MoveJson]) -> Vec<&str> {
    moves.iter().map(|mv| mv.san.as_str()).collect()
}

fn score_of(candidate: &Candidate) -> String {
    score::text(candidate.score.for_side(Color::White))
}

fn row(root: &Game, candidate: &Candidate, since: Option<&Earlier>) -> String {
    let Candidate { san, depth, positions, nodes, line, .. } = candidate;
    let was = since.map(|earlier| earlier.view.moves.iter().find(|old| old.uci == candidate.uci));
    let was = was.map(|old| format!("{:>8}", old.map_or("new".to_owned(), score_of))).unwrap_or_default();
    let verified = match candidate.verified_depth {
        _ if candidate.proved => "proved".to_owned(),
        0 => "-".to_owned(),
        plies => plies.to_string(),
    };
    let line = score::numbered(root.position(), &line.san[..line.san.len().min(PLIES_SHOWN)]);
    format!(
        "{san:<8} {:>8}{was} {depth:>6} {verified:>9} {positions:>10} {nodes:>13}  {line}",
        score_of(candidate)
    )
}

fn changes(view: &TreeView, Earlier { time, view: earlier }: &Earlier) -> String {
    let choice = match (earlier.moves.first(), view.moves.first()) {
        (Some(old), Some(new)) if old.uci != new.uci => {
            format!("{} has replaced {} as the best move", new.san, old.san)
        }
        (Some(old), Some(_)) => format!("{} is still the best move", old.san),
        (None, _) => "no move had a score then".to_owned(),
        (Some(_), None) => "no move has a score now".to_owned(),
    };
    let positions =
        count(view.positions.saturating_sub(earlier.positions), "more position", "more positions");
    format!(
        "\nSince {time}: {positions} and {} more nodes; {choice}.",
        view.nodes.saturating_sub(earlier.nodes)
    )
}
