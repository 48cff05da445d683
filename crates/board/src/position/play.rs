//! Making a move, by copy-make: the position is copied first, so there is no unmake.

use super::Position;
use crate::{Bitboard, Color, Move, Piece, Rank, Role, Square, attacks, zobrist};

/// The dirty pieces: what a move takes off the board and puts on it, for an incremental evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceChanges {
    /// The moving piece, on the square that it leaves.
    pub lifted: (Piece, Square),
    /// The moving piece, or what it promotes to, on the square that it reaches.
    pub placed: (Piece, Square),
    /// A captured piece, or the castling rook on its old square.
    pub also_lifted: Option<(Piece, Square)>,
    /// The castling rook on its new square.
    pub also_placed: Option<(Piece, Square)>,
}

impl Position {
    /// The position after a legal move. Any other move gives a meaningless position, so check one of
    /// unknown origin with [`Self::is_legal`].
    #[must_use]
    #[inline(always)]
    pub fn play(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.advance(mv);
        next
    }

    /// The null move: the position with the turn passed, unless the side to move is in check.
    #[must_use]
    #[inline]
    pub fn pass(&self) -> Option<Self> {
        (!self.in_check()).then(|| {
            let mut next = self.clone();
            next.end_turn();
            next
        })
    }

    /// What a legal move does to the pieces.
    #[doc(hidden)]
    #[inline(always)]
    pub fn changes(&self, mv: Move) -> PieceChanges {
        let (from, to, us) = (mv.from(), mv.to(), self.turn);
        let piece = self.board[from].unwrap_or(Piece::WhitePawn);
        let mut changes = PieceChanges {
            lifted: (piece, from),
            placed: (mv.promotion().map_or(piece, |role| Piece::new(us, role)), to),
            also_lifted: self.board[to].map(|other| (other, to)),
            also_placed: None,
        };
        if mv.is_castling() {
            let (king_to, rook_to) = mv.castling_destinations();
            changes.placed = (piece, king_to);
            changes.also_placed = Some((Piece::new(us, Role::Rook), rook_to));
        } else if mv.is_en_passant() {
            changes.also_lifted = Some((Piece::new(!us, Role::Pawn), Square::new(to.file(), from.rank())));
        }
        changes
    }

    /// The key after most moves, far cheaper than playing them: good enough to prefetch by.
    #[doc(hidden)]
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let number = |from: Square, on: Square| self.board[from].map_or(0, |piece| zobrist::piece(piece, on));
        let (from, to) = (mv.from(), mv.to());
        self.key ^ zobrist::BLACK_TO_MOVE ^ number(from, from) ^ number(from, to) ^ number(to, to)
    }

    /// [`Self::play`] in place. Hot loops clone and advance, which spares them a second copy.
    #[doc(hidden)]
    #[inline(always)]
    pub fn advance(&mut self, mv: Move) {
        let from = mv.from();
        let Some(piece) = self.board[from] else { return };
        if mv.is_plain() {
            if let Some(victim) = self.board[mv.to()] {
                self.toggle(victim, mv.to());
            }
            self.lift(piece, from);
            self.put(piece, mv.to());
        } else {
            self.apply(self.changes(mv));
        }
        self.revoke_castling(mv, piece);
        self.end_turn();

        let is_pawn = piece.role() == Role::Pawn;
        if is_pawn || mv.is_capture() {
            self.halfmove_clock = 0;
        }
        if is_pawn && from.index() ^ mv.to().index() == 16 {
            self.offer_en_passant(Square::wrapping((from.index() + mv.to().index()) / 2));
        }
    }

    fn apply(&mut self, changes: PieceChanges) {
        for (piece, square) in [Some(changes.lifted), changes.also_lifted].into_iter().flatten() {
            self.lift(piece, square);
        }
        for (piece, square) in [Some(changes.placed), changes.also_placed].into_iter().flatten() {
            self.put(piece, square);
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.board[square] = Some(piece);
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.board[square] = None;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_role[piece.role()] ^= square;
        self.by_color[piece.color()] ^= square;
        let number = zobrist::piece(piece, square);
        let pawn_number = if piece.role() == Role::Pawn { number } else { 0 };
        self.key ^= number;
        self.pawn_key ^= pawn_number;
        self.non_pawn_keys[piece.color()] ^= number ^ pawn_number;
    }

    #[inline(always)]
    fn revoke_castling(&mut self, mv: Move, piece: Piece) {
        if self.castling_rooks.is_empty() {
            return;
        }
        let mut disturbed = Bitboard::square(mv.from()) | mv.to();
        if piece.role() == Role::King {
            disturbed |= Bitboard::rank(Rank::First.seen_by(self.turn));
        }
        let lost = self.castling_rooks & disturbed;
        self.castling_rooks ^= lost;
        self.key ^= zobrist::castling(lost);
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        self.key ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant.take());
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add((self.turn == Color::Black).into());
        self.turn = !self.turn;
        self.find_checks_and_pins();
    }

    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, target: Square) {
        for from in self.en_passant_candidates(target) {
            if self.en_passant_is_safe(from, target) {
                self.en_passant = Some(target);
                self.key ^= zobrist::en_passant(self.en_passant);
                return;
            }
        }
    }

    /// An enemy slider lined up with the king gives check if nothing is between, and pins a lone piece.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let (us, king) = (self.turn, self.king(self.turn));
        let leapers = (attacks::knight(king) & self.by_role[Role::Knight])
            | (attacks::pawn(us, king) & self.by_role[Role::Pawn]);
        let aligned = (attacks::diagonals(king) & self.diagonal_sliders())
            | (attacks::straights(king) & self.straight_sliders());
        let (mut checkers, mut pinned) = (leapers & self.by_color[!us], Bitboard::EMPTY);
        for slider in aligned & self.by_color[!us] {
            let shields = attacks::between(king, slider) & self.occupied();
            if shields.is_empty() {
                checkers |= slider;
            } else if !shields.several() {
                pinned |= shields;
            }
        }
        (self.checkers, self.pinned) = (checkers, pinned & self.by_color[us]);
    }
}
