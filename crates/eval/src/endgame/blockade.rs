//! The dead blockade: a wall of pawns that nothing can cross, take or be given up to.

use plumb_board::{Bitboard, Color, Position, Role, attacks};

use super::neighbours;

/// Whether every pawn stands against an enemy one.
#[inline(always)]
pub fn pawns_are_rammed(position: &Position) -> bool {
    let white = position.pieces(Color::White, Role::Pawn);
    white.any() && white.forward(Color::White) == position.pieces(Color::Black, Role::Pawn)
}

/// Whether no pawn can ever move or fall, and no check be given. Only kings and bishops can be walled in.
pub fn is_dead(position: &Position) -> bool {
    let walled_in =
        position.by_role(Role::King) | position.by_role(Role::Bishop) | position.by_role(Role::Pawn);
    pawns_are_rammed(position)
        && walled_in == position.occupied()
        && position.en_passant().is_none()
        && !position.in_check()
        && Color::ALL.into_iter().all(|color| is_harmless(position, color))
}

fn is_harmless(position: &Position, us: Color) -> bool {
    let (our_pawns, their_pawns) = (position.pieces(us, Role::Pawn), position.pieces(!us, Role::Pawn));
    let guarded = attacks::pawns(!us, their_pawns);
    let bishop_range = flood_fill(position.pieces(us, Role::Bishop), !our_pawns, diagonal_steps);
    (our_pawns & guarded).is_empty()
        && (king_range(position, us) & their_pawns).is_empty()
        && (bishop_range & (their_pawns | guarded | king_range(position, !us))).is_empty()
}

/// The squares that a king could ever reach, if the pawns stayed where they are.
fn king_range(position: &Position, us: Color) -> Bitboard {
    let barred = position.pieces(us, Role::Pawn) | attacks::pawns(!us, position.pieces(!us, Role::Pawn));
    flood_fill(position.pieces(us, Role::King), !barred, neighbours)
}

fn diagonal_steps(squares: Bitboard) -> Bitboard {
    attacks::pawns(Color::White, squares) | attacks::pawns(Color::Black, squares)
}

fn flood_fill(mut reached: Bitboard, open: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    loop {
        let next = reached | (step(reached) & open);
        if next == reached {
            return reached;
        }
        reached = next;
    }
}
