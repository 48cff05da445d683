//! Scored moves, handed out best first without being sorted.
//!
//! A move and its score share one number, its rank, so the next move is the largest rank below the last
//! one. Finding it takes no branch and no write, and compiles to a few vector instructions.

use plumb_board::{Move, MoveSet, Position};

/// No placement of pieces has this many legal moves.
const MOST_MOVES: usize = 512;
/// Lists are padded with zeros to a multiple of this, which fills a vector register.
const LANES: usize = 8;
/// Scores lose this many low bits, to fit sixteen.
const SCORE_SHIFT: u32 = 2;

/// The moves of all nodes on the current path, so that no node allocates.
#[derive(Default)]
pub struct MoveStack {
    ranks: Vec<u32>,
    /// Where the next list begins.
    pub top: usize,
}

/// One node's moves of one set: a part of the stack.
#[derive(Clone, Copy, Default)]
pub struct MoveList {
    start: usize,
    end: usize,
    /// The rank of the move that is to be handed out next, or 0 if none is left.
    upcoming: u32,
}

impl MoveStack {
    /// Puts a set of moves on the stack with their scores.
    #[inline(always)]
    pub fn list(&mut self, position: &Position, set: MoveSet, score: impl Fn(Move) -> i32) -> MoveList {
        let (start, mut count) = (self.top, 0);
        let slots = self.room();
        position.for_each_move(set, |mv| {
            slots[count % MOST_MOVES] = mv.to_bits().into();
            count += 1;
        });
        for slot in &mut slots[..count % MOST_MOVES] {
            if let Some(mv) = Move::from_bits(*slot as u16) {
                *slot = rank(mv, score(mv));
            }
        }
        slots[count % MOST_MOVES..][..LANES].fill(0);
        self.top += count.next_multiple_of(LANES);
        let mut list = MoveList { start, end: self.top, upcoming: u32::MAX };
        list.advance(self);
        list
    }

    /// Puts one move on the stack, to be read back by its place.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.room()[0] = rank(mv, 0);
        self.top += 1;
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<Move> {
        Move::from_bits(self.ranks[place] as u16)
    }

    #[inline(always)]
    fn room(&mut self) -> &mut [u32] {
        let end = self.top + MOST_MOVES + LANES;
        if self.ranks.len() < end {
            self.grow(end);
        }
        &mut self.ranks[self.top..][..MOST_MOVES + LANES]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.ranks.resize(2 * length, 0);
    }
}

impl MoveList {
    /// Hands out the best move that is left.
    #[inline(always)]
    pub fn next(&mut self, stack: &MoveStack) -> Option<Move> {
        let mv = self.peek()?;
        self.advance(stack);
        Some(mv)
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        Move::from_bits(self.upcoming as u16)
    }

    #[inline(always)]
    fn advance(&mut self, stack: &MoveStack) {
        // Subtraction wraps the ranks below the last one round to the top, and padding lies under them all.
        let (last, padding) = (self.upcoming, self.upcoming.wrapping_neg());
        let mut best = [padding; LANES];
        for ranks in stack.ranks[self.start..self.end].as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                best[lane] = best[lane].max(ranks[lane].wrapping_sub(last));
            }
        }
        self.upcoming = best.into_iter().fold(padding, u32::max).wrapping_add(last);
    }
}

#[inline(always)]
fn rank(mv: Move, score: i32) -> u32 {
    let merit = ((score >> SCORE_SHIFT) + (1 << 15)).clamp(0, i32::from(u16::MAX) - 1);
    (merit as u32) << 16 | u32::from(mv.to_bits())
}

#[cfg(test)]
mod tests {
    use plumb_board::random::Random;

    use super::*;

    #[test]
    fn every_move_comes_once_and_none_before_a_better_one() {
        let crowded = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w";
        for fen in [crowded, "4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/3K4/8/8/8 w", "7k/5Q2/8/8/8/8/8/K7 b"] {
            let position: Position = fen.parse().unwrap();
            for spread in [1, 1000, 1 << 20] {
                let score = |mv: Move| {
                    4 * (Random::new(mv.to_bits().into()).below(spread) as i32 - spread as i32 / 2)
                };
                let mut stack = MoveStack::default();
                let mut list = stack.list(&position, MoveSet::All, score);
                let mut order: Vec<_> = std::iter::from_fn(|| list.next(&stack)).collect();
                assert!(order.is_sorted_by_key(|&mv| -score(mv).clamp(-130_000, 130_000)));

                let mut legal = position.legal_moves();
                order.sort_by_key(|mv| mv.to_bits());
                legal.sort_by_key(|mv| mv.to_bits());
                assert_eq!(order, legal);
            }
        }
    }
}
