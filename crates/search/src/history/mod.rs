//! The history heuristic: how often each move has caused a beta cutoff lately, as a guess at whether it
//! will again. `correction` keeps the same kind of statistics on the evaluation's errors.

mod correction;
mod threats;

pub use correction::CorrectionHistory;
use plumb_board::{Bitboard, Color, Move, Piece, Position, Role};
pub use threats::Threats;

use crate::{params::*, transposition::hints, units::Depth};

/// A piece and the square that it moves to: what continuation history knows a move by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Twelve pieces on 64 squares. No white pawn moves to a1, so that default stands for no move.
    const COUNT: usize = 12 * 64;

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self((position.piece_at(mv.from()).map_or(0, Piece::index) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's history depends on, beside the move.
#[derive(Clone, Copy, Debug, Default)]
pub struct HistoryContext {
    pub threats: Threats,
    /// The moves one, two and four plies ago: the opponent's last, and our last two.
    pub previous_moves: [PieceTo; 3],
}

/// A running average that stays within `±LIMIT`.
#[derive(Clone, Copy, Debug, Default)]
pub struct StatsEntry<const LIMIT: i32>(i16);

impl<const LIMIT: i32> StatsEntry<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// History gravity: each update makes the earlier ones decay in proportion to its size.
    #[inline(always)]
    pub fn update(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type HistoryEntry = StatsEntry<16_384>;

/// The history of every move after one earlier move. Each piece's squares fill two cache lines.
#[derive(Clone)]
#[repr(align(64))]
struct Continuations([HistoryEntry; PieceTo::COUNT]);

/// An array on the heap that never passes through the stack.
pub fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

pub struct History {
    /// Butterfly or main history, of quiet moves: by side, whether each of the two squares is attacked,
    /// and the squares.
    butterfly: Box<[HistoryEntry; 2 * 4 * 64 * 64]>,
    /// Continuation history (conthist): by an earlier move, then this one. One ply apart it is also called
    /// countermove history, and two plies apart follow-up history.
    continuation: Box<[Continuations; PieceTo::COUNT]>,
    /// Capture history (capthist), of noisy moves: by the move and its victim.
    capture: Box<[[HistoryEntry; 6]; PieceTo::COUNT]>,
}

impl History {
    pub fn new() -> Self {
        let unknown = HistoryEntry::default();
        Self {
            butterfly: boxed_array(unknown),
            continuation: boxed_array(Continuations([unknown; _])),
            capture: boxed_array([unknown; _]),
        }
    }

    /// Ageing, between searches: what was learned two plies ago is less true now.
    pub fn age(&mut self) {
        let kept = history_kept_percent() * 256 / 100;
        for entry in self.butterfly.iter_mut() {
            entry.0 = (entry.get() * kept / 256) as i16;
        }
    }

    /// The history bonus for a search of this depth. Negated, it is a malus.
    #[inline(always)]
    pub fn bonus(depth: Depth) -> i32 {
        (history_bonus_per_ply() * depth - history_bonus_offset()).clamp(0, history_bonus_limit())
    }

    /// Starts to load the continuation history of all of a side's moves, which the net has pushed out of the cache.
    #[inline(always)]
    pub fn prefetch(&self, mover: Color, context: &HistoryContext) {
        for previous in context.previous_moves {
            for role in Role::ALL {
                let squares = &self.continuation[previous.index()].0[Piece::new(mover, role).index() * 64..];
                hints::prefetch(&squares[0]);
                hints::prefetch(&squares[32]);
            }
        }
    }

    #[inline(always)]
    pub fn quiet_score(&self, position: &Position, context: &HistoryContext, mv: Move) -> i32 {
        let piece_to = PieceTo::of(position, mv).index();
        let after = |turn: usize| self.continuation[context.previous_moves[turn].index()].0[piece_to].get();
        self.butterfly[butterfly_index(position.turn(), context.threats.all, mv)].get()
            + after(0)
            + after(1)
            + ((after(2) * (distant_history_percent() * 128 / 100)) >> 7)
    }

    #[inline(always)]
    pub fn capture_score(&self, position: &Position, mv: Move) -> i32 {
        self.capture[PieceTo::of(position, mv).index()][victim(position, mv)].get()
    }

    #[inline(always)]
    pub fn update(&mut self, position: &Position, context: &HistoryContext, mv: Move, bonus: i32) {
        let piece_to = PieceTo::of(position, mv);
        if mv.is_quiet() {
            self.update_butterfly(position.turn(), context.threats.all, mv, bonus);
            self.update_continuation(context.previous_moves, piece_to, bonus);
        } else {
            self.capture[piece_to.index()][victim(position, mv)].update(bonus);
        }
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, mover: Color, attacked: Bitboard, mv: Move, bonus: i32) {
        self.butterfly[butterfly_index(mover, attacked, mv)].update(bonus);
    }

    #[inline(always)]
    pub fn update_continuation(&mut self, previous_moves: [PieceTo; 3], piece_to: PieceTo, bonus: i32) {
        for previous in previous_moves {
            let bonus = when(previous != PieceTo::default(), bonus);
            self.continuation[previous.index()].0[piece_to.index()].update(bonus);
        }
    }
}

#[inline(always)]
fn butterfly_index(mover: Color, attacked: Bitboard, mv: Move) -> usize {
    let is_attacked = |square| usize::from(attacked.contains(square));
    let situation = (mover.index() * 2 + is_attacked(mv.from())) * 2 + is_attacked(mv.to());
    (situation * 64 + mv.from().index()) * 64 + mv.to().index()
}

/// No king is ever taken, so its slot serves promotions that capture nothing.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> Role {
    position.captured_by(mv).unwrap_or(Role::King)
}
