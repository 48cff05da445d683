//! Every stored value carries a checksum, which also covers the id of its game.

use rusqlite::{Connection, OptionalExtension, Row};
use serde::Serialize;

use crate::{Error, Result};

fn checksum(id: i64, bytes: &[u8]) -> [u8; 4] {
    (crc32fast::hash(bytes) ^ id as u32).to_le_bytes()
}

pub fn seal(id: i64, bytes: &[u8]) -> Vec<u8> {
    [&checksum(id, bytes), bytes].concat()
}

/// The bytes in a column, unless they have changed since they were sealed.
pub fn unseal<'a>(id: i64, row: &'a Row, column: usize) -> Option<&'a [u8]> {
    let (sum, bytes) = row.get_ref(column).ok()?.as_blob().ok()?.split_first_chunk()?;
    (*sum == checksum(id, bytes)).then_some(bytes)
}

/// The one sealed value that a query by id gives, if it is there and sound.
pub fn fetch(db: &Connection, sql: &str, id: i64) -> Result<Option<Vec<u8>>> {
    let found = db.prepare_cached(sql)?.query_row([id], |row| Ok(unseal(id, row, 0).map(Vec::from)));
    match found.optional().map_err(Error::from) {
        Err(error) if error.is_damage() => Ok(None),
        found => Ok(found?.flatten()),
    }
}

/// In `postcard`'s format, which has no field names: a stored type changes only with a migration.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("stored types have no maps or sequences of unknown length")
}

/// FNV-1a, since a stored hash must be the same in every release.
pub fn hash(parts: &[&[u8]]) -> i64 {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01B3);
    let add = |hash: u64, part: &&[u8]| step(part.iter().fold(hash, step), &0xFF);
    parts.iter().fold(0xCBF2_9CE4_8422_2325, add).cast_signed()
}
