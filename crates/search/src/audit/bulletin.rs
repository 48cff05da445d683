//! Where the selective search and its auditors leave word for each other.

use std::sync::{
    Mutex,
    atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed},
};

use plumb_board::Move;

use crate::{Find, FindKind, Line, lock};

/// What the selective search thinks.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// Best first; none until the first depth is done.
    pub lines: Vec<Line>,
    pub suspects_fortress: bool,
}

#[derive(Default)]
pub struct Bulletin {
    standing: Mutex<Standing>,
    finds: Mutex<Vec<Find>>,
    /// The length of `finds`, which every poll reads.
    find_count: AtomicUsize,
    /// The moves that beat the standing lines at their latest second look.
    tips: Mutex<Vec<Line>>,
    verified_depth: AtomicU32,
}

impl Bulletin {
    pub fn standing(&self) -> Standing {
        lock(&self.standing).clone()
    }

    pub fn set_standing(&self, standing: Standing) {
        *lock(&self.standing) = standing;
    }

    /// A mate is news only if no faster one is known for its move.
    pub fn post(&self, kind: FindKind, line: Line) {
        let (standing, mut finds) = (self.standing(), lock(&self.finds));
        let mut known = standing.lines.iter().chain(finds.iter().map(|find| &find.line));
        if kind != FindKind::Mate
            || !known.any(|old| old.moves[0] == line.moves[0] && old.score >= line.score)
        {
            finds.push(Find { kind, line });
            self.find_count.store(finds.len(), Relaxed);
        }
    }

    pub fn find_count(&self) -> usize {
        self.find_count.load(Relaxed)
    }

    pub fn finds_after(&self, count: usize) -> Vec<Find> {
        lock(&self.finds)[count..].to_vec()
    }

    /// Replaces what is said for a move, or withdraws it.
    pub fn set_tip(&self, mv: Move, tip: Option<Line>) {
        let mut tips = lock(&self.tips);
        tips.retain(|old| old.moves[0] != mv);
        tips.extend(tip);
    }

    /// The deepest of the tips that are `wanted`.
    pub fn best_tip(&self, wanted: impl Fn(&Line) -> bool) -> Option<Line> {
        lock(&self.tips).iter().filter(|tip| wanted(tip)).max_by_key(|tip| tip.depth).cloned()
    }

    pub fn verified_depth(&self) -> u32 {
        self.verified_depth.load(Relaxed)
    }

    pub fn raise_verified_depth(&self, depth: u32) {
        self.verified_depth.fetch_max(depth, Relaxed);
    }
}
