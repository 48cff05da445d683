//! Across a player's reviewed games: the report, and the exercises.

use std::sync::Mutex;

use axum::response::Response;
use plumb_analysis::{
    exercises::{ExerciseJson, Exercises, Progress},
    repertoire::Repertoire,
    report::{Player, Report, Reporter},
};
use plumb_board::Position;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::call::{Call, download, no_content, reply};
use crate::error::{Result, failed, invalid, no_such};

const MOST_PLAYERS: usize = 200;
/// One sitting.
const MOST_EXERCISES: usize = 20;
const PROGRESS_DOCUMENT: &str = "exercises";

#[derive(Serialize, TS)]
pub struct Players {
    #[ts(inline)]
    players: Vec<ReviewedPlayer>,
}

#[derive(Serialize, TS)]
struct ReviewedPlayer {
    name: String,
    games: u64,
}

#[derive(Serialize, TS)]
pub struct DueExercises {
    total: usize,
    due: usize,
    exercises: Vec<ExerciseJson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attempt {
    key: String,
    solved: bool,
}

pub fn players(call: Call) -> Result<Response> {
    call.query.finish()?;
    let players = call.app.store.reviewed_players(MOST_PLAYERS)?;
    reply(Players {
        players: players.into_iter().map(|(name, games)| ReviewedPlayer { name, games }).collect(),
    })
}

pub fn report(call: Call) -> Result<Response> {
    reply(make_report(call)?)
}

pub fn report_page(call: Call) -> Result<Response> {
    download("report.html", make_report(call)?.to_html())
}

pub fn exercises(mut call: Call) -> Result<Response> {
    let all = make_exercises(&mut call)?.all;
    let due = progress(&call)?.due(&all, now());
    let exercises = due.iter().take(MOST_EXERCISES).map(|exercise| exercise.to_json()).collect();
    reply(DueExercises { total: all.len(), due: due.len(), exercises })
}

pub fn study(mut call: Call) -> Result<Response> {
    download("exercises.pgn", make_exercises(&mut call)?.to_pgn())
}

pub fn record_attempt(call: Call) -> Result<Response> {
    /// Two tabs must not each write back what they read before the other's attempt.
    static TURN: Mutex<()> = Mutex::new(());
    let Attempt { key, solved } = call.json()?;
    let position: Position = key.parse().map_err(|_| no_such("exercise", &key))?;
    let _turn = TURN.lock();
    let mut progress = progress(&call)?;
    progress.record(&position, solved, now());
    call.app.store.set_document(PROGRESS_DOCUMENT, &serde_json::to_value(progress).map_err(failed)?)?;
    no_content()
}

fn player(call: &mut Call) -> Result<Player> {
    let name: String = call.query.take("player")?.ok_or_else(|| invalid("a player is needed"))?;
    call.query.finish()?;
    Ok(Player::new(&name))
}

fn make_report(mut call: Call) -> Result<Report> {
    let player = player(&mut call)?;
    let mut reporter = Reporter::new(player.clone(), Repertoire::default());
    call.app.store.for_each_reviewed(&player.name, |id, game, review| reporter.add(id, &game, &review))?;
    Ok(reporter.finish())
}

fn make_exercises(call: &mut Call) -> Result<Exercises> {
    let player = player(call)?;
    let mut exercises = Exercises::of(player.clone());
    call.app.store.for_each_reviewed(&player.name, |id, game, review| exercises.add(id, &game, &review))?;
    Ok(exercises)
}

fn progress(call: &Call) -> Result<Progress> {
    let Some(stored) = call.app.store.document(PROGRESS_DOCUMENT)? else { return Ok(Progress::default()) };
    let progress = serde_json::from_value::<Progress>(stored).ok().filter(|it| !it.is_from_a_later_release());
    progress.ok_or_else(|| failed("the record of exercises is damaged, or from a later release"))
}

/// In seconds.
fn now() -> u64 {
    plumb_library::now().unsigned_abs() / 1000
}
