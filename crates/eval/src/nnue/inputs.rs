//! All that a net sees of a position.

use plumb_board::{Bitboard, Color, Position};

use super::{Counts, Planes, counts::Tally};

/// How much a net sees. Each kind sees all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Pieces,
    Relations,
    Counts,
}

impl Sight {
    pub const ALL: [Self; 3] = [Self::Pieces, Self::Relations, Self::Counts];
}

#[derive(Clone, Copy)]
pub struct Inputs {
    pub planes: Planes,
    pub counts: Counts,
}

impl Inputs {
    pub const NONE: Self = Self { planes: Planes::EMPTY, counts: Counts::ZERO };

    /// Takes in the pieces that stand on `squares`.
    #[inline(always)]
    pub fn look_at(&mut self, position: &Position, squares: Bitboard, sight: Sight) {
        self.planes.place_all(position, squares);
        self.derive(position.turn(), position.castling_rooks() & squares, sight);
    }

    /// Works out the rest from the planes of the pieces.
    #[inline(always)]
    pub fn derive(&mut self, turn: Color, castling_rooks: Bitboard, sight: Sight) {
        if sight >= Sight::Relations {
            let (white, black) = (&self.planes.side(Color::White), &self.planes.side(Color::Black));
            let (whites, blacks) = (self.planes.relate(white, black), self.planes.relate(black, white));
            if sight >= Sight::Counts {
                Tally::new(white, black, whites, turn, castling_rooks).write(&mut self.counts);
                Tally::new(black, white, blacks, turn, castling_rooks).write(&mut self.counts);
            }
        }
    }
}
