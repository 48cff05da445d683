//! Bishop and rook attacks in one table look-up, by PEXT or magic bitboards. `build.rs` explains and
//! writes the tables.

use crate::{Bitboard, Square, cpu};

/// Where one square's attacks are in the tables.
struct Slider {
    /// The squares on which a piece would shorten the attacks.
    mask: u64,
    magic: u64,
    shift: u32,
    offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/sliders.rs"));

impl Slider {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        match cpu::fast_pext(occupied.0, self.mask) {
            Some(slot) => Bitboard(BY_PEXT[self.offset as usize + slot as usize]),
            None => self.attacks_by_magic(occupied),
        }
    }

    #[inline(always)]
    fn attacks_by_magic(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.magic) >> self.shift;
        Bitboard(BY_MAGIC[self.offset as usize + slot as usize])
    }
}

/// The squares that a bishop attacks, up to and including the first occupied one in each direction.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOPS[square].attacks(occupied)
}

/// The squares that a rook attacks, up to and including the first occupied one in each direction.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOKS[square].attacks(occupied)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{attacks, random::Random};

    #[test]
    fn both_lookups_reach_exactly_the_unblocked_squares() {
        cpu::detect();
        let mut random = Random::new(7);
        for _ in 0..300 {
            let occupied = Bitboard(random.next_u64() & random.next_u64());
            for from in Square::ALL {
                for (slider, lines) in
                    [(&BISHOPS[from], attacks::diagonals(from)), (&ROOKS[from], attacks::straights(from))]
                {
                    let open = |&to: &Square| (attacks::between(from, to) & occupied).is_empty();
                    let expected: Bitboard = lines.into_iter().filter(open).collect();
                    assert_eq!(slider.attacks(occupied), expected);
                    assert_eq!(slider.attacks_by_magic(occupied), expected);
                }
            }
        }
    }
}
