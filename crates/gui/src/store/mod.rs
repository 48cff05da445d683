//! The library: one SQLite file, which `docs/internals/formats.md` describes.
//!
//! Each change is one transaction, so a killed server loses only what it had not confirmed, and several
//! servers can share the file.

mod analyses;
mod entry;
mod games;
mod import;
mod positions;
mod reviews;
mod search;

use std::{ops::Deref, path::Path};

pub use import::Imported;
use plumb_library::{Library, now};
use rusqlite::{Connection, TransactionBehavior};
pub use search::Filter;
use serde::de::DeserializeOwned;

use crate::error::{Result, failed};

pub struct Store(Library);

impl Deref for Store {
    type Target = Library;

    fn deref(&self) -> &Library {
        &self.0
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self(Library::open(folder)?))
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }
}

fn decode<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| failed(format!("the library holds damaged JSON: {cause}")))
}

fn encode(value: &impl serde::Serialize) -> String {
    plumb_analysis::json::to_line(value)
}
