//! The classical or hand-crafted evaluation (HCE): a sum of weights, each for something that a player
//! could point to.
//!
//! The code only counts features into a [`Tally`]. The search's tally sums their weights; `explain`
//! and the tuner keep the counts, so all three always see the same evaluation.

pub(crate) mod attack_maps;
mod blend;
mod king;
mod pawns;
mod pieces;
mod psqt;
mod tapered;
mod terms;
mod threats;
mod weights;

pub use blend::Blend;
use plumb_board::{Color, Position, cpu};
pub use psqt::Psqt;
pub use tapered::Tapered;
pub use terms::{Feature, Term};
pub use weights::WEIGHTS;

use attack_maps::AttackMaps;

/// Takes note of the features that one side has.
trait Tally {
    /// The side has entry `index` of `term`, `count` times.
    fn add_times(&mut self, color: Color, term: Term, index: usize, count: usize);

    #[inline(always)]
    fn add(&mut self, color: Color, term: Term, index: usize) {
        self.add_times(color, term, index, 1);
    }

    /// For terms that have a single weight.
    #[inline(always)]
    fn count(&mut self, color: Color, term: Term, count: usize) {
        self.add_times(color, term, 0, count);
    }
}

/// Sums the weights, from White's view.
impl Tally for Tapered {
    #[inline(always)]
    fn add_times(&mut self, color: Color, term: Term, index: usize, count: usize) {
        *self += WEIGHTS[term.slot(index)] * (count as i32 * sign(color));
    }
}

impl Tally for Vec<Feature> {
    fn add_times(&mut self, color: Color, term: Term, index: usize, count: usize) {
        if count > 0 {
            self.push(Feature { color, term, slot: term.slot(index), count: count as i32 });
        }
    }
}

/// What turns a side's score into White's, and back.
#[inline(always)]
pub fn sign(color: Color) -> i32 {
    [1, -1][color]
}

/// The score for the side to move. `psqt` must be that of `position`.
pub fn evaluate(position: &Position, psqt: Psqt) -> i32 {
    cpu::accelerated(
        #[inline(always)]
        || {
            let mut sum = psqt.0;
            tally_relations(position, &mut sum);
            Blend::of(position, sum).apply(sum) * sign(position.turn())
        },
    )
}

/// Everything that the evaluation sees in a position.
pub fn features(position: &Position) -> Vec<Feature> {
    let mut features = Vec::new();
    psqt::tally(position, &mut features);
    tally_relations(position, &mut features);
    features
}

/// The terms that depend on how pieces stand to each other, and so cannot be kept incrementally.
#[inline(always)]
fn tally_relations(position: &Position, tally: &mut impl Tally) {
    // Each side is spelled out, so that the compiler knows the colour in each inlined copy.
    let mut maps = [AttackMaps::new(position, Color::White), AttackMaps::new(position, Color::Black)];
    pieces::tally(position, Color::White, &mut maps, tally);
    pieces::tally(position, Color::Black, &mut maps, tally);
    tally_with_maps(position, Color::White, &maps, tally);
    tally_with_maps(position, Color::Black, &maps, tally);
    tally.count(position.turn(), Term::Tempo, 1);
}

#[inline(always)]
fn tally_with_maps(position: &Position, us: Color, maps: &[AttackMaps; 2], tally: &mut impl Tally) {
    pawns::tally(position, us, maps, tally);
    king::tally(position, us, maps, tally);
    threats::tally(position, us, maps, tally);
}
