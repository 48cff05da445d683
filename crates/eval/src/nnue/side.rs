//! One side's attack maps, from which the relations and the counts are made.

use plumb_board::{
    Bitboard, Color,
    Role::{self, Bishop, King, Knight, Pawn, Queen, Rook},
    Square, attacks,
};

/// One side's pieces, and the squares that they attack.
pub struct Side {
    pub color: Color,
    pub pieces: [Bitboard; 6],
    pub squares: Bitboard,
    pub king: Square,
    /// What each role attacks.
    pub reach: [Bitboard; 6],
    /// What any piece attacks, and what two or more do.
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Side {
    #[inline(always)]
    pub fn new(color: Color, pieces: [Bitboard; 6], occupied: Bitboard) -> Self {
        let (king, steps) = (pieces[King].first().unwrap_or(Square::A1), pieces[Pawn].forward(color));
        let [once, twice] = [Bitboard::EMPTY; 2];
        let mut side = Self { color, pieces, squares: union(&pieces), king, reach: [once; 6], once, twice };
        side.add(Pawn, steps.east());
        side.add(Pawn, steps.west());
        side.add(King, attacks::king(king));
        side.add_officers(Knight, occupied);
        side.add_officers(Bishop, occupied);
        side.add_officers(Rook, occupied);
        side.add_officers(Queen, occupied);
        side
    }

    #[inline(always)]
    fn add_officers(&mut self, role: Role, occupied: Bitboard) {
        for from in self.pieces[role] {
            self.add(role, self.attacks_from(role, from, occupied));
        }
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.reach[role] |= squares;
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    #[inline(always)]
    pub fn attacks_from(&self, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
        attacks::of(plumb_board::Piece::new(self.color, role), from, occupied)
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn officers(&self) -> Bitboard {
        self.squares & !(self.pieces[Pawn] | self.pieces[King])
    }

    /// The squares attacked by this role and all cheaper ones.
    #[inline(always)]
    pub fn reach_up_to(&self, role: Role) -> Bitboard {
        union(&self.reach[..=role.index()])
    }
}

#[inline(always)]
pub fn union(sets: &[Bitboard]) -> Bitboard {
    sets.iter().fold(Bitboard::EMPTY, |all, &set| all | set)
}
