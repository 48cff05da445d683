//! What a search has found.

use std::time::Duration;

use plumb_board::Move;

use crate::{Bound, Score};

/// A principal variation (PV): a root move with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Never empty. With a mate score it runs to the mate.
    pub moves: Vec<Move>,
    /// A mate here has been established, and is never a mere bound.
    pub score: Score,
    pub bound: Bound,
    pub depth: u32,
    /// The longest line looked at, in plies: `seldepth`.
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
    /// The best score at each depth that was completed, from 1.
    pub trend: Vec<Score>,
    /// The depth that a search which skipped nothing has completed.
    pub verified_depth: u32,
    pub fortress: Fortress,
    /// The first moves of the lines that are known to draw, by the rules, by theory or by tablebases.
    pub known_draws: Vec<Move>,
}

/// How much speaks for a fortress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fortress {
    #[default]
    Unsuspected,
    /// The score claims a win that the lines come no nearer to.
    Suspected,
    /// Besides, each sacrifice and pawn break has had a search of its own, and none gets in.
    Holds,
}

/// Something that a full-depth thread has found and the others had not.
#[derive(Clone, Debug)]
pub struct Find {
    pub kind: FindKind,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindKind {
    /// The line is a forced mate.
    Mate,
    /// The line's first move, which the search meant to play, gets mated.
    MateAgainst,
    /// The line's first move had been passed over, and beats the search's choice.
    BetterMove,
}

/// What a running search tells its observer.
#[derive(Clone, Debug)]
pub enum Progress {
    /// The lines so far, and the thousandths of the transposition table in use.
    Lines { report: Report, hash_full: u32 },
    /// A full-depth thread's find, as the search takes it up.
    Find(Find),
    /// The root move now being searched, and its place in the order from 1.
    RootMove { mv: Move, number: usize, depth: u32 },
}
