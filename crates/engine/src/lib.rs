//! The Plumb chess engine. Requests go into an [`Engine`], and typed [`Event`]s come out.
//!
//! ```
//! use plumb_board::{Game, Position};
//! use plumb_engine::{Engine, Limits, Score};
//!
//! let mut engine = Engine::new();
//! engine.configure(|options| options.hash_megabytes = 8)?;
//!
//! let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
//! let analysis = engine.search(&Game::new(position), &Limits::default().depth(6));
//! assert_eq!(analysis.best_move().unwrap().to_string(), "a1a8");
//! assert_eq!(analysis.lines[0].score, Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Engine::start`] searches in the background instead, and [`uci`] puts the protocol on top.
//! Items hidden from these docs serve Plumb's own programs and may change in any release.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod bench;
#[doc(hidden)]
pub mod book;
mod engine;
mod event;
mod limits;
#[doc(hidden)]
pub mod memory;
mod openings;
mod options;
#[doc(hidden)]
pub mod prover;
mod resources;
pub mod san;
mod saved;
mod search_job;
mod skill;
mod tablebase;
pub mod uci;

pub use engine::Engine;
pub use event::{Analysis, Bound, Event, Find, FindKind, Line, Score, Wdl};
pub use limits::Limits;
pub use options::{Evaluation, OPTIONS, OptionError, OptionInfo, OptionKind, Options};
#[doc(hidden)]
pub use plumb_search::{Control, MAX_DEPTH, lock};
#[doc(hidden)]
pub use saved::{Bookmark, SavedRequest};
pub use saved::{SaveError, SavedAnalysis};

/// The stack that a thread needs to search or prove on.
#[doc(hidden)]
pub const STACK_BYTES: usize = plumb_search::Searcher::STACK_BYTES;
