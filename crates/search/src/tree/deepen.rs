//! Iterative deepening: search one ply deep, then two, and so on. Each iteration orders the moves for
//! the next, which more than repays it, and there is an answer whenever time runs out.

use std::cmp::Reverse;

use plumb_board::Move;

use super::{Searched, Worker};
use crate::{Bound, Line, MAX_DEPTH, Score, clock::Confidence, params::*, score::Window, units::Depth};

impl Worker<'_> {
    /// Searches until a limit is met, and returns the best lines. An auditor's find breaks the running
    /// iteration off, which then starts again with it.
    pub fn run(&mut self) -> Vec<Line> {
        let mut lines = self.resumed_lines().unwrap_or_else(|| self.unsearched_line());
        while !lines.is_empty() && self.deepen_to_the_limits(&mut lines).is_err() {
            self.salvage(&mut lines);
            if !self.hear_news(&mut lines) {
                break;
            }
        }
        self.publish_counts();
        lines
    }

    fn resumed_lines(&mut self) -> Option<Vec<Line>> {
        let lines = self.shared.request.resume?.lines.clone();
        self.look_for_a_fortress(lines.first()?);
        self.report(&lines);
        Some(lines)
    }

    /// Something legal to play, should the search be stopped before its first result.
    pub(super) fn unsearched_line(&mut self) -> Vec<Line> {
        let score = self.evaluate(self.shared.request.game.position());
        let line =
            |mv: Move| Line { moves: vec![mv], score, bound: Bound::Exact, depth: 0, selective_depth: 0 };
        let contenders = self.root.contenders().into_iter();
        contenders.min_by_key(|&mv| self.root.refutation_of(mv).is_some()).map(line).into_iter().collect()
    }

    /// Keeps what an unfinished iteration has shown.
    fn salvage(&mut self, lines: &mut Vec<Line>) {
        // The moves not yet searched might escape a loss, so it is not established.
        let leading = self.root.leading.take().filter(|line| !line.score.is_loss());
        self.root.finished.extend(leading);
        *lines = self.merged_with(lines);
        self.root.finished.clear();
        self.rewind();
    }

    fn deepen_to_the_limits(&mut self, lines: &mut Vec<Line>) -> Searched<()> {
        let limits = self.shared.request.limits;
        let last = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        match limits.mate {
            Some(moves) => self.search_for_mate(lines, moves, last),
            None => self.deepen(lines, last),
        }
    }

    pub(super) fn completed_depth(&self) -> u32 {
        self.trend.len() as u32
    }

    /// Searches each depth that is not yet complete, up to `last`.
    pub(super) fn deepen(&mut self, lines: &mut Vec<Line>, last: u32) -> Searched<()> {
        let request = self.shared.request;
        for depth in self.completed_depth() + 1..=last {
            self.iteration = Depth(depth as i32);
            if !self.policy.may_skip() {
                self.readmit_mating_moves()?;
            }
            for _ in 0..request.lines.clamp(1, request.root_moves.len()) {
                self.search_next_line(lines)?;
            }
            let deeper = self.merged_with(lines);
            let earlier = std::mem::replace(lines, deeper);
            self.root.finished.clear();
            self.trend.push(lines[0].score);
            self.look_for_a_fortress(&lines[0]);
            if !self.policy.may_skip() {
                self.shared.bulletin.raise_verified_depth(depth);
            }
            self.report(lines);
            let confidence = self.confidence(&lines[0], &earlier[0]);
            self.stop_if_satisfied(&lines[0], confidence)?;
        }
        Ok(())
    }

    fn confidence(&mut self, best: &Line, was_best: &Line) -> Confidence {
        self.stable_depths = if best.moves[0] == was_best.moves[0] { self.stable_depths + 1 } else { 0 };
        Confidence {
            effort_percent: (100 * self.root.get(best.moves[0]).1 / self.watch.nodes.max(1)) as i32,
            stable_depths: self.stable_depths,
            score_drop: was_best.score.0 - best.score.0,
        }
    }

    /// Aspiration windows: expect a score near the last one, since a narrow window prunes more. When
    /// the score falls outside, widen that side and search again.
    pub(super) fn search_next_line(&mut self, earlier: &[Line]) -> Searched<()> {
        let contenders = self.root.contenders();
        let expected = earlier.iter().find(|line| line.depth > 0 && contenders.contains(&line.moves[0]));
        let mut margin = aspiration_margin();
        let mut window = match expected {
            Some(line) if self.iteration >= aspiration_depth() => {
                Window { alpha: below(line.score, margin), beta: -below(-line.score, margin) }
            }
            _ => Window::FULL,
        };
        let mut depth = self.iteration;
        loop {
            let favourite = self.root.leading.as_ref().or(expected).map(|line| line.moves[0]);
            let score = self.search_root(window, depth, favourite)?;
            match window.bound_on(score) {
                Bound::Exact => break,
                Bound::Upper => {
                    let doubted = self.root.leading.take().or_else(|| expected.cloned());
                    let bound = |line: Line| Line {
                        score: window.alpha,
                        bound: Bound::Upper,
                        depth: self.iteration.0 as u32,
                        ..line
                    };
                    self.report_bound(doubted.map(bound));
                    if !window.beta.is_decided() {
                        window.beta = window.alpha.midway_to(window.beta);
                    }
                    (window.alpha, depth) = (below(score, margin), self.iteration);
                }
                Bound::Lower => {
                    self.report_bound(self.root.leading.clone());
                    window.beta = -below(-score, margin);
                    // A move that keeps beating the window is good enough to confirm more cheaply.
                    if self.policy.may_skip() && !score.is_decided() {
                        depth =
                            (depth - 1).max(self.iteration - aspiration_reduction_limit()).max(Depth::ONE);
                    }
                }
            }
            margin += margin * aspiration_growth_percent() / 100;
        }
        self.root.finished.extend(self.root.leading.take());
        Ok(())
    }

    /// This iteration's lines, best first, filled up from the earlier ones. A mate once found stays,
    /// even if pruning hides it from a deeper iteration.
    pub(super) fn merged_with(&self, earlier: &[Line]) -> Vec<Line> {
        let mates = earlier.iter().filter(|line| line.score.is_win() && line.score.plies_to_mate().is_some());
        let depth = self.root.finished.first().map_or(0, |line| line.depth);
        let mut newest = self.root.finished.clone();
        newest.extend(mates.map(|line| Line { depth: line.depth.max(depth), ..line.clone() }));
        newest.sort_by_key(|line| Reverse((self.root.get(line.moves[0]).0.rank, line.score)));

        let mut merged: Vec<Line> = Vec::new();
        for line in newest.into_iter().chain(earlier.iter().cloned()) {
            if merged.len() < self.shared.request.lines.max(1)
                && merged.iter().all(|kept| kept.moves[0] != line.moves[0])
            {
                merged.push(line);
            }
        }
        merged
    }
}

/// A window's edge below `score`. No edge lies among the mates, so that no bound looks like one.
fn below(score: Score, margin: i32) -> Score {
    let edge = score - margin;
    if score.is_decided() || edge.is_decided() { Window::FULL.alpha } else { edge }
}
