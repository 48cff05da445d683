//! The move picker: staged move generation and move ordering. Alpha-beta is fast only when the best move
//! comes first, and most nodes end after one or two moves, so moves are generated in stages and picked one
//! by one rather than sorted. Noisy moves are captures and promotions; the others are quiet.

use std::ops::Range;

use plumb_board::{Move, MoveSet, Piece, Position, Role, cpu};

use super::move_list::{MoveList, MoveStack};
use crate::{
    history::{History, HistoryContext},
    params::*,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Hands out one node's legal moves, each once, the most promising first.
pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    wants_quiet: bool,
    defers_bad_noisy: bool,
    list: MoveList,
    /// Where on the stack the noisy moves are that were put off until last.
    bad_noisy: Range<usize>,
    /// Where this node's part of the stack ends.
    top: usize,
}

impl MovePicker {
    /// `tt_move` must be legal; `killer` need not be.
    #[inline(always)]
    pub fn new(stack: &MoveStack, tt_move: Option<Move>, killer: Option<Move>) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer: killer.filter(|_| killer != tt_move),
            wants_quiet: true,
            defers_bad_noisy: true,
            list: MoveList::default(),
            bad_noisy: 0..0,
            top: stack.top,
        }
    }

    /// Captures and promotions only, for callers that weigh each exchange themselves.
    #[inline(always)]
    pub fn noisy(stack: &MoveStack, tt_move: Option<Move>) -> Self {
        Self {
            wants_quiet: false,
            defers_bad_noisy: false,
            ..Self::new(stack, tt_move.filter(|mv| !mv.is_quiet()), None)
        }
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether only noisy moves that lose their exchange are left.
    #[inline(always)]
    pub fn is_at_bad_noisy_moves(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        stack: &mut MoveStack,
        position: &Position,
        history: &History,
        context: &HistoryContext,
    ) -> Option<Move> {
        // Whatever deeper nodes left on the stack is finished with.
        stack.top = self.top;
        loop {
            let (found, then) = match self.stage {
                Stage::TtMove => (self.tt_move, Stage::GenerateNoisy),
                Stage::GenerateNoisy => {
                    self.list = list_noisy(stack, position, history);
                    (self.top, self.bad_noisy) = (stack.top, stack.top..stack.top);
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
                    self.list = list_quiet(stack, position, history, context);
                    self.top = stack.top;
                    (None, Stage::Quiet)
                }
                Stage::Quiet => match self.pick_best(stack) {
                    None => (None, Stage::BadNoisy),
                    found => return found,
                },
                Stage::BadNoisy => return stack.get(self.bad_noisy.next()?),
            };
            self.stage = then;
            if found.is_some() {
                return found;
            }
        }
    }

    /// The move that is likely to come next, if it has been generated.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        self.list.peek()
    }

    /// A capture that fails SEE waits until after the quiet moves, as does an underpromotion.
    #[inline(always)]
    fn pick_good_noisy(
        &mut self,
        stack: &mut MoveStack,
        position: &Position,
        history: &History,
    ) -> Option<Move> {
        while let Some(mv) = self.pick_best(stack) {
            if !self.defers_bad_noisy {
                return Some(mv);
            }
            let tolerated_loss = tolerated_exchange_loss()
                + history.capture_score(position, mv) / history_per_exchange_point();
            if mv.promotion().is_none_or(|role| role == Role::Queen) && position.see_ge(mv, -tolerated_loss) {
                return Some(mv);
            }
            stack.push(mv);
            (self.top, self.bad_noisy.end) = (stack.top, stack.top);
        }
        None
    }

    /// The best move not yet looked at, but for those that had a stage of their own.
    #[inline(always)]
    fn pick_best(&mut self, stack: &MoveStack) -> Option<Move> {
        loop {
            let mv = Some(self.list.next(stack)?);
            if mv != self.tt_move && mv != self.killer {
                return mv;
            }
        }
    }
}

/// MVV-LVA (most valuable victim, then least valuable attacker), plus capture history.
fn list_noisy(stack: &mut MoveStack, position: &Position, history: &History) -> MoveList {
    cpu::accelerated(
        #[inline(always)]
        || {
            stack.list(
                position,
                MoveSet::Noisy,
                #[inline(always)]
                |mv| {
                    let gain = worth(position.captured_by(mv)) + worth(mv.promotion());
                    (gain - mover(position, mv).index() as i32) * victim_weight()
                        + history.capture_score(position, mv)
                },
            )
        },
    )
}

/// By history, with safe checks and escapes early, and moves into a cheaper piece's reach late.
fn list_quiet(
    stack: &mut MoveStack,
    position: &Position,
    history: &History,
    context: &HistoryContext,
) -> MoveList {
    cpu::accelerated(
        #[inline(always)]
        || {
            history.prefetch(position.turn(), context);
            let checks = context.threats.safe_checks(position);
            stack.list(
                position,
                MoveSet::Quiet,
                #[inline(always)]
                |mv| {
                    let role = mover(position, mv);
                    let danger = context.threats.by_cheaper[role];
                    history.quiet_score(position, context, mv)
                        + when(checks[role].contains(mv.to()), check_bonus())
                        + when(danger.contains(mv.from()), escape_bonus())
                        - when(danger.contains(mv.to()), pawn_threat_penalty())
                },
            )
        },
    )
}

#[inline(always)]
fn worth(role: Option<Role>) -> i32 {
    role.map_or(0, Role::see_value)
}

#[inline(always)]
fn mover(position: &Position, mv: Move) -> Role {
    position.piece_at(mv.from()).map_or(Role::Pawn, Piece::role)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::Threats;

    #[test]
    fn every_move_comes_once_in_the_order_of_the_stages() {
        let position: Position = "4k3/8/2p5/1n1p4/P7/8/8/1Q1RK3 w".parse().unwrap();
        let mv = |text| position.parse_move(text).unwrap();
        let context =
            HistoryContext { threats: Threats::against_side_to_move(&position), ..HistoryContext::default() };
        let (mut stack, history) = (MoveStack::default(), History::new());
        let mut picker = MovePicker::new(&stack, Some(mv("e1f2")), Some(mv("b1h7")));
        let order: Vec<_> =
            std::iter::from_fn(|| picker.next(&mut stack, &position, &history, &context)).collect();

        assert_eq!(order[..3], ["e1f2", "a4b5", "b1h7"].map(mv));
        assert_eq!(order[order.len() - 4..], ["b1e4", "d1d4", "b1b5", "d1d5"].map(mv));
        assert_eq!(order.len(), position.legal_move_count());
        assert!(position.legal_moves().iter().all(|legal| order.contains(legal)));
    }
}
