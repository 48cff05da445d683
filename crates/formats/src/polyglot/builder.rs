//! Making a book out of games.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use plumb_board::{Color, Game, Move};

use super::{entry::Entry, key_in};

/// Weighs each move by the half points that its side went on to score: 2 for a win and 1 for a draw.
pub struct BookBuilder {
    plies: usize,
    tallies: HashMap<(u64, u16), Tally>,
}

#[derive(Default)]
struct Tally {
    games: u64,
    half_points: u64,
}

impl BookBuilder {
    /// The book will hold the first `plies` of each game.
    pub fn new(plies: usize) -> Self {
        Self { plies, tallies: HashMap::new() }
    }

    pub fn add(&mut self, game: &Game, winner: Option<Color>) {
        self.add_with_variations(game, winner, &[]);
    }

    /// Variations run from the start of the game. They count as drawn, and no move counts twice.
    pub fn add_with_variations(&mut self, game: &Game, winner: Option<Color>, variations: &[Game]) {
        let mut counted = HashSet::new();
        self.add_line(game, winner, &mut counted);
        variations.iter().for_each(|line| self.add_line(line, None, &mut counted));
    }

    fn add_line(&mut self, game: &Game, winner: Option<Color>, counted: &mut HashSet<(u64, u16)>) {
        let mut replay = Game::new(game.start().clone());
        for &mv in game.moves().iter().take(self.plies) {
            let (choice, side) = ((key_in(&replay), Entry::pack(mv)), replay.position().turn());
            if counted.insert(choice) {
                let tally = self.tallies.entry(choice).or_default();
                tally.games += 1;
                tally.half_points += winner.map_or(1, |winner| if winner == side { 2 } else { 0 });
            }
            replay.play(mv).expect("a game's moves are legal");
        }
    }

    /// For a move whose weight comes from elsewhere than games.
    pub fn add_weight(&mut self, key: u64, mv: Move, weight: u64) {
        self.tallies.entry((key, Entry::pack(mv))).or_default().half_points += weight;
    }

    /// The book's bytes. It leaves out moves played in fewer than `min_games`, and moves that only lost.
    pub fn finish(self, min_games: u64) -> Vec<u8> {
        let kept =
            self.tallies.into_iter().filter(|(_, tally)| tally.games >= min_games && tally.half_points > 0);
        let mut rows: Vec<_> = kept.map(|((key, mv), tally)| (key, Reverse(tally.half_points), mv)).collect();
        rows.sort_unstable();
        let entries = rows.chunk_by(|left, right| left.0 == right.0).flat_map(|position| {
            // Only the ratios within a position matter, so each is scaled by itself.
            let (_, Reverse(heaviest), _) = position[0];
            let divisor = heaviest.div_ceil(u16::MAX.into());
            position.iter().map(move |&(key, Reverse(half_points), packed_move)| Entry {
                key,
                packed_move,
                weight: half_points.div_ceil(divisor) as u16,
            })
        });
        entries.flat_map(Entry::to_bytes).collect()
    }
}
