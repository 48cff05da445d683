//! Legal move generation. Checks and pins become masks, so no move has to be tried and taken back.

use super::Position;
use crate::{
    Bitboard, Color, Move, Rank, Role, Square, attacks,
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

/// Passes on the moves that may give check, and drops the others a set at a time.
struct Checks<'a, F> {
    position: &'a Position,
    /// For each role, the squares from which it would attack the king.
    check_squares: [Bitboard; 6],
    /// The pieces that may uncover a check.
    blockers: Bitboard,
    visit: Visit<F>,
}

impl<F: FnMut(Move)> Sink for Checks<'_, F> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        let piece = self.position.board[from].filter(|_| !self.blockers.contains(from));
        let checking = piece.map_or(Bitboard::FULL, |piece| self.check_squares[piece.role()]);
        self.visit.piece(from, targets & checking, enemies);
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: isize, flags: u16) {
        let may_uncover = (self.blockers & self.position.by_role[Role::Pawn]).any();
        let promotes = flags != QUIET && flags != CAPTURE;
        let checking = if may_uncover || promotes { Bitboard::FULL } else { self.check_squares[Role::Pawn] };
        self.visit.pawns(targets & checking, step, flags);
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.visit.single(mv);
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

    /// Hands `visit` every legal move that gives check, and a few that do not.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_possible_check(&self, visit: impl FnMut(Move)) {
        let (king, ours) = (self.king(!self.turn), self.by_color[self.turn]);
        let (diagonal, straight) =
            (attacks::bishop(king, self.occupied()), attacks::rook(king, self.occupied()));
        let pawn = attacks::pawn(!self.turn, king);
        let check_squares =
            [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        let aligned = (attacks::diagonals(king) & self.diagonal_sliders())
            | (attacks::straights(king) & self.straight_sliders());
        let mut blockers = Bitboard::EMPTY;
        for slider in aligned & ours {
            blockers |= attacks::between(king, slider) & (diagonal | straight) & ours;
        }
        self.generate(
            MoveSet::All,
            &mut Checks { position: self, check_squares, blockers, visit: Visit(visit) },
        );
    }

    /// The squares that a side's king could step to.
    #[doc(hidden)]
    #[inline(always)]
    pub fn flights(&self, color: Color) -> Bitboard {
        self.safe_king_steps(color, !self.by_color[color])
    }

    /// The king is lifted first: it cannot hide from a slider behind its own square.
    #[inline(always)]
    fn safe_king_steps(&self, color: Color, landing: Bitboard) -> Bitboard {
        let (king, mut safe) = (self.king(color), Bitboard::EMPTY);
        for to in attacks::king(king) & landing {
            if !self.is_attacked_by(!color, to, self.occupied() ^ king) {
                safe |= to;
            }
        }
        safe
    }

    /// The number of legal moves of pieces other than the king.
    #[doc(hidden)]
    #[inline(always)]
    pub fn non_king_move_count(&self) -> usize {
        let (mut count, check_mask) = (Count(0), self.check_mask());
        self.generate_pawn_moves(MoveSet::All, check_mask, &mut count);
        self.generate_piece_moves(!self.by_color[self.turn] & check_mask, &mut count);
        count.0
    }

    #[inline(always)]
    pub(super) fn king_can_step(&self) -> bool {
        let king = self.king(self.turn);
        for to in attacks::king(king) & !self.by_color[self.turn] {
            if !self.is_attacked(to, self.occupied() ^ king) {
                return true;
            }
        }
        false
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
        sink.piece(self.king(self.turn), self.safe_king_steps(self.turn, landing), self.by_color[!self.turn]);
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
