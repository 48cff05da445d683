//! The root, where every move that is allowed is searched and none is pruned.

use plumb_board::Move;

use super::{
    Searched, Worker,
    moves::{Candidate, Standings},
    node::{Node, Pv, Scout},
};
use crate::{Line, RootMove, Score, TablebaseWdl, picker::Picker, score::Window, units::Depth};

pub struct Root {
    /// Each move with the nodes spent on it.
    moves: Vec<(RootMove, u64)>,
    /// The lines of the running iteration that are complete.
    pub finished: Vec<Line>,
    /// The best line so far of the search for the next one.
    pub leading: Option<Line>,
    /// The lines in which a move has been proved to get mated.
    refutations: Vec<Line>,
}

impl Root {
    pub fn new(moves: &[RootMove]) -> Self {
        Self {
            moves: moves.iter().map(|&root_move| (root_move, 0)).collect(),
            finished: Vec::new(),
            leading: None,
            refutations: Vec::new(),
        }
    }

    /// The moves that compete for the next line: the best ranked of those that have none yet.
    pub fn contenders(&self) -> Vec<Move> {
        let is_open = |root_move: &&RootMove| self.finished.iter().all(|line| line.moves[0] != root_move.mv);
        let open = || self.moves.iter().map(|(root_move, _)| root_move).filter(is_open);
        let top_rank = open().map(|root_move| root_move.rank).max();
        open().filter(|root_move| Some(root_move.rank) == top_rank).map(|root_move| root_move.mv).collect()
    }

    pub fn get(&self, mv: Move) -> (RootMove, u64) {
        self.moves.iter().copied().find(|(root_move, _)| root_move.mv == mv).unwrap_or((mv.into(), 0))
    }

    pub fn raise_to_top_rank(&mut self, mv: Move) {
        let top_rank = self.top_rank();
        self.moves
            .iter_mut()
            .filter(|(root_move, _)| root_move.mv == mv)
            .for_each(|(root_move, _)| root_move.rank = top_rank);
    }

    fn top_rank(&self) -> i32 {
        self.moves.iter().map(|(root_move, _)| root_move.rank).max().unwrap_or(0)
    }

    pub fn refute(&mut self, line: Line) {
        self.refutations.push(line);
    }

    /// The fastest mate known against a move.
    pub fn refutation_of(&self, mv: Move) -> Option<&Line> {
        self.refutations.iter().filter(|line| line.moves[0] == mv).min_by_key(|line| line.score)
    }

    fn charge(&mut self, mv: Move, nodes: u64) {
        if let Some((_, spent)) = self.moves.iter_mut().find(|(root_move, _)| root_move.mv == mv) {
            *spent += nodes;
        }
    }
}

impl Worker<'_> {
    /// Searches the contenders: an auditor's tip, then `favourite`, then the rest. Each that beats alpha becomes the leading line.
    pub(super) fn search_root(&mut self, window: Window, depth: Depth, favourite: Option<Move>) -> Searched {
        let (position, contenders) = (self.shared.request.game.position(), self.root.contenders());
        let mut node = self.recall::<Pv>(position, window, depth, false);
        node.hash_move = favourite.or(node.hash_move);
        self.assess(&mut node);

        let (context, mut standings) = (self.context(position), Standings::new(&node));
        self.memory.moves.top = 0;
        let mut picker = Picker::new(&self.memory.moves, node.hash_move, None);
        let tip = self.tipped_move(&contenders, favourite);
        let mut untried_tip = tip;
        while standings.alpha < window.beta
            && let Some(mv) = untried_tip.take().or_else(|| self.next_move(&mut picker, position, &context))
        {
            if !contenders.contains(&mv) || Some(mv) == tip && standings.moves_seen > 0 {
                continue;
            }
            let (candidate, nodes_before) =
                (self.introduce(&node, &context, mv, &mut standings), self.watch.nodes);
            self.announce_root_move(mv, self.root.finished.len() + candidate.number as usize);
            let score = self.search_root_move(&node, &candidate)?;
            self.root.charge(mv, self.watch.nodes - nodes_before);
            if standings.record(mv, score) {
                self.take_the_lead(mv, score, window);
            }
        }
        self.learn_from_moves::<Pv>(&node, &context, &standings);
        // The best of only some moves is not the position's score.
        if contenders.len() == position.legal_move_count() {
            self.remember(&node, standings.best, standings.best_move, false);
        }
        Ok(standings.best)
    }

    /// A move that is proved to get mated can score no better than that, whatever the search sees.
    fn search_root_move(&mut self, node: &Node, candidate: &Candidate) -> Searched {
        let refutation = self.root.refutation_of(candidate.mv).cloned();
        if let Some(refutation) = refutation.as_ref().filter(|line| line.score <= candidate.alpha) {
            return Ok(refutation.score);
        }
        let score = self.search_move::<Pv>(node, candidate, 0)?;
        let Some(refutation) = refutation.filter(|line| line.score <= score) else { return Ok(score) };
        self.memory.variations[self.ply.next().index()] = refutation.moves[1..].to_vec();
        Ok(refutation.score)
    }

    /// Tablebases rank moves by their distance to a capture, which can leave out the fastest mate. A
    /// search that skips nothing lets any move that mates back in.
    pub(super) fn readmit_mating_moves(&mut self) -> Searched<()> {
        let position = self.shared.request.game.position();
        let top_rank = self.root.top_rank();
        let (window, depth) = (Window::reaching(Score::SLOWEST_MATE), self.iteration - 1);
        for index in 0..self.root.moves.len() {
            let RootMove { mv, rank, wdl } = self.root.moves[index].0;
            if rank < top_rank && wdl != Some(TablebaseWdl::Loss) {
                let score = -self.after_move(position, mv, |worker, next| {
                    worker.search::<Scout>(next, -window, depth, true)
                })?;
                self.root.moves[index].0.rank = if score >= window.beta { top_rank } else { rank };
            }
        }
        Ok(())
    }

    /// A score beyond the window comes without its whole line, so only the window's edge is claimed.
    fn take_the_lead(&mut self, mv: Move, score: Score, window: Window) {
        self.adopt_variation(mv);
        self.root.leading = Some(Line {
            moves: self.memory.variations[self.ply.index()].clone(),
            score: score.min(window.beta),
            bound: window.bound_on(score),
            depth: self.iteration.0 as u32,
            selective_depth: self.watch.selective_depth.0.into(),
        });
    }
}
