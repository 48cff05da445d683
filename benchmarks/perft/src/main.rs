//! Perft speed beside cozy-chess with PEXT: one thread, no hash, the last ply counted in bulk.
//!
//! Run `cargo run --release` in this folder.

use std::{error::Error, hint::black_box, time::Instant};

const ROUNDS: usize = 7;
const CASES: [(&str, &str, u8, u64); 2] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6, 119_060_324),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5, 193_690_690),
];

fn cozy_perft(board: &cozy_chess::Board, depth: u8) -> u64 {
    let mut lines = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            lines += moves.len() as u64;
            false
        });
        return lines;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            lines += cozy_perft(&next, depth - 1);
        }
        false
    });
    lines
}

fn millions_per_second(expected: u64, perft: impl Fn() -> u64) -> f64 {
    let started = Instant::now();
    assert_eq!(perft(), expected);
    expected as f64 / started.elapsed().as_secs_f64() / 1e6
}

fn median_and_range(mut values: Vec<f64>, decimals: usize) -> String {
    values.sort_by(f64::total_cmp);
    let [low, median, high] = [values[0], values[ROUNDS / 2], values[ROUNDS - 1]];
    format!("{median:.decimals$} ({low:.decimals$} to {high:.decimals$})")
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Millions of leaves a second: the median and range of {ROUNDS} alternating rounds");
    for (name, fen, depth, expected) in CASES {
        let ours: plumb_board::Position = fen.parse()?;
        let theirs: cozy_chess::Board = fen.parse().map_err(|cause| format!("{cause:?}"))?;
        let round = |_: usize| {
            let plumb = millions_per_second(expected, || black_box(&ours).perft(depth));
            (plumb, millions_per_second(expected, || cozy_perft(black_box(&theirs), depth)))
        };
        let (plumb, cozy): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
        let ratios = plumb.iter().zip(&cozy).map(|(plumb, cozy)| plumb / cozy).collect();
        let (plumb, cozy) = (median_and_range(plumb, 0), median_and_range(cozy, 0));
        println!("{name}: Plumb {plumb}, cozy-chess {cozy}, ratio {}", median_and_range(ratios, 2));
    }
    Ok(())
}
