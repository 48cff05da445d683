//! Reviews. Of all that a game has had, the longest that begins its main line is its present one.

use plumb_analysis::review::{self, Judgement, Merit, Notes, ReviewedMove, WhiteScore};
use plumb_board::{Color, Move};
use plumb_formats::pgn::{self, Game};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::{
    Error, Library, Result,
    entry::{self, Stored},
    games, line,
    names::Interner,
    seal::{seal, unseal},
};

#[derive(Clone, Debug)]
pub struct Review {
    pub review: review::Review,
    /// For each position; 0 if the review came in a file.
    pub nodes: u64,
}

/// JSON, so that a field with a default can be added without a migration.
#[derive(Serialize, Deserialize)]
pub struct StoredReview {
    nodes: u64,
    moves: Vec<StoredMove>,
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    #[serde(rename = "e")]
    evaluations: [StoredEvaluation; 2],
    #[serde(rename = "b")]
    best_line: Vec<u16>,
    /// A place in `Judgement::ALL`.
    #[serde(rename = "j", default, skip_serializing_if = "Option::is_none")]
    judgement: Option<usize>,
    #[serde(rename = "r", default, skip_serializing_if = "Vec::is_empty")]
    refutation: Vec<u16>,
    #[serde(rename = "o", default, skip_serializing_if = "std::ops::Not::not")]
    has_one_answer: bool,
    #[serde(rename = "m", default, skip_serializing_if = "Option::is_none")]
    merit: Option<Merit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
enum StoredEvaluation {
    Centipawns(i32),
    /// Whether White gives it, and in how many moves.
    Mate(bool, u32),
}

impl From<WhiteScore> for StoredEvaluation {
    fn from(evaluation: WhiteScore) -> Self {
        match evaluation {
            WhiteScore::Centipawns(white) => Self::Centipawns(white),
            WhiteScore::Mate { winner, moves } => Self::Mate(winner == Color::White, moves),
        }
    }
}

impl From<StoredEvaluation> for WhiteScore {
    fn from(stored: StoredEvaluation) -> Self {
        match stored {
            StoredEvaluation::Centipawns(white) => Self::Centipawns(white),
            StoredEvaluation::Mate(true, moves) => Self::Mate { winner: Color::White, moves },
            StoredEvaluation::Mate(false, moves) => Self::Mate { winner: Color::Black, moves },
        }
    }
}

impl StoredReview {
    pub fn new(kept: &Review) -> Self {
        let bits = |line: &[Move]| line.iter().map(|mv| mv.to_bits()).collect();
        let moves = kept.review.moves.iter().map(|reviewed| StoredMove {
            evaluations: [reviewed.before.into(), reviewed.after.into()],
            best_line: bits(&reviewed.best_line),
            judgement: reviewed.judgement.map(|judgement| judgement as usize),
            refutation: bits(&reviewed.notes.refutation),
            has_one_answer: reviewed.notes.has_one_answer,
            merit: reviewed.notes.merit,
        });
        Self { nodes: kept.nodes, moves: moves.collect() }
    }

    /// `game` must begin with the moves that were reviewed.
    fn read(self, game: &Game) -> Review {
        let line = |bits: Vec<u16>| bits.into_iter().filter_map(Move::from_bits).collect();
        let mut position = game.start().clone();
        let moves = game.main_line().zip(self.moves).map(|(node, stored)| {
            let (played, [before, after]) = (game[node].mv(), stored.evaluations.map(WhiteScore::from));
            let next = pgn::play(&position, played);
            ReviewedMove {
                node,
                position: std::mem::replace(&mut position, next),
                played,
                before,
                after,
                best_line: line(stored.best_line),
                judgement: stored.judgement.and_then(|place| Judgement::ALL.get(place).copied()),
                notes: Notes {
                    refutation: line(stored.refutation),
                    has_one_answer: stored.has_one_answer,
                    merit: stored.merit,
                },
            }
        });
        Review { review: review::Review::new(moves.collect()), nodes: self.nodes }
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// Replaces any review of the same moves. `line` is that of the game which was reviewed.
    pub fn write(&self, db: &Connection, id: i64, line: &[u8]) -> Result<()> {
        let course = line::course_within(line, self.plies());
        let json = plumb_analysis::json::to_line(self);
        // The seal covers the course too, which would otherwise change unnoticed.
        let sealed = seal(id ^ i64::from(crc32fast::hash(course)), json.as_bytes());
        Ok(_ = db
            .prepare_cached("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)")?
            .execute((id, course, sealed))?)
    }
}

/// Visits each review of a game with its row's id, and with its course and JSON unless it is damaged.
pub fn for_each(db: &Connection, id: i64, mut visit: impl FnMut(i64, Option<(&[u8], &[u8])>)) -> Result<()> {
    let mut query = db.prepare_cached("SELECT rowid, course, review FROM reviews WHERE game = ?")?;
    let mut rows = query.query([id])?;
    while let Some(row) = rows.next()? {
        let course = row.get_ref(1)?.as_blob().unwrap_or_default();
        visit(row.get(0)?, Some(course).zip(unseal(id ^ i64::from(crc32fast::hash(course)), row, 2)));
    }
    Ok(())
}

/// A damaged review counts as none.
pub fn fitting(db: &Connection, id: i64, line: &[u8], game: &Game) -> Result<Option<Review>> {
    let (whole, start) = (line::course(line), line::course_within(line, 0));
    let mut longest: Option<(usize, Vec<u8>)> = None;
    for_each(db, id, |_, review| {
        // A review of no moves would begin every line.
        let fits = |course: &[u8]| whole.starts_with(course) && (course != start || course == whole);
        if let Some((course, json)) = review.filter(|(course, _)| fits(course)) {
            longest = longest.take().max(Some((course.len(), json.to_vec())));
        }
    })?;
    let stored = longest.and_then(|(_, json)| serde_json::from_slice::<StoredReview>(&json).ok());
    Ok(stored.map(|stored| stored.read(game)))
}

impl Library {
    /// Returns false if the game that was `reviewed` has meanwhile gone, or taken another course.
    pub fn set_review(&self, id: i64, reviewed: &Game, review: &Review) -> Result<bool> {
        let (stored, reviewed_line) = (StoredReview::new(review), line::encode(reviewed, |_| {}));
        self.write(|db| {
            let Stored { mut head, line, game } = match Stored::read(db, id) {
                Err(Error::NotFound(..)) => return Ok(false),
                stored => stored?,
            };
            stored.write(db, id, &reviewed_line)?;
            // Verdicts that stand in the game as text would contradict the new ones.
            let mut plain = game.clone();
            review::remove_annotations(&mut plain);
            if plain != game {
                head = head.next(entry::stamp(db)?);
            }
            games::rewrite(db, id, &head, &plain, &mut Interner::default())?;
            Ok(line::course(&line).starts_with(line::course(&reviewed_line)))
        })
    }
}
