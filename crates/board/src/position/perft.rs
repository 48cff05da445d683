//! Perft: counting every line of play to a depth, the standard test of a move generator.

use super::{MoveSet, Position};
use crate::{Move, cpu};

impl Position {
    /// The number of sequences of `depth` legal moves.
    ///
    /// ```
    /// assert_eq!(plumb_board::Position::default().perft(3), 8_902);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_move_count() as u64,
            _ => self.count_lines(depth, &mut Vec::new()),
        }
    }

    /// All depths share one list of pending moves. The last ply is counted, not played.
    fn count_lines(&self, depth: u8, pending: &mut Vec<Move>) -> u64 {
        cpu::accelerated(
            #[inline(always)]
            || {
                let start = pending.len();
                self.for_each_move(MoveSet::All, |mv| pending.push(mv));
                let mut lines = 0;
                for index in start..pending.len() {
                    let mut next = self.clone();
                    next.advance(pending[index]);
                    lines += match depth {
                        2 => next.legal_move_count() as u64,
                        _ => next.count_lines(depth - 1, pending),
                    };
                }
                pending.truncate(start);
                lines
            },
        )
    }
}
