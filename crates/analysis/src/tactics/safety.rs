//! Who attacks and who guards a piece.

use plumb_board::{Bitboard, Color, Move, Position, Role, Square, attacks};

use super::value;

/// The square must be occupied.
pub fn role_on(position: &Position, square: Square) -> Role {
    position.piece_at(square).map_or(Role::Pawn, |piece| piece.role())
}

pub fn value_on(position: &Position, square: Square) -> i32 {
    value(role_on(position, square))
}

pub fn attacks_from(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

pub fn attackers(position: &Position, side: Color, square: Square) -> Bitboard {
    position.attackers(square, position.occupied()) & position.by_color(side)
}

/// Whether nothing guards the piece on a square, not even from behind one of its attackers.
pub fn is_loose(position: &Position, square: Square) -> bool {
    let Some(owner) = position.piece_at(square).map(|piece| piece.color()) else { return false };
    let is_guarded = |occupied| (position.attackers(square, occupied) & position.by_color(owner)).any();
    let mut enemies = attackers(position, !owner, square).into_iter();
    !is_guarded(position.occupied()) && !enemies.any(|enemy| is_guarded(position.occupied() ^ enemy))
}

/// Whether the piece on a square is attacked while loose, or by a cheaper one.
pub fn is_en_prise(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_at(square) else { return false };
    let mut enemies = attackers(position, !piece.color(), square).into_iter();
    enemies.any(|enemy| value_on(position, enemy) < value(piece.role()) || is_loose(position, square))
}

/// Whether a piece of the side to move is en prise, and stays so wherever it goes.
pub fn is_trapped(position: &Position, square: Square) -> bool {
    let escapes = |mv: Move| {
        position.captured_by(mv).is_some_and(|taken| value(taken) >= value_on(position, square))
            || !is_en_prise(&position.play(mv), mv.to())
    };
    !matches!(role_on(position, square), Role::Pawn | Role::King)
        && !position.in_check()
        && pinner(position, square, position.king(position.turn())).is_none()
        && is_en_prise(position, square)
        && !position.legal_moves().into_iter().any(|mv| mv.from() == square && escapes(mv))
}

/// The enemy that would attack the piece `behind`, but for the one in `front`.
pub fn pinner(position: &Position, front: Square, behind: Square) -> Option<Square> {
    let enemies = position.by_color(!position.piece_at(behind)?.color());
    let uncovered = position.attackers(behind, position.occupied() ^ front) & enemies;
    uncovered.into_iter().find(|&enemy| attacks::between(enemy, behind).contains(front))
}

/// The pawns that a move wins once the captures on its square are over.
pub fn exchange_gain(position: &Position, mv: Move) -> i32 {
    (-9..=17).rev().find(|pawns| position.see_ge(mv, pawns * 100)).unwrap_or(-9)
}
