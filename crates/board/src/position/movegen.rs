//! Legal move generation. Checks and pins become masks, so no move has to be tried and taken back.

use super::Position;
use crate::{
    Bitboard, Move, Rank, Role, Square, attacks,
    moves::{CAPTURE, CASTLING, EN_PASSANT, QUIET},
};

/// Which legal moves to generate. A search often needs only the noisy ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveSet {
    /// Every legal move.
    All,
    /// Captures and promotions.
    Noisy,
    /// The rest.
    Quiet,
}

/// Receives moves a set at a time, so that counting them need not list them.
trait Sink {
    /// One piece's moves; those onto `enemies` capture.
    fn piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard);
    /// Several pawns' moves, each made by the pawn that is `step` squares back.
    fn pawns(&mut self, targets: Bitboard, step: isize, flags: u16);
    fn single(&mut self, mv: Move);
}

struct Visit<F>(F);

impl<F: FnMut(Move)> Sink for Visit<F> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        for to in targets {
            self.0(Move::new(from, to, if enemies.contains(to) { CAPTURE } else { QUIET }));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: isize, flags: u16) {
        for to in targets {
            self.0(Move::new(to.offset(-step), to, flags));
        }
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.0(mv);
    }
}

struct Count(usize);

impl Sink for Count {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard, _: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _: isize, _: u16) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }
}

impl Position {
    /// Every legal move, in no particular order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.for_each_move(MoveSet::All, |mv| moves.push(mv));
        moves
    }

    /// The number of legal moves, found without listing them.
    #[inline(always)]
    pub fn legal_move_count(&self) -> usize {
        let mut count = Count(0);
        self.generate(MoveSet::All, &mut count);
        count.0
    }

    /// Hands each legal move of a set to `visit`, without allocating.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_move(&self, set: MoveSet, visit: impl FnMut(Move)) {
        self.generate(set, &mut Visit(visit));
    }

    #[inline(always)]
    fn generate(&self, set: MoveSet, sink: &mut impl Sink) {
        let landing = match set {
            MoveSet::All => !self.by_color[self.turn],
            MoveSet::Noisy => self.by_color[!self.turn],
            MoveSet::Quiet => !self.occupied(),
        };
        let check_mask = self.check_mask();
        self.generate_pawn_moves(set, check_mask, sink);
        self.generate_piece_moves(landing & check_mask, sink);
        self.generate_king_steps(landing, sink);
        if set != MoveSet::Noisy {
            self.generate_castling(sink);
        }
    }

    #[inline(always)]
    fn generate_pawn_moves(&self, set: MoveSet, check_mask: Bitboard, sink: &mut impl Sink) {
        let (us, king) = (self.turn, self.king(self.turn));
        let pawns = self.pieces(us, Role::Pawn);
        let step = [8, -8][us];

        // A pinned pawn may only move along its pin: ahead on the king's file, or capturing onto one of
        // the king's diagonals. A capture cannot lead from one of those diagonals to another.
        let (free, pinned) = (pawns & !self.pinned, pawns & self.pinned);
        let (single, double) = self.pawn_pushes(free | (pinned & Bitboard::file(king.file())));
        let diagonals = attacks::diagonals(king);
        let (free_ahead, pinned_ahead) = (free.forward(us), (pinned & diagonals).forward(us));
        let victims = self.by_color[!us] & check_mask;
        let east = (free_ahead.east() | (pinned_ahead.east() & diagonals)) & victims;
        let west = (free_ahead.west() | (pinned_ahead.west() & diagonals)) & victims;
        let (single, last_rank) = (single & check_mask, Bitboard::rank(Rank::Eighth.seen_by(us)));

        if set != MoveSet::Noisy {
            sink.pawns(single & !last_rank, step, QUIET);
            sink.pawns(double & check_mask, 2 * step, QUIET);
        }
        if set == MoveSet::Quiet {
            return;
        }
        sink.pawns(east & !last_rank, step + 1, CAPTURE);
        sink.pawns(west & !last_rank, step - 1, CAPTURE);
        if ((single | east | west) & last_rank).any() {
            for role in [Role::Queen, Role::Knight, Role::Rook, Role::Bishop] {
                let promotion = Move::promotion_flags(role);
                sink.pawns(single & last_rank, step, promotion);
                sink.pawns(east & last_rank, step + 1, promotion | CAPTURE);
                sink.pawns(west & last_rank, step - 1, promotion | CAPTURE);
            }
        }
        if let Some(target) = self.en_passant {
            for from in self.en_passant_candidates(target) {
                if self.en_passant_is_safe(from, target) {
                    sink.single(Move::new(from, target, EN_PASSANT));
                }
            }
        }
    }

    /// A queen takes two turns here, one as a bishop and one as a rook.
    #[inline(always)]
    fn generate_piece_moves(&self, landing: Bitboard, sink: &mut impl Sink) {
        let (ours, enemies, occupied) =
            (self.by_color[self.turn], self.by_color[!self.turn], self.occupied());
        for from in ours & self.by_role[Role::Knight] & !self.pinned {
            sink.piece(from, attacks::knight(from) & landing, enemies);
        }
        for from in ours & self.diagonal_sliders() {
            sink.piece(from, attacks::bishop(from, occupied) & landing & self.pin_mask(from), enemies);
        }
        for from in ours & self.straight_sliders() {
            sink.piece(from, attacks::rook(from, occupied) & landing & self.pin_mask(from), enemies);
        }
    }

    /// The king is lifted first: it cannot hide from a slider behind its own square.
    #[inline(always)]
    fn generate_king_steps(&self, landing: Bitboard, sink: &mut impl Sink) {
        let king = self.king(self.turn);
        let mut safe = Bitboard::EMPTY;
        for to in attacks::king(king) & landing {
            if !self.is_attacked(to, self.occupied() ^ king) {
                safe |= to;
            }
        }
        sink.piece(king, safe, self.by_color[!self.turn]);
    }

    #[inline(always)]
    fn generate_castling(&self, sink: &mut impl Sink) {
        for rook in self.our_castling_rooks() {
            let castling = Move::new(self.king(self.turn), rook, CASTLING);
            if self.can_castle(castling) {
                sink.single(castling);
            }
        }
    }
}
