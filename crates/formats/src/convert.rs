//! The one place where our types become shakmaty's.

use plumb_board::{Color, Piece, Position, Role, Square};
use shakmaty::{Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup};

pub fn color(color: Color) -> shakmaty::Color {
    shakmaty::Color::from_white(color == Color::White)
}

pub fn square(square: Square) -> shakmaty::Square {
    shakmaty::Square::ALL[square.index()]
}

pub fn piece(piece: Piece) -> shakmaty::Piece {
    shakmaty::Role::ALL[piece.role().index()].of(color(piece.color()))
}

/// The position without its move counters. Like ours, it need not be one that a game could reach.
pub fn position(position: &Position) -> Option<Chess> {
    let [pawn, knight, bishop, rook, queen, king] = Role::ALL.map(|role| Bitboard(position.by_role(role).0));
    let [white, black] = Color::ALL.map(|color| Bitboard(position.by_color(color).0));
    let by_role = ByRole { pawn, knight, bishop, rook, queen, king };
    let setup = Setup {
        board: Board::try_from_bitboards(by_role, ByColor { white, black }).ok()?,
        turn: color(position.turn()),
        castling_rights: Bitboard(position.castling_rooks().0),
        ep_square: position.en_passant().map(square),
        ..Setup::empty()
    };
    Chess::from_setup(setup, CastlingMode::Chess960)
        .or_else(PositionError::ignore_impossible_check)
        .or_else(PositionError::ignore_too_much_material)
        .ok()
}
