//! Move ordering. Alpha-beta is fast only when the best move comes first, and most nodes end after
//! one or two moves, so moves are generated in stages and picked one by one rather than sorted.

use plumb_board::{Move, MoveSet, Piece, Position, Role, cpu};

use crate::{
    history::{Context, History},
    params::*,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    score: i32,
    mv: Move,
}

/// The moves of all nodes on the current path, so that no node allocates.
pub type MoveStack = Vec<ScoredMove>;

/// Hands out one node's legal moves, each once, the most promising first.
pub struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    wants_quiet: bool,
    sifts_noisy: bool,
    /// This node's part of the stack: noisy moves put off until last in `bad_next..bad_end`, and moves
    /// not yet looked at in `next..end`.
    bad_next: usize,
    bad_end: usize,
    next: usize,
    end: usize,
}

impl Picker {
    /// `hash_move` must be legal; `killer` need not be.
    #[inline(always)]
    pub fn new(stack: &MoveStack, hash_move: Option<Move>, killer: Option<Move>) -> Self {
        let top = stack.len();
        let killer = killer.filter(|_| killer != hash_move);
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            wants_quiet: true,
            sifts_noisy: true,
            bad_next: top,
            bad_end: top,
            next: top,
            end: top,
        }
    }

    /// Captures and promotions only, for callers that weigh each exchange themselves.
    #[inline(always)]
    pub fn noisy(stack: &MoveStack, hash_move: Option<Move>) -> Self {
        Self {
            wants_quiet: false,
            sifts_noisy: false,
            ..Self::new(stack, hash_move.filter(|mv| !mv.is_quiet()), None)
        }
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        stack: &mut MoveStack,
        position: &Position,
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        // Whatever deeper nodes left on the stack is finished with.
        stack.truncate(self.end);
        loop {
            let (found, then) = match self.stage {
                Stage::HashMove => (self.hash_move, Stage::GenerateNoisy),
                Stage::GenerateNoisy => {
                    self.end = generate_noisy(stack, position, history);
                    (None, Stage::GoodNoisy)
                }
                Stage::GoodNoisy => match self.pick_good_noisy(stack, position, history) {
                    None => (None, Stage::Killer),
                    found => return found,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet if !self.wants_quiet => {
                    (None, Stage::BadNoisy)
                }
                Stage::Killer => (self.killer.filter(|&mv| position.is_legal(mv)), Stage::GenerateQuiet),
                Stage::GenerateQuiet => {
                    self.end = generate_quiet(stack, position, history, context);
                    (None, Stage::Quiet)
                }
                Stage::Quiet => match self.pick_best(stack) {
                    None => (None, Stage::BadNoisy),
                    found => return found,
                },
                Stage::BadNoisy => {
                    self.bad_next += 1;
                    return (self.bad_next <= self.bad_end).then(|| stack[self.bad_next - 1].mv);
                }
            };
            self.stage = then;
            if found.is_some() {
                return found;
            }
        }
    }

    /// A capture that loses its exchange waits until after the quiet moves, as does an underpromotion.
    #[inline(always)]
    fn pick_good_noisy(
        &mut self,
        stack: &mut MoveStack,
        position: &Position,
        history: &History,
    ) -> Option<Move> {
        while let Some(mv) = self.pick_best(stack) {
            if !self.sifts_noisy {
                return Some(mv);
            }
            let tolerated_loss = history.of_noisy(position, mv) / history_per_exchange_point();
            if mv.promotion().is_none_or(|role| role == Role::Queen)
                && position.exchange_wins(mv, -tolerated_loss)
            {
                return Some(mv);
            }
            stack[self.bad_end].mv = mv;
            self.bad_end += 1;
        }
        None
    }

    /// The best move not yet looked at, but for those that had a stage of their own.
    #[inline(always)]
    fn pick_best(&mut self, stack: &mut MoveStack) -> Option<Move> {
        loop {
            let rest = &mut stack[self.next..self.end];
            // With its place packed under its score, the best move is a plain maximum: no branches.
            let packed =
                rest.iter().enumerate().map(|(place, entry)| i64::from(entry.score) << 32 | place as i64);
            let best = packed.max()? as u32 as usize;
            let mv = Some(rest[best].mv);
            rest[best] = rest[0];
            self.next += 1;
            if mv != self.hash_move && mv != self.killer {
                return mv;
            }
        }
    }
}

/// Most valuable victim first, then least valuable attacker, both tempered by history.
fn generate_noisy(stack: &mut MoveStack, position: &Position, history: &History) -> usize {
    generate(
        stack,
        position,
        MoveSet::Noisy,
        #[inline(always)]
        |mv| {
            let [victim, promotion] =
                [position.captured_by(mv), mv.promotion()].map(|role| role.map_or(0, Role::exchange_value));
            let attacker = position.piece_at(mv.from()).map_or(0, Piece::index) as i32;
            (victim + promotion) * victim_weight() - attacker + history.of_noisy(position, mv)
        },
    )
}

/// By history, with escapes early and moves onto squares that pawns attack late.
fn generate_quiet(stack: &mut MoveStack, position: &Position, history: &History, context: &Context) -> usize {
    let (threats, pawns) = (context.threats, position.by_role(Role::Pawn));
    generate(
        stack,
        position,
        MoveSet::Quiet,
        #[inline(always)]
        |mv| {
            let escapes = threats.endangered.contains(mv.from());
            let meets_a_pawn = threats.by_pawns.contains(mv.to()) & !pawns.contains(mv.from());
            history.of_quiet(position, context, mv) + i32::from(escapes) * escape_bonus()
                - i32::from(meets_a_pawn) * pawn_threat_penalty()
        },
    )
}

/// Pushes a set of moves with their scores, and returns the new height of the stack.
#[inline(always)]
fn generate(stack: &mut MoveStack, position: &Position, set: MoveSet, score: impl Fn(Move) -> i32) -> usize {
    cpu::accelerated(
        #[inline(always)]
        || {
            let start = stack.len();
            position.for_each_move(set, |mv| stack.push(ScoredMove { score: 0, mv }));
            for entry in &mut stack[start..] {
                entry.score = score(entry.mv);
            }
            stack.len()
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::threats::Threats;

    #[test]
    fn every_move_comes_once_in_the_order_of_the_stages() {
        let position: Position = "4k3/8/2p5/1n1p4/P7/8/8/1Q1RK3 w".parse().unwrap();
        let mv = |text| position.parse_move(text).unwrap();
        let context = Context { threats: Threats::against_the_mover(&position), ..Context::default() };
        let (mut stack, history) = (MoveStack::new(), History::new());
        let mut picker = Picker::new(&stack, Some(mv("e1f2")), Some(mv("b1h7")));
        let order: Vec<_> =
            std::iter::from_fn(|| picker.next(&mut stack, &position, &history, &context)).collect();

        assert_eq!(order[..3], ["e1f2", "a4b5", "b1h7"].map(mv));
        assert_eq!(order[order.len() - 3..], ["b1e4", "b1b5", "d1d5"].map(mv));
        assert_eq!(order.len(), position.legal_move_count());
        assert!(position.legal_moves().iter().all(|legal| order.contains(legal)));
    }
}
