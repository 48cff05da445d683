//! The transposition table (TT), or hash table. Different move orders reach the same position, and
//! through it threads and iterations share what they have found there.
//!
//! It is lockless. An entry is one atomic word, and its check bits mix the key with that word, so an
//! entry that a race has paired with another's check simply fails to match.

mod entry;
pub mod hints;
mod transfer;

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

pub use entry::TtEntry;
use entry::{Generation, PackedEntry};
pub use transfer::SharedTranspositionTable;

use crate::{Bound, units::Depth};

const WAYS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
/// The replacement scheme prefers depth, and each search of age counts as this many plies less.
const PLIES_PER_GENERATION: i32 = 4;
/// A newer result replaces one for the same position that is up to this many plies deeper.
const FRESHNESS_PLIES: i32 = 3;

/// The entries that one key may use, in half a cache line. Stockfish calls it a cluster.
#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    entries: [AtomicU64; WAYS],
    checks: AtomicU64,
}

impl Bucket {
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, PackedEntry)> {
        let checks = self.checks.load(Relaxed);
        (0..WAYS).map(|way| (way, self.get(way))).find(|&(way, packed)| {
            checks >> (way * CHECK_BITS) & CHECK_MASK == check(key, packed) && !packed.is_empty()
        })
    }

    #[inline(always)]
    fn get(&self, way: usize) -> PackedEntry {
        PackedEntry(self.entries[way].load(Relaxed))
    }

    #[inline(always)]
    fn set(&self, way: usize, key: u64, packed: PackedEntry) {
        let others = self.checks.load(Relaxed) & !(CHECK_MASK << (way * CHECK_BITS));
        self.entries[way].store(packed.0, Relaxed);
        self.checks.store(others | check(key, packed) << (way * CHECK_BITS), Relaxed);
    }
}

/// The key's high bits choose the bucket, which leaves its low ones to tell positions apart.
#[inline(always)]
fn check(key: u64, packed: PackedEntry) -> u64 {
    (key ^ packed.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - CHECK_BITS)) & CHECK_MASK
}

/// Scales a key to a table's length, which need not be a power of two.
#[inline(always)]
pub fn scale(key: u64, length: usize) -> usize {
    ((u128::from(key) * length as u128) >> 64) as usize
}

/// The system would not give the memory for a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    generation: Generation,
    is_untouched: bool,
}

impl TranspositionTable {
    /// The smallest table, to be resized.
    pub fn new() -> Self {
        Self { buckets: vec![Bucket::default()], generation: Generation::default(), is_untouched: true }
    }

    /// Replaces the table with an empty one, or leaves it as it is if the memory cannot be had.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        let count = (megabytes.checked_mul(1 << 20).ok_or(OutOfMemory)? / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| OutOfMemory)?;
        hints::prefer_huge_pages(buckets.spare_capacity_mut());
        // The old table is freed before the new one is touched, so the two never take memory together.
        *self = Self { buckets, ..Self::new() };
        self.buckets.resize_with(count, Bucket::default);
        Ok(())
    }

    pub fn clear(&mut self, threads: usize) {
        const SMALLEST_SHARE: usize = (64 << 20) / size_of::<Bucket>();
        if std::mem::replace(&mut self.is_untouched, true) {
            return;
        }
        self.generation = Generation::default();
        let share = self.buckets.len().div_ceil(threads).max(SMALLEST_SHARE);
        let shares = std::sync::Mutex::new(self.buckets.chunks_mut(share));
        let work = || {
            while let Some(buckets) = shares.lock().ok().and_then(|mut shares| shares.next()) {
                buckets.fill_with(Bucket::default);
            }
        };
        let helpers = shares.lock().map_or(0, |shares| shares.len() - 1);
        thread::scope(|scope| {
            // A thread that cannot be started leaves its share to the others.
            (0..helpers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
    }

    /// Ages every entry by one search, unless that search is only going on.
    pub fn begin_search(&mut self, is_resumed: bool) {
        if !is_resumed {
            self.generation = self.generation.next();
        }
        self.is_untouched = false;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        hints::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        self.bucket(key).find(key).map(|(_, packed)| packed.entry())
    }

    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: TtEntry) {
        let bucket = self.bucket(key);
        let way = match bucket.find(key) {
            Some((_, old)) if !self.supersedes(&entry, old) => return,
            Some((way, old)) => {
                entry.mv = entry.mv.or(old.entry().mv);
                way
            }
            None => self.replacement_way(bucket),
        };
        bucket.set(way, key, PackedEntry::new(entry, self.generation));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.buckets.as_slice())
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub fn hashfull(&self) -> u32 {
        let sample = &self.buckets[..self.buckets.len().min(1000 / WAYS)];
        let entries = sample.iter().flat_map(|bucket| (0..WAYS).map(|way| bucket.get(way)));
        let used =
            entries.filter(|packed| !packed.is_empty() && packed.generation() == self.generation).count();
        (1000 * used / (WAYS * sample.len())) as u32
    }

    #[inline(always)]
    fn supersedes(&self, new: &TtEntry, old: PackedEntry) -> bool {
        new.bound == Bound::Exact && new.depth > Depth::HORIZON
            || old.generation() != self.generation
            || new.depth + FRESHNESS_PLIES + 2 * i32::from(new.tt_pv) >= old.entry().depth
    }

    #[inline(always)]
    fn replacement_way(&self, bucket: &Bucket) -> usize {
        (0..WAYS).min_by_key(|&way| self.worth(bucket.get(way))).unwrap_or(0)
    }

    #[inline(always)]
    fn worth(&self, packed: PackedEntry) -> i32 {
        let age = self.generation.since(packed.generation());
        if packed.is_empty() { i32::MIN } else { packed.entry().depth.0 - PLIES_PER_GENERATION * age }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[scale(key, self.buckets.len())]
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::{Move, random::Random};

    use super::*;
    use crate::Score;

    pub fn entry_for(key: u64) -> TtEntry {
        let mut random = Random::new(key);
        TtEntry {
            mv: Move::from_bits(random.next_u64() as u16),
            score: Score(random.below(64_001) as i32 - 32_000),
            bound: *random.pick(&[Bound::Lower, Bound::Upper, Bound::Exact]).unwrap(),
            raw_eval: Score(random.below(40_001) as i32 - 20_000),
            depth: Depth(random.below(256) as i32),
            tt_pv: random.below(2) == 0,
            is_full_depth: random.below(2) == 0,
        }
    }

    #[test]
    fn racing_threads_never_read_another_positions_entry() {
        let table = TranspositionTable::new();
        thread::scope(|scope| {
            for seed in 0..3 {
                let (table, mut random) = (&table, Random::new(seed));
                scope.spawn(move || {
                    for _ in 0..200_000 {
                        let key = Random::new(random.below(8) as u64).next_u64();
                        assert!(table.probe(key).is_none_or(|entry| entry == entry_for(key)));
                        table.store(key, entry_for(key));
                    }
                });
            }
        });
    }

    #[test]
    fn entries_outlive_a_refused_resize_but_not_a_clearing() {
        let mut table = TranspositionTable::new();
        table.resize(1).unwrap();
        table.begin_search(false);
        table.store(42, entry_for(42));
        assert_eq!(table.resize(usize::MAX >> 21), Err(OutOfMemory));
        assert_eq!(table.probe(42), Some(entry_for(42)));
        table.clear(2);
        assert_eq!(table.probe(42), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new();
        for (key, depth) in [(1, 9), (2, 3), (3, 7), (4, 1)] {
            table.store(key, TtEntry { depth: Depth(depth), ..entry_for(key) });
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key).is_some()), [true, false, true, true]);
    }
}
