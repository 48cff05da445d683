//! A game's review. It is stored in this form too.

use plumb_analysis::review::{Judgement, Review, ReviewedMove};
use plumb_board::Color;
use plumb_formats::pgn::{self, Game};
use serde::{Deserialize, Serialize};

use super::{LineJson, ScoreJson, uci};
use crate::error::Result;

#[derive(Serialize, Deserialize)]
pub struct ReviewJson {
    nodes: u64,
    pub accuracy: Accuracy,
    moves: Vec<MoveJson>,
}

#[derive(Serialize, Deserialize)]
pub struct Accuracy {
    pub white: Option<f64>,
    pub black: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct MoveJson {
    uci: String,
    san: String,
    before: ScoreJson,
    score: ScoreJson,
    judgement: Option<String>,
    best: LineJson,
}

impl ReviewJson {
    pub fn new(review: &Review, nodes: u64) -> Self {
        let [white, black] =
            Color::ALL.map(|side| review.accuracy(side).map(|accuracy| (accuracy * 10.0).round() / 10.0));
        let moves = review.moves.iter().map(|reviewed| MoveJson {
            uci: uci(reviewed.played),
            san: reviewed.san(),
            before: reviewed.before.into(),
            score: reviewed.after.into(),
            judgement: reviewed.judgement.map(|judgement| judgement.name().to_owned()),
            best: LineJson::new(&reviewed.position, &reviewed.best_line),
        });
        Self { nodes, accuracy: Accuracy { white, black }, moves: moves.collect() }
    }

    /// Writes the review into its game.
    pub fn annotate(&self, game: &mut Game) -> Result<()> {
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
                judgement: Judgement::ALL.into_iter().find(|it| json.judgement.as_deref() == Some(it.name())),
            });
            position = pgn::play(&position, played);
        }
        Review { moves }.annotate(game);
        Ok(())
    }
}
