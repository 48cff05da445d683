//! The numbers of the features, the net's inputs, from each side's perspective.

use plumb_board::{Bitboard, Color, Position, Role, Square};

/// Files e to h.
const KINGSIDE: Bitboard = Bitboard(0xF0F0_F0F0_F0F0_F0F0);

/// A square of a plane, numbered `kind × 128 + colour × 64 + rank × 8 + file`.
#[derive(Clone, Copy, Default)]
pub struct Feature(u16);

impl Feature {
    #[inline(always)]
    pub(super) fn new(plane: usize, square: Square) -> Self {
        Self((plane * Square::ALL.len() + square.index()) as u16)
    }
}

/// Turns the board so that a side sees itself as White, with its king on files a to d.
/// With this horizontal mirroring, positions that mirror each other share weights and training data.
#[derive(Clone, Copy)]
pub struct Perspective {
    /// The bits to flip in a feature's number.
    flips: u16,
}

impl Perspective {
    const FILES: u16 = 0b000_0111;
    const COLOR_AND_RANKS: u16 = 0b111_1000;

    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        Self::new(side, position.pieces(side, Role::King))
    }

    #[inline(always)]
    pub(super) fn new(side: Color, king: Bitboard) -> Self {
        let is_mirrored = (king & KINGSIDE).any();
        let is_black = side == Color::Black;
        Self { flips: u16::from(is_black) * Self::COLOR_AND_RANKS + u16::from(is_mirrored) * Self::FILES }
    }

    #[inline(always)]
    pub(super) fn is_mirrored(self) -> bool {
        self.flips & Self::FILES != 0
    }

    /// The row of weights that belongs to a feature.
    #[inline(always)]
    pub fn row(self, feature: Feature) -> usize {
        usize::from(feature.0 ^ self.flips)
    }
}
