//! A review as JSON: the page's form, and that of `plumb review --json`.

use plumb_board::Color;
use plumb_formats::pgn::{self, BadGame, Game};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::{Judgement, Review, ReviewedMove};
use crate::json::{self, LineJson, NULL_MOVE, ScoreJson};

/// To a tenth of a point. A side that made no move has none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Accuracy {
    pub white: Option<f64>,
    pub black: Option<f64>,
}

impl Accuracy {
    pub fn of(review: &Review) -> Self {
        let [white, black] =
            Color::ALL.map(|side| review.accuracy(side).map(|accuracy| (accuracy * 10.0).round() / 10.0));
        Self { white, black }
    }
}

/// A review as the server sends it.
#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "Review")]
pub struct ReviewJson {
    nodes: u64,
    pub accuracy: Accuracy,
    moves: Vec<ReviewedMoveJson>,
}

#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "ReviewedMove")]
struct ReviewedMoveJson {
    uci: String,
    san: String,
    before: ScoreJson,
    score: ScoreJson,
    judgement: Option<Judgement>,
    best: LineJson,
}

impl ReviewJson {
    pub fn new(review: &Review, nodes: u64) -> Self {
        let moves = review.moves.iter().map(|reviewed| ReviewedMoveJson {
            uci: json::uci(reviewed.played),
            san: reviewed.san(),
            before: reviewed.before.into(),
            score: reviewed.after.into(),
            judgement: reviewed.judgement,
            best: LineJson::new(&reviewed.position, &reviewed.best_line),
        });
        Self { nodes, accuracy: Accuracy::of(review), moves: moves.collect() }
    }

    /// `None` if it is not a review of this game.
    pub fn read(&self, game: &Game) -> Option<Review> {
        let (mut position, mut moves) = (game.start().clone(), Vec::new());
        for (node, json) in game.main_line().zip(&self.moves) {
            let (played, mover) = (game[node].mv(), position.turn());
            moves.push(ReviewedMove {
                node,
                position: position.clone(),
                played,
                before: json.before.evaluation(!mover),
                after: json.score.evaluation(mover),
                best_line: json.best.read(&position)?,
                judgement: json.judgement,
            });
            position = pgn::play(&position, played);
        }
        Some(Review { moves })
    }
}

/// A game's line in `plumb review --json`.
#[derive(Serialize)]
pub struct GameReviewJson {
    game: u64,
    headers: Map<String, Value>,
    accuracy: Accuracy,
    moves: Vec<PrintedMoveJson>,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct PrintedMoveJson {
    uci: String,
    san: String,
    score: ScoreJson,
    best: Option<String>,
    judgement: Option<Judgement>,
}

impl GameReviewJson {
    /// `number` is the game's place in its file.
    pub fn new(number: u64, game: &Game, review: &Review) -> Self {
        let mut headers = Map::new();
        for (name, value) in &game.tags {
            headers.entry(name).or_insert_with(|| value.as_str().into());
        }
        let moves = review.moves.iter().map(|reviewed| PrintedMoveJson {
            uci: reviewed.played.map_or(NULL_MOVE.to_owned(), |mv| mv.uci(game.variant())),
            san: reviewed.san(),
            score: reviewed.after.into(),
            best: reviewed.best().map(|mv| mv.uci(game.variant())),
            judgement: reviewed.judgement,
        });
        let (accuracy, warnings) = (Accuracy::of(review), game.warnings.clone());
        Self { game: number, headers, accuracy, moves: moves.collect(), warnings, error: None }
    }

    /// For a game of which only part could be read.
    pub fn with_fault(self, fault: Option<&BadGame>) -> Self {
        Self { error: fault.map(|bad| SkippedGameJson::from(bad).error), ..self }
    }
}

/// What stands in the place of a review for a game that could not be read.
#[derive(Serialize)]
pub struct SkippedGameJson {
    game: u64,
    error: String,
}

impl From<&BadGame> for SkippedGameJson {
    fn from(bad: &BadGame) -> Self {
        Self { game: bad.number, error: format!("line {}: {}", bad.line, bad.cause) }
    }
}
