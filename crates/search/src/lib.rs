//! The search: from a position and some limits to the best lines found.
//!
//! [`Searcher`] owns the hash table and the threads' memories. Each thread runs a `Worker`, which
//! deepens its search of the root step by step; `tree/node.rs` is the heart of it. Full-depth threads
//! check what the others skip, as `audit` describes.
//!
//! Internal to Plumb: anything here may change in any release.

mod audit;
mod clock;
mod control;
mod correction;
mod fortress;
mod history;
pub mod params;
mod picker;
mod policy;
pub mod prover;
mod report;
mod request;
mod score;
mod searcher;
mod shortlist;
mod skill;
mod table;
mod threats;
mod tree;
mod units;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use clock::Clock;
pub use control::Control;
pub use report::{Find, FindKind, Line, Progress, Report};
pub use request::{Limits, Request, RootMove, Tablebase, TablebaseWdl};
pub use score::{Bound, Score};
pub use searcher::Searcher;
pub use skill::Skill;
pub use table::{OutOfMemory, SharedTranspositionTable};
pub use units::MAX_DEPTH;

/// Locks a mutex even if a panic has poisoned it. What it guards must never be left half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
