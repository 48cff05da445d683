//! Polyglot's hash of a position.
//!
//! It counts an en passant square whenever a pawn stands ready to capture, even a pinned one. A
//! [`Position`] remembers the square only if the capture is legal, so in that rare case the right key
//! needs the last move ([`key_in`]) or the FEN's own field ([`key_with_en_passant`]).

use plumb_board::{Game, Position, Rank, Role, Square, attacks};
use shakmaty::{
    CastlingSide,
    zobrist::{Zobrist64, ZobristValue},
};

use crate::convert;

pub fn key(position: &Position) -> u64 {
    key_with_en_passant(position, None)
}

/// The key of the game's last position.
pub fn key_in(game: &Game) -> u64 {
    let position = game.position();
    let double_step = game
        .moves()
        .last()
        .filter(|mv| position.by_role(Role::Pawn).contains(mv.to()) && mv.from().distance(mv.to()) == 2);
    let target = double_step.map(|mv| Square::new(mv.to().file(), Rank::Sixth.seen_by(position.turn())));
    key_with_en_passant(position, target)
}

/// `target` is the square that a pawn has just stepped over. It is ignored if no pawn can have.
pub fn key_with_en_passant(position: &Position, target: Option<Square>) -> u64 {
    let mut key = Zobrist64::default();
    for square in position.occupied() {
        if let Some(piece) = position.piece_at(square) {
            key ^= Zobrist64::zobrist_for_piece(convert::square(square), convert::piece(piece));
            if position.castling_rooks().contains(square) {
                let side = CastlingSide::from_king_side(square > position.king(piece.color()));
                key ^= Zobrist64::zobrist_for_castling_right(convert::color(piece.color()), side);
            }
        }
    }
    if let Some(target) =
        position.en_passant().or(target.filter(|&target| is_ready_to_take(position, target)))
    {
        key ^= Zobrist64::zobrist_for_en_passant_file(convert::square(target).file());
    }
    if convert::color(position.turn()).is_white() {
        key ^= Zobrist64::zobrist_for_white_turn();
    }
    key.0
}

fn is_ready_to_take(position: &Position, target: Square) -> bool {
    let us = position.turn();
    target.rank() == Rank::Sixth.seen_by(us)
        && position.pieces(!us, Role::Pawn).contains(Square::new(target.file(), Rank::Fifth.seen_by(us)))
        && (attacks::pawn(!us, target) & position.pieces(us, Role::Pawn)).any()
}
