//! The board in the browser: a local server, and the page that it serves.
//!
//! `routes` answers HTTP, and `socket` runs the engine's jobs. Both speak the JSON of `wire`, which
//! `docs/manual/api.md` describes, and keep what must last in `plumb-library`. Imports and batch reviews
//! are `jobs`, which outlive their request.
//!
//! Internal to Plumb: anything here may change in any release.

#![forbid(unsafe_code)]

mod app;
mod book;
mod error;
mod jobs;
mod limits;
pub mod page;
mod parameters;
mod reviewing;
mod routes;
mod server;
mod socket;
#[cfg(test)]
mod typescript;
mod wire;

pub use error::Error;
pub use server::{DEFAULT_PORT, Server};
