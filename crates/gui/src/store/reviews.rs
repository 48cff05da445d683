//! Reviews. Of all that a game has had, the longest that begins its main line is its present one.

use plumb_analysis::review::Review;
use plumb_formats::pgn::Game;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Store, decode, encode, games::Record, search};
use crate::{
    error::Result,
    wire::{self, ReviewJson},
};

impl Store {
    /// Returns false if the game that was `reviewed` has meanwhile gone, or taken another course.
    pub fn set_review(&self, id: i64, reviewed: &Game, review: &ReviewJson) -> Result<bool> {
        self.write(|db| {
            let Some(game) = Record::find(db, id)?.map(|record| record.game()).transpose()? else {
                return Ok(false);
            };
            let line = main_line(reviewed, usize::MAX);
            put_aside(db, id, &game)?;
            let values = params![id, line, encode(&review.accuracy), encode(review)];
            db.execute("INSERT OR REPLACE INTO past_reviews VALUES (?, ?, ?, ?)", values)?;
            Ok(bring_back(db, id, &game)? == Some(line))
        })
    }

    /// Oldest first.
    pub fn for_each_reviewed(&self, _player: &str, mut visit: impl FnMut(i64, Game, Review)) -> Result<()> {
        let sql = "SELECT game, pgn, review FROM reviews JOIN texts USING (game) ORDER BY game";
        self.read(|db| {
            for row in db.prepare(sql)?.query_map([], |row| row.try_into())? {
                let (id, pgn, review): (i64, String, String) = row?;
                let Ok(game) = wire::read_pgn(&pgn) else { continue };
                decode::<ReviewJson>(&review)?
                    .read(&game)
                    .into_iter()
                    .for_each(|it| visit(id, game.clone(), it));
            }
            Ok(())
        })
    }

    /// With the number of their reviewed games, most first.
    pub fn reviewed_players(&self, limit: usize) -> Result<Vec<(String, u64)>> {
        let sql = "SELECT summary ->> value AS name, count(*) FROM reviews JOIN games ON games.id = game,
                   json_each('[\"white\", \"black\"]') WHERE name NOT IN ('', '?')
                   GROUP BY name ORDER BY 2 DESC, name LIMIT ?";
        self.read(|db| {
            Ok(db.prepare(sql)?.query_map([limit], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })
    }

    /// Those of the games whose review reaches their last move.
    pub fn reviewed_to_the_end(&self, ids: &[i64]) -> Result<Vec<i64>> {
        let sql =
            "SELECT id FROM games JOIN reviews ON game = id WHERE id IN (SELECT value FROM json_each(?))
                   AND json_array_length(review, '$.moves') = summary ->> 'plies'";
        self.read(|db| search::ids(db, sql, &[encode(&ids).into()]))
    }
}

/// Gives a game that has changed the review that now fits it.
pub fn follow_change(db: &Connection, id: i64, old: &Game, new: &Game) -> Result<()> {
    if main_line(old, usize::MAX) != main_line(new, usize::MAX) {
        put_aside(db, id, old)?;
        bring_back(db, id, new)?;
    }
    Ok(())
}

fn put_aside(db: &Connection, id: i64, game: &Game) -> Result<()> {
    let sql = "SELECT json_array_length(review, '$.moves') FROM reviews WHERE game = ?";
    if let Some(plies) = db.query_row(sql, [id], |row| row.get::<_, u32>(0)).optional()? {
        db.execute(
            "INSERT OR REPLACE INTO past_reviews SELECT game, ?, accuracy, review FROM reviews WHERE game = ?",
            params![main_line(game, plies as usize), id],
        )?;
    }
    Ok(_ = db.execute("DELETE FROM reviews WHERE game = ?", [id])?)
}

/// Returns the line of the review that fits, if one does.
fn bring_back(db: &Connection, id: i64, game: &Game) -> Result<Option<String>> {
    // A review of no moves would begin every line.
    let sql = "DELETE FROM past_reviews WHERE rowid = (
                   SELECT rowid FROM past_reviews WHERE game = ?1 AND instr(?2, line) = 1 AND (line != ?3 OR line = ?2)
                   ORDER BY length(line) DESC LIMIT 1
               ) RETURNING line, accuracy, review";
    let values = params![id, main_line(game, usize::MAX), main_line(game, 0)];
    let found: Option<(String, String, String)> =
        db.query_row(sql, values, |row| row.try_into()).optional()?;
    let Some((line, accuracy, review)) = found else { return Ok(None) };
    db.execute("INSERT INTO reviews VALUES (?, ?, ?)", params![id, accuracy, review])?;
    Ok(Some(line))
}

/// As text, which begins with that of any shorter part of the line.
fn main_line(game: &Game, plies: usize) -> String {
    let moves = game.main_line().take(plies).map(|id| wire::uci(game[id].mv()));
    [game.start().fen()].into_iter().chain(moves).map(|part| part + ";").collect()
}
