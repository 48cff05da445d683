//! The mate prover, for programs that use it without a search.

use plumb_board::Position;
pub use plumb_search::prover::{Findings, MAX_MOVES, Mate, Proof, ProofError, Prover, Step, StopCondition};

use crate::memory;

/// A prover that works in so much memory, if that can be had.
pub fn with_memory(root: Position, megabytes: u32) -> Option<Prover> {
    memory::has_room_for(megabytes).then(|| Prover::new(root, megabytes as usize).ok()).flatten()
}
