//! History: how often each move has refuted something lately, as a guess at whether it will again.

use plumb_board::{Bitboard, Color, Move, Piece, Position, Role};

use crate::{params::*, threats::Threats, units::Depth};

/// A piece and the square that it moves to: what continuation history knows a move by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gesture(u16);

impl Gesture {
    /// Twelve pieces on 64 squares, and the default, which stands for no move.
    const COUNT: usize = 12 * 64 + 1;

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self((position.piece_at(mv.from()).map_or(0, Piece::index) * 64 + mv.to().index() + 1) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move's history depends on, beside the move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub threats: Threats,
    /// The opponent's last move, and our last two.
    pub earlier: [Gesture; 3],
}

/// A running average that stays within `±LIMIT`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counter<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Counter<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// Each lesson makes the earlier ones decay in proportion to its size.
    #[inline(always)]
    pub fn learn(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type Merit = Counter<16_384>;

/// An array on the heap that never passes through the stack.
pub fn table<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

pub struct History {
    /// By side, whether each of the two squares is attacked, and the squares.
    quiet: Box<[Merit; 2 * 4 * 64 * 64]>,
    /// By an earlier move, then this one.
    continuation: Box<[[Merit; Gesture::COUNT]; Gesture::COUNT]>,
    /// By the move and its victim.
    noisy: Box<[[Merit; 6]; Gesture::COUNT]>,
}

impl History {
    pub fn new() -> Self {
        let unknown = Merit::default();
        Self { quiet: table(unknown), continuation: table([unknown; _]), noisy: table([unknown; _]) }
    }

    /// What was learned two plies ago is less true now.
    pub fn fade(&mut self) {
        let kept = history_kept_percent() * 256 / 100;
        for merit in self.quiet.iter_mut() {
            merit.0 = (merit.get() * kept / 256) as i16;
        }
    }

    /// The size of the lesson from a search of this depth.
    #[inline(always)]
    pub fn bonus(depth: Depth) -> i32 {
        (history_bonus_per_ply() * depth - history_bonus_offset()).clamp(0, history_bonus_limit())
    }

    #[inline(always)]
    pub fn of_quiet(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        let gesture = Gesture::of(position, mv).index();
        let after = |turn: usize| self.continuation[context.earlier[turn].index()][gesture].get();
        self.quiet[quiet_index(position.turn(), context.threats.all, mv)].get()
            + after(0)
            + after(1)
            + ((after(2) * (distant_history_percent() * 128 / 100)) >> 7)
    }

    #[inline(always)]
    pub fn of_noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Gesture::of(position, mv).index()][victim(position, mv)].get()
    }

    #[inline(always)]
    pub fn learn(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let gesture = Gesture::of(position, mv);
        if mv.is_quiet() {
            self.learn_quiet(position.turn(), context.threats.all, mv, bonus);
            self.learn_continuation(context.earlier, gesture, bonus);
        } else {
            self.noisy[gesture.index()][victim(position, mv)].learn(bonus);
        }
    }

    #[inline(always)]
    pub fn learn_quiet(&mut self, mover: Color, attacked: Bitboard, mv: Move, bonus: i32) {
        self.quiet[quiet_index(mover, attacked, mv)].learn(bonus);
    }

    #[inline(always)]
    pub fn learn_continuation(&mut self, earlier: [Gesture; 3], gesture: Gesture, bonus: i32) {
        for earlier in earlier {
            let bonus = when(earlier != Gesture::default(), bonus);
            self.continuation[earlier.index()][gesture.index()].learn(bonus);
        }
    }
}

#[inline(always)]
fn quiet_index(mover: Color, attacked: Bitboard, mv: Move) -> usize {
    let is_attacked = |square| usize::from(attacked.contains(square));
    let situation = (mover.index() * 2 + is_attacked(mv.from())) * 2 + is_attacked(mv.to());
    (situation * 64 + mv.from().index()) * 64 + mv.to().index()
}

/// No king is ever taken, so its slot serves promotions that capture nothing.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> Role {
    position.captured_by(mv).unwrap_or(Role::King)
}
