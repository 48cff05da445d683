//! Build or look into a Polyglot opening book.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use plumb_analysis::{json::to_line, review::remove_annotations};
use plumb_board::{Game, Square};
use plumb_formats::{
    epd, pasted,
    pgn::{self, Outcome},
    polyglot::{self, Book, BookBuilder, BookMove},
    san,
};
use serde::Serialize;

use crate::{content::Content, input, output::Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a book from the openings of games, weighing each move by its results
    Build(Build),
    /// List a book's moves in a position
    Probe(Probe),
}

#[derive(clap::Args)]
struct Build {
    /// PGN files, or - for standard input
    #[arg(value_name = "GAMES.pgn", required = true)]
    games: Vec<PathBuf>,
    /// The book to write
    #[arg(short, long, value_name = "BOOK.bin")]
    output: PathBuf,
    /// How many plies of each game to take
    #[arg(long, value_name = "PLIES", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    depth: u16,
    /// Leave out moves that were played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Take variations too, as of a repertoire. They count as drawn games
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    text: input::TextArgs,
}

#[derive(clap::Args)]
struct Probe {
    #[arg(value_name = "BOOK.bin")]
    book: PathBuf,
    /// The position, or startpos
    #[arg(required = true, num_args = 1..)]
    fen: Vec<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (report, skipped) = match args.action {
        Action::Build(args) => build(&args)?,
        Action::Probe(args) => (probe(&args)?, 0),
    };
    match writeln!(io::stdout(), "{report}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot print"),
        _ => Ok(input::exit_status(skipped)),
    }
}

#[derive(Default)]
struct GameCounts {
    used: u64,
    skipped: u64,
}

/// Gives what to print, and how many games were skipped.
fn build(args: &Build) -> Result<(String, u64)> {
    let inputs: Vec<&Path> = args.games.iter().map(PathBuf::as_path).collect();
    let mut output = Output::create(&args.output, Content::Book, &inputs)?;

    let (mut builder, mut counts) = (BookBuilder::new(args.depth.into()), GameCounts::default());
    for path in &args.games {
        add_games(path, args, &mut builder, &mut counts)?;
    }
    let (bytes, GameCounts { used, skipped }) = (builder.finish(args.min_games), counts);
    ensure!(!bytes.is_empty(), "no book was written: no move qualifies in the {used} games read");
    output.write_all(&bytes)?;
    let written = output.commit()?;
    let moves = bytes.len() / polyglot::ENTRY_SIZE;
    Ok((
        format!("{}: {moves} moves from {used} games, {skipped} skipped in whole or part", written.display()),
        skipped,
    ))
}

fn add_games(path: &Path, args: &Build, builder: &mut BookBuilder, counts: &mut GameCounts) -> Result<()> {
    for (number, game) in (1..).zip(args.text.games(path)?) {
        let (game, fault) = match game.with_context(|| input::cannot_read(path))? {
            Ok(game) => (Some(game), None),
            Err(mut bad) => (bad.salvaged.take().map(|game| *game), Some(bad)),
        };
        counts.skipped += u64::from(fault.is_some());
        let Some(game) = game else {
            fault.inspect(|bad| input::warn(path, &format!("skipped {bad}")));
            continue;
        };
        input::warn_about_game(path, number, &game, fault.as_ref());
        let winner = if let Outcome::Win(winner) = game.result { Some(winner) } else { None };
        let main_line = line_to(&game, game.main_line().last())?;
        let variations = if args.variations { side_lines(game)? } else { Vec::new() };
        builder.add_with_variations(&main_line, winner, &variations);
        counts.used += 1;
    }
    Ok(())
}

/// Every other way through a game, except the lines that a review has added.
fn side_lines(mut record: pgn::Game) -> Result<Vec<Game>> {
    remove_annotations(&mut record);
    record.variations().into_iter().map(|first| line_to(&record, record.line_from(first).last())).collect()
}

/// The moves from the start to `last`, up to the first null move.
fn line_to(record: &pgn::Game, last: Option<pgn::NodeId>) -> Result<Game> {
    let mut game = Game::new(record.start().clone());
    let path = record.path_to(last.unwrap_or(pgn::Game::ROOT));
    path.into_iter().map_while(|node| record[node].mv()).try_for_each(|mv| game.play(mv))?;
    Ok(game)
}

#[derive(Serialize)]
struct ProbeJson {
    key: String,
    moves: Vec<BookMoveJson>,
}

#[derive(Serialize)]
struct BookMoveJson {
    uci: String,
    san: String,
    weight: u16,
}

fn probe(args: &Probe) -> Result<String> {
    let text = args.fen.join(" ");
    let (position, variant) = input::position(&text)?;
    // The key counts an en passant square even where the capture is not legal, which a position forgets.
    let fen = pasted::split_fen(&text).map(|(fen, _)| fen).ok();
    let fen = fen.filter(|fen| epd::read_fen(fen).is_ok_and(|(given, _)| given.key() == position.key()));
    let en_passant =
        fen.map_or(position.en_passant(), |fen| fen.split(' ').nth(3).and_then(Square::from_name));
    let key = polyglot::key_with_en_passant(&position, en_passant);
    let moves = Book::open(&args.book)?.moves_under(key, &position)?;

    let total = moves.iter().map(|choice| f64::from(choice.weight)).sum::<f64>().max(1.0);
    let rows =
        moves.iter().map(|&BookMove { mv, weight }| (san::write(&position, mv), mv.uci(variant), weight));
    Ok(if args.json {
        let moves = rows.map(|(san, uci, weight)| BookMoveJson { uci, san, weight }).collect();
        to_line(&ProbeJson { key: format!("{key:016x}"), moves })
    } else if moves.is_empty() {
        "The book has no move in this position.".to_owned()
    } else {
        let share = |weight| 100.0 * f64::from(weight) / total;
        let lines =
            rows.map(|(san, uci, weight)| format!("\n{san:7} {uci:5} {weight:6} {:5.1}%", share(weight)));
        format!("move    uci   weight  share{}", lines.collect::<String>())
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn variations_are_taken_but_not_those_of_a_review() {
        let text = "1. e4 (1. d4 d5 (1... f5)) 1... f6 {[%plumb 2,1,best=e7e5]} (1... e5) *";
        let lines = side_lines(pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap()).unwrap();
        let moves = lines.iter().map(|line| format!("{}{}", line.moves()[0], line.moves()[1]));
        assert_eq!(moves.collect::<Vec<_>>(), ["d2d4d7d5", "d2d4f7f5"]);
    }

    #[test]
    fn a_book_is_built_from_the_good_games_and_probed() {
        let folder = tempfile::tempdir().unwrap();
        let (games, book) = (folder.path().join("games.pgn"), folder.path().join("book.bin"));
        let pinned = "[FEN \"4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1\"]\n\n1... c5 2. Ka6 *";
        fs::write(&games, format!("1. e4 e5 1-0\n\n1. e4 Ke7 1-0\n\n1. c4 1/2-1/2\n\n{pinned}\n")).unwrap();
        let build = |output: &Path, min_games| {
            build(&Build {
                games: vec![games.clone()],
                output: output.to_owned(),
                depth: 30,
                min_games,
                variations: false,
                text: Default::default(),
            })
        };
        assert!(format!("{:#}", build(&games, 1).unwrap_err()).contains("it is the same file as"));
        let (report, skipped) = build(&book, 1).unwrap();
        assert!(
            report.ends_with("4 moves from 4 games, 1 skipped in whole or part") && skipped == 1,
            "{report}"
        );
        assert!(build(&book, 3).unwrap_err().to_string().starts_with("no book was written"));

        let probe =
            |fen: &str, json| probe(&Probe { book: book.clone(), fen: vec![fen.to_owned()], json }).unwrap();
        assert!(
            probe("startpos", false).ends_with("e4      e2e4       4  80.0%\nc4      c2c4       1  20.0%")
        );
        let reply = r#""moves":[{"uci":"a5a6","san":"Ka6","weight":1}]}"#;
        assert!(probe("4k3/8/8/KPp4r/8/8/8/8 w - c6", true).ends_with(reply));
        assert!(probe("4k3/8/8/KPp4r/8/8/8/8 w - -", true).ends_with(r#""moves":[]}"#));
    }
}
