//! A fixed set of searches. Its node count is a fingerprint of the search and the evaluation: the same
//! on every machine, and changed by any change to how either behaves.

use std::fmt;

use plumb_board::{Game, Position};

use crate::{Analysis, Engine, Limits};

pub const DEFAULT_DEPTH: u32 = 14;

/// From Plumb's own games, at all stages.
const POSITIONS: &str = include_str!("bench.fen");

/// The sum of all the searches.
pub struct Totals(Analysis);

/// Searches each position afresh, and hands it with its result to `each`.
pub fn run(engine: &mut Engine, depth: u32, mut each: impl FnMut(&Position, &Analysis)) -> Totals {
    let mut totals = Analysis::default();
    for position in POSITIONS.lines().filter_map(|fen| fen.parse::<Position>().ok()) {
        engine.new_game();
        let analysis = engine.search(&Game::new(position.clone()), &Limits::default().depth(depth));
        totals.nodes += analysis.nodes;
        totals.elapsed += analysis.elapsed;
        each(&position, &analysis);
    }
    Totals(totals)
}

/// The closing line that OpenBench looks for.
impl fmt::Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} nodes {} nps", self.0.nodes, self.0.nodes_per_second())
    }
}

/// The code paths that this CPU takes.
pub fn code_paths() -> String {
    format!("sliders {}, network {}", plumb_board::cpu::slider_lookup(), plumb_eval::nnue::kernel_name())
}
