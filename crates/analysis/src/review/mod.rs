//! Game review: an evaluation of every move played, a judgement of the bad ones, and each side's accuracy.

mod annotate;
mod examine;
mod json;
mod pool;
mod reviewer;
mod scale;
#[cfg(test)]
mod tests;

use plumb_board::{Color, Move, Position};
use plumb_formats::{pgn::NodeId, san};

pub use json::{Accuracy, GameReviewJson, ReviewJson, SkippedGameJson};
pub use pool::run_in_order;
pub use reviewer::{Event, Reviewer};
pub use scale::{CEILING, Evaluation, INACCURACY_DROP, Judgement};

/// The verdict on a game's main line.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub moves: Vec<ReviewedMove>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    pub node: NodeId,
    /// Where the move was played.
    pub position: Position,
    /// `None` is a null move.
    pub played: Option<Move>,
    pub before: Evaluation,
    pub after: Evaluation,
    /// The best play from `position`. Empty only before a null move out of stalemate.
    pub best_line: Vec<Move>,
    pub judgement: Option<Judgement>,
}

impl ReviewedMove {
    pub fn mover(&self) -> Color {
        self.position.turn()
    }

    pub fn best(&self) -> Option<Move> {
        self.best_line.first().copied()
    }

    pub fn san(&self) -> String {
        self.write(self.played)
    }

    pub fn best_san(&self) -> String {
        self.write(self.best())
    }

    fn write(&self, mv: Option<Move>) -> String {
        mv.map_or("--".to_owned(), |mv| san::write(&self.position, mv))
    }

    /// Whether there was a real move and the engine knows a better one. An only move is always the best.
    fn can_be_faulted(&self) -> bool {
        self.played.is_some() && self.played != self.best()
    }

    /// The points of winning chances that the move gave up.
    fn drop(&self) -> f64 {
        let [before, after] =
            [self.before, self.after].map(|evaluation| evaluation.win_percent(self.mover()));
        if self.can_be_faulted() { before - after } else { 0.0 }
    }
}

impl Review {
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

    /// The mistakes and blunders.
    pub fn turning_points(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|mv| mv.judgement >= Some(Judgement::Mistake))
    }
}
