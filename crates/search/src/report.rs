//! What a search has found.

use std::time::Duration;

use plumb_board::Move;

use crate::{Bound, Score};

/// A root move with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Never empty. With a mate score it runs to the mate.
    pub moves: Vec<Move>,
    /// A mate here has been established, and is never a mere bound.
    pub score: Score,
    pub bound: Bound,
    pub depth: u32,
    /// The longest line looked at, in plies.
    pub selective_depth: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Best first. Empty only when there is no move to make.
    pub lines: Vec<Line>,
    /// Moves made by all threads, in quiescence too.
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub elapsed: Duration,
}

/// News from a running search.
#[derive(Clone, Debug)]
pub enum Progress {
    /// The lines so far, and the thousandths of the hash table in use.
    Lines { report: Report, hash_full: u32 },
    /// The root move now being searched, and its place in the order from 1.
    RootMove { mv: Move, number: usize, depth: u32 },
}
