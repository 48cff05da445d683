//! Random openings for OpenBench's data generation.

use std::{fs::File, io, path::Path};

use plumb_board::{Game, Position, random::Random};
use plumb_formats::{epd, path::expand_home};

use crate::{Engine, Limits, Score};

const PLIES_FROM_THE_START: usize = 8;
const PLIES_FROM_A_BOOK: usize = 4;
const SCREENING_NODES: u64 = 2_000;
const MOST_LOPSIDED_CENTIPAWNS: i32 = 300;
/// After this many tries a lopsided opening will do, since a book may hold no others.
const MOST_TRIES: usize = 20;

/// An endless, seeded supply of playable positions.
pub struct Openings {
    starts: Vec<Position>,
    plies: usize,
    random: Random,
    engine: Engine,
}

impl Openings {
    pub fn new(seed: u64, book: Option<&Path>) -> Result<Self, String> {
        let read = |path: &Path| read_book(path).map_err(|cause| format!("book {}: {cause}", path.display()));
        let (starts, plies) = match book {
            Some(path) => (read(path)?, PLIES_FROM_A_BOOK),
            None => (vec![Position::default()], PLIES_FROM_THE_START),
        };
        Ok(Self { starts, plies, random: Random::new(seed), engine: Engine::new() })
    }

    pub fn next(&mut self) -> Position {
        let mut playable = self.starts[self.random.below(self.starts.len())].clone();
        let start = playable.clone();
        for _ in 0..MOST_TRIES {
            let game = Game::random(&start, self.plies + self.random.below(2), &mut self.random);
            if game.ending().is_none() {
                playable = game.position().clone();
                if self.is_balanced(&game) {
                    break;
                }
            }
        }
        playable
    }

    fn is_balanced(&mut self, game: &Game) -> bool {
        let analysis = self.engine.search(game, &Limits::default().nodes(SCREENING_NODES));
        let score = analysis.lines.first().map(|line| line.score);
        matches!(score, Some(Score::Centipawns(centipawns)) if centipawns.abs() <= MOST_LOPSIDED_CENTIPAWNS)
    }
}

fn read_book(path: &Path) -> io::Result<Vec<Position>> {
    Ok(epd::read_openings(File::open(expand_home(path))?)?
        .into_iter()
        .map(|record| record.position)
        .collect())
}
