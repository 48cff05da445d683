//! The files that chess programs exchange.
//!
//! Internal to Plumb: anything here may change in any release.

pub mod archive;
pub mod atomic;
mod convert;
pub mod epd;
pub mod pasted;
pub mod path;
pub mod pgn;
pub mod polyglot;
pub mod san;
pub mod shard;
pub mod syzygy;
pub mod text;
