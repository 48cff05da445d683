//! Exercises from a player's own faults, and when each is next due.

use std::collections::{BTreeMap, HashSet};

use plumb_board::{Position, Variant};
use plumb_formats::pgn::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    report::Player,
    review::{Explanation, Review, ReviewedMove, ReviewedMoveJson},
    tactics::Line,
};

const PROGRESS_VERSION: u32 = 1;
/// The Leitner system: an exercise rests longer each time that it is solved, and a failure starts it over.
const DAYS_OF_REST: [u64; 5] = [1, 3, 7, 21, 60];
const DAY: u64 = 24 * 60 * 60;

/// A position in which the player went wrong, and one move was far better than any other.
pub struct Exercise {
    game: i64,
    ply: usize,
    /// `Ann - Bob, 2025.05.01`
    source: String,
    variant: Variant,
    fault: ReviewedMove,
    explanation: Explanation,
}

/// Each position once, from the first game that had it.
pub struct Exercises {
    player: Player,
    seen: HashSet<u64>,
    pub all: Vec<Exercise>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Exercise")]
pub struct ExerciseJson {
    key: String,
    game: i64,
    ply: usize,
    source: String,
    fen: String,
    chess960: bool,
    fault: ReviewedMoveJson,
}

impl Exercises {
    pub fn of(player: Player) -> Self {
        Self { player, seen: HashSet::new(), all: Vec::new() }
    }

    pub fn add(&mut self, id: i64, game: &Game, review: &Review) {
        let side = self.player.side_in(game);
        let [white, black] = ["White", "Black"].map(|name| game.tag(name).unwrap_or("?"));
        let date = game.tag("Date").filter(|date| !date.starts_with('?'));
        let source = format!("{white} - {black}{}", date.map(|date| format!(", {date}")).unwrap_or_default());
        for (ply, fault) in review.moves.iter().enumerate() {
            if Some(fault.mover()) == side
                && fault.notes.has_one_answer
                && let Some(explanation) = review.explanation(ply)
                && self.seen.insert(fault.position.key())
            {
                let (source, variant, fault) = (source.clone(), game.variant(), fault.clone());
                self.all.push(Exercise { game: id, ply: ply + 1, source, variant, fault, explanation });
            }
        }
    }

    pub fn to_pgn(&self) -> String {
        (1..).zip(&self.all).map(|(number, exercise)| exercise.to_game(number).to_string()).collect()
    }
}

impl Exercise {
    pub fn to_json(&self) -> ExerciseJson {
        ExerciseJson {
            key: key(&self.fault.position),
            game: self.game,
            ply: self.ply,
            source: self.source.clone(),
            fen: self.fault.position.fen(),
            chess960: self.variant == Variant::Chess960,
            fault: ReviewedMoveJson::new(&self.fault, Some(&self.explanation)),
        }
    }

    /// A chapter of a Lichess study, as an interactive lesson. There every move of the main line must be
    /// found, so it holds only the one that is known to have no rival.
    fn to_game(&self, number: usize) -> Game {
        let (fault, side) = (&self.fault, self.fault.mover());
        let mut game = Game::new(fault.position.clone(), self.variant);
        let name = format!("Exercise {number}: {}", self.source);
        game.set_tag("Event", &name);
        game.add_standard_tags();
        game.set_tag("ChapterName", name);
        game.set_tag("ChapterMode", "gamebook");
        game.set_tag("Orientation", side.to_string().to_lowercase());
        game[Game::ROOT]
            .comments
            .push(format!("You played {} here. Find the best move for {side}.", fault.label()));

        let (answer, line) =
            (game.add(Game::ROOT, fault.best()), Line::new(&fault.position, &fault.best_line));
        let sequel = (line.plies() > 1).then(|| format!("Play may go on {}.", line.write(1..line.plies())));
        game[answer].nags.push(1);
        game[answer].comments.extend(sequel);

        let played = game.add(Game::ROOT, fault.played);
        game[played].nags.extend(fault.judgement.map(|judgement| judgement.glyph().1));
        game[played].comments.push(self.explanation.text.clone());
        self.explanation.refutation.iter().fold(played, |parent, &mv| game.add(parent, Some(mv)));
        game
    }
}

/// The position without its move counters, which outlives the game's id and any later review.
fn key(position: &Position) -> String {
    position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
}

/// How the exercises have gone, by their keys. Times are seconds since 1970.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    cards: BTreeMap<String, Card>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Card {
    /// How many times in a row it was solved.
    streak: usize,
    due: u64,
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: PROGRESS_VERSION, cards: BTreeMap::new() }
    }
}

impl Progress {
    pub fn is_from_a_later_release(&self) -> bool {
        self.version > PROGRESS_VERSION
    }

    pub fn record(&mut self, position: &Position, is_solved: bool, now: u64) {
        let key = key(position);
        let streak = self.cards.get(&key).map_or(0, |card| card.streak);
        let rest = DAYS_OF_REST[streak.min(DAYS_OF_REST.len() - 1)] * DAY;
        let card = if is_solved {
            Card { streak: streak + 1, due: now + rest }
        } else {
            Card { streak: 0, due: now }
        };
        self.cards.insert(key, card);
    }

    /// Those that were failed or have rested, longest due first; then the untried, from the latest game back.
    pub fn due<'a>(&self, exercises: &'a [Exercise], now: u64) -> Vec<&'a Exercise> {
        let due_since =
            |exercise: &Exercise| self.cards.get(&key(&exercise.fault.position)).map(|card| card.due);
        let mut due: Vec<_> =
            exercises.iter().rev().filter(|it| due_since(it).is_none_or(|due| due <= now)).collect();
        due.sort_by_cached_key(|exercise| due_since(exercise).unwrap_or(u64::MAX));
        due
    }
}
