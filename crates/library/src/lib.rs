//! What a user keeps, in one SQLite file: games, reviews and analyses.
//!
//! Each change is one transaction, so a killed program loses only what it had not confirmed, and several
//! programs can share the file. A game is stored as a `line` and a `body`, with a `card` for the index. Searches
//! run over the `catalogue`, which holds the cards and lines in memory.
//!
//! Internal to Plumb: anything here may change in any release.

#![forbid(unsafe_code)]

mod analyses;
mod body;
mod card;
mod catalogue;
mod check;
mod database;
mod entry;
mod error;
mod filter;
mod games;
mod identity;
mod import;
mod jobs;
mod line;
mod merge;
mod names;
mod reviews;
mod schema;
mod seal;
mod search;
mod settings;
mod tree;

pub use analyses::{AnalysedPosition, AnalysisDescription, SavedAnalysis};
pub use check::Damage;
pub use database::{Library, now};
pub use error::{Error, Result};
pub use filter::{Date, Ending, Filter, Side};
pub use games::{Exported, Record};
pub use import::{Fault, Faults, ImportTally, MOST_LISTED};
pub use jobs::{Claim, Job, JobFile, JobState, Progress, Task};
pub use reviews::Review;
pub use search::{Continuation, Exploration, Listing, Order, Summary};
pub use tree::TreeFile;
