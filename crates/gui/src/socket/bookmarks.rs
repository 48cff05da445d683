//! Where a socket's latest analyses stood, so that each can go on from its depth.

use std::collections::VecDeque;

use plumb_engine::Bookmark;

const KEPT: usize = 256;

#[derive(Clone)]
pub struct Reached {
    /// All in a request that its lines depend on.
    pub question: String,
    /// The saved analysis that it grew from.
    pub origin: Option<i64>,
    pub bookmark: Bookmark,
}

#[derive(Default)]
pub struct Bookmarks(VecDeque<Reached>);

impl Bookmarks {
    pub fn find(&self, question: &str) -> Option<Reached> {
        self.0.iter().find(|reached| reached.question == question).cloned()
    }

    pub fn keep(&mut self, reached: Reached) {
        self.0.retain(|old| old.question != reached.question);
        self.0.push_front(reached);
        self.0.truncate(KEPT);
    }
}
