//! A tree as PGN with variations, or as a Polyglot book.

use std::collections::VecDeque;

use plumb_board::{Game, Move, Position, Variant};
use plumb_engine::Score;
use plumb_formats::{
    pgn::{self, NodeId},
    polyglot::{self, BookBuilder},
};

use super::{
    Graph, Value,
    graph::{Choice, Place, ROOT},
};

/// A book move's weight halves with so many centipawns that it gives away.
const HALVING: f64 = 10.0;
const BEST_WEIGHT: f64 = 1000.0;

/// How much of a tree is written.
#[derive(Clone, Copy)]
pub struct Extent {
    pub plies: usize,
    /// Moves that are worse than the best by more centipawns are left out.
    pub margin: u32,
}

impl Extent {
    fn admits(self, best: Value, value: Value) -> bool {
        best.0.abs_diff(value.0) <= self.margin
    }
}

/// A position whose moves are yet to be written.
struct Open {
    place: Place,
    written: NodeId,
    ply: usize,
}

impl Graph<'_> {
    /// Each move has its backed-up score. A position's moves are written once, on the line that leaves the best
    /// play least often.
    pub fn to_pgn(&self, variant: Variant, extent: Extent) -> pgn::Game {
        let mut game = pgn::Game::new(self.root().clone(), variant);
        game.set_tag("Event", "Analysis tree");
        game.set_tag("Annotator", "Plumb");
        game.add_standard_tags();
        let mut is_written = vec![false; self.nodes.len()];
        let mut open =
            VecDeque::from([Open { place: self.place_of(ROOT), written: pgn::Game::ROOT, ply: 0 }]);
        while let Some(Open { place, written, ply }) = open.pop_front() {
            if std::mem::replace(&mut is_written[place.node], true) {
                game[written].comments.iter_mut().for_each(|comment| comment.push_str(" Transposes."));
                continue;
            }
            let (position, ranked) = (&self.nodes[place.node].position, self.ranked_moves(place));
            let admitted = ranked
                .iter()
                .take_while(|(.., value)| ply < extent.plies && extent.admits(ranked[0].2, *value));
            for (rank, &(mv, choice, value)) in admitted.enumerate() {
                let written = game.add(written, Some(mv));
                game[written].comments.extend(eval_comment(value, position));
                if let Choice::Expanded(_, child) = choice {
                    let next = Open { place: self.step(place, child), written, ply: ply + 1 };
                    if rank == 0 { open.push_front(next) } else { open.push_back(next) }
                }
            }
        }
        self.complete_candidates(&mut game, extent.plies);
        game
    }

    /// Adds to each of the root's moves the end of its line, which only a search has seen.
    fn complete_candidates(&self, game: &mut pgn::Game, plies: usize) {
        let written = game[pgn::Game::ROOT].children().len();
        for (_, choice, _) in self.ranked_moves(self.place_of(ROOT)).into_iter().take(written) {
            let mut node = pgn::Game::ROOT;
            for mv in self.variation(choice).moves.into_iter().take(plies) {
                let known = game[node].children().iter().copied().find(|&child| game[child].mv() == Some(mv));
                node = known.unwrap_or_else(|| game.add(node, Some(mv)));
            }
        }
    }

    /// The good moves of both sides, also in positions that a bad move leads to.
    pub fn to_book(&self, extent: Extent) -> Vec<u8> {
        let (mut book, mut plies) = (BookBuilder::new(0), Vec::new());
        for (index, node) in self.nodes.iter().enumerate() {
            plies.push(node.via.map_or(0, |(parent, _)| plies[parent] + 1));
            let ranked = self.ranked_moves(self.place_of(index));
            let key = node
                .via
                .map_or_else(|| polyglot::key(&node.position), |(parent, mv)| self.key_after(parent, mv));
            for &(mv, _, value) in &ranked {
                let best = ranked[0].2;
                if plies[index] < extent.plies && extent.admits(best, value) {
                    let weight = BEST_WEIGHT * (f64::from(value.0 - best.0) / HALVING).exp2();
                    book.add_weight(key, mv, weight.ceil().max(1.0) as u64);
                }
            }
        }
        book.finish(0)
    }

    /// Polyglot's key needs the last move.
    fn key_after(&self, node: usize, mv: Move) -> u64 {
        let mut game = Game::new(self.nodes[node].position.clone());
        game.play(mv).expect("a graph's moves are legal");
        polyglot::key_in(&game)
    }
}

/// The score after a move, in White's view. A mate on the board needs none.
fn eval_comment(value: Value, before: &Position) -> Option<String> {
    let after = Score::from(value.later(1));
    match [-after, after][before.turn()] {
        Score::Mate(0) => None,
        Score::Mate(moves) => Some(format!("[%eval #{moves}]")),
        Score::Centipawns(centipawns) => Some(format!("[%eval {:.2}]", f64::from(centipawns) / 100.0)),
    }
}
