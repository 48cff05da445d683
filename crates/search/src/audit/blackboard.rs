//! The blackboard, on which the selective search and its auditors leave results for each other.

use std::sync::{
    Mutex,
    atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed},
};

use plumb_board::Move;

use crate::{Find, FindKind, Line, lock};

/// What the selective search thinks.
#[derive(Clone, Debug, Default)]
pub struct CurrentResult {
    /// Best first; none until the first depth is done.
    pub lines: Vec<Line>,
    pub suspects_fortress: bool,
}

#[derive(Default)]
pub struct Blackboard {
    current_result: Mutex<CurrentResult>,
    finds: Mutex<Vec<Find>>,
    /// The length of `finds`, which every poll reads.
    find_count: AtomicUsize,
    /// The moves that beat the current result at their latest second look.
    better_moves: Mutex<Vec<Line>>,
    verified_depth: AtomicU32,
}

impl Blackboard {
    pub(super) fn current_result(&self) -> CurrentResult {
        lock(&self.current_result).clone()
    }

    pub fn set_current_result(&self, result: CurrentResult) {
        *lock(&self.current_result) = result;
    }

    /// A mate is posted only if no faster one is known for its move.
    pub fn post(&self, kind: FindKind, line: Line) {
        let (current, mut finds) = (self.current_result(), lock(&self.finds));
        let mut known = current.lines.iter().chain(finds.iter().map(|find| &find.line));
        if kind != FindKind::Mate
            || !known.any(|old| old.moves[0] == line.moves[0] && old.score >= line.score)
        {
            finds.push(Find { kind, line });
            self.find_count.store(finds.len(), Relaxed);
        }
    }

    pub(super) fn find_count(&self) -> usize {
        self.find_count.load(Relaxed)
    }

    pub(super) fn finds_after(&self, count: usize) -> Vec<Find> {
        lock(&self.finds)[count..].to_vec()
    }

    /// Replaces what is said for a move, or withdraws it.
    pub fn set_better_move(&self, mv: Move, line: Option<Line>) {
        let mut better_moves = lock(&self.better_moves);
        better_moves.retain(|old| old.moves[0] != mv);
        better_moves.extend(line);
    }

    pub(super) fn deepest_better_move(&self, is_wanted: impl Fn(&Line) -> bool) -> Option<Line> {
        lock(&self.better_moves).iter().filter(|line| is_wanted(line)).max_by_key(|line| line.depth).cloned()
    }

    pub fn verified_depth(&self) -> u32 {
        self.verified_depth.load(Relaxed)
    }

    pub fn raise_verified_depth(&self, depth: u32) {
        self.verified_depth.fetch_max(depth, Relaxed);
    }
}
