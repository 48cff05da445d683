//! Moves with the positions between them.

use plumb_board::{Color, Move, Position, Role};
use plumb_formats::{pgn, san};

/// The side that moves first is the attacker, so its plies are the even ones.
#[derive(Clone, Debug)]
pub struct Line {
    moves: Vec<Move>,
    positions: Vec<Position>,
}

impl Line {
    /// The moves must be legal.
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        let mut positions = vec![start.clone()];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(positions[ply].play(mv));
        }
        Self { moves: moves.to_vec(), positions }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// The position after so many plies, which is the one before the ply of that number.
    pub fn at(&self, plies: usize) -> &Position {
        &self.positions[plies]
    }

    pub fn end(&self) -> &Position {
        self.at(self.plies())
    }

    pub fn attacker(&self) -> Color {
        self.at(0).turn()
    }

    pub fn attacking_plies(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.plies()).step_by(2)
    }

    pub fn captured(&self, ply: usize) -> Option<Role> {
        self.at(ply).captured_by(*self.moves.get(ply)?)
    }

    /// Whether a ply takes the piece that has just moved.
    pub fn takes_back(&self, ply: usize) -> bool {
        (1..self.plies()).contains(&ply)
            && self.moves[ply].is_capture()
            && self.moves[ply].to() == self.moves[ply - 1].to()
    }

    /// The first plies, or all if there are fewer.
    pub fn first(&self, plies: usize) -> Self {
        Self::new(self.at(0), &self.moves[..plies.min(self.plies())])
    }

    /// Some plies as a book prints them: `12... Nxe4 13. Qa4+ Nc6`.
    pub fn write(&self, plies: std::ops::Range<usize>) -> String {
        let first = plies.start;
        let write = |ply: usize| {
            let (position, san) = (self.at(ply), san::write(self.at(ply), self.moves[ply]));
            let is_numbered = ply == first || position.turn() == Color::White;
            if is_numbered { format!("{} {san}", pgn::move_number(position)) } else { san }
        };
        plies.map(write).collect::<Vec<_>>().join(" ")
    }
}
