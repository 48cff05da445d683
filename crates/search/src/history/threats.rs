//! Threats: the squares that the opponent attacks, which tell good quiet moves from bad ones.

use plumb_board::{Bitboard, Move, Position, Role, attacks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    pub all: Bitboard,
    /// For each role, the squares that something cheaper attacks.
    pub by_cheaper: [Bitboard; 6],
}

impl Threats {
    #[inline(always)]
    pub fn against_side_to_move(position: &Position) -> Self {
        let them = !position.turn();
        let pieces = std::array::from_fn(|role| position.pieces(them, Role::ALL[role]));
        let reach = attacks::by_role(them, &pieces, position.occupied());

        let by_pawns = reach[Role::Pawn];
        let by_minors = by_pawns | reach[Role::Knight] | reach[Role::Bishop];
        let by_rooks = by_minors | reach[Role::Rook];
        Self {
            all: by_rooks | reach[Role::Queen] | reach[Role::King],
            by_cheaper: [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY],
        }
    }

    /// Whether something cheaper attacks any of the mover's pieces.
    #[inline(always)]
    pub fn hit_a_dearer_piece(&self, position: &Position) -> bool {
        let endangered = |set: Bitboard, role: Role| set | position.by_role(role) & self.by_cheaper[role];
        (Role::ALL.into_iter().fold(Bitboard::EMPTY, endangered) & position.by_color(position.turn())).any()
    }

    /// Whether the piece cannot be taken where it lands, not even through the square that it leaves.
    #[inline(always)]
    pub fn is_safe(&self, mv: Move) -> bool {
        (self.all & (Bitboard::square(mv.from()) | mv.to())).is_empty()
    }

    /// For each role, the unattacked squares from which it would give check.
    #[inline(always)]
    pub fn safe_checks(&self, position: &Position) -> [Bitboard; 6] {
        let (them, occupied) = (!position.turn(), position.occupied());
        let king = position.king(them);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        [
            attacks::pawn(them, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ]
        .map(|squares| squares & !self.all)
    }
}
