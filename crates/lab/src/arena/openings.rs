//! Where games start: positions from a book, random plies, or one after the other.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use plumb_board::{Game, Position, Variant, random::Random};
use plumb_formats::epd;

const PLIES_WITHOUT_A_BOOK: u8 = 8;

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
pub struct OpeningFlags {
    /// An EPD file of positions to start from, taken in a shuffled order
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Random plies to play before the engines take over [default: 8, or 0 with a book]
    #[arg(long, value_name = "N")]
    random_plies: Option<u8>,
    /// Play Chess960, from random starts if there is no book. A book that needs it turns it on
    #[arg(long)]
    chess960: bool,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

pub struct Openings {
    pub variant: Variant,
    starts: Vec<Position>,
    random_plies: usize,
    seed: u64,
}

impl Openings {
    pub fn load(flags: &OpeningFlags) -> Result<Self> {
        let (mut starts, variant) = match &flags.book {
            Some(path) => read_book(path).with_context(|| format!("book {}", path.display()))?,
            None if flags.chess960 => ((0..).map_while(Position::chess960).collect(), Variant::Chess960),
            None => (vec![Position::default()], Variant::Standard),
        };
        Random::new(flags.seed).shuffle(&mut starts);
        let default_plies = if flags.book.is_some() { 0 } else { PLIES_WITHOUT_A_BOOK };
        Ok(Self {
            variant: if flags.chess960 { Variant::Chess960 } else { variant },
            starts,
            random_plies: flags.random_plies.unwrap_or(default_plies).into(),
            seed: flags.seed,
        })
    }

    /// The opening of a pair. It depends on the seed and the number alone, not on the order of play.
    pub fn get(&self, number: u64) -> Game {
        let start = &self.starts[(number % self.starts.len() as u64) as usize];
        random_opening(start, self.random_plies, &mut random_for(self.seed, number))
    }

    /// The number of the first pair that is sure to have an earlier pair's opening.
    pub fn first_repeat(&self) -> Option<u64> {
        (self.random_plies == 0).then_some(self.starts.len() as u64)
    }
}

/// A generator of its own for each numbered item of a seeded run.
pub fn random_for(seed: u64, number: u64) -> Random {
    Random::new(Random::new(Random::new(seed).next_u64() ^ number).next_u64())
}

/// Random legal moves that leave the game unfinished. If none can be found, the game has no moves.
pub fn random_opening(start: &Position, plies: usize, random: &mut Random) -> Game {
    const ATTEMPTS: usize = 100;
    let mut attempts = (0..ATTEMPTS).map(|_| Game::random(start, plies, random));
    attempts.find(|game| game.ending().is_none()).unwrap_or_else(|| Game::new(start.clone()))
}

/// The positions, and Chess960 if any of them needs it.
fn read_book(path: &Path) -> Result<(Vec<Position>, Variant)> {
    let records = epd::read_openings(File::open(path)?)?;
    if let Some(record) = records.iter().find(|record| Game::new(record.position.clone()).ending().is_some())
    {
        bail!("line {}: the game is already over", record.line);
    }
    let variant = records.iter().map(|record| record.variant).find(|&variant| variant == Variant::Chess960);
    Ok((records.into_iter().map(|record| record.position).collect(), variant.unwrap_or(Variant::Standard)))
}
