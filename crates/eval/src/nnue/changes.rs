//! How the inputs of two positions differ, as rows of weights to add.

use plumb_board::{Color, Square};

use super::{ALL_PLANES, COUNTS, Counts, Feature, Inputs, Planes, Shape};

/// The rows of the features come first. Then each kind of count has a row for ours and one for theirs.
pub const FIRST_COUNT_ROW: usize = ALL_PLANES * Square::ALL.len();
const CAPACITY: usize = (FIRST_COUNT_ROW + 2 * COUNTS).next_power_of_two();

/// The inputs that have changed. Their number is even, so that they can be taken in pairs.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    /// Each one's row in White's perspective, and in Black's.
    pub rows: &'a [[u16; 2]],
    /// How often each row is to be added.
    pub amounts: &'a [i8],
}

/// Room to list them in.
#[derive(Clone)]
pub struct ChangeList {
    rows: [[u16; 2]; CAPACITY],
    amounts: [i8; CAPACITY],
    /// The amount of a feature that goes on.
    unit: i8,
}

impl ChangeList {
    pub fn new(shape: Shape) -> Self {
        Self { rows: [[0; 2]; _], amounts: [0; _], unit: shape.feature_unit() }
    }

    /// The kings must stand on the same halves in both, unless `before` is empty.
    #[inline(always)]
    pub fn between(&mut self, before: &Inputs, after: &Inputs) -> Changes<'_> {
        let mut length = 0;
        self.list_features(&before.planes, &after.planes, &mut length);
        self.list_counts(&before.counts, &after.counts, &mut length);
        self.list([0; 2], 0, length % 2 == 1, &mut length);
        Changes { rows: &self.rows[..length], amounts: &self.amounts[..length] }
    }

    #[inline(always)]
    fn list_features(&mut self, before: &Planes, after: &Planes, length: &mut usize) {
        let (white, black) = (after.perspective(Color::White), after.perspective(Color::Black));
        for plane in before.differing_from(after) {
            let mut differing = (before.0[plane] ^ after.0[plane]).0;
            // Nearly always two squares are enough, so the CPU predicts this loop.
            while differing != 0 {
                for _ in 0..2 {
                    let square = Square::ALL[differing.trailing_zeros() as usize % Square::ALL.len()];
                    let feature = Feature::new(plane, square);
                    let amount = (2 * i8::from(after.0[plane].contains(square)) - 1) * self.unit;
                    self.list(
                        [white.row(feature) as u16, black.row(feature) as u16],
                        amount,
                        differing != 0,
                        length,
                    );
                    differing &= differing.wrapping_sub(1);
                }
            }
        }
    }

    #[inline(always)]
    fn list_counts(&mut self, before: &Counts, after: &Counts, length: &mut usize) {
        let steps = after.minus(before);
        for kind in steps.nonzero_kinds() {
            let (row, [white, black]) = ((FIRST_COUNT_ROW + 2 * kind) as u16, steps.0[kind]);
            self.list([row, row + 1], white, white != 0, length);
            self.list([row + 1, row], black, black != 0, length);
        }
    }

    /// Takes no branch: an entry that is not wanted is written too, and then written over.
    #[inline(always)]
    fn list(&mut self, rows: [u16; 2], amount: i8, is_wanted: bool, length: &mut usize) {
        (self.rows[*length % CAPACITY], self.amounts[*length % CAPACITY]) = (rows, amount);
        *length += usize::from(is_wanted);
    }
}
