//! The one switch between a selective search and one that skips nothing.

use crate::transposition::TtEntry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// Reduces and prunes whatever looks unpromising, and so sees much deeper.
    Selective,
    /// Searches every move to the full depth, and so misses nothing within it.
    FullDepth,
}

impl Policy {
    /// Every reduction and forward-pruning rule asks this first.
    #[inline(always)]
    pub fn may_skip(self) -> bool {
        self == Self::Selective
    }

    /// Each policy files its TT entries under a key of its own, in the same bucket, so that neither
    /// overwrites what the other needs.
    #[inline(always)]
    pub fn tt_key(self, key: u64) -> u64 {
        key ^ u64::from(self == Self::FullDepth)
    }

    /// A full-depth search takes only scores that skipped nothing and hold on any path.
    #[inline(always)]
    pub fn trusts(self, entry: &TtEntry) -> bool {
        self.may_skip() || entry.is_full_depth
    }
}
