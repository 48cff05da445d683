//! Finding where in an engine's line the damage is done. What follows is only the rest of the game.

use plumb_board::Position;

use super::{Line, Material, Motif, Pattern, exchange_gain, mates, patterns};

/// Material that changes hands later than this is no longer the doing of the first move.
const HORIZON: usize = 12;
/// A motif on a later move than the attacker's third is how the win is collected, not how it comes about.
pub(super) const LAST_PLY_OF_A_MOTIF: usize = 4;

/// A line that ends in mate, or where its attacker has won material for good.
#[derive(Clone, Debug)]
pub struct Combination {
    pub line: Line,
    /// For the attacker.
    pub gain: Material,
    pub patterns: Vec<Pattern>,
}

impl Combination {
    /// The gain is counted from `baseline`, so that winning back what was just taken counts for nothing.
    pub fn find(line: &Line, baseline: &Position) -> Option<Self> {
        let side = line.attacker();
        let gain = |plies: usize| Material::of(line.at(plies), side) - Material::of(baseline, side);
        let mates = line.end().is_checkmate() && line.end().turn() != side;
        let plies = if mates { line.plies() } else { plies_to_profit(line, |plies| gain(plies).pawns())? };
        let line = line.first(plies);
        Some(Self { gain: gain(plies), patterns: patterns::find(&line), line })
    }

    pub fn is_mate(&self) -> bool {
        self.line.end().is_checkmate()
    }

    /// The most telling first.
    pub fn motifs(&self) -> Vec<Motif> {
        let is_near = |pattern: &&Pattern| pattern.ply <= LAST_PLY_OF_A_MOTIF;
        let mut motifs: Vec<Motif> =
            self.patterns.iter().filter(is_near).map(|pattern| pattern.motif).collect();
        if self.is_mate() {
            motifs.push(Motif::Mate);
            motifs.extend(mates::named_mate(self.line.end()));
        }
        motifs.sort_unstable();
        motifs.dedup();
        motifs
    }
}

impl Line {
    /// The numbers of plies after which no capture or check is pending, so that material can be counted.
    pub fn calm_points(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.plies().min(HORIZON)).filter(|&plies| {
            let position = self.at(plies);
            let is_pending = match self.moves().get(plies) {
                Some(next) => !next.is_quiet() || self.at(plies + 1).in_check(),
                None => position.legal_moves().into_iter().any(|mv| exchange_gain(position, mv) > 0),
            };
            !position.in_check() && !is_pending
        })
    }
}

/// The first calm point at which the attacker has most of what the line wins, and never gives it back.
fn plies_to_profit(line: &Line, gain: impl Fn(usize) -> i32) -> Option<usize> {
    let calm: Vec<usize> = line.calm_points().collect();
    let in_the_end = gain(*calm.last()?);
    let lasts = |index: usize| {
        let now = gain(calm[index]);
        let is_kept = calm[index..].iter().all(|&later| gain(later) >= (now - 1).max(1));
        is_kept && (now >= 3 || 2 * now >= in_the_end)
    };
    let settled = calm[(0..calm.len()).find(|&index| lasts(index))?];
    // Even trades and checks may have come between the win and the calm.
    (1..=settled).find(|&plies| {
        let is_trade = !line.takes_back(plies) && line.takes_back(plies + 1);
        let is_answered = plies % 2 == 1 && line.captured(plies).is_some() && !is_trade;
        plies == settled || (gain(plies) == gain(settled) && !is_answered)
    })
}
