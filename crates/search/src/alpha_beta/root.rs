//! The root node, where every move that is allowed is searched and none is pruned.

use plumb_board::Move;

use super::{
    AlphaBeta, RootMoves, Searched,
    move_loop::{Candidate, MoveResults},
    movepick::MovePicker,
    node::{Node, NonPv, Pv},
};
use crate::{Line, RootMove, Score, TablebaseWdl, score::Window, units::Depth};

impl AlphaBeta<'_> {
    /// Searches the monitor's suggestion, then the PV move, then the other `contenders`. Each move that
    /// beats alpha becomes the leading line.
    pub(super) fn search_root(
        &mut self,
        root: &mut RootMoves,
        contenders: &[Move],
        window: Window,
        depth: Depth,
        pv_move: Option<Move>,
    ) -> Searched {
        let position = self.game.position();
        let mut node = self.probe_tt::<Pv>(position, window, depth, false);
        node.tt_move = pv_move.or(node.tt_move);
        self.evaluate_node(&mut node);

        let (context, mut results) = (self.context(position), MoveResults::new(&node));
        self.data.moves.top = 0;
        let mut picker = MovePicker::new(&self.data.moves, node.tt_move, None);
        let suggested = match root.leading {
            None => self.monitor.suggest_root_move(contenders, pv_move, self.root_depth),
            Some(_) => None,
        };
        let mut untried = suggested;
        while results.alpha < window.beta
            && let Some(mv) = untried.take().or_else(|| self.next_move(&mut picker, position, &context))
        {
            if !contenders.contains(&mv) || Some(mv) == suggested && results.move_count > 0 {
                continue;
            }
            let (candidate, nodes_before) = (self.candidate(&node, &context, mv, &mut results), self.nodes());
            self.monitor.on_root_move(
                mv,
                root.finished.len() + candidate.move_count as usize,
                self.root_depth,
            );
            let score = self.search_root_move(&node, &candidate, root.refutation_of(mv))?;
            root.add_effort(mv, self.nodes() - nodes_before);
            if results.record(mv, score) {
                root.leading = Some(self.root_line(mv, score, window));
            }
        }
        self.update_histories::<Pv>(&node, &context, &results);
        // The best of only some moves is not the position's score.
        if contenders.len() == position.legal_move_count() {
            self.store_tt(&node, results.best, results.best_move, false);
        }
        Ok(results.best)
    }

    /// A move that is proved to get mated can score no better than that, whatever the search sees.
    fn search_root_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        refutation: Option<&Line>,
    ) -> Searched {
        if let Some(refutation) = refutation.filter(|line| line.score <= candidate.alpha) {
            return Ok(refutation.score);
        }
        let score = self.principal_variation_search::<Pv>(node, candidate, 0)?;
        let Some(refutation) = refutation.filter(|line| line.score <= score) else { return Ok(score) };
        self.data.pv_table[self.ply.next().index()] = refutation.moves[1..].to_vec();
        Ok(refutation.score)
    }

    /// A score beyond the window comes without its whole line, so only the window's edge is claimed.
    fn root_line(&mut self, mv: Move, score: Score, window: Window) -> Line {
        self.update_pv(mv);
        Line {
            moves: self.data.pv_table[self.ply.index()].clone(),
            score: score.min(window.beta),
            bound: window.bound_on(score),
            depth: self.root_depth.0 as u32,
            selective_depth: self.selective_depth.0.into(),
        }
    }

    /// Whether a move scores at least `beta`, by a null-window search that does not reduce it.
    pub fn root_move_reaches(&mut self, mv: Move, beta: Score) -> Searched<bool> {
        let (window, depth) = (-Window::reaching(beta), self.root_depth - 1);
        let reply = self.with_move(self.game.position(), mv, |search, next| {
            search.search::<NonPv>(next, window, depth, true)
        })?;
        Ok(-reply >= beta)
    }

    /// The same for the opponent's reply to a move, and the opponent's score.
    pub fn reply_reaches(&mut self, mv: Move, reply: Move, beta: Score) -> Searched<bool> {
        let (window, depth) = (-Window::reaching(beta), self.root_depth - 2);
        let ours = self.with_move(self.game.position(), mv, |search, next| {
            search.with_move(next, reply, |search, next| search.search::<NonPv>(next, window, depth, true))
        })?;
        Ok(-ours >= beta)
    }

    /// Tablebases rank moves by their distance to a capture or pawn move (DTZ), which can leave out the
    /// fastest mate. A search that skips nothing lets any move that mates back in.
    pub fn readmit_mating_moves(&mut self, root: &mut RootMoves) -> Searched<()> {
        let top_rank = root.top_rank();
        let may_mate =
            |left_out: &RootMove| left_out.rank < top_rank && left_out.wdl != Some(TablebaseWdl::Loss);
        for RootMove { mv, .. } in root.iter().filter(may_mate).collect::<Vec<_>>() {
            if self.root_move_reaches(mv, Score::SLOWEST_MATE)? {
                root.raise_to_top_rank(mv);
            }
        }
        Ok(())
    }
}
