//! Correction history (corrhist): where searches keep disagreeing with the static evaluation, shift it.

use plumb_board::{Color, Position, Role};

use super::{PieceTo, StatsEntry, boxed_array};
use crate::{params::*, transposition::hints, units::Depth};

const SLOT_BITS: u32 = 14;
const LIMIT: i32 = 1024;
const TABLES: usize = 5;

/// The evaluation's recent error in like positions, for each side to move.
pub struct CorrectionHistory([Box<[[StatsEntry<LIMIT>; 2]; 1 << SLOT_BITS]>; TABLES]);

impl CorrectionHistory {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| boxed_array(Default::default())))
    }

    #[inline(always)]
    pub fn correction(&self, position: &Position, last_moves: [PieceTo; 2]) -> i32 {
        let (slots, us) = (slots(position, last_moves), position.turn());
        let error = |table: usize| self.0[table][slots[table]][us].get();
        let weighted = error(0) * pawn_correction_weight()
            + (error(1) + error(2)) * piece_correction_weight()
            + error(3) * minor_correction_weight()
            + error(4) * move_correction_weight();
        weighted / LIMIT
    }

    /// Starts to load the entries, which takes as long as the TT's.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, last_moves: [PieceTo; 2]) {
        for (errors, slot) in self.0.iter().zip(slots(position, last_moves)) {
            hints::prefetch(&errors[slot]);
        }
    }

    /// Deeper searches are believed more.
    #[inline(always)]
    pub fn update(&mut self, position: &Position, last_moves: [PieceTo; 2], error: i32, depth: Depth) {
        let bonus = (error * depth * correction_rate_percent() / 100).clamp(-LIMIT / 4, LIMIT / 4);
        for (errors, slot) in self.0.iter_mut().zip(slots(position, last_moves)) {
            errors[slot][position.turn()].update(bonus);
        }
    }
}

/// Positions are alike if they share their pawns (pawn correction history), White's or Black's pieces
/// (non-pawn), their minor pieces and kings (minor), or the two moves that led to them (continuation).
#[inline(always)]
fn slots(position: &Position, [last, before]: [PieceTo; 2]) -> [usize; TABLES] {
    let slot = |key: u64| (key >> (u64::BITS - SLOT_BITS)) as usize;
    let mix = |hash: u64, word: u64| (hash.rotate_left(32) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let minors =
        position.by_role(Role::Knight) | position.by_role(Role::Bishop) | position.by_role(Role::King);
    let white_minors = minors & position.by_color(Color::White);
    [
        slot(position.pawn_key()),
        slot(position.non_pawn_key(Color::White)),
        slot(position.non_pawn_key(Color::Black)),
        slot(mix(mix(mix(0, minors.0), white_minors.0), position.by_role(Role::Knight).0)),
        slot(mix(0, (last.index() << 16 | before.index()) as u64)),
    ]
}
