//! The prover's transposition table. It has a fixed size, and forgets what was cheapest to learn.
//!
//! A slot is two atomic words: the entry, and the whole key XORed with it. A slot torn by a race
//! matches no key, so there are no locks (lockless hashing).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    OutOfMemory,
    transposition::{hints, scale},
};

/// The proof number of what cannot be proved.
pub const INFINITE: u32 = (1 << 20) - 1;
const NO_MATE: u64 = 63;

/// What is known about a position. Moves are the attacker's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProofEntry {
    /// A fact: the attacker mates in at most this many moves.
    pub mate_within: Option<u8>,
    /// A fact: the attacker does not mate in this many.
    pub none_within: u8,
    /// A guess: df-pn's last φ and δ, or 0 if it has none.
    pub numbers: [u32; 2],
    /// The moves that were left when the numbers were found.
    pub moves_left: u8,
    /// The logarithm of the nodes that went into the entry.
    effort: u8,
}

impl ProofEntry {
    fn pack(self) -> u64 {
        u64::from(self.numbers[0])
            | u64::from(self.numbers[1]) << 20
            | self.mate_within.map_or(NO_MATE, u64::from) << 40
            | u64::from(self.none_within) << 46
            | u64::from(self.moves_left) << 52
            | u64::from(self.effort) << 58
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let small = |shift: u32| (word >> shift & 63) as u8;
        Self {
            numbers: [word as u32 & INFINITE, (word >> 20) as u32 & INFINITE],
            mate_within: Some(small(40)).filter(|&moves| u64::from(moves) != NO_MATE),
            none_within: small(46),
            moves_left: small(52),
            effort: small(58),
        }
    }

    pub fn record_mate(&mut self, moves: u8) {
        self.mate_within = Some(self.mate_within.map_or(moves, |known| known.min(moves)));
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

pub struct ProofTable(Vec<Bucket>);

impl ProofTable {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        let (mut buckets, count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        buckets.try_reserve_exact(count).map_err(|_| OutOfMemory)?;
        hints::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(Self(buckets))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        hints::prefetch(self.bucket(key));
    }

    /// The default if nothing is known.
    #[inline(always)]
    pub fn get(&self, key: u64) -> ProofEntry {
        self.find(key).map(|(_, entry)| entry).unwrap_or_default()
    }

    /// Changes an entry after `nodes` of work. A race may lose the change, which costs only time.
    pub fn update(&self, key: u64, nodes: u64, change: impl FnOnce(&mut ProofEntry)) {
        let slots = &self.bucket(key).0;
        let cheapest =
            || (0..slots.len()).min_by_key(|&way| ProofEntry::unpack(slots[way][0].load(Relaxed)).effort);
        let (way, mut entry) =
            self.find(key).unwrap_or_else(|| (cheapest().unwrap_or(0), ProofEntry::default()));
        change(&mut entry);
        // A mate is needed again for the proof, so it counts as harder won.
        let effort = nodes.max(2).ilog2().min(50) + if entry.mate_within.is_some() { 8 } else { 0 };
        let word = ProofEntry { effort: entry.effort.max(effort as u8), ..entry }.pack();
        slots[way][0].store(word, Relaxed);
        slots[way][1].store(word ^ key, Relaxed);
    }

    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, ProofEntry)> {
        self.bucket(key).0.iter().enumerate().find_map(|(way, [word, check])| {
            let word = word.load(Relaxed);
            (word ^ check.load(Relaxed) == key && word != 0).then(|| (way, ProofEntry::unpack(word)))
        })
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.0[scale(key, self.0.len())]
    }
}
