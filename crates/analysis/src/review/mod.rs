//! Game review: an evaluation of every move played, a judgement of the bad ones with its reason,
//! and each side's accuracy.

mod annotate;
mod course;
mod examine;
mod explanation;
mod finding;
mod json;
mod reviewer;
mod scale;
#[cfg(test)]
mod tests;
mod verdict;

use plumb_board::{Color, Move, Position};
use plumb_formats::pgn::{self, NodeId};

use crate::openings::{self, Opening};

pub use annotate::{OtherEvals, remove_annotations};
pub use explanation::{Cause, Explanation};
pub(crate) use finding::PositionResult;
pub use json::{Accuracy, GameReviewJson, ReviewJson, ReviewedMoveJson, SkippedGameJson};
pub use reviewer::{Event, Reviewer, Scope};
pub use scale::{CEILING, INACCURACY_DROP, Judgement, WhiteScore};
pub use verdict::Merit;

/// The verdict on a game's main line.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub moves: Vec<ReviewedMove>,
    /// One for each variation, at any depth, if they were asked for.
    pub variations: Vec<Review>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    pub node: NodeId,
    /// Where the move was played.
    pub position: Position,
    /// `None` is a null move.
    pub played: Option<Move>,
    pub before: WhiteScore,
    pub after: WhiteScore,
    /// The best play from `position`. Empty only before a null move out of stalemate.
    pub best_line: Vec<Move>,
    pub judgement: Option<Judgement>,
    pub notes: Notes,
}

/// What is known of a move beyond its scores. Reviews by the first release have none of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    /// The best play after a fault.
    pub refutation: Vec<Move>,
    /// Whether the best move, in place of a fault, was far better than any other.
    pub has_one_answer: bool,
    pub merit: Option<Merit>,
}

impl ReviewedMove {
    pub fn mover(&self) -> Color {
        self.position.turn()
    }

    pub fn reached(&self) -> Position {
        pgn::play(&self.position, self.played)
    }

    pub fn best(&self) -> Option<Move> {
        self.best_line.first().copied()
    }

    pub fn san(&self) -> String {
        crate::json::san(&self.position, self.played)
    }

    /// `14... Qd7?`
    pub fn label(&self) -> String {
        let praise = if self.notes.merit.is_some_and(|merit| merit != Merit::Book) { "!" } else { "" };
        let glyph = self.judgement.map_or(praise, |judgement| judgement.glyph().0);
        format!("{} {}{glyph}", pgn::move_number(&self.position), self.san())
    }

    /// Whether there was a real move, out of book, and the engine knows a better one.
    fn can_be_faulted(&self) -> bool {
        self.played.is_some() && self.played != self.best() && self.notes.merit != Some(Merit::Book)
    }

    /// The points of winning chances that the move gave up.
    pub fn drop(&self) -> f64 {
        let [before, after] =
            [self.before, self.after].map(|evaluation| evaluation.win_percent(self.mover()));
        if self.can_be_faulted() { before - after } else { 0.0 }
    }
}

impl Review {
    /// A fault that comes without its refutation takes the next move's best line, which is the same thing.
    pub fn new(mut moves: Vec<ReviewedMove>) -> Self {
        for next in 1..moves.len() {
            if moves[next - 1].judgement.is_some() && moves[next - 1].notes.refutation.is_empty() {
                moves[next - 1].notes.refutation = moves[next].best_line.clone();
            }
        }
        Self { moves, variations: Vec::new() }
    }

    /// The main line, then the variations.
    pub fn lines(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.variations)
    }

    /// Why a move was a fault, if it was one. This is worked out anew from the lines, without a search.
    pub fn explanation(&self, ply: usize) -> Option<Explanation> {
        Explanation::of(&self.moves[ply], self.moves[..ply].last().and_then(|previous| previous.played))
    }

    pub fn explained(&self) -> impl Iterator<Item = (&ReviewedMove, Option<Explanation>)> {
        self.moves.iter().enumerate().map(|(ply, reviewed)| (reviewed, self.explanation(ply)))
    }

    /// The last one that the moves reach.
    pub fn opening(&self) -> Option<Opening> {
        self.moves.iter().rev().find_map(|mv| openings::of(&mv.reached()))
    }

    /// From 0 to 100, or `None` for a side that made no move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let evaluations =
            [self.moves.first()?.before].into_iter().chain(self.moves.iter().map(|mv| mv.after));
        let chances: Vec<f64> = evaluations.map(|evaluation| evaluation.win_percent(side)).collect();
        let own = self.moves.iter().enumerate().filter(|(_, mv)| mv.mover() == side && mv.played.is_some());
        let rated = own.map(|(ply, mv)| (scale::move_accuracy(mv.drop()), scale::volatility(&chances, ply)));
        scale::game_accuracy(&rated.collect::<Vec<_>>())
    }

    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.moves.iter().filter(|mv| mv.mover() == side && mv.judgement == Some(judgement)).count()
    }
}
