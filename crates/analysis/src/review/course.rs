//! One line of a game as the review sees it: the main line, or a variation with the moves that lead to it.

use std::ops::Range;

use plumb_board::{Game, Move, Position};
use plumb_formats::pgn::{self, NodeId};

pub struct Course {
    /// From the start of the game.
    moves: Vec<(NodeId, Option<Move>)>,
    positions: Vec<Position>,
    /// The earlier moves are only history.
    first_judged: usize,
}

impl Course {
    pub fn main_line(game: &pgn::Game) -> Self {
        Self::new(game, game.main_line(), 0)
    }

    pub fn variation(game: &pgn::Game, first: NodeId) -> Self {
        let way = game.path_to(game[first].parent().unwrap_or(pgn::Game::ROOT));
        Self::new(game, way.iter().copied().chain(game.line_from(first)), way.len())
    }

    fn new(game: &pgn::Game, nodes: impl Iterator<Item = NodeId>, first_judged: usize) -> Self {
        let moves: Vec<_> = nodes.map(|id| (id, game[id].mv())).collect();
        let mut positions = vec![game.start().clone()];
        for (ply, &(_, mv)) in moves.iter().enumerate() {
            positions.push(pgn::play(&positions[ply], mv));
        }
        Self { moves, positions, first_judged }
    }

    /// The positions to search: those before the judged moves, and the last.
    pub fn searched(&self) -> Range<usize> {
        self.first_judged..self.positions.len()
    }

    pub fn position(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub fn node(&self, ply: usize) -> NodeId {
        self.moves[ply].0
    }

    /// `None` for a null move, and at the end.
    pub fn played(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply)?.1
    }

    /// A position with those earlier ones that could come again. No repetition counts across a null move.
    pub fn history(&self, ply: usize) -> Game {
        let is_reversible = |&earlier: &usize| {
            self.played(earlier).is_some() && self.positions[earlier + 1].halfmove_clock() > 0
        };
        let first = (0..ply).rev().take_while(is_reversible).last().unwrap_or(ply);
        let mut game = Game::new(self.positions[first].clone());
        for mv in (first..ply).filter_map(|earlier| self.played(earlier)) {
            game.play(mv).expect("the moves of a game are legal");
        }
        game
    }
}
