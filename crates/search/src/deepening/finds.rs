//! How iterative deepening takes in what auditors and the prover find.

use std::iter;

use plumb_board::Move;

use super::Deepening;
use crate::{Find, FindKind, Line, audit::Inbox};

/// A better move is announced once the search has agreed for this many iterations running, or ends with it.
const ITERATIONS_TO_HOLD_UP: u32 = 2;

/// A move that an auditor finds better, and that is yet to be announced.
pub(super) struct Suggestion {
    mv: Move,
    /// The depth after which it is no longer tried first.
    last_depth: u32,
    iterations_held: u32,
}

impl Deepening<'_> {
    /// Works the new finds into the lines and the root, and tells whether there were any.
    pub(super) fn take_in_finds(&mut self) -> bool {
        let finds = self.monitor.inbox.read_finds();
        for find in &finds {
            match find.kind {
                FindKind::Mate => self.take_in_mate(find),
                FindKind::BetterMove => self.take_in_suggestion(&find.line),
                FindKind::MateAgainst if self.abandon_move(&find.line) => {
                    self.monitor.reporter.announce_find(find)
                }
                FindKind::MateAgainst => {}
            }
        }
        !finds.is_empty()
    }

    /// With no time left to search a find, only a mate counts, or a move that was searched deeper.
    pub(super) fn take_in_last_finds(&mut self) {
        let (inbox, request) = (&self.monitor.inbox, self.shared.request);
        for find in inbox.read_finds().iter().filter(|find| find.kind == FindKind::Mate) {
            self.take_in_mate(find);
        }
        if let Some(best) = self.lines.first().filter(|_| request.takes_any_depth())
            && let Some(line) = inbox.line_that_overrules(best, &self.root)
        {
            self.take_in_suggestion(&line);
            self.lines = vec![line];
        }
        self.announce_suggestions(1);
    }

    /// A move that the search has come to by itself is nobody's find.
    fn take_in_suggestion(&mut self, line: &Line) {
        let mv = line.moves[0];
        if self.lines.iter().all(|own| own.moves[0] != mv) {
            self.suggestions.retain(|old| old.mv != mv);
            self.suggestions.push(Suggestion {
                mv,
                last_depth: Inbox::last_depth_to_try(line),
                iterations_held: 0,
            });
        }
    }

    pub(super) fn announce_suggestions_that_held_up(&mut self) {
        self.announce_suggestions(ITERATIONS_TO_HOLD_UP);
    }

    /// Each comes with the search's own line and score for it.
    fn announce_suggestions(&mut self, iterations_needed: u32) {
        let depth = self.completed_depth();
        self.suggestions.retain_mut(|suggestion| {
            let Some(line) = self.lines.iter().find(|line| line.moves[0] == suggestion.mv) else {
                suggestion.iterations_held = 0;
                return depth < suggestion.last_depth;
            };
            suggestion.iterations_held += 1;
            let has_held_up = suggestion.iterations_held >= iterations_needed;
            if has_held_up {
                self.monitor.reporter.announce_find(&Find { kind: FindKind::BetterMove, line: line.clone() });
            }
            !has_held_up
        });
    }

    fn take_in_mate(&mut self, find: &Find) {
        if self.adopt_mate(&find.line) {
            self.monitor.reporter.announce_find(find);
            self.report();
        }
    }

    /// A proved mate overrides every score, and whatever tablebases think of its move. Tells whether it
    /// has a place among the lines, which faster mates may have filled.
    pub(super) fn adopt_mate(&mut self, mate: &Line) -> bool {
        let mate = Line { depth: self.lines.first().map_or(0, |best| best.depth).max(1), ..mate.clone() };
        self.root.raise_to_top_rank(mate.moves[0]);
        let searched = self.lines.iter().filter(|line| line.depth > 0).cloned();
        self.merge_lines(iter::once(mate.clone()).chain(searched).collect());
        self.lines.contains(&mate)
    }

    /// Gives up a move that gets mated, and tells whether it had a line. All that was known of the other
    /// moves is that they were worse, so the deepening starts over. The transposition table makes that
    /// quick, and there is a sound answer again within moments.
    pub(super) fn abandon_move(&mut self, refutation: &Line) -> bool {
        let mv = refutation.moves[0];
        let is_new = self.root.refutation_of(mv).is_none();
        self.root.refute(refutation.clone());
        if !is_new || !self.lines.iter().any(|line| line.moves[0] == mv && !line.score.is_loss()) {
            return false;
        }
        self.lines.retain(|line| line.moves[0] != mv);
        if self.lines.is_empty() {
            self.lines = self.unsearched_line();
        }
        if let Some(time_manager) = &mut self.time_manager {
            time_manager.regain_depth(self.trend.len() as u32);
        }
        self.trend.clear();
        self.monitor.is_past_soft_limit.set(false);
        true
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::Game;
    use plumb_eval::EvalKind;

    use super::*;
    use crate::{
        Bound, Control, Limits, Request, Score,
        alpha_beta::{Policy, ThreadData},
        audit::Blackboard,
        deepening::{DeepeningMonitor, Reporter},
        prover::ProverPool,
        shared::SharedState,
        transposition::TranspositionTable,
        units::Ply,
    };

    /// The best move in a position where a queen hangs, after an auditor has said something made up.
    fn best_after(kind: FindKind, mv: &str, score: Score, depth_limit: Option<u32>) -> (String, Score) {
        let game = Game::new("4k3/pp6/8/3q4/4P3/8/PP6/4K3 w".parse().unwrap());
        let request =
            Request::new(&game, Limits { depth: depth_limit, nodes: Some(20_000), ..Limits::default() });
        let (evaluation, control, mut tt) =
            (EvalKind::default(), Control::default(), TranspositionTable::new());
        tt.resize(1).unwrap();
        let shared = SharedState::new(&request, &control, &tt, evaluation.wdl_model(), None);
        let (blackboard, provers) = (Blackboard::default(), ProverPool::new(&request, 0));
        let moves = vec![game.position().parse_move(mv).unwrap()];
        let line = Line { moves, score, bound: Bound::Exact, depth: 99, selective_depth: 1 };
        blackboard.set_better_move(line.moves[0], (kind == FindKind::BetterMove).then(|| line.clone()));
        blackboard.post(kind, line);

        let mut data = ThreadData::new(&evaluation);
        let monitor = DeepeningMonitor::new(Reporter::new(&shared, &blackboard, None, true), None);
        let mut deepening = Deepening::new(&monitor, &provers, &mut data, Policy::Selective, 0);
        let lines = deepening.run();
        let best = deepening.conclude(lines).lines.remove(0);
        (best.moves[0].to_string(), best.score)
    }

    #[test]
    fn a_mate_overrides_every_score() {
        let mate = Score::mate_at(Ply(41));
        assert_eq!(best_after(FindKind::Mate, "a2a3", mate, Some(6)), ("a2a3".to_owned(), mate));
    }

    #[test]
    fn a_move_that_gets_mated_is_given_up() {
        let (mv, score) = best_after(FindKind::MateAgainst, "e4d5", -Score::mate_at(Ply(40)), Some(6));
        assert!(mv != "e4d5" && !score.is_decided());
    }

    #[test]
    fn a_deeper_second_look_has_the_last_word_unless_the_depth_is_limited() {
        assert_eq!(best_after(FindKind::BetterMove, "a2a3", Score(9000), None).0, "a2a3");
        assert_eq!(best_after(FindKind::BetterMove, "a2a3", Score(9000), Some(6)).0, "e4d5");
    }
}
