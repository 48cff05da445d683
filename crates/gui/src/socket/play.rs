//! `play`: one move, from the book or from a search.

use std::time::Duration;

use plumb_board::{Game, Move};
use plumb_engine::Limits;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    job::Job,
    message::Message,
    search::Session,
    settings::{LimitsJson, Settings},
};
use crate::{
    book,
    error::{Result, failed, invalid},
    limits,
    wire::{MoveJson, PositionJson, ScoreJson},
};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const DEFAULT_DEPTH: u32 = 32;

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "PlayRequest")]
pub struct Play {
    position: PositionJson,
    limits: LimitsJson,
    elo: Option<u64>,
    book: bool,
    new_game: bool,
    settings: Settings,
}

#[derive(Serialize, TS)]
pub struct PlayedMove {
    #[serde(flatten)]
    mv: MoveJson,
    book: bool,
    score: Option<ScoreJson>,
}

impl Play {
    pub fn run(self, session: &mut Session, job: &Job) -> Result<Message> {
        let game = self.position.read()?.game;
        let position = game.position();
        if position.legal_moves().is_empty() {
            return Err(invalid("the game is over: there is no legal move"));
        }
        let limits = self.limits.read()?;
        let mut options = self.settings.options()?;
        if let Some(elo) = self.elo {
            (options.limit_strength, options.elo) = (true, limits::within("elo", elo, limits::elo())? as u32);
        }
        session.configure(options)?;
        if self.new_game {
            session.engine.new_game();
        }
        let answer = |mv: Move, book: bool, score: Option<ScoreJson>| {
            Message::Move(PlayedMove { mv: MoveJson::new(position, mv), book, score })
        };
        if let Some(mv) = self.book_move(&game, job) {
            return Ok(answer(mv, true, None));
        }
        let limits = limits.unwrap_or(Limits::default().move_time(DEFAULT_TIME).depth(DEFAULT_DEPTH));
        let analysis = session.search(&game, &limits, job);
        let best = analysis.lines.first().ok_or_else(|| failed("the engine found no move"))?;
        Ok(answer(
            best.moves[0],
            false,
            (best.depth > 0).then(|| ScoreJson::new(best.score, position.turn())),
        ))
    }

    fn book_move(&self, game: &Game, job: &Job) -> Option<Move> {
        let drawn = self.book.then(|| book::draw(&self.settings.book_path, game))?;
        drawn.inspect_err(|cause| job.notice(&format!("{cause}; playing without a book"))).ok()?
    }
}
