//! Material and piece-square tables (PSQT): the terms that a move changes for only a few pieces.

use plumb_board::{Piece, PieceChanges, Position, Square};

use super::{Tally, Tapered, Term};

/// The sum of what each piece is worth on its square, from White's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Psqt(pub(super) Tapered);

impl Psqt {
    pub fn of(position: &Position) -> Self {
        let mut sum = Tapered::default();
        tally(position, &mut sum);
        Self(sum)
    }

    #[inline(always)]
    pub fn after(self, changes: PieceChanges) -> Self {
        let (mut gained, mut lost) = (self.0, Tapered::default());
        tally_piece(changes.placed, &mut gained);
        tally_piece(changes.lifted, &mut lost);
        if let Some(rook) = changes.also_placed {
            tally_piece(rook, &mut gained);
        }
        if let Some(other) = changes.also_lifted {
            tally_piece(other, &mut lost);
        }
        Self(gained + lost * -1)
    }
}

pub(super) fn tally(position: &Position, tally: &mut impl Tally) {
    for square in position.occupied() {
        if let Some(piece) = position.piece_at(square) {
            tally_piece((piece, square), tally);
        }
    }
}

#[inline(always)]
fn tally_piece((piece, square): (Piece, Square), tally: &mut impl Tally) {
    let (color, role) = (piece.color(), piece.role().index());
    let from_edge = square.file().min(square.mirrored().file()).index();
    tally.add(color, Term::Material, role);
    tally.add(color, Term::Squares, role * 32 + square.rank().seen_by(color).index() * 4 + from_edge);
}
