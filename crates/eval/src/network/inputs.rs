//! What the network sees: which piece stands on which square, from one side's point of view.

use plumb_board::{Bitboard, Color, Piece, Position, Role, Square};

/// The number of inputs for each side.
pub const INPUTS: usize = Piece::ALL.len() * Square::ALL.len();

/// Files e to h.
pub(super) const KINGSIDE: Bitboard = Bitboard(0xF0F0_F0F0_F0F0_F0F0);

/// A piece on a square, numbered `role × 128 + colour × 64 + rank × 8 + file`.
#[derive(Clone, Copy)]
pub struct Input(u16);

impl Input {
    /// No piece. Its weights are zero, which is cheaper than a branch that is hard to predict.
    pub(super) const NONE: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() * Square::ALL.len() + square.index()) as u16)
    }

    #[inline(always)]
    pub(super) fn optional(placement: Option<(Piece, Square)>) -> Self {
        placement.map_or(Self::NONE, |(piece, square)| Self::new(piece, square))
    }

    #[inline(always)]
    pub(super) fn at(position: &Position, square: Square) -> Self {
        Self::optional(position.piece_at(square).map(|piece| (piece, square)))
    }

    #[inline(always)]
    pub(super) fn is_some(self) -> bool {
        self.0 != Self::NONE.0
    }
}

/// Turns the board so that a side sees itself as White, with its king on files a to d.
/// Positions that mirror each other then share their weights, and so their training data.
#[derive(Clone, Copy)]
pub struct View {
    /// The bits to flip in an input's number.
    flips: u16,
}

impl View {
    const FILES: u16 = 0b000_0111;
    const COLOR_AND_RANKS: u16 = 0b111_1000;

    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        Self::new(side, (position.pieces(side, Role::King) & KINGSIDE).any())
    }

    #[inline(always)]
    pub(super) fn new(side: Color, is_mirrored: bool) -> Self {
        let is_black = side == Color::Black;
        Self { flips: u16::from(is_black) * Self::COLOR_AND_RANKS + u16::from(is_mirrored) * Self::FILES }
    }

    #[inline(always)]
    pub(super) fn is_mirrored(self) -> bool {
        self.flips & Self::FILES != 0
    }

    /// The row of weights that belongs to an input: below [`INPUTS`] for any piece.
    #[inline(always)]
    pub fn row(self, input: Input) -> usize {
        usize::from(input.0 ^ self.flips).min(INPUTS)
    }
}
