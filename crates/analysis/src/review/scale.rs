//! Lichess's scale, which players know: evaluations, winning chances, judgements and accuracy.

use std::fmt;

use plumb_board::Color;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// For accuracy, an evaluation beyond this many centipawns, or a mate, counts as this many.
pub const CEILING: i32 = 1000;
/// The least drop in winning chances that is a fault.
pub const INACCURACY_DROP: f64 = 5.0;

/// How a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhiteScore {
    /// White's advantage.
    Centipawns(i32),
    /// `winner` mates in so many moves of its own; in 0 if the mate is on the board.
    Mate { winner: Color, moves: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl WhiteScore {
    pub const DRAW: Self = Self::Centipawns(0);

    /// Reads what `Display` writes. Some programs add a depth after a comma.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.split(',').next()?.trim();
        let Some(mate) = text.strip_prefix('#') else {
            let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e6)?;
            return Some(Self::Centipawns((pawns * 100.0).round() as i32));
        };
        let winner = if mate.starts_with('-') { Color::Black } else { Color::White };
        Some(Self::Mate { winner, moves: mate.parse::<i16>().ok()?.unsigned_abs().into() })
    }

    /// A side's advantage. A mate is beyond any number.
    pub fn centipawns(self, side: Color) -> i32 {
        match self {
            Self::Centipawns(white) => [white, -white][side],
            Self::Mate { winner, .. } if winner == side => i32::MAX,
            Self::Mate { .. } => -i32::MAX,
        }
    }

    /// A side's share of the points, from 0 to 100, as accuracy and the graph take it.
    pub fn win_percent(self, side: Color) -> f64 {
        win_percent(self.centipawns(side).clamp(-CEILING, CEILING))
    }

    pub fn is_mate_by(self, side: Color) -> bool {
        matches!(self, Self::Mate { winner, .. } if winner == side)
    }
}

fn win_percent(centipawns: i32) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(centipawns)).exp())
}

/// As in `[%eval]`: `0.25`, `-1.30`, `#3` or `#-3`.
impl fmt::Display for WhiteScore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match *self {
            Self::Centipawns(white) => format!("{:.2}", f64::from(white) / 100.0),
            Self::Mate { winner, moves } => format!("#{}{moves}", ["", "-"][winner]),
        })
    }
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// What is wrong with a move that takes the game from one evaluation to another.
    pub fn of(mover: Color, before: WhiteScore, after: WhiteScore) -> Option<Self> {
        let loses_a_mate = before.is_mate_by(mover) && !after.is_mate_by(mover);
        let allows_a_mate = after.is_mate_by(!mover) && !before.is_mate_by(!mover);
        if loses_a_mate || allows_a_mate {
            // It matters less if the game stays won, or was lost already.
            let margin = if loses_a_mate { after.centipawns(mover) } else { -before.centipawns(mover) };
            return Some(match margin {
                CEILING.. => Self::Inaccuracy,
                701.. => Self::Mistake,
                _ => Self::Blunder,
            });
        }
        // Lichess judges without the ceiling.
        match win_percent(before.centipawns(mover)) - win_percent(after.centipawns(mover)) {
            15.0.. => Some(Self::Blunder),
            10.0.. => Some(Self::Mistake),
            INACCURACY_DROP.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn sentence(self) -> &'static str {
        ["Inaccuracy.", "Mistake.", "Blunder."][self as usize]
    }

    /// The mark after a move, and PGN's number for it.
    pub fn glyph(self) -> (&'static str, u16) {
        [("?!", 6), ("?", 2), ("??", 4)][self as usize]
    }
}

/// The accuracy of a move that gives up so many points of winning chances.
pub fn move_accuracy(drop: f64) -> f64 {
    (103.1668 * (-0.04354 * drop).exp() - 2.1669).clamp(0.0, 100.0)
}

/// How much a ply counts in the game's accuracy: more where the winning chances around it swing.
/// `chances` holds those of every position, from the start.
pub fn volatility(chances: &[f64], ply: usize) -> f64 {
    let size = ((chances.len() - 1) / 10).clamp(2, 8);
    let window = &chances[(ply + 2).saturating_sub(size)..][..size];
    let mean = window.iter().sum::<f64>() / size as f64;
    let variance = window.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / size as f64;
    variance.sqrt().clamp(0.5, 12.0)
}

/// A side's accuracy, from each of its moves' accuracy and volatility. The harmonic half of it keeps many
/// easy moves from hiding one disaster.
pub fn game_accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let sum = |term: fn(f64, f64) -> f64| {
        moves.iter().map(|&(accuracy, weight)| term(accuracy, weight)).sum::<f64>()
    };
    let harmonic = moves.len() as f64 / sum(|accuracy, _| 1.0 / accuracy.max(1.0));
    let weighted = sum(|accuracy, weight| accuracy * weight) / sum(|_, weight| weight);
    (!moves.is_empty()).then_some((harmonic + weighted) / 2.0)
}

#[cfg(test)]
mod tests {
    use Judgement::*;
    use WhiteScore::Centipawns;

    use super::*;

    #[test]
    fn judgements_change_at_the_published_thresholds() {
        let mate = |winner, moves| WhiteScore::Mate { winner, moves };
        let (ours, theirs) = (mate(Color::Black, 2), mate(Color::White, 2));
        for (before, after, expected) in [
            (Centipawns(0), Centipawns(54), None),
            (Centipawns(0), Centipawns(55), Some(Inaccuracy)),
            (Centipawns(0), Centipawns(111), Some(Mistake)),
            (Centipawns(0), Centipawns(169), Some(Blunder)),
            (Centipawns(-3000), Centipawns(-750), Some(Inaccuracy)),
            (Centipawns(-1000), Centipawns(-750), None),
            (Centipawns(750), Centipawns(3000), Some(Inaccuracy)),
            (ours, mate(Color::Black, 9), None),
            (ours, Centipawns(-1000), Some(Inaccuracy)),
            (ours, Centipawns(-999), Some(Mistake)),
            (ours, Centipawns(-700), Some(Blunder)),
            (ours, theirs, Some(Blunder)),
            (Centipawns(1000), theirs, Some(Inaccuracy)),
            (Centipawns(701), theirs, Some(Mistake)),
            (Centipawns(700), theirs, Some(Blunder)),
            (mate(Color::White, 9), theirs, None),
        ] {
            assert_eq!(Judgement::of(Color::Black, before, after), expected, "{before} to {after}");
        }
    }

    #[test]
    fn accuracy_follows_the_formulas() {
        assert_eq!(Centipawns(3000).win_percent(Color::White), Centipawns(1000).win_percent(Color::White));
        assert!((move_accuracy(10.0) - 64.583).abs() < 0.001);
        assert_eq!((move_accuracy(-5.0), move_accuracy(95.0)), (100.0, 0.0));
        assert_eq!([0, 1, 2].map(|ply| volatility(&[50.0, 50.0, 60.0, 10.0], ply)), [0.5, 5.0, 12.0]);
        // The harmonic mean is 40, and the weighted one 43.75.
        assert_eq!(game_accuracy(&[(100.0, 1.0), (25.0, 3.0)]), Some(41.875));
        assert_eq!(game_accuracy(&[]), None);
    }
}
