//! What to analyse: a FEN, a position from a game, saved analysis, or each line of an EPD file.

use std::{path::Path, str::FromStr};

use anyhow::{Context, anyhow, ensure};
use plumb_board::{Color, Game, Position};
use plumb_engine::SavedRequest;
use plumb_formats::{epd, pgn, shard::Shard};

use super::queue::{Queue, Task};
use crate::{content::Content, input};

const NEEDS_A_GAME: &str = "--move and --game need a PGN file";

#[derive(clap::Args)]
pub struct Source {
    /// A FEN or `startpos`, perhaps with `moves ...`; a PGN file, saved analysis, or an EPD file as a queue (- for standard input)
    #[arg(required_unless_present = "state", value_name = "FEN|FILE")]
    words: Vec<String>,
    /// In a PGN file, the position before this move: 24 is White's, and 24b Black's [default: the end]
    #[arg(long = "move", value_name = "N")]
    turn: Option<Turn>,
    /// In a PGN file, which game [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Analyse every Nth line of a queue, starting with line I
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    text: input::TextArgs,
}

/// A move's number and whose it is.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Turn(u32, Color);

impl FromStr for Turn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, side) =
            text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
        match (number.parse(), side) {
            (Ok(number), "" | "." | "w") => Ok(Self(number, Color::White)),
            (Ok(number), "b" | "..." | "…") => Ok(Self(number, Color::Black)),
            _ => Err("it must be like 24 for White's move, or 24b for Black's"),
        }
    }
}

impl Turn {
    fn of(position: &Position) -> Self {
        Self(position.fullmove_number(), position.turn())
    }
}

impl Source {
    /// The file that is read, if any is.
    pub fn file(&self) -> Option<&Path> {
        self.words.first().map(Path::new).filter(|path| input::is_standard_stream(path) || path.exists())
    }

    /// The saved analysis to take the position from: the one that is named, or `state` if nothing is.
    pub fn saved_analysis<'a>(&'a self, state: Option<&'a Path>) -> Option<&'a Path> {
        match self.words.as_slice() {
            [] => state,
            [file] => Some(Path::new(file))
                .filter(|path| has_extension(file, "hash") || Content::of(path) == Some(Content::Analysis)),
            _ => None,
        }
    }

    /// `saved` is what [`Self::saved_analysis`] holds.
    pub fn read(&self, saved: Option<&SavedRequest>) -> anyhow::Result<Queue> {
        let is_in_a_game = self.turn.is_some() || self.game.is_some();
        let mut skipped = 0;
        let task = match self.words.as_slice() {
            _ if let Some(SavedRequest { game, .. }) = saved => {
                ensure!(!is_in_a_game, NEEDS_A_GAME);
                let (_, variant) = epd::read_fen(&game.start().shredder_fen())?;
                Task::new(game.clone(), variant)
            }
            [file] if is_in_a_game || holds_games(file) => {
                self.position_in_game(Path::new(file), self.turn, &mut skipped)?
            }
            [file, turn] if holds_games(file) && self.turn.is_none() => {
                let turn = turn.parse().map_err(|cause| anyhow!("'{turn}' is no move number: {cause}"))?;
                self.position_in_game(Path::new(file), Some(turn), &mut skipped)?
            }
            words if let Some(path) = input::file_among(words) => {
                return Queue::open(path, self.text, self.shard);
            }
            words => {
                ensure!(!is_in_a_game, NEEDS_A_GAME);
                let (game, variant) = input::game(&words.join(" "))?;
                Task::new(game, variant)
            }
        };
        Ok(Queue::of(task, skipped, self.shard))
    }

    fn position_in_game(&self, path: &Path, turn: Option<Turn>, skipped: &mut u64) -> anyhow::Result<Task> {
        let (number, name) = (self.game.unwrap_or(1), input::name(path));
        let mut games = self.text.games(path)?;
        let mut next = || {
            games
                .next()
                .with_context(|| format!("{name} has no game {number}"))?
                .with_context(|| input::cannot_read(path))
        };
        (1..number).try_for_each(|_| next().map(drop))?;
        let (record, fault) = match next()? {
            Ok(record) => (record, None),
            Err(mut bad) => (*bad.salvaged.take().with_context(|| format!("{name}: {bad}"))?, Some(bad)),
        };
        input::warn_about_game(path, number.into(), &record, fault.as_ref());
        *skipped = fault.is_some().into();

        let mut game = Game::new(record.start().clone());
        for node in record.main_line() {
            match record[node].mv() {
                _ if turn == Some(Turn::of(game.position())) => break,
                Some(mv) => game.play(mv)?,
                // Nothing before a null move can be repeated.
                None => game = Game::new(pgn::play(game.position(), None)),
            }
        }
        ensure!(
            turn.is_none_or(|turn| turn == Turn::of(game.position())),
            "game {number} of {name} has no such move: its positions run from {} to {}",
            pgn::move_number(record.start()),
            pgn::move_number(game.position()),
        );
        Ok(Task::new(game, record.variant()))
    }
}

fn holds_games(file: &str) -> bool {
    has_extension(file, "pgn") || Content::inside(Path::new(file)) == Some(Content::Games)
}

fn has_extension(word: &str, wanted: &str) -> bool {
    Path::new(word).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
