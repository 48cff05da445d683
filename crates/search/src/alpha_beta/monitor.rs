//! Counting nodes, and polling whoever runs the search for whether to go on.

use std::mem;

use plumb_board::Move;

use super::AlphaBeta;
use crate::{
    Line, Score,
    units::{Counts, Depth},
};

/// Reading the clock costs about a node, so it is done seldom.
const NODES_PER_POLL: u64 = 1024;

/// The search was told to end. It unwinds the whole tree, so no half-searched score is ever used.
#[derive(Debug)]
pub struct Stopped;

pub type Searched<T = Score> = Result<T, Stopped>;

/// Whoever runs the search: iterative deepening, or the audit.
pub trait Monitor {
    /// Takes the counts since the last call, and returns how many more nodes may be searched.
    fn count(&self, counts: Counts) -> u64;

    fn goes_on(&self) -> bool;

    /// One of `moves` to search first at the root, ahead of the PV move.
    fn suggest_root_move(&self, _moves: &[Move], _pv_move: Option<Move>, _depth: Depth) -> Option<Move> {
        None
    }

    /// The search of a root move begins. `number` is its place in the order, from 1.
    fn on_root_move(&self, _mv: Move, _number: usize, _depth: Depth) {}

    /// The root has failed high or low, and will be searched again.
    fn on_aspiration_failure(&self, _line: &Line) {}
}

pub(super) struct Counter {
    nodes: u64,
    next_poll: u64,
    published_nodes: u64,
    unpublished_tablebase_hits: u64,
}

impl Counter {
    /// The first poll comes late enough for nearly any position to be searched one ply deep.
    pub fn new() -> Self {
        Self { nodes: 0, next_poll: NODES_PER_POLL, published_nodes: 0, unpublished_tablebase_hits: 0 }
    }
}

impl AlphaBeta<'_> {
    /// This thread's nodes.
    pub fn nodes(&self) -> u64 {
        self.counter.nodes
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Searched<()> {
        if self.counter.nodes >= self.counter.next_poll {
            self.poll()?;
        }
        self.counter.nodes += 1;
        Ok(())
    }

    /// A probe can take as long as thousands of nodes, so a poll follows each.
    pub(super) fn count_tablebase_hit(&mut self) {
        self.counter.unpublished_tablebase_hits += 1;
        self.counter.next_poll = self.counter.nodes.max(NODES_PER_POLL);
    }

    #[cold]
    pub fn poll(&mut self) -> Searched<()> {
        let nodes_left = self.publish_counts();
        self.counter.next_poll = self.counter.nodes + nodes_left.min(NODES_PER_POLL);
        if self.monitor.goes_on() { Ok(()) } else { Err(Stopped) }
    }

    /// Hands the new counts to the monitor, and returns how many more nodes may be searched.
    pub fn publish_counts(&mut self) -> u64 {
        let Counter { nodes, published_nodes, unpublished_tablebase_hits, .. } = &mut self.counter;
        self.monitor.count(Counts {
            nodes: *nodes - mem::replace(published_nodes, *nodes),
            tablebase_hits: mem::take(unpublished_tablebase_hits),
        })
    }
}
