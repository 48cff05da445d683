//! The player's moves sorted into rows, in four ways, with what each row has cost.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use ts_rs::TS;

use super::{
    Place,
    played::{LAST_MOVE_OF_THE_OPENING, OwnMove, Phase, PlayedGame},
    rounded, worst,
};
use crate::{review::Cause, tactics::Motif};

#[derive(Debug, Serialize, TS)]
#[ts(rename = "ReportTable")]
pub struct Table {
    pub title: String,
    /// Whether rows compare by their rate. Otherwise they hold only faults, and compare by their points.
    pub has_rates: bool,
    pub rows: Vec<Row>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "ReportRow")]
pub struct Row {
    pub name: String,
    pub games: usize,
    pub moves: usize,
    pub faults: usize,
    /// Expected points: turning a sure win into a sure loss costs 1.
    pub points_lost: f64,
    /// Points lost in a hundred moves.
    pub rate: f64,
    /// The costliest.
    pub positions: Vec<Place>,
    #[serde(skip)]
    pub(super) sum_of_squares: f64,
    #[serde(skip)]
    pub(super) cause: Option<Cause>,
}

impl Table {
    /// How long a row's bar is, from 0 to 1.
    pub(super) fn bar(&self, row: &Row) -> f64 {
        let size = |row: &Row| if self.has_rates { row.rate } else { row.points_lost };
        size(row) / self.rows.iter().map(size).fold(f64::MIN_POSITIVE, f64::max)
    }
}

pub fn by_motif(games: &[PlayedGame]) -> Table {
    let mut rows = rows(games, |_, mv| mv.fault.as_ref().map(|&(cause, _)| ((), cause_name(cause))));
    rows.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
    Table { title: "Points lost by kind of fault".to_owned(), has_rates: false, rows }
}

pub fn by_phase(games: &[PlayedGame]) -> Table {
    let name = |phase: Phase| ["Opening", "Middlegame", "Endgame"][phase as usize].to_owned();
    let rows = rows(games, |_, mv| Some((mv.phase, name(mv.phase))));
    Table { title: "Points lost by phase".to_owned(), has_rates: true, rows }
}

pub fn by_opening(games: &[PlayedGame]) -> Table {
    let mut rows = rows(games, |PlayedGame { summary, .. }, mv| {
        let name = format!("{} as {}", summary.opening?, if summary.is_white { "White" } else { "Black" });
        (mv.phase == Phase::Opening).then_some(((), name))
    });
    rows.sort_by(|a, b| b.games.cmp(&a.games).then(b.points_lost.total_cmp(&a.points_lost)));
    Table {
        title: format!("Points lost by opening, up to move {LAST_MOVE_OF_THE_OPENING}"),
        has_rates: true,
        rows,
    }
}

pub fn by_clock(games: &[PlayedGame]) -> Table {
    let rows = rows(games, |_, mv| {
        let (order, name) = match mv.time_left? {
            0.5.. => (0, "More than half"),
            0.2.. => (1, "A fifth to a half"),
            _ => (2, "Less than a fifth"),
        };
        Some((order, format!("{name} of the time left")))
    });
    Table { title: "Points lost by the clock".to_owned(), has_rates: true, rows }
}

/// `sort` gives a move's row: what orders it, and its name.
fn rows<Order: Ord>(
    games: &[PlayedGame],
    sort: impl Fn(&PlayedGame, &OwnMove) -> Option<(Order, String)>,
) -> Vec<Row> {
    let mut sorted = BTreeMap::<_, Vec<(i64, &OwnMove)>>::new();
    for (game, mv) in games.iter().flat_map(|game| game.moves.iter().map(move |mv| (game, mv))) {
        if let Some(key) = sort(game, mv) {
            sorted.entry(key).or_default().push((game.summary.game, mv));
        }
    }
    sorted.into_iter().map(|((_, name), moves)| row(name, &moves)).collect()
}

fn row(name: String, moves: &[(i64, &OwnMove)]) -> Row {
    let faults = || moves.iter().filter_map(|(_, mv)| mv.fault.as_ref());
    let lost: f64 = faults().map(|(_, place)| place.points_lost).sum();
    Row {
        name,
        games: moves.iter().map(|&(game, _)| game).collect::<BTreeSet<_>>().len(),
        moves: moves.len(),
        faults: faults().count(),
        points_lost: rounded(lost, 2),
        rate: rounded(100.0 * lost / moves.len() as f64, 2),
        positions: worst(faults().map(|(_, place)| place)),
        sum_of_squares: faults().map(|(_, place)| place.points_lost.powi(2)).sum(),
        cause: faults().next().map(|&(cause, _)| cause),
    }
}

fn cause_name(cause: Cause) -> String {
    match cause {
        Cause::Allowed(Some(Motif::HangingPiece)) => "Leaving a piece to be taken",
        Cause::Missed(Some(Motif::HangingPiece)) => "Missing a piece that could be taken",
        Cause::Allowed(Some(motif)) => return format!("Allowing a {}", motif.name()),
        Cause::Missed(Some(motif)) => return format!("Missing a {}", motif.name()),
        Cause::Allowed(None) => "Losing material to a series of moves",
        Cause::DroppedPawn => "Dropping a pawn",
        Cause::MissedPawn => "Missing a pawn that could be won",
        Cause::Missed(None) => "Missing a series of moves that wins",
        Cause::Draw => "Allowing a draw",
        Cause::Positional => "Positional faults",
    }
    .to_owned()
}
