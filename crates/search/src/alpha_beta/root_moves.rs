//! What one thread knows of the moves at the root.

use plumb_board::Move;

use crate::{Line, RootMove};

pub struct RootMoves {
    /// Each move with the nodes spent on it.
    moves: Vec<(RootMove, u64)>,
    /// MultiPV: the lines of the running iteration that are complete.
    pub finished: Vec<Line>,
    /// The best line so far of the search for the next one.
    pub leading: Option<Line>,
    /// The lines in which a move has been proved to get mated.
    refutations: Vec<Line>,
}

impl RootMoves {
    pub fn new(moves: &[RootMove]) -> Self {
        Self {
            moves: moves.iter().map(|&root_move| (root_move, 0)).collect(),
            finished: Vec::new(),
            leading: None,
            refutations: Vec::new(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = RootMove> {
        self.moves.iter().map(|&(root_move, _)| root_move)
    }

    /// The moves that compete for the next line: the best ranked of those that have none yet.
    pub fn contenders(&self) -> Vec<Move> {
        let is_open = |root_move: &RootMove| self.finished.iter().all(|line| line.moves[0] != root_move.mv);
        let open = || self.iter().filter(is_open);
        let top_rank = open().map(|root_move| root_move.rank).max();
        let mut contenders = Vec::with_capacity(self.moves.len());
        contenders.extend(open().filter(|open| Some(open.rank) == top_rank).map(|open| open.mv));
        contenders
    }

    pub fn get(&self, mv: Move) -> RootMove {
        self.iter().find(|root_move| root_move.mv == mv).unwrap_or(mv.into())
    }

    /// The nodes spent on a move, in all iterations.
    pub fn effort(&self, mv: Move) -> u64 {
        self.moves.iter().find(|(root_move, _)| root_move.mv == mv).map_or(0, |&(_, nodes)| nodes)
    }

    pub(super) fn add_effort(&mut self, mv: Move, nodes: u64) {
        if let Some((_, effort)) = self.find_mut(mv) {
            *effort += nodes;
        }
    }

    pub(super) fn top_rank(&self) -> i32 {
        self.iter().map(|root_move| root_move.rank).max().unwrap_or(0)
    }

    pub fn raise_to_top_rank(&mut self, mv: Move) {
        let top_rank = self.top_rank();
        if let Some((root_move, _)) = self.find_mut(mv) {
            root_move.rank = top_rank;
        }
    }

    pub fn refute(&mut self, line: Line) {
        self.refutations.push(line);
    }

    /// The fastest mate known against a move.
    pub fn refutation_of(&self, mv: Move) -> Option<&Line> {
        self.refutations.iter().filter(|line| line.moves[0] == mv).min_by_key(|line| line.score)
    }

    fn find_mut(&mut self, mv: Move) -> Option<&mut (RootMove, u64)> {
        self.moves.iter_mut().find(|(root_move, _)| root_move.mv == mv)
    }
}
