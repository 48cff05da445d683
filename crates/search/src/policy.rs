//! The one switch between a selective search and one that skips nothing.

use crate::table::Entry;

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

    /// A score from a pruned search would smuggle its omissions into a full-depth one.
    #[inline(always)]
    pub fn trusts(self, entry: &Entry) -> bool {
        self.may_skip() || entry.is_full_depth
    }
}
