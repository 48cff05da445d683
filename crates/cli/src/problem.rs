//! `plumb problem`: tests direct mates exhaustively.

use std::{
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};
use indicatif::ProgressBar;
use plumb_analysis::{
    json::to_line,
    problem::{MAX_MOVES, ProblemJob, Solution},
};
use plumb_board::{Color, File, Position, Rank, Square};
use plumb_formats::{
    epd::{BadLine, Record},
    text,
};
use serde::Serialize;

use crate::{
    content::Content,
    input,
    interrupt::Interrupts,
    output::Output,
    solve::{SkippedLineJson, seconds},
};

const MOST_LISTED: usize = 20_000;

#[derive(clap::Args)]
#[command(after_help = "Ctrl-C ends the test, and what was found by then is printed and written.\n\
    The exit status is 3 if a line of a file was skipped.")]
pub struct Args {
    /// A position, or an EPD file of them (- for standard input)
    #[arg(required = true, value_name = "FEN|FILE.epd")]
    words: Vec<String>,
    /// The side to move is to mate in N moves [default: each line's dm]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_MOVES)))]
    mate: Option<u8>,
    /// The most time for each problem
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// The memory to work in
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..))]
    hash: u32,
    /// Print one line of JSON for each problem
    #[arg(long)]
    json: bool,
    /// Write each solution as a game
    #[arg(long, value_name = "FILE.pgn")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    text: input::TextArgs,
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    fen: String,
    line: Option<u64>,
    id: Option<String>,
    #[serde(flatten)]
    solution: &'a Solution,
    warnings: &'a [String],
}

struct Session<'a> {
    args: &'a Args,
    interrupts: &'a Interrupts,
    pgn: Option<Output>,
    /// A file is finished even if nobody reads what is printed.
    printed: io::Result<()>,
    skipped: u64,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (file, interrupts) = (input::file_among(&args.words), Interrupts::catch()?);
    let pgn =
        args.pgn.as_ref().map(|path| Output::create(path, Content::Games, file.as_slice())).transpose()?;
    let mut session = Session { args: &args, interrupts: &interrupts, pgn, printed: Ok(()), skipped: 0 };
    let tested = match file {
        Some(path) => session.test_file(path),
        None => session.test_position(&args.words.join(" ")),
    };
    // What was solved before a failure is kept.
    let pgn = session.pgn.filter(|pgn| tested.is_ok() || !pgn.is_empty());
    interrupts.while_writing(|| pgn.map(Output::commit).transpose())?;
    tested?;
    session.printed?;
    Ok(input::exit_status(session.skipped))
}

impl Session<'_> {
    fn test_position(&mut self, text: &str) -> anyhow::Result<()> {
        let (position, variant) = input::position(text)?;
        let operations = text.parse().map_or(Vec::new(), |record: Record| record.operations);
        let record = Record { line: 0, position, variant, operations, warnings: Vec::new() };
        self.test(&record, self.stipulation(&record).map_err(|bad| anyhow!(bad.cause))?)
    }

    fn test_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let (mut records, interrupts) = (self.args.text.positions(path)?, self.interrupts);
        // A wait for input may be ended at once only if that loses nothing.
        let is_writing = self.pgn.is_some();
        let next = || if is_writing { records.next() } else { interrupts.while_idle(|| records.next()) };
        let mut records = iter::from_fn(next).peekable();
        ensure!(records.peek().is_some(), "{} has no problem", input::name(path));
        for record in records {
            let record = record.with_context(|| input::cannot_read(path))?;
            match record.and_then(|record| Ok((self.stipulation(&record)?, record))) {
                Ok((moves, record)) => {
                    input::warn_about_record(path, &record);
                    self.test(&record, moves)?;
                }
                Err(bad) => self.skip(path, bad),
            }
            if interrupts.first.is_stopped() || self.printed.is_err() && !is_writing {
                break;
            }
        }
        Ok(())
    }

    fn stipulation(&self, record: &Record) -> Result<u8, BadLine> {
        let by_record = || {
            let moves = record.mate_in()?.ok_or("the number of moves is missing: give --mate N, or dm N")?;
            let moves = u8::try_from(moves).ok().filter(|&moves| moves <= MAX_MOVES);
            moves.ok_or_else(|| format!("a mate may have {MAX_MOVES} moves at most"))
        };
        self.args.mate.map_or_else(by_record, Ok).map_err(|cause| BadLine { line: record.line, cause })
    }

    fn test(&mut self, record: &Record, moves: u8) -> anyhow::Result<()> {
        let job = ProblemJob {
            position: &record.position,
            notation: record.variant,
            moves,
            time: self.args.seconds,
            megabytes: self.args.hash,
            most_listed: MOST_LISTED,
            stop: &self.interrupts.first,
        };
        let spinner = ProgressBar::new_spinner();
        let solution =
            job.run(|nodes, time| spinner.set_message(format!("{} s, {nodes} nodes", time.as_secs())));
        spinner.finish_and_clear();
        let solution = solution.context("--hash is too large")?;

        self.print(&if self.args.json { as_json(record, &solution) } else { as_text(record, &solution) });
        if let Some(file) = &mut self.pgn {
            let mut game = solution.to_game(&record.position, record.variant);
            record.id().inspect(|id| game.set_tag("White", id));
            file.write_all(game.to_string().as_bytes())?;
        }
        Ok(())
    }

    fn skip(&mut self, path: &Path, bad: BadLine) {
        self.skipped += 1;
        input::warn(path, &format!("skipped {bad}"));
        if self.args.json {
            self.print(&to_line(&SkippedLineJson::from(bad)));
        }
    }

    fn print(&mut self, text: &str) {
        if self.printed.is_ok() {
            self.printed = writeln!(io::stdout(), "{text}");
        }
    }
}

fn as_json(record: &Record, solution: &Solution) -> String {
    let (fen, line) = (record.position.fen(), Some(record.line).filter(|&line| line > 0));
    to_line(&ProblemJson { fen, line, id: record.id(), solution, warnings: &record.warnings })
}

fn as_text(record: &Record, solution: &Solution) -> String {
    let position = &record.position;
    let name = record.id().map_or(String::new(), |id| text::printable(&id) + "\n");
    let [white, black] = Color::ALL.map(|side| position.by_color(side).len());
    let stipulation = format!("{} mates in {} ({white} + {black})", position.turn(), solution.mate);
    format!("{name}{position}\n\n{}\n{stipulation}\n\n{solution}\n", diagram(position))
}

fn diagram(position: &Position) -> String {
    let row = |rank: Rank| {
        let piece =
            |file: File| position.piece_at(Square::new(file, rank)).map_or('.', |piece| piece.letter());
        format!("  {}\n", File::ALL.map(|file| piece(file).to_string()).join(" "))
    };
    Rank::ALL.into_iter().rev().map(row).collect()
}
