//! What to analyse: a FEN, a position from a game, or each line of an EPD file.

use std::{path::Path, str::FromStr};

use anyhow::{Context, anyhow, ensure};
use plumb_board::{Color, Game, Position, Variant};
use plumb_formats::{epd, pgn};

use crate::input;

#[derive(clap::Args)]
pub struct Source {
    /// A FEN, `startpos`, a PGN file, or an EPD file as a queue (- for standard input)
    #[arg(required = true, value_name = "FEN|FILE")]
    words: Vec<String>,
    /// In a PGN file, the position before this move: 24 is White's, and 24b Black's [default: the end]
    #[arg(long = "move", value_name = "N")]
    turn: Option<Turn>,
    /// In a PGN file, which game [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
}

/// One position, with the moves that led to it.
pub struct Task {
    pub game: Game,
    pub variant: Variant,
    /// Its line and name in an EPD file.
    pub line: Option<u64>,
    pub id: Option<String>,
}

pub struct Queue {
    /// Never empty.
    pub tasks: Vec<Task>,
    pub skipped: u64,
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
    pub fn read(&self) -> anyhow::Result<Queue> {
        let has_extension = |word: &str, wanted: &str| {
            Path::new(word).extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted))
        };
        let is_in_a_game = self.turn.is_some() || self.game.is_some();
        let task = match self.words.as_slice() {
            [file] if is_in_a_game || has_extension(file, "pgn") => {
                self.position_in_game(Path::new(file), self.turn)?
            }
            [file, turn] if has_extension(file, "pgn") && self.turn.is_none() => {
                let turn = turn.parse().map_err(|cause| anyhow!("'{turn}' is no move number: {cause}"))?;
                self.position_in_game(Path::new(file), Some(turn))?
            }
            [file] if file == "-" || has_extension(file, "epd") || Path::new(file).exists() => {
                return read_queue(Path::new(file));
            }
            words => {
                ensure!(!is_in_a_game, "--move and --game need a PGN file");
                let (position, variant) = input::position(&words.join(" "))?;
                Task { game: Game::new(position), variant, line: None, id: None }
            }
        };
        let position = task.game.position();
        ensure!(position.legal_move_count() > 0, "there is nothing to analyse: {}", why_it_is_over(position));
        Ok(Queue { tasks: vec![task], skipped: 0 })
    }

    fn position_in_game(&self, path: &Path, turn: Option<Turn>) -> anyhow::Result<Task> {
        let (number, name) = (self.game.unwrap_or(1), input::name(path));
        let mut games = pgn::Reader::new(input::open(path)?);
        let mut next = || {
            games
                .next()
                .with_context(|| format!("{name} has no game {number}"))?
                .with_context(|| input::cannot_read(path))
        };
        (1..number).try_for_each(|_| next().map(drop))?;
        let record = next()?.map_err(|bad| anyhow!("{name}: {bad}"))?;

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
        Ok(Task { game, variant: record.variant(), line: None, id: None })
    }
}

fn read_queue(path: &Path) -> anyhow::Result<Queue> {
    let mut queue = Queue { tasks: Vec::new(), skipped: 0 };
    for record in epd::Reader::new(input::open(path)?) {
        let fault = match record.with_context(|| input::cannot_read(path))? {
            Ok(record) if record.position.legal_move_count() > 0 => {
                let (id, line) = (record.id(), Some(record.line));
                queue.tasks.push(Task {
                    game: Game::new(record.position),
                    variant: record.variant,
                    line,
                    id,
                });
                continue;
            }
            Ok(record) => {
                epd::BadLine { line: record.line, cause: why_it_is_over(&record.position).to_owned() }
            }
            Err(bad) => bad,
        };
        input::warn(path, &format!("skipped {fault}"));
        queue.skipped += 1;
    }
    ensure!(!queue.tasks.is_empty(), "{} has no position to analyse", input::name(path));
    Ok(queue)
}

fn why_it_is_over(position: &Position) -> &'static str {
    if position.in_check() { "it is checkmate" } else { "it is stalemate" }
}
