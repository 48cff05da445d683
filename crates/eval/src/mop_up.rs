//! Mop-up evaluation: mating a lone king. Every such position is a win, so game results teach neither
//! evaluation how to make progress; this bonus, added to both, does.

use plumb_board::{Bitboard, Color, Position, Role, Square};

const PER_STEP_TO_THE_CORNER: i32 = 60;
const PER_STEP_OF_APPROACH: i32 = 40;

/// The bonus, for the side to move, for driving a lone king into a corner and following it there.
#[inline(always)]
pub fn bonus(position: &Position) -> i32 {
    let us = position.turn();
    match [us, !us].map(|color| position.by_color(color).several()) {
        [true, false] => progress(position, us),
        [false, true] => -progress(position, !us),
        _ => 0,
    }
}

fn progress(position: &Position, winner: Color) -> i32 {
    let (bishops, knights) = (position.by_role(Role::Bishop), position.by_role(Role::Knight));
    let on_dark = (bishops & Bitboard::DARK).any();
    let mates_in_any_corner = (position.by_role(Role::Rook) | position.by_role(Role::Queen)).any()
        || on_dark && (bishops & !Bitboard::DARK).any();
    let lone_king = position.king(!winner);
    let cornered = if mates_in_any_corner {
        steps_from_the_long_diagonal(lone_king).max(steps_from_the_long_diagonal(lone_king.mirrored()))
    } else if bishops.any() && knights.any() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        2 * steps_from_the_long_diagonal(if on_dark { lone_king } else { lone_king.mirrored() })
    } else {
        return 0;
    };
    PER_STEP_TO_THE_CORNER * cornered
        + PER_STEP_OF_APPROACH * (7 - lone_king.distance(position.king(winner)) as i32)
}

/// 0 on the diagonal from a8 to h1, and 7 in the dark corners.
fn steps_from_the_long_diagonal(square: Square) -> i32 {
    (square.file().index() + square.rank().index()).abs_diff(7) as i32
}
