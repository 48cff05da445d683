//! The JSON form of a review, which the command line and the page share.

use plumb_board::Color;
use plumb_formats::pgn::{BadGame, Game};
use serde_json::{Map, Value, json};

use super::{Evaluation, Judgement, Review};

impl Review {
    /// `number` is the game's place in its file.
    pub fn to_json(&self, number: u64, game: &Game) -> Value {
        let mut headers = Map::new();
        for (name, value) in &game.tags {
            headers.entry(name).or_insert_with(|| value.as_str().into());
        }
        let accuracy = |side| self.accuracy(side).map(|accuracy| (accuracy * 10.0).round() / 10.0);
        let moves = self.moves.iter().map(|reviewed| {
            json!({
                "uci": reviewed.played.map_or("0000".to_owned(), |mv| mv.uci(game.variant())),
                "san": reviewed.san(),
                "score": score(reviewed.after),
                "best": reviewed.best().map(|mv| mv.uci(game.variant())),
                "judgement": reviewed.judgement.map(Judgement::name),
            })
        });
        json!({
            "game": number,
            "headers": headers,
            "accuracy": { "white": accuracy(Color::White), "black": accuracy(Color::Black) },
            "moves": moves.collect::<Value>(),
        })
    }
}

/// What stands in the place of a review for a game that could not be read.
pub fn bad_game_json(bad: &BadGame) -> Value {
    json!({ "game": bad.number, "error": format!("line {}: {}", bad.line, bad.cause) })
}

fn score(evaluation: Evaluation) -> Value {
    match evaluation {
        Evaluation::Centipawns(white) => json!({ "cp": white }),
        Evaluation::Mate { winner, moves } => json!({ "mate": i64::from(moves) * [1, -1][winner] }),
    }
}
