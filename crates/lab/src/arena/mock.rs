//! An engine for tests that fails on demand. It is the test program itself, so it runs on any system.

use std::{env, io, process, thread, time::Duration};

use clap::{Command, FromArgMatches};
use plumb_board::{Position, Variant};

const GREETING: &str = "
id name Mock
option name Fault type combo default none var none var crash var hang var illegal var late
option name Score type spin default 0 min -9999 max 9999
option name Margin type spin default 50 min 0 max 100
option name UCI_Chess960 type check default false
uciok";

const TUNABLES: &str = "Score, int, 0, -20, 20, 4, 0.02\nMargin, int, 50, 0, 100, 5, 0.002";

/// A test filter that matches nothing, by which the mock knows that it was started as an engine.
const MARKER: &str = "as-an-engine";

/// The spec of the mock engine, with `options` such as `Fault=crash`.
pub fn spec(options: &str) -> String {
    let program = env::current_exe().unwrap();
    format!("\"{}\" --ignored --nocapture mock::engine {MARKER};{options}", program.display())
}

/// Reads a group of flags as the command line would.
pub fn flags<T: clap::Args + FromArgMatches>(words: &[&str]) -> Result<T, clap::Error> {
    T::from_arg_matches(
        &T::augment_args(Command::new("test").no_binary_name(true)).try_get_matches_from(words)?,
    )
}

#[test]
#[ignore = "not a test: other tests start it as their engine"]
fn engine() {
    if !env::args().any(|argument| argument == MARKER) {
        return;
    }
    let (mut fault, mut score) = (String::new(), String::from("0"));
    let (mut variant, mut position) = (Variant::Standard, Position::default());
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["uci"] => println!("{GREETING}"),
            ["tunables"] => println!("{TUNABLES}"),
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Fault", "value", value] => fault = value.to_owned(),
            ["setoption", "name", "Score", "value", value] => score = value.to_owned(),
            ["setoption", "name", "UCI_Chess960", "value", "true"] => variant = Variant::Chess960,
            ["position", ..] => position = read_position(&line, variant),
            ["go", ..] => go(&fault, &score, &position, variant),
            ["stop"] if fault == "late" => go("none", &score, &position, variant),
            ["quit"] => break,
            _ => {}
        }
    }
    process::exit(0);
}

/// Insists on the variant's own notation, so that a referee which mixes them up causes a crash.
fn read_position(line: &str, variant: Variant) -> Position {
    let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
    let fen = start.strip_prefix("position fen ");
    let start = fen.map_or(Position::default(), |fen| Position::from_fen(fen, variant).unwrap());
    moves.split_whitespace().fold(start, |position, text| {
        position.play(position.legal_moves().into_iter().find(|mv| mv.uci(variant) == text).unwrap())
    })
}

/// Castles when it can, and otherwise plays a move that depends on the position alone.
fn go(fault: &str, score: &str, position: &Position, variant: Variant) {
    let moves = position.legal_moves();
    let mv =
        moves.iter().find(|mv| mv.is_castling()).unwrap_or(&moves[position.key() as usize % moves.len()]);
    match fault {
        "crash" => process::exit(1),
        "hang" => thread::sleep(Duration::from_secs(60)),
        "illegal" => println!("bestmove a1a1\x1b"),
        "late" => {}
        _ => println!("info depth 3 score cp {score}\nbestmove {}", mv.uci(variant)),
    }
}
