//! A motif as arrows on the board.

use plumb_board::Square;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Combination, Motif};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Drawing {
    /// How many plies the combination takes.
    pub length: usize,
    /// The arrows belong to the position after so many plies of the line.
    pub plies: usize,
    /// Each from a square to a square. One that stays on its square is a ring.
    pub arrows: Vec<[String; 2]>,
}

impl Combination {
    pub fn drawing(&self) -> Drawing {
        let draw = |plies: usize, arrows: Vec<[Square; 2]>| Drawing {
            length: self.line.plies(),
            plies,
            arrows: arrows.into_iter().map(|ends| ends.map(|square| square.to_string())).collect(),
        };
        let (line, first) = (&self.line, self.line.moves()[0]);
        if self.is_mate() {
            let king = line.end().king(line.end().turn());
            return draw(line.plies(), line.end().checkers().into_iter().map(|from| [from, king]).collect());
        }
        let Some(pattern) = self.key_pattern() else {
            return draw(0, first.is_capture().then_some([first.to(); 2]).into_iter().collect());
        };
        let (actor, targets, position) = (pattern.actor, &pattern.targets, line.at(pattern.ply + 1));
        let arrows = match pattern.motif {
            Motif::Pin | Motif::Skewer => vec![[actor, targets[1]], [targets[0]; 2]],
            Motif::DoubleCheck => position.checkers().into_iter().map(|from| [from, targets[0]]).collect(),
            Motif::TrappedPiece => vec![[actor, targets[0]], [targets[0]; 2]],
            Motif::CapturingDefender => vec![[targets[0]; 2]],
            Motif::Deflection => vec![[targets[0], line.moves()[pattern.ply + 1].to()], [targets[1]; 2]],
            Motif::Attraction => vec![[targets[0], actor]],
            _ => targets.iter().map(|&target| [actor, target]).collect(),
        };
        draw(pattern.ply + 1, arrows)
    }
}
