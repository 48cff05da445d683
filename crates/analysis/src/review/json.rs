//! A review as JSON: the page's form, and that of `plumb review --json`.

use plumb_board::{Color, Variant};
use plumb_formats::pgn::{self, BadGame, Game};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::{Explanation, Judgement, Merit, Notes, Review, ReviewedMove};
use crate::{
    json::{self, LineJson, NULL_MOVE, ScoreJson},
    repertoire::Departure,
    tactics::{Drawing, Motif},
};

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
pub struct ReviewedMoveJson {
    uci: String,
    san: String,
    before: ScoreJson,
    score: ScoreJson,
    judgement: Option<Judgement>,
    best: LineJson,
    merit: Option<Merit>,
    #[serde(default)]
    has_one_answer: bool,
    explanation: Option<ExplanationJson>,
}

#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "FaultExplanation")]
struct ExplanationJson {
    text: String,
    consequence: Option<String>,
    motifs: Vec<Motif>,
    missed: Vec<Motif>,
    refutation: LineJson,
    drawing: Drawing,
    missed_drawing: Drawing,
}

impl ExplanationJson {
    fn new(reviewed: &ReviewedMove, explanation: &Explanation, variant: Variant) -> Self {
        let Explanation { text, consequence, motifs, missed, refutation, drawing, missed_drawing, .. } =
            explanation.clone();
        let refutation = LineJson::in_variant(&reviewed.reached(), &refutation, variant);
        Self { text, consequence, motifs, missed, refutation, drawing, missed_drawing }
    }
}

impl ReviewedMoveJson {
    pub fn new(reviewed: &ReviewedMove, explanation: Option<&Explanation>) -> Self {
        Self {
            uci: json::uci(reviewed.played),
            san: reviewed.san(),
            before: reviewed.before.into(),
            score: reviewed.after.into(),
            judgement: reviewed.judgement,
            best: LineJson::new(&reviewed.position, &reviewed.best_line),
            merit: reviewed.notes.merit,
            has_one_answer: reviewed.notes.has_one_answer,
            explanation: explanation.map(|it| ExplanationJson::new(reviewed, it, Variant::Chess960)),
        }
    }
}

impl ReviewJson {
    pub fn new(review: &Review, nodes: u64) -> Self {
        let moves = review.explained().map(|(reviewed, why)| ReviewedMoveJson::new(reviewed, why.as_ref()));
        Self { nodes, accuracy: Accuracy::of(review), moves: moves.collect() }
    }

    /// `None` if it is not a review of this game.
    pub fn read(&self, game: &Game) -> Option<Review> {
        let (mut position, mut moves) = (game.start().clone(), Vec::new());
        for (node, json) in game.main_line().zip(&self.moves) {
            let (played, mover) = (game[node].mv(), position.turn());
            // Any other move's refutation is found whole in the next one.
            let of_last_move = json.explanation.as_ref().filter(|_| moves.len() + 1 == self.moves.len());
            let refutation = of_last_move.and_then(|it| it.refutation.read(&pgn::play(&position, played)));
            moves.push(ReviewedMove {
                node,
                position: position.clone(),
                played,
                before: json.before.evaluation(!mover),
                after: json.score.evaluation(mover),
                best_line: json.best.read(&position)?,
                judgement: json.judgement,
                notes: Notes {
                    refutation: refutation.unwrap_or_default(),
                    has_one_answer: json.has_one_answer,
                    merit: json.merit,
                },
            });
            position = pgn::play(&position, played);
        }
        Some(Review::new(moves))
    }
}

/// A game's line in `plumb review --json`.
#[derive(Serialize)]
pub struct GameReviewJson {
    game: u64,
    headers: Map<String, Value>,
    accuracy: Accuracy,
    moves: Vec<PrintedMoveJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<PrintedMoveJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repertoire: Option<DepartureJson>,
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
    fen: String,
    before: ScoreJson,
    best_line: LineJson,
    merit: Option<Merit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<ExplanationJson>,
}

impl PrintedMoveJson {
    fn all(review: &Review, variant: Variant) -> Vec<Self> {
        let print = |(reviewed, explanation): (&ReviewedMove, Option<Explanation>)| Self {
            uci: reviewed.played.map_or(NULL_MOVE.to_owned(), |mv| mv.uci(variant)),
            san: reviewed.san(),
            score: reviewed.after.into(),
            best: reviewed.best().map(|mv| mv.uci(variant)),
            judgement: reviewed.judgement,
            fen: reviewed.position.fen(),
            before: reviewed.before.into(),
            best_line: LineJson::in_variant(&reviewed.position, &reviewed.best_line, variant),
            merit: reviewed.notes.merit,
            explanation: explanation.map(|it| ExplanationJson::new(reviewed, &it, variant)),
        };
        review.explained().map(print).collect()
    }
}

#[derive(Serialize)]
struct DepartureJson {
    ply: usize,
    left_by: Option<&'static str>,
    prepared: Vec<String>,
    text: String,
}

impl GameReviewJson {
    pub fn with_departure(self, departure: Option<&Departure>) -> Self {
        let repertoire = departure.map(|departure| DepartureJson {
            ply: departure.ply + 1,
            left_by: departure.left_by().map(|side| ["white", "black"][side]),
            prepared: departure.prepared.iter().map(|&mv| json::san(&departure.position, Some(mv))).collect(),
            text: departure.text(),
        });
        Self { repertoire, ..self }
    }

    /// `number` is the game's place in its file.
    pub fn new(number: u64, game: &Game, review: &Review) -> Self {
        let mut headers = Map::new();
        for (name, value) in &game.tags {
            headers.entry(name).or_insert_with(|| value.as_str().into());
        }
        let moves = PrintedMoveJson::all(review, game.variant());
        let variations =
            review.variations.iter().map(|it| PrintedMoveJson::all(it, game.variant())).collect();
        let (accuracy, warnings) = (Accuracy::of(review), game.warnings.clone());
        Self { game: number, headers, accuracy, moves, variations, repertoire: None, warnings, error: None }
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
