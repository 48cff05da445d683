//! What a search was asked, and how far it came.

use plumb_board::{Game, Move};
use plumb_search::{Report, Request};

#[derive(Clone)]
pub struct Snapshot {
    pub game: Game,
    /// The moves that the search could choose from.
    pub root_moves: Vec<Move>,
    pub report: Report,
}

impl Snapshot {
    pub fn depth(&self) -> usize {
        self.report.trend.len()
    }

    pub fn is_of_position(&self, game: &Game) -> bool {
        self.game.position().key() == game.position().key()
    }

    /// Its report, if that answers the request.
    pub fn report_for(&self, request: &Request) -> Option<Report> {
        let root_moves: Vec<Move> = request.root_moves.iter().map(|root_move| root_move.mv).collect();
        let lines = self.report.lines.get(..request.lines.min(self.root_moves.len()))?;
        (self.asks_the_same(request.game, &root_moves) && !lines.is_empty() && request.limits.mate.is_none())
            .then(|| Report { lines: lines.to_vec(), ..self.report.clone() })
    }

    /// Whether it has all that `other` has: at least as many lines, searched and verified as deeply.
    pub fn covers(&self, other: &Self) -> bool {
        self.asks_the_same(&other.game, &other.root_moves)
            && self.depth() >= other.depth()
            && self.report.lines.len() >= other.report.lines.len()
            && self.report.verified_depth >= other.report.verified_depth
    }

    /// The same position, with the same draws ahead and the same moves to choose from.
    fn asks_the_same(&self, game: &Game, root_moves: &[Move]) -> bool {
        self.is_of_position(game)
            && self.game.position().halfmove_clock() == game.position().halfmove_clock()
            && self.game.repeatable_keys() == game.repeatable_keys()
            && self.root_moves.len() == root_moves.len()
            && root_moves.iter().all(|mv| self.root_moves.contains(mv))
    }
}
