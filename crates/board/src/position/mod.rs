//! A playable position, and the questions that can be asked of it.

mod legality;
mod movegen;
mod perft;
mod play;
mod see;

pub use movegen::MoveSet;
pub use play::PieceChanges;

use crate::{Bitboard, Color, Move, Piece, Role, Setup, Square, attacks, cpu, zobrist};

/// A position in which each side has one king and the side that just moved is not in check.
///
/// Playing a move makes a new position, so there is nothing to undo. The default is the start of a game.
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    /// The mailbox: the same pieces again, for the question "what stands here?".
    board: [Option<Piece>; 64],
    castling_rooks: Bitboard,
    checkers: Bitboard,
    /// Pieces of the side to move that stand alone between their king and an enemy slider.
    pinned: Bitboard,
    key: u64,
    pawn_key: u64,
    non_pawn_keys: [u64; 2],
    fullmove_number: u32,
    halfmove_clock: u16,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    en_passant: Option<Square>,
    turn: Color,
}

impl Position {
    /// Takes a setup at its word, but for an en passant square that no pawn can use.
    pub(crate) fn assemble(setup: &Setup, castling_rooks: Bitboard) -> Self {
        cpu::detect();
        let mut position = Self {
            by_role: Default::default(),
            by_color: Default::default(),
            board: [None; 64],
            castling_rooks,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            key: zobrist::castling(castling_rooks) ^ [0, zobrist::BLACK_TO_MOVE][setup.turn],
            pawn_key: 0,
            non_pawn_keys: [0; 2],
            fullmove_number: setup.fullmove_number.max(1),
            halfmove_clock: setup.halfmove_clock.try_into().unwrap_or(u16::MAX),
            en_passant: None,
            turn: setup.turn,
        };
        for square in Square::ALL {
            if let Some(piece) = setup.board[square] {
                position.put(piece, square);
            }
        }
        position.find_checks_and_pins();
        if let Some(target) = setup.en_passant.filter(|&target| position.follows_double_step(target)) {
            position.offer_en_passant(target);
        }
        position
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square]
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color]
    }

    /// The squares of both sides' pieces of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role]
    }

    /// The squares of one side's pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color[color] & self.by_role[role]
    }

    /// The square of a side's king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::wrapping(self.pieces(color, Role::King).0.trailing_zeros() as usize)
    }

    /// The rooks that still have the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square that a pawn can legally capture on, en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock.into()
    }

    /// The number of the move being played, from 1.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// A hash that is equal for positions that repeat each other. It is not the Polyglot key, and
    /// its values may differ between releases.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// A hash of the pawns alone.
    #[doc(hidden)]
    #[inline(always)]
    pub fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    /// A hash of one side's pieces other than pawns.
    #[doc(hidden)]
    #[inline(always)]
    pub fn non_pawn_key(&self, color: Color) -> u64 {
        self.non_pawn_keys[color]
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// Whether the side to move is mated.
    #[inline(always)]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.king_can_step() && self.non_king_move_count() == 0
    }

    /// Whether the side to move has no move, and is not in check.
    #[inline(never)]
    pub fn is_stalemate(&self) -> bool {
        !self.in_check() && !self.king_can_step() && self.legal_move_count() == 0
    }

    /// Whether the material rules out any mate: a lone minor piece, or bishops all of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        let (knights, bishops) = (self.by_role[Role::Knight], self.by_role[Role::Bishop]);
        let one_shade = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        (self.by_role[Role::Pawn] | self.straight_sliders()).is_empty()
            && (!(knights | bishops).several() || knights.is_empty() && one_shade)
    }

    /// The role of the piece that a move takes.
    #[inline(always)]
    pub fn captured_by(&self, mv: Move) -> Option<Role> {
        // Only en passant captures on an empty square.
        mv.is_capture().then(|| self.board[mv.to()].map_or(Role::Pawn, Piece::role))
    }

    /// The pieces of both sides that attack `square`, if `occupied` were the squares that block sliders.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        (attacks::pawn(Color::White, square) & self.pieces(Color::Black, Role::Pawn))
            | (attacks::pawn(Color::Black, square) & self.pieces(Color::White, Role::Pawn))
            | (attacks::knight(square) & self.by_role[Role::Knight])
            | (attacks::king(square) & self.by_role[Role::King])
            | (attacks::bishop(square, occupied) & self.diagonal_sliders())
            | (attacks::rook(square, occupied) & self.straight_sliders())
    }

    #[inline(always)]
    fn diagonal_sliders(&self) -> Bitboard {
        self.by_role[Role::Bishop] | self.by_role[Role::Queen]
    }

    #[inline(always)]
    fn straight_sliders(&self) -> Bitboard {
        self.by_role[Role::Rook] | self.by_role[Role::Queen]
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::chess960(518).expect("518 is the number of the standard start")
    }
}
