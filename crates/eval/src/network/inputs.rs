//! The numbers of the inputs, from each side's point of view.

use plumb_board::{Bitboard, Color, Position, Role, Square};

/// Files e to h.
const KINGSIDE: Bitboard = Bitboard(0xF0F0_F0F0_F0F0_F0F0);

/// A square of a plane, numbered `kind × 128 + colour × 64 + rank × 8 + file`.
#[derive(Clone, Copy, Default)]
pub struct Input(u16);

impl Input {
    #[inline(always)]
    pub(super) fn new(plane: usize, square: Square) -> Self {
        Self((plane * Square::ALL.len() + square.index()) as u16)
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
        let is_mirrored = (position.pieces(side, Role::King) & KINGSIDE).any();
        let is_black = side == Color::Black;
        Self { flips: u16::from(is_black) * Self::COLOR_AND_RANKS + u16::from(is_mirrored) * Self::FILES }
    }

    #[inline(always)]
    pub(super) fn is_mirrored(self) -> bool {
        self.flips & Self::FILES != 0
    }

    /// The row of weights that belongs to an input.
    #[inline(always)]
    pub fn row(self, input: Input) -> usize {
        usize::from(input.0 ^ self.flips)
    }
}
