//! The conditions that make a move legal, shared by the generator and the test of a single move.

use super::Position;
use crate::{
    Bitboard, Color, Move, Rank, Role, Square, attacks,
    moves::{CAPTURE, CASTLING, EN_PASSANT, QUIET},
};

impl Position {
    /// Whether `mv`, which may come from any position, is one of this position's legal moves.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (from, to, us) = (mv.from(), mv.to(), self.turn);
        let Some(piece) = self.board[from].filter(|piece| piece.color() == us) else { return false };
        match (mv.flags(), piece.role()) {
            (CASTLING, Role::King) => return self.our_castling_rooks().contains(to) && self.can_castle(mv),
            (EN_PASSANT, Role::Pawn) => {
                return self.en_passant == Some(to)
                    && self.en_passant_candidates(to).contains(from)
                    && self.en_passant_is_safe(from, to);
            }
            (QUIET | CAPTURE, _) => {}
            (_, Role::Pawn) if mv.promotion().is_some() => {}
            _ => return false,
        }
        let landing = if mv.is_capture() { self.by_color[!us] } else { !self.occupied() };
        let reach = match piece.role() {
            Role::Pawn if mv.promotion().is_some() != (to.rank().seen_by(us) == Rank::Eighth) => {
                return false;
            }
            Role::Pawn if !mv.is_capture() => {
                let (single, double) = self.pawn_pushes(from.into());
                single | double
            }
            _ => attacks::of(piece, from, self.occupied()),
        };
        (reach & landing).contains(to)
            && match piece.role() {
                Role::King => !self.is_attacked(to, self.occupied() ^ from),
                _ => (self.check_mask() & self.pin_mask(from)).contains(to),
            }
    }

    /// Whether the opponent attacks `square`, if `occupied` were the squares that block sliders.
    #[inline(always)]
    pub(super) fn is_attacked(&self, square: Square, occupied: Bitboard) -> bool {
        self.is_attacked_by(!self.turn, square, occupied)
    }

    #[inline(always)]
    pub(super) fn is_attacked_by(&self, attacker: Color, square: Square, occupied: Bitboard) -> bool {
        let them = self.by_color[attacker];
        let leapers = (attacks::pawn(!attacker, square) & self.by_role[Role::Pawn])
            | (attacks::knight(square) & self.by_role[Role::Knight])
            | (attacks::king(square) & self.by_role[Role::King]);
        let (diagonal, straight) = (self.diagonal_sliders() & them, self.straight_sliders() & them);
        // Most squares have no slider lined up with them, which spares the look-up.
        (leapers & them).any()
            || (attacks::diagonals(square) & diagonal).any()
                && (attacks::bishop(square, occupied) & diagonal).any()
            || (attacks::straights(square) & straight).any()
                && (attacks::rook(square, occupied) & straight).any()
    }

    /// Where a piece other than the king may land: anywhere, unless it must take or block a checker.
    #[inline(always)]
    pub(super) fn check_mask(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker) | checker,
        }
    }

    /// Where the piece on `from` may land without uncovering its king.
    #[inline(always)]
    pub(super) fn pin_mask(&self, from: Square) -> Bitboard {
        if self.pinned.contains(from) { attacks::ray(self.king(self.turn), from) } else { Bitboard::FULL }
    }

    /// The squares that these pawns reach by one step and by two.
    #[inline(always)]
    pub(super) fn pawn_pushes(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let (us, empty) = (self.turn, !self.occupied());
        let single = pawns.forward(us) & empty;
        (single, (single & Bitboard::rank(Rank::Third.seen_by(us))).forward(us) & empty)
    }

    #[inline(always)]
    pub(super) fn our_castling_rooks(&self) -> Bitboard {
        self.castling_rooks & self.by_color[self.turn]
    }

    /// Both pieces need a clear path, and the king a safe one. The rook is lifted first because in
    /// Chess960 it may be all that shields the king's destination.
    #[inline(always)]
    pub(super) fn can_castle(&self, castling: Move) -> bool {
        let (king, rook) = (castling.from(), castling.to());
        let (king_to, rook_to) = castling.castling_destinations();
        let others = self.occupied() ^ king ^ rook;
        let king_path = attacks::between(king, king_to) | king_to;
        let rook_path = attacks::between(rook, rook_to) | rook_to;
        if self.in_check() || ((king_path | rook_path) & others).any() {
            return false;
        }
        for square in king_path {
            if self.is_attacked(square, others) {
                return false;
            }
        }
        true
    }

    /// Whether an enemy pawn could just have stepped over `target`.
    pub(super) fn follows_double_step(&self, target: Square) -> bool {
        let (us, crossed) = (self.turn, Bitboard::square(target));
        target.rank().seen_by(us) == Rank::Sixth
            && ((crossed | crossed.forward(us)) & self.occupied()).is_empty()
            && (crossed.forward(!us) & self.pieces(!us, Role::Pawn)).any()
    }

    #[inline(always)]
    pub(super) fn en_passant_candidates(&self, target: Square) -> Bitboard {
        attacks::pawn(!self.turn, target) & self.pieces(self.turn, Role::Pawn)
    }

    /// En passant empties two squares at once, which pins cannot describe, so it is tried out in full.
    pub(super) fn en_passant_is_safe(&self, from: Square, target: Square) -> bool {
        let occupied = self.occupied() ^ from ^ target ^ Square::new(target.file(), from.rank());
        (self.attackers(self.king(self.turn), occupied) & self.by_color[!self.turn] & occupied).is_empty()
    }
}
