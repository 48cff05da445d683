//! What one player keeps getting wrong, across many reviewed games.

mod findings;
mod html;
mod played;
mod plots;
mod tables;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeSet;

pub use played::GameSummary;
use played::PlayedGame;
use plumb_board::Color;
use plumb_formats::pgn::Game;
use serde::Serialize;
pub use tables::{Row, Table};
use ts_rs::TS;

use crate::{repertoire::Repertoire, review::Review};

/// With fewer games, anything may be chance.
pub const LEAST_GAMES: usize = 5;
/// How many positions a row or a finding links to.
const MOST_PLACES: usize = 6;

/// A player, by a name in any case and with its words in any order.
#[derive(Clone, Debug)]
pub struct Player {
    pub name: String,
    words: BTreeSet<String>,
}

impl Player {
    pub fn new(name: &str) -> Self {
        let words = name.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '.'));
        let words = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
        Self { name: name.trim().to_owned(), words }
    }

    pub fn side_in(&self, game: &Game) -> Option<Color> {
        let plays = |side: &Color| {
            game.tag(&side.to_string()).is_some_and(|name| Self::new(name).words == self.words)
        };
        Color::ALL.into_iter().find(plays)
    }
}

/// Takes games one at a time, and keeps only what the report needs of them.
pub struct Reporter {
    player: Player,
    repertoire: Repertoire,
    games: Vec<PlayedGame>,
}

#[derive(Debug, Serialize, TS)]
pub struct Report {
    pub player: String,
    /// Oldest first.
    pub games: Vec<GameSummary>,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The mean over the games.
    pub accuracy: Option<f64>,
    /// The most useful first.
    #[ts(inline)]
    pub findings: Vec<Finding>,
    /// Why there are no findings, if there are none.
    pub caveat: Option<String>,
    pub motifs: Table,
    pub phases: Table,
    pub openings: Table,
    pub clock: Table,
    /// How many games were won at some point.
    pub winning_games: usize,
    /// For each of those that did not end so, the move that let the win go.
    pub unconverted: Vec<Place>,
    /// Where games left the repertoire, the most frequent first.
    #[ts(inline)]
    pub repertoire: Vec<Finding>,
}

#[derive(Debug, Serialize, TS)]
pub struct Finding {
    pub text: String,
    pub positions: Vec<Place>,
}

/// A move in one of the games.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Place {
    /// The game's number in its file, or its id in the library.
    pub game: i64,
    /// 1 is the game's first move.
    pub ply: usize,
    /// Before the move.
    pub fen: String,
    pub uci: String,
    pub best: Option<String>,
    /// `14... Qd7?`
    pub label: String,
    pub text: String,
    pub points_lost: f64,
}

impl Reporter {
    pub fn new(player: Player, repertoire: Repertoire) -> Self {
        Self { player, repertoire, games: Vec::new() }
    }

    /// Passes over a game in which the player made no move.
    pub fn add(&mut self, id: i64, game: &Game, review: &Review) {
        let side = self.player.side_in(game);
        self.games.extend(side.and_then(|side| PlayedGame::new(id, game, review, side, &self.repertoire)));
    }

    pub fn finish(mut self) -> Report {
        if self.games.iter().all(|game| game.summary.date.is_some()) {
            self.games.sort_by(|a, b| (&a.summary.date, &a.time).cmp(&(&b.summary.date, &b.time)));
        }
        let games = &self.games;
        let scored = |score: f64| games.iter().filter(|game| game.summary.score == Some(score)).count();
        let total: f64 = games.iter().map(|game| game.summary.accuracy).sum();
        let mut report = Report {
            player: self.player.name,
            games: games.iter().map(|game| game.summary.clone()).collect(),
            wins: scored(1.0),
            draws: scored(0.5),
            losses: scored(0.0),
            accuracy: (!games.is_empty()).then(|| rounded(total / games.len() as f64, 1)),
            findings: Vec::new(),
            caveat: None,
            motifs: tables::by_motif(games),
            phases: tables::by_phase(games),
            openings: tables::by_opening(games),
            clock: tables::by_clock(games),
            winning_games: games.iter().filter(|game| game.was_winning).count(),
            unconverted: games.iter().filter_map(|game| game.slip.clone()).collect(),
            repertoire: findings::departures(games),
        };
        (report.findings, report.caveat) = findings::of(&report, games);
        report
    }
}

impl Report {
    fn tables(&self) -> impl Iterator<Item = &Table> {
        [&self.motifs, &self.phases, &self.openings, &self.clock]
            .into_iter()
            .filter(|table| !table.rows.is_empty())
    }

    /// `10 games: 4 won, 1 drawn, 5 lost. Accuracy 71.3%.`
    fn headline(&self) -> String {
        let Self { wins, draws, losses, .. } = self;
        let accuracy = self.accuracy.map(|mean| format!(" Accuracy {mean:.1}%.")).unwrap_or_default();
        format!("{}: {wins} won, {draws} drawn, {losses} lost.{accuracy}", counted(self.games.len(), "game"))
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn rounded(number: f64, decimals: i32) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (number * 10f64.powi(decimals)).round() / 10f64.powi(decimals) + 0.0
}

/// The costliest of some places.
fn worst<'a>(places: impl IntoIterator<Item = &'a Place>) -> Vec<Place> {
    let mut places: Vec<&Place> = places.into_iter().collect();
    places.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
    places.into_iter().take(MOST_PLACES).cloned().collect()
}
