//! Aspiration windows: expect a score near the last iteration's, since a narrow window prunes more. When
//! the root fails low or high, widen that side and search again.

use super::{AlphaBeta, RootMoves, Searched};
use crate::{Bound, Line, Score, params::*, score::Window, units::Depth};

impl AlphaBeta<'_> {
    /// Finishes the line of the best move that has none yet. `previous` are the last iteration's lines.
    pub fn aspiration_search(&mut self, root: &mut RootMoves, previous: &[Line]) -> Searched<()> {
        let contenders = root.contenders();
        let expected = previous.iter().find(|line| line.depth > 0 && contenders.contains(&line.moves[0]));
        let mut delta = aspiration_margin();
        let mut window = match expected {
            Some(line) if self.root_depth >= aspiration_depth() => {
                Window { alpha: below(line.score, delta), beta: above(line.score, delta) }
            }
            _ => Window::FULL,
        };
        let mut depth = self.root_depth;
        loop {
            let pv_move = root.leading.as_ref().or(expected).map(|line| line.moves[0]);
            let score = self.search_root(root, &contenders, window, depth, pv_move)?;
            match window.bound_on(score) {
                Bound::Exact => break,
                Bound::Upper => {
                    if let Some(line) = root.leading.take().or_else(|| expected.cloned()) {
                        let depth = self.root_depth.0 as u32;
                        self.announce_failure(&Line {
                            score: window.alpha,
                            bound: Bound::Upper,
                            depth,
                            ..line
                        });
                    }
                    if !window.beta.is_decided() {
                        window.beta = window.alpha.midway_to(window.beta);
                    }
                    (window.alpha, depth) = (below(score, delta), self.root_depth);
                }
                Bound::Lower => {
                    if let Some(line) = &root.leading {
                        self.announce_failure(line);
                    }
                    window.beta = above(score, delta);
                    // Fail-high reduction: a move that keeps beating the window is confirmed more cheaply.
                    if self.policy.may_skip() && !score.is_decided() {
                        depth =
                            (depth - 1).max(self.root_depth - aspiration_reduction_limit()).max(Depth::ONE);
                    }
                }
            }
            delta += delta * aspiration_growth_percent() / 100;
        }
        root.finished.extend(root.leading.take());
        Ok(())
    }

    fn announce_failure(&mut self, line: &Line) {
        self.publish_counts();
        self.monitor.on_aspiration_failure(line);
    }
}

/// A window's edge below `score`. No edge lies among the mates, so that no bound looks like one.
fn below(score: Score, delta: i32) -> Score {
    let edge = score - delta;
    if score.is_decided() || edge.is_decided() { Window::FULL.alpha } else { edge }
}

fn above(score: Score, delta: i32) -> Score {
    -below(-score, delta)
}
