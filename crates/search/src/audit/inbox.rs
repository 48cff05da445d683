//! One selective thread's reading of the blackboard: which finds are new to it, and which still count.

use std::cell::Cell;

use plumb_board::Move;

use super::{Blackboard, second_look::DEPTH_SLACK_PLIES};
use crate::{Find, Line, alpha_beta::RootMoves, units::Depth};

pub struct Inbox<'a> {
    blackboard: &'a Blackboard,
    finds_read: Cell<usize>,
}

impl<'a> Inbox<'a> {
    pub fn new(blackboard: &'a Blackboard) -> Self {
        Self { blackboard, finds_read: Cell::new(0) }
    }

    pub fn has_unread_finds(&self) -> bool {
        self.blackboard.find_count() > self.finds_read.get()
    }

    pub fn read_finds(&self) -> Vec<Find> {
        let finds = self.blackboard.finds_after(self.finds_read.get());
        self.finds_read.update(|count| count + finds.len());
        finds
    }

    /// A move that an auditor finds better, to be searched first until the search has gone deeper.
    pub fn move_to_try_first(&self, moves: &[Move], pv_move: Option<Move>, depth: Depth) -> Option<Move> {
        if self.finds_read.get() == 0 {
            return None;
        }
        let is_due = |line: &Line| {
            let mv = line.moves[0];
            depth <= Self::last_depth_to_try(line) as i32 && Some(mv) != pv_move && moves.contains(&mv)
        };
        self.blackboard.deepest_better_move(is_due).map(|line| line.moves[0])
    }

    pub fn last_depth_to_try(better: &Line) -> u32 {
        better.depth + DEPTH_SLACK_PLIES + 1
    }

    /// A move that beat `best` in a deeper look than the search has taken, and is not known to get mated.
    pub fn line_that_overrules(&self, best: &Line, root: &RootMoves) -> Option<Line> {
        self.blackboard.deepest_better_move(|line| {
            !best.score.is_decided()
                && line.depth > best.depth
                && line.score > best.score
                && line.moves[0] != best.moves[0]
                && root.refutation_of(line.moves[0]).is_none()
        })
    }
}
