//! Writing the table out while it is in use, and reading it into one of any size.
//!
//! The table keeps only part of each key: the bucket stands for its high bits, and the check for its
//! low ones. So an entry goes into every new bucket that shares keys with its old one.

use std::{
    io::{self, Read, Write},
    sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, atomic::Ordering::Relaxed},
};

use super::{Bucket, CHECK_BITS, PackedEntry, TranspositionTable, TtEntry, WAYS, check};
use crate::{score::Window, units::Depth};

const CHECK_BYTES: usize = 3;
const RECORD_BYTES: usize = 8 + CHECK_BYTES;
const AGE_SHIFT: u32 = 60;

/// A transposition table that can be saved from one thread while others search in it.
#[derive(Clone)]
pub struct SharedTranspositionTable(Arc<RwLock<TranspositionTable>>);

impl SharedTranspositionTable {
    pub(crate) fn new() -> Self {
        Self(Arc::new(RwLock::new(TranspositionTable::new())))
    }

    pub(crate) fn read(&self) -> RwLockReadGuard<'_, TranspositionTable> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, TranspositionTable> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes all entries but those of quiescence, which are many and cheap to find again.
    pub fn export(&self, out: &mut impl Write) -> io::Result<()> {
        let table = self.read();
        out.write_all(&(table.buckets.len() as u64).to_le_bytes())?;
        let mut bytes = Vec::new();
        for buckets in table.buckets.chunks(1 << 12) {
            bytes.clear();
            buckets.iter().for_each(|bucket| table.export_bucket(bucket, &mut bytes));
            out.write_all(&bytes)?;
        }
        Ok(())
    }

    /// Adds exported entries. Their evaluations are of use only to the evaluator that made them.
    pub fn import(&self, input: &mut impl Read, keeps_evaluations: bool) -> io::Result<()> {
        let mut table = self.write();
        table.is_untouched = false;
        let old_count = u128::from(u64::from_le_bytes(read_bytes(input)?));
        let new_count = table.buckets.len() as u128;
        for index in 0..old_count {
            let [entries] = read_bytes(input)?;
            for _ in 0..entries {
                let heirs = index * new_count / old_count..((index + 1) * new_count).div_ceil(old_count);
                let (key, packed) = table.read_record(read_bytes(input)?, keeps_evaluations);
                heirs.for_each(|heir| table.inherit(&table.buckets[heir as usize], key, packed));
            }
        }
        Ok(())
    }
}

impl TranspositionTable {
    fn export_bucket(&self, bucket: &Bucket, bytes: &mut Vec<u8>) {
        let (count_at, checks) = (bytes.len(), bucket.checks.load(Relaxed));
        bytes.push(0);
        for way in 0..WAYS {
            let packed = bucket.get(way);
            if packed.entry().depth > Depth::HORIZON {
                // Mixing the entry into its check a second time leaves the key's low bits.
                let key = check(checks >> (way * CHECK_BITS), packed);
                let age = self.generation.since(packed.generation()) as u64;
                bytes.extend((packed.0 & ((1 << AGE_SHIFT) - 1) | age << AGE_SHIFT).to_le_bytes());
                bytes.extend(&key.to_le_bytes()[..CHECK_BYTES]);
                bytes[count_at] += 1;
            }
        }
    }

    fn read_record(&self, record: [u8; RECORD_BYTES], keeps_evaluation: bool) -> (u64, PackedEntry) {
        let [word @ .., low, middle, high] = record;
        let word = u64::from_le_bytes(word);
        let entry = PackedEntry(word).entry();
        let raw_eval = if keeps_evaluation { entry.raw_eval } else { Window::FULL.alpha };
        let generation = self.generation.back((word >> AGE_SHIFT) as u8);
        (
            u32::from_le_bytes([low, middle, high, 0]).into(),
            PackedEntry::new(TtEntry { raw_eval, ..entry }, generation),
        )
    }

    /// In a smaller table, the deepest entries are the ones that stay.
    fn inherit(&self, bucket: &Bucket, key: u64, packed: PackedEntry) {
        let way = self.replacement_way(bucket);
        if self.worth(packed) > self.worth(bucket.get(way)) {
            bucket.set(way, key, packed);
        }
    }
}

fn read_bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

#[cfg(test)]
mod tests {
    use plumb_board::random::Random;

    use super::{super::tests::entry_for, *};

    #[test]
    fn entries_are_found_again_in_a_table_of_any_size() {
        let sized = |megabytes| {
            let table = SharedTranspositionTable::new();
            table.write().resize(megabytes).unwrap();
            table
        };
        let (old, mut random, mut bytes) = (sized(2), Random::new(1), Vec::new());
        let keys: Vec<u64> = (0..500).map(|_| random.next_u64()).collect();
        old.write().begin_search(false);
        keys.iter().for_each(|&key| old.read().store(key, entry_for(key)));
        old.export(&mut bytes).unwrap();
        for megabytes in [1, 2, 3, 7] {
            let new = sized(megabytes);
            new.import(&mut bytes.as_slice(), true).unwrap();
            for &key in &keys {
                assert_eq!(new.read().probe(key), Some(entry_for(key)).filter(|entry| entry.depth > 0));
            }
        }
        let under_another_net = sized(2);
        under_another_net.import(&mut bytes.as_slice(), false).unwrap();
        assert!(under_another_net.read().probe(keys[0]).unwrap().raw_eval.is_decided());
    }
}
