//! What the network sees: sets of squares, called planes. Each square of each plane is one feature.
//!
//! The first planes say where the pieces stand. The others say how they bear on each other, which a
//! small net does not work out by itself.

use plumb_board::{Bitboard, Color, Piece, Position, Role, Square};

use super::{
    Feature, Perspective,
    relations::{RELATIONS, relations},
    side::{Side, union},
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

    /// Sets the planes of the pieces to those that stand on `squares`.
    #[inline(always)]
    pub(super) fn place_all(&mut self, position: &Position, squares: Bitboard) {
        for piece in Piece::ALL {
            self.0[piece.index()] = position.pieces(piece.color(), piece.role()) & squares;
        }
    }

    #[inline(always)]
    pub fn place(&mut self, piece: Piece, square: Square) {
        self.0[piece.index()] |= square;
    }

    #[inline(always)]
    pub fn perspective(&self, side: Color) -> Perspective {
        Perspective::new(side, self.0[Piece::new(side, Role::King).index()])
    }

    #[inline(always)]
    pub(super) fn side(&self, color: Color) -> Side {
        let pieces = std::array::from_fn(|role| self.0[2 * role + color.index()]);
        Side::new(color, pieces, union(&self.0[..PIECE_PLANES]))
    }

    /// Fills in one side's relations, and returns them.
    #[inline(always)]
    pub(super) fn relate(&mut self, us: &Side, them: &Side) -> [Bitboard; RELATIONS] {
        let ours = relations(us, them);
        for (kind, pair) in self.0[PIECE_PLANES..].as_chunks_mut::<2>().0.iter_mut().enumerate() {
            pair[us.color] = ours[kind];
        }
        ours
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
