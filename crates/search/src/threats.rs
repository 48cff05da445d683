//! The squares that the opponent attacks, which tell good quiet moves from bad ones.

use plumb_board::{Bitboard, Position, Role, attacks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    pub all: Bitboard,
    pub by_pawns: Bitboard,
    /// The side to move's pieces that something cheaper attacks.
    pub endangered: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub fn against_the_mover(position: &Position) -> Self {
        let (us, occupied) = (position.turn(), position.occupied());
        let theirs = |role: Role| position.pieces(!us, role).into_iter();
        let ours = |role: Role| position.pieces(us, role);

        let by_pawns = attacks::pawns(!us, position.pieces(!us, Role::Pawn));
        let by_knights = theirs(Role::Knight).fold(by_pawns, |set, from| set | attacks::knight(from));
        let by_minors =
            theirs(Role::Bishop).fold(by_knights, |set, from| set | attacks::bishop(from, occupied));
        let by_rooks = theirs(Role::Rook).fold(by_minors, |set, from| set | attacks::rook(from, occupied));
        let by_queens = theirs(Role::Queen).fold(by_rooks, |set, from| set | attacks::queen(from, occupied));
        let endangered = ((ours(Role::Knight) | ours(Role::Bishop)) & by_pawns)
            | (ours(Role::Rook) & by_minors)
            | (ours(Role::Queen) & by_rooks);
        Self { all: by_queens | attacks::king(position.king(!us)), by_pawns, endangered }
    }
}
