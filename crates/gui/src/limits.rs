//! How much a client may ask for.

use std::{ops::RangeInclusive, sync::LazyLock, thread};

use plumb_engine::{OPTIONS, OptionKind, prover};
use serde::Serialize;
use ts_rs::TS;

use crate::error::{Result, invalid};

pub const IMPORT_BYTES: usize = 256 << 20;
pub const BODY_BYTES: usize = 16 << 20;
pub const STATE_BYTES: usize = 64 << 10;
pub const MESSAGE_BYTES: usize = 1 << 20;
pub const HASH_MB: u64 = 4096;
pub const LINES: u64 = 16;
pub const SEARCHES: usize = 4;
pub const SOCKETS: usize = 32;
pub const PAGE_SIZE: u64 = 500;
pub const MATE_MOVES: u64 = prover::MAX_MOVES as u64;
/// A review stops only between positions, so none may take long.
pub const REVIEW_NODES: u64 = 5_000_000;
/// A year: any longer time is a slip, and could overflow a deadline.
pub const TIME_MS: u64 = 365 * 24 * 3600 * 1000;

/// Even one core has room for a full-depth thread beside an ordinary one.
pub static THREADS: LazyLock<u64> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from).max(2) as u64);

pub fn elo() -> RangeInclusive<u64> {
    match OPTIONS.iter().find(|option| option.name == "UCI_Elo").map(|option| option.kind) {
        Some(OptionKind::Spin { min, max, .. }) => min as u64..=max as u64,
        _ => unreachable!("the engine declares its range of Elo"),
    }
}

pub fn within(name: &str, value: u64, range: RangeInclusive<u64>) -> Result<u64> {
    match range.contains(&value) {
        true => Ok(value),
        false => {
            Err(invalid(format!("{name} must be from {} to {}, not {value}", range.start(), range.end())))
        }
    }
}

#[derive(Serialize, TS)]
pub struct ServerLimits {
    import_bytes: usize,
    body_bytes: usize,
    state_bytes: usize,
    message_bytes: usize,
    threads: u64,
    hash_mb: u64,
    lines: u64,
    searches: usize,
    sockets: usize,
    page_size: u64,
    min_elo: u64,
    max_elo: u64,
    mate_moves: u64,
    review_nodes: u64,
}

pub fn all() -> ServerLimits {
    ServerLimits {
        import_bytes: IMPORT_BYTES,
        body_bytes: BODY_BYTES,
        state_bytes: STATE_BYTES,
        message_bytes: MESSAGE_BYTES,
        threads: *THREADS,
        hash_mb: HASH_MB,
        lines: LINES,
        searches: SEARCHES,
        sockets: SOCKETS,
        page_size: PAGE_SIZE,
        min_elo: *elo().start(),
        max_elo: *elo().end(),
        mate_moves: MATE_MOVES,
        review_nodes: REVIEW_NODES,
    }
}
