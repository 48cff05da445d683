//! The search: from a position and some limits to the best lines found.
//!
//! [`Searcher`] owns the hash table and the threads' memories. Each thread runs a `Worker`, which
//! deepens its search of the root step by step; `tree/node.rs` is the heart of it.
//!
//! Internal to Plumb: anything here may change in any release.

mod clock;
mod control;
mod correction;
mod history;
pub mod params;
mod picker;
mod policy;
pub mod prover;
mod report;
mod request;
mod score;
mod searcher;
mod sight;
mod table;
mod threats;
mod tree;
mod units;

pub use clock::Clock;
pub use control::Control;
pub use report::{Line, Progress, Report};
pub use request::{Limits, Request, RootMove, Tablebase, Verdict};
pub use score::{Bound, Score};
pub use searcher::Searcher;
pub use sight::Sight;
pub use table::OutOfMemory;
pub use units::MAX_DEPTH;
