//! What the network sees: sets of squares, called planes. Each square of each plane is one feature.
//!
//! The first planes say where the pieces stand. The others say how they bear on each other, which a
//! small net does not work out by itself.

use plumb_board::{Bitboard, Color, Piece, Position, Square};

use super::{
    Feature,
    relations::{RELATIONS, Side, relations},
};

/// One plane for each of the twelve pieces.
pub const PIECE_PLANES: usize = Piece::ALL.len();
/// Those, and each relation for each side.
pub const ALL_PLANES: usize = PIECE_PLANES + 2 * RELATIONS;

/// White's plane of each kind, then Black's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Planes(pub(super) [Bitboard; ALL_PLANES]);

impl Planes {
    pub const EMPTY: Self = Self([Bitboard::EMPTY; ALL_PLANES]);

    /// The pieces that stand on `squares`, as yet unrelated.
    #[inline(always)]
    pub fn of(position: &Position, squares: Bitboard) -> Self {
        let mut planes = Self::EMPTY;
        for piece in Piece::ALL {
            planes.0[piece.index()] = position.pieces(piece.color(), piece.role()) & squares;
        }
        planes
    }

    #[inline(always)]
    pub fn place(&mut self, piece: Piece, square: Square) {
        self.0[piece.index()] |= square;
    }

    /// Fills in the relations between the pieces.
    #[inline(always)]
    pub fn relate(&mut self) {
        let occupied = self.0[..PIECE_PLANES].iter().fold(Bitboard::EMPTY, |all, &pieces| all | pieces);
        let roles = |color: Color| std::array::from_fn(|role| self.0[2 * role + color.index()]);
        let white = Side::new(Color::White, roles(Color::White), occupied);
        let black = Side::new(Color::Black, roles(Color::Black), occupied);
        let (whites, blacks) = (relations(&white, &black), relations(&black, &white));
        for (kind, pair) in self.0[PIECE_PLANES..].as_chunks_mut().0.iter_mut().enumerate() {
            *pair = [whites[kind], blacks[kind]];
        }
    }

    /// Hands over each feature that is on.
    #[inline(always)]
    pub fn for_each_feature(&self, mut visit: impl FnMut(Feature)) {
        for plane in self.differing_from(&Self::EMPTY) {
            for square in self.0[plane] {
                visit(Feature::new(plane, square));
            }
        }
    }

    /// The planes that differ. They are gathered as bits first, so that the many others cost no branch.
    #[inline(always)]
    pub(super) fn differing_from(&self, other: &Self) -> impl Iterator<Item = usize> + use<> {
        let mut differing = 0;
        for plane in 0..ALL_PLANES {
            differing |= u64::from(self.0[plane] != other.0[plane]) << plane;
        }
        Bitboard(differing).into_iter().map(Square::index)
    }
}
