//! The positions and files that commands read, and saying whether all of a file was used.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, ensure};
use plumb_board::{Game, Position, Variant};
use plumb_formats::{epd, pasted, pgn, text::Encoding};

#[derive(clap::Args)]
pub struct PositionArgs {
    /// A FEN, with or without quotes; a board's address, a line of EPD, `startpos`, or a file with one position
    #[arg(required = true, value_name = "FEN|FILE")]
    fen: Vec<String>,
    #[command(flatten)]
    text: TextArgs,
}

impl PositionArgs {
    pub fn read(&self) -> anyhow::Result<(Position, Variant)> {
        let Some(path) = file_among(&self.fen) else { return position(&self.fen.join(" ")) };
        let mut records = self.text.positions(path)?;
        let record = records.next().with_context(|| format!("{} has no position", name(path)))?;
        let record = record.with_context(|| cannot_read(path))?.with_context(|| cannot_read(path))?;
        ensure!(records.next().is_none(), "{} has more than one position", name(path));
        Ok((record.position, record.variant))
    }
}

/// The file that a command's words name, unless they are a position.
pub fn file_among(words: &[String]) -> Option<&Path> {
    let [word] = words else { return None };
    let path = Path::new(word);
    let is_named_as_one = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("epd"));
    (is_standard_stream(path) || is_named_as_one || path.exists()).then_some(path)
}

/// Reads a position in any form that people paste.
pub fn position(text: &str) -> anyhow::Result<(Position, Variant)> {
    pasted::position(text).map_err(anyhow::Error::msg)
}

/// The same, with the moves that follow `moves`.
pub fn game(text: &str) -> anyhow::Result<(Game, Variant)> {
    pasted::game(text).map_err(anyhow::Error::msg)
}

pub type Stream = Box<dyn Read + Send>;

/// How a command reads its PGN or EPD.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct TextArgs {
    /// The input's encoding, such as windows-1251 [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

impl TextArgs {
    pub fn games(self, path: &Path) -> anyhow::Result<pgn::Reader<Stream>> {
        Ok(pgn::Reader::new(open(path)?).with_encoding(self.encoding))
    }

    pub fn positions(self, path: &Path) -> anyhow::Result<epd::Reader<Stream>> {
        Ok(epd::Reader::new(open(path)?).with_encoding(self.encoding))
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Stream> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    ensure!(!path.is_dir(), "{}: it is a folder", cannot_read(path));
    Ok(Box::new(File::open(path).with_context(|| cannot_read(path))?))
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in a message.
pub fn name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The context of an error in reading an input.
pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

/// Says something about an input on standard error, if that is open.
pub fn warn(path: &Path, message: &str) {
    _ = writeln!(io::stderr(), "{}: {message}", name(path));
}

/// Tells of all that was doubtful or wrong in a game that is used all the same.
pub fn warn_about_game(path: &Path, number: u64, game: &pgn::Game, fault: Option<&pgn::BadGame>) {
    game.warnings.iter().for_each(|doubt| warn(path, &format!("game {number}, {doubt}")));
    fault.inspect(|bad| warn(path, &format!("skipped part of {bad}")));
}

pub fn warn_about_record(path: &Path, record: &epd::Record) {
    record.warnings.iter().for_each(|doubt| warn(path, &format!("line {}: {doubt}", record.line)));
}

/// Success, or 3 if part of the input was skipped: 1 is a failure, and 2 a wrong command line.
pub fn exit_status(skipped: u64) -> ExitCode {
    if skipped == 0 { ExitCode::SUCCESS } else { ExitCode::from(3) }
}
