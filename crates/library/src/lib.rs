//! What a user keeps, in one SQLite file: games, reviews and analyses.
//!
//! Each change is one transaction, so a killed program loses only what it had not confirmed, and several
//! programs can share the file.
//!
//! Internal to Plumb: anything here may change in any release.

#![forbid(unsafe_code)]

mod database;
mod error;
mod schema;
mod settings;
mod tree;

pub use database::{Library, now};
pub use error::{Error, Result};
pub use tree::TreeFile;
