//! The loop over a node's moves.

use std::ops::ControlFlow::{self, Break, Continue};

use plumb_board::{Move, Position, cpu};

use super::{
    Searched, Worker,
    depths::{Singularity, research_depth},
    node::{Node, NodeKind, Pv, Scout},
    prune::Pruning,
};
use crate::{Score, history::Context, picker::Picker, score::Window, units::Depth};

/// A move about to be searched, with what speaks for it and what it has to beat.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    pub is_killer: bool,
    pub base_reduction: i32,
    pub alpha: Score,
    pub best: Score,
}

/// How a node's moves have done so far.
pub struct Standings {
    pub best: Score,
    /// The best move, once one has beaten alpha.
    pub best_move: Option<Move>,
    pub alpha: Score,
    pub moves_seen: i32,
    /// The first of the moves that were searched, for history to learn from.
    searched: [Option<Move>; 32],
    searched_count: usize,
}

impl Standings {
    #[inline(always)]
    pub fn new(node: &Node) -> Self {
        let (best, alpha) = (-Score::INFINITE, node.window.alpha);
        Self { best, best_move: None, alpha, moves_seen: 0, searched: [None; _], searched_count: 0 }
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

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        picker: &mut Picker,
        position: &Position,
        context: &Context,
    ) -> Option<Move> {
        picker.next(&mut self.memory.moves, position, &self.memory.history, context)
    }

    /// Searches the moves, and lets the tables learn from the result.
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &Node) -> Searched {
        cpu::accelerated(
            #[inline(always)]
            || self.search_moves_and_learn::<N>(node),
        )
    }

    #[inline(always)]
    fn search_moves_and_learn<N: NodeKind>(&mut self, node: &Node) -> Searched {
        let (context, mut standings) = (self.context(node.position), Standings::new(node));
        let (outcome, holds_on_any_path) = self.noting_path_dependence(
            #[inline(always)]
            |worker| worker.try_each_move::<N>(node, &context, &mut standings),
        );
        if let Break(score) = outcome? {
            return Ok(score);
        }
        if standings.moves_seen == 0 {
            return Ok(self.score_without_moves(node));
        }
        let score = self.tempered(standings.best, node).clamp(node.possible.alpha, node.possible.beta);
        self.learn_from_moves::<N>(node, &context, &standings);
        if node.excluded.is_none() {
            self.correct_evaluation(node, score, standings.best_move);
            self.remember(node, score, standings.best_move, holds_on_any_path);
        }
        Ok(score)
    }

    /// Goes on until a move reaches beta or none is left. Breaks with a score on a multi-cut.
    #[inline(always)]
    fn try_each_move<N: NodeKind>(
        &mut self,
        node: &Node,
        context: &Context,
        standings: &mut Standings,
    ) -> Searched<ControlFlow<Score>> {
        let mut picker =
            Picker::new(&self.memory.moves, node.hash_move, self.frames[self.ply.index()].killer);
        while standings.alpha < node.window.beta
            && let Some(mv) = self.next_move(&mut picker, node.position, context)
        {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.introduce(node, context, mv, standings);
            match self.prune_move(node, context, &candidate, picker.is_at_bad_noisy_moves()) {
                Pruning::Keep => {}
                Pruning::Skip => continue,
                Pruning::SkipQuietMoves => {
                    picker.skip_quiet_moves();
                    continue;
                }
            }
            let score = match self.test_singularity::<N>(node, mv)? {
                Singularity::Extension(plies) => self.search_move::<N>(node, &candidate, plies)?,
                Singularity::MultiCut(score) => return Ok(Break(score)),
            };
            if standings.record(mv, score) && N::IS_PV {
                self.adopt_variation(mv);
            }
        }
        Ok(Continue(()))
    }

    #[inline(always)]
    pub(super) fn introduce(
        &self,
        node: &Node,
        context: &Context,
        mv: Move,
        standings: &mut Standings,
    ) -> Candidate {
        standings.moves_seen += 1;
        Candidate {
            mv,
            number: standings.moves_seen,
            history: match mv.is_quiet() {
                true => self.memory.history.of_quiet(node.position, context, mv),
                false => self.memory.history.of_noisy(node.position, mv),
            },
            is_killer: self.frames[self.ply.index()].killer == Some(mv),
            base_reduction: self.base_reduction(node, mv, standings.moves_seen),
            alpha: standings.alpha,
            best: standings.best,
        }
    }

    /// Principal variation search: only the first move gets the whole window. The others are scouted
    /// with a null window, and searched properly if they turn out to beat alpha.
    #[inline(always)]
    pub(super) fn search_move<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
    ) -> Searched {
        let extends_checks = extension == 0;
        self.after_move(
            node.position,
            candidate.mv,
            #[inline(always)]
            |worker, next| {
                let mut depth = node.depth - 1 + extension;
                if extends_checks && worker.extends_check(node, candidate.mv, next) {
                    depth = depth + 1;
                }
                if !N::IS_PV || candidate.number > 1 {
                    let score = worker.scout::<N>(node, candidate, next, &mut depth)?;
                    if !N::IS_PV || score <= candidate.alpha {
                        return Ok(score);
                    }
                }
                let window = Window { alpha: candidate.alpha, ..node.window };
                Ok(-worker.search::<Pv>(next, -window, depth, false)?)
            },
        )
    }

    /// Asks whether a move beats alpha: first at a reduced depth, and if so again at its own.
    #[inline(always)]
    fn scout<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        next: &Position,
        depth: &mut Depth,
    ) -> Searched {
        let window = -Window::above(candidate.alpha);
        let reduced = (*depth - self.reduction::<N>(node, candidate, next)).max(Depth::ONE);
        if reduced < *depth {
            self.note_reduction(depth.0 - reduced.0);
            let score = -self.search::<Scout>(next, window, reduced, true)?;
            self.note_reduction(0);
            if score <= candidate.alpha {
                return Ok(score);
            }
            *depth = research_depth(*depth, score, candidate.best);
            if reduced >= *depth {
                return Ok(score);
            }
        }
        Ok(-self.search::<Scout>(next, window, *depth, !node.expects_cutoff)?)
    }

    /// A score far above beta comes from a search that pruned for beta, and so flatters the position.
    /// The shallower that search, the further the score is drawn back.
    #[inline(always)]
    pub(super) fn tempered(&self, score: Score, node: &Node) -> Score {
        let (beta, weight) = (node.window.beta, node.depth.0.max(1));
        match self.policy.may_skip() && score > beta && !score.is_decided() && !beta.is_decided() {
            true => Score((score.0 * weight + beta.0) / (weight + 1)),
            false => score,
        }
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        match node.excluded {
            Some(_) => node.window.alpha,
            None if node.position.in_check() => -Score::mate_at(self.ply),
            None => Score::DRAW,
        }
    }
}
