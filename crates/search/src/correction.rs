//! Correction history: where searches keep disagreeing with the evaluation, shift the evaluation.

use plumb_board::{Color, Position};

use crate::{
    history::{Counter, table},
    params::*,
    units::Depth,
};

const SLOTS: usize = 16_384;
const LIMIT: i32 = 1024;

/// The evaluation's recent error in positions with the same pawns, the same white pieces or the same
/// black pieces, for each side to move.
pub struct Corrections([Box<[[Counter<LIMIT>; 2]; SLOTS]>; 3]);

impl Corrections {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| table(Default::default())))
    }

    #[inline(always)]
    pub fn of(&self, position: &Position) -> i32 {
        let (slots, us) = (slots(position), position.turn());
        let [pawns, white, black] = [0, 1, 2].map(|kind| self.0[kind][slots[kind]][us].get());
        (pawns * pawn_correction_weight() + (white + black) * piece_correction_weight()) / LIMIT
    }

    /// Deeper searches are believed more.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, error: i32, depth: Depth) {
        let lesson = (error * depth * correction_rate_percent() / 100).clamp(-LIMIT / 4, LIMIT / 4);
        for (errors, slot) in self.0.iter_mut().zip(slots(position)) {
            errors[slot][position.turn()].learn(lesson);
        }
    }
}

#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    [position.pawn_key(), position.non_pawn_key(Color::White), position.non_pawn_key(Color::Black)]
        .map(|key| key as usize % SLOTS)
}
