//! Tapered evaluation: the game phase and an endgame scale factor turn a middlegame and an endgame
//! value into one score.

use plumb_board::{Bitboard, Color, Position, Role};

use super::Tapered;

const FULL_PHASE: i32 = 24;
const FULL_SCALE: i32 = 64;

/// How much each half of a [`Tapered`] value counts in one position.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// From `FULL_PHASE` with all pieces on the board down to 0 with none.
    phase: i32,
    /// Below `FULL_SCALE` in endings that are hard to win.
    scale: i32,
}

impl Blend {
    /// `sum` is the position's whole evaluation, which tells who is trying to win.
    #[inline(always)]
    pub fn of(position: &Position, sum: Tapered) -> Self {
        let leader = match sum.endgame() {
            1.. => Color::White,
            0 => position.turn(),
            _ => Color::Black,
        };
        Self {
            phase: force(position, position.occupied()).min(FULL_PHASE),
            scale: winnability(position, leader),
        }
    }

    #[inline(always)]
    pub fn apply(self, value: Tapered) -> i32 {
        let blended = value.middlegame() * self.phase + value.endgame() * (FULL_PHASE - self.phase);
        blended * self.scale / (FULL_PHASE * FULL_SCALE)
    }

    /// What [`Self::apply`] multiplies the middlegame and the endgame value by.
    pub fn factors(self) -> [f32; 2] {
        [self.phase, FULL_PHASE - self.phase]
            .map(|share| (share * self.scale) as f32 / (FULL_PHASE * FULL_SCALE) as f32)
    }
}

/// The pieces on these squares, counting a minor piece 1, a rook 2 and a queen 4.
#[inline(always)]
fn force(position: &Position, squares: Bitboard) -> i32 {
    let count = |role: Role| (position.by_role(role) & squares).len() as i32;
    count(Role::Knight) + count(Role::Bishop) + 2 * count(Role::Rook) + 4 * count(Role::Queen)
}

#[inline(always)]
fn winnability(position: &Position, leader: Color) -> i32 {
    let (ours, theirs) =
        (force(position, position.by_color(leader)), force(position, position.by_color(!leader)));
    let pawns = position.pieces(leader, Role::Pawn).len() as i32;
    let bishops = position.by_role(Role::Bishop);
    let opposite_bishops = (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
    let cannot_force_mate = ours <= 1 || ours == 2 && position.pieces(leader, Role::Knight).several();
    match pawns {
        0 if cannot_force_mate => FULL_SCALE / 16,
        0 if ours - theirs <= 1 => FULL_SCALE / 4,
        _ if ours == 1 && theirs == 1 && opposite_bishops => FULL_SCALE / 2,
        // Between equal pieces, each pawn is one more way to win.
        _ if ours == theirs && ours > 0 => FULL_SCALE.min(FULL_SCALE / 2 + pawns * FULL_SCALE / 8),
        _ => FULL_SCALE,
    }
}
