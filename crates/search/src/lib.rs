//! The search: from a position and some limits to the best lines found.
//!
//! Each part depends only on those above it, and on the small files of types that all of them use.
//!
//! | part | owns |
//! |---|---|
//! | `transposition`, `history` | The tables |
//! | `alpha_beta` | One thread's recursive search. `node.rs` is the heart of it |
//! | `prover` | Proof-number and exhaustive mate search |
//! | `shared` | The counters and hard limits of one search |
//! | `audit` | What a full-depth thread does to check what the others skip |
//! | `deepening` | Iterative deepening, MultiPV, time management and reports |
//! | `threads` | Lazy SMP, and [`Searcher`], where a search begins |
//!
//! Internal to Plumb: anything here may change in any release.

mod alpha_beta;
mod audit;
mod control;
mod deepening;
mod history;
pub mod params;
pub mod prover;
mod report;
mod request;
mod score;
mod shared;
mod skill;
mod threads;
mod transposition;
mod units;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use control::Control;
pub use report::{Find, FindKind, Fortress, Line, Progress, Report};
pub use request::{Clock, Limits, Request, RootMove, Tablebase, TablebaseWdl};
pub use score::{Bound, Score};
pub use skill::Skill;
pub use threads::Searcher;
pub use transposition::{OutOfMemory, SharedTranspositionTable};
pub use units::MAX_DEPTH;

/// Enough stack for the longest line, also in an unoptimised build.
const STACK_BYTES: usize = 8 << 20;

/// Locks a mutex even if a panic has poisoned it. What it guards must never be left half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
