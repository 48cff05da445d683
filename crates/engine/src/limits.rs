//! What one search is asked to do.

use std::time::Duration;

use plumb_board::Move;
use plumb_search::Clock;

/// When a search ends, and which moves it may choose from. It ends at the first limit that it meets;
/// the default has none.
///
/// ```
/// use std::time::Duration;
///
/// let limits = plumb_engine::Limits::default().depth(32).move_time(Duration::from_secs(10));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) search: plumb_search::Limits,
    pub(crate) moves: Vec<Move>,
    pub(crate) infinite: bool,
    pub(crate) ponder: bool,
}

impl Limits {
    /// Searches this many plies deep.
    pub fn depth(mut self, plies: u32) -> Self {
        self.search.depth = Some(plies);
        self
    }

    /// Searches about this many nodes, and at least one ply deep if 1,024 nodes are enough for that.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.search.nodes = Some(nodes);
        self
    }

    /// Searches for this long.
    pub fn move_time(mut self, time: Duration) -> Self {
        self.search.move_time = Some(time);
        self
    }

    /// Lets the engine budget the mover's clock. `moves_to_go` counts to the next time control.
    pub fn clock(mut self, remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> Self {
        self.search.clock = Some(Clock { remaining, increment, moves_to_go, overhead: Duration::ZERO });
        self
    }

    /// Ends on finding a mate in at most this many moves, or on showing that there is none.
    pub fn mate(mut self, moves: u32) -> Self {
        self.search.mate = Some(moves);
        self
    }

    /// Chooses among these moves only. Illegal ones are left out, and an empty list allows all.
    pub fn among(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.moves = moves.into_iter().collect();
        self
    }

    /// Analysis: uses no book, and holds the result back until [`crate::Engine::stop`].
    pub fn infinite(mut self) -> Self {
        self.infinite = true;
        self
    }

    /// Thinks on the opponent's time: no time limit runs until [`crate::Engine::ponder_hit`].
    pub fn ponder(mut self) -> Self {
        self.ponder = true;
        self
    }
}
