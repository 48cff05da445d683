//! `problem`: testing a direct mate exhaustively.

use plumb_analysis::problem::{ProblemJob, Solution};
use plumb_board::Variant;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    job::Job,
    message::Message,
    settings::{self, Settings},
};
use crate::{
    error::{Result, invalid},
    limits::{MATE_MOVES, within},
    wire::PositionJson,
};

const DEFAULT_TIME_MS: u64 = 30_000;
/// A page is slow to show more.
const MOST_LISTED: usize = 1_000;

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "ProblemRequest")]
pub struct Problem {
    position: PositionJson,
    mate: u64,
    time_ms: Option<u64>,
    settings: Settings,
}

#[derive(Serialize, TS)]
pub struct Solved {
    #[serde(flatten)]
    solution: Solution,
    summary: String,
    text: String,
    pgn: String,
}

impl Problem {
    pub fn run(self, job: &Job) -> Result<Message> {
        let reached = self.position.read()?;
        let position = reached.game.position();
        let testing = ProblemJob {
            position,
            notation: Variant::Chess960,
            moves: within("mate", self.mate, 1..=MATE_MOVES)? as u8,
            time: settings::time("time_ms", self.time_ms.unwrap_or(DEFAULT_TIME_MS))?,
            megabytes: self.settings.options()?.hash_megabytes,
            most_listed: MOST_LISTED,
            stop: &job.stops.first,
        };
        let solution = testing
            .run(|nodes, time| job.send(Message::Solving { nodes, time_ms: time.as_millis() as u64 }))
            .map_err(invalid)?;
        let pgn = solution.to_game(position, reached.variant).to_string();
        Ok(Message::Solved(Solved { summary: solution.summary(), text: solution.to_string(), pgn, solution }))
    }
}
