//! The loop over a node's moves, with principal variation search.

use std::ops::ControlFlow::{self, Break, Continue};

use plumb_board::{Move, Position, cpu};

use super::{
    AlphaBeta, Searched,
    extensions::Singularity,
    movepick::MovePicker,
    node::{Node, NodeKind, NonPv, Pv},
    pruning::Pruning,
    reductions::research_depth,
};
use crate::{Score, history::HistoryContext, score::Window, units::Depth};

/// A move about to be searched, with what speaks for it and what it has to beat.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub move_count: i32,
    pub history: i32,
    pub is_killer: bool,
    pub base_reduction: i32,
    pub alpha: Score,
    pub best: Score,
}

/// How a node's moves have done so far.
pub struct MoveResults {
    pub best: Score,
    /// The best move, once one has beaten alpha.
    pub best_move: Option<Move>,
    pub alpha: Score,
    pub move_count: i32,
    /// The first of the moves that were searched, for history to learn from.
    searched: [Option<Move>; 32],
    searched_count: usize,
}

impl MoveResults {
    #[inline(always)]
    pub fn new(node: &Node) -> Self {
        let (best, alpha) = (-Score::INFINITE, node.window.alpha);
        Self { best, best_move: None, alpha, move_count: 0, searched: [None; _], searched_count: 0 }
    }

    #[inline(always)]
    pub fn searched(&self) -> impl Iterator<Item = Move> {
        self.searched[..self.searched_count].iter().flatten().copied()
    }

    /// Takes in a move's score, and tells whether it has beaten alpha.
    #[inline(always)]
    pub fn record(&mut self, mv: Move, score: Score) -> bool {
        if let Some(slot) = self.searched.get_mut(self.searched_count) {
            *slot = Some(mv);
            self.searched_count += 1;
        }
        self.best = self.best.max(score);
        let beats_alpha = score > self.alpha;
        if beats_alpha {
            (self.alpha, self.best_move) = (score, Some(mv));
        }
        beats_alpha
    }
}

impl AlphaBeta<'_> {
    /// A TT entry takes longer to load than a move to make, so the load starts a move ahead.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        picker: &mut MovePicker,
        position: &Position,
        context: &HistoryContext,
    ) -> Option<Move> {
        let mv = picker.next(&mut self.data.moves, position, &self.data.history, context)?;
        self.tt.prefetch(position.likely_key_after(mv));
        if let Some(following) = picker.peek() {
            self.tt.prefetch(position.likely_key_after(following));
        }
        Some(mv)
    }

    /// Searches the moves, and lets the tables learn from the result.
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &Node) -> Searched {
        cpu::accelerated(
            #[inline(always)]
            || self.search_moves_and_update::<N>(node),
        )
    }

    #[inline(always)]
    fn search_moves_and_update<N: NodeKind>(&mut self, node: &Node) -> Searched {
        let (context, mut results) = (self.context(node.position), MoveResults::new(node));
        let (outcome, holds_on_any_path) = self.noting_path_dependence(
            #[inline(always)]
            |search| search.move_loop::<N>(node, &context, &mut results),
        );
        if let Break(score) = outcome? {
            return Ok(score);
        }
        if results.move_count == 0 {
            return Ok(self.score_without_moves(node));
        }
        let score =
            self.fail_firm(results.best, node).clamp(node.tablebase_bounds.alpha, node.tablebase_bounds.beta);
        self.update_histories::<N>(node, &context, &results);
        if node.excluded_move.is_none() {
            self.update_correction_history(node, score, results.best_move);
            self.store_tt(node, score, results.best_move, holds_on_any_path);
        }
        Ok(score)
    }

    /// Goes on until a move reaches beta, a beta cutoff, or none is left. Breaks with a score on a
    /// multi-cut.
    #[inline(always)]
    fn move_loop<N: NodeKind>(
        &mut self,
        node: &Node,
        context: &HistoryContext,
        results: &mut MoveResults,
    ) -> Searched<ControlFlow<Score>> {
        let mut picker = MovePicker::new(&self.data.moves, node.tt_move, self.stack[self.ply.index()].killer);
        while results.alpha < node.window.beta
            && let Some(mv) = self.next_move(&mut picker, node.position, context)
        {
            if Some(mv) == node.excluded_move {
                continue;
            }
            let candidate = self.candidate(node, context, mv, results);
            match self.prune_move(node, context, &candidate, picker.is_at_bad_noisy_moves()) {
                Pruning::Keep => {}
                Pruning::Skip => continue,
                Pruning::SkipQuietMoves => {
                    picker.skip_quiet_moves();
                    continue;
                }
            }
            let score = match self.singular_extension::<N>(node, mv)? {
                Singularity::Extension(plies) => {
                    self.principal_variation_search::<N>(node, &candidate, plies)?
                }
                Singularity::MultiCut(score) => return Ok(Break(score)),
            };
            if results.record(mv, score) && N::IS_PV {
                self.update_pv(mv);
            }
        }
        Ok(Continue(()))
    }

    #[inline(always)]
    pub(super) fn candidate(
        &self,
        node: &Node,
        context: &HistoryContext,
        mv: Move,
        results: &mut MoveResults,
    ) -> Candidate {
        results.move_count += 1;
        Candidate {
            mv,
            move_count: results.move_count,
            history: match mv.is_quiet() {
                true => self.data.history.quiet_score(node.position, context, mv),
                false => self.data.history.capture_score(node.position, mv),
            },
            is_killer: self.stack[self.ply.index()].killer == Some(mv),
            base_reduction: self.base_reduction(node, mv, results.move_count),
            alpha: results.alpha,
            best: results.best,
        }
    }

    /// Principal variation search (PVS): only the first move gets the whole window. The others get a null
    /// window, and a re-search with the whole one if they turn out to beat alpha.
    #[inline(always)]
    pub(super) fn principal_variation_search<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
    ) -> Searched {
        let extends_checks = extension == 0;
        self.with_move(
            node.position,
            candidate.mv,
            #[inline(always)]
            |search, next| {
                let mut depth = node.depth - 1 + extension;
                if extends_checks && search.check_extension(node, candidate.mv, next) {
                    depth = depth + 1;
                }
                if !N::IS_PV || candidate.move_count > 1 {
                    let score = search.null_window_search::<N>(node, candidate, next, &mut depth)?;
                    if !N::IS_PV || score <= candidate.alpha {
                        return Ok(score);
                    }
                }
                let window = Window { alpha: candidate.alpha, ..node.window };
                Ok(-search.search::<Pv>(next, -window, depth, false)?)
            },
        )
    }

    /// The null-window or zero-window search (ZWS) asks whether a move beats alpha: first at the depth that
    /// LMR leaves it, and if so again at its own.
    #[inline(always)]
    fn null_window_search<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        next: &Position,
        depth: &mut Depth,
    ) -> Searched {
        let window = -Window::above(candidate.alpha);
        let reduced = (*depth - self.late_move_reduction::<N>(node, candidate, next)).max(Depth::ONE);
        if reduced < *depth {
            self.note_reduction(depth.0 - reduced.0);
            let score = -self.search::<NonPv>(next, window, reduced, true)?;
            self.note_reduction(0);
            if score <= candidate.alpha {
                return Ok(score);
            }
            *depth = research_depth(*depth, score, candidate.best);
            if reduced >= *depth {
                return Ok(score);
            }
        }
        Ok(-self.search::<NonPv>(next, window, *depth, !node.is_cut_node)?)
    }

    /// Fail firm, between fail-soft and fail-hard: a score far above beta comes from a search that pruned
    /// for beta, and so flatters the position. The shallower that search, the further it is drawn back.
    #[inline(always)]
    pub(super) fn fail_firm(&self, score: Score, node: &Node) -> Score {
        let (beta, weight) = (node.window.beta, node.depth.0.max(1));
        match self.policy.may_skip() && score > beta && !score.is_decided() && !beta.is_decided() {
            true => Score((score.0 * weight + beta.0) / (weight + 1)),
            false => score,
        }
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        match node.excluded_move {
            Some(_) => node.window.alpha,
            None if node.position.in_check() => -Score::mate_at(self.ply),
            None => Score::DRAW,
        }
    }
}
