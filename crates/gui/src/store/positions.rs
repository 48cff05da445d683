//! Which games reached a position, and what they played there.

use plumb_board::{Color, Position};
use plumb_formats::{
    pgn::{Game, Outcome},
    polyglot,
};
use rusqlite::{Connection, params};

use super::{Store, entry, search};
use crate::{
    error::Result,
    wire::{self, LibraryMove, LibraryPosition, MoveJson},
};

const PLIES: usize = 50;
const GAMES_ON_A_SHELF: i64 = 2048;
const GAMES_SHOWN: usize = 8;
/// The rows of the position whose key is the parameter.
pub const ROWS_OF_KEY: &str = "positions WHERE shelf IN shelves AND key = ?";

/// A game's stay in one position.
pub struct Visit {
    key: i64,
    next_move: Option<String>,
    white_half_points: Option<u8>,
}

/// Polyglot's key is fixed for ever, while the engine's own may change.
pub fn key(position: &Position) -> i64 {
    polyglot::key(position).cast_signed()
}

/// `line` holds the positions of the game's main line.
pub fn visits(game: &Game, line: &[Position]) -> Vec<Visit> {
    let white_half_points = match game.result {
        Outcome::Win(Color::White) => Some(2),
        Outcome::Draw => Some(1),
        Outcome::Win(Color::Black) => Some(0),
        Outcome::Unknown => None,
    };
    let mut moves = game.main_line().map(|id| wire::uci(game[id].mv()));
    let visit = |position| Visit { key: key(position), next_move: moves.next(), white_half_points };
    line.iter().take(PLIES + 1).map(visit).collect()
}

/// A game that repeats a position counts once, with the move that it played first.
pub fn add(db: &Connection, game: i64, visits: &[Visit]) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO positions VALUES (?, ?, ?, ?, ?)")?;
    for Visit { key, next_move, white_half_points } in visits {
        insert.execute(params![game / GAMES_ON_A_SHELF, key, game, next_move, white_half_points])?;
    }
    Ok(())
}

/// Without the game's moves, its whole shelf has to be searched.
pub fn remove(db: &Connection, id: i64, game: Option<&Game>) -> Result<()> {
    let shelf = id / GAMES_ON_A_SHELF;
    let Some(game) = game else {
        return Ok(_ = db.execute("DELETE FROM positions WHERE shelf = ? AND game = ?", [shelf, id])?);
    };
    let mut delete = db.prepare_cached("DELETE FROM positions WHERE shelf = ? AND key = ? AND game = ?")?;
    for visit in visits(game, &entry::main_line_positions(game)) {
        delete.execute([shelf, visit.key, id])?;
    }
    Ok(())
}

impl Store {
    /// The `library` part of `/explore`.
    pub fn explore(&self, position: &Position) -> Result<LibraryPosition> {
        let key = key(position);
        self.read(|db| {
            let mut by_move = db.prepare_cached(&format!(
                "SELECT next_move, count(*) AS games, count(*) FILTER (WHERE white_half_points = 2),
                     count(*) FILTER (WHERE white_half_points = 1), count(*) FILTER (WHERE white_half_points = 0)
                 FROM {ROWS_OF_KEY} GROUP BY next_move ORDER BY games DESC, next_move"
            ))?;
            let (mut total, mut moves) = (0, Vec::new());
            for row in by_move.query_map([key], |row| row.try_into())? {
                let (text, games, white, draws, black): (Option<String>, i64, i64, i64, i64) = row?;
                total += games;
                if let Some(mv) = text.and_then(|text| position.parse_move(&text).ok()) {
                    moves.push(LibraryMove { mv: MoveJson::new(position, mv), games, white, draws, black });
                }
            }
            let newest = format!("SELECT game FROM {ROWS_OF_KEY} ORDER BY shelf DESC, game DESC LIMIT {GAMES_SHOWN}");
            let games = search::summaries(db, &search::ids(db, &newest, &[key.into()])?)?;
            Ok(LibraryPosition { total, moves, games })
        })
    }
}
