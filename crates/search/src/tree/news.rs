//! How a selective search takes up what its auditors find.

use plumb_board::Move;

use super::{Worker, second_look::TIP_SLACK_PLIES};
use crate::{Find, FindKind, Line, Progress};

impl Worker<'_> {
    /// Works the new finds into `lines` and the root, and tells whether there were any.
    pub(super) fn hear_news(&mut self, lines: &mut Vec<Line>) -> bool {
        let finds = self.take_finds();
        for find in &finds {
            match find.kind {
                FindKind::Mate => self.hear_mate(find, lines),
                FindKind::MateAgainst => self.abandon_move(find, lines),
                FindKind::BetterMove => self.announce(find),
            }
        }
        !finds.is_empty()
    }

    /// With no time left to search a find, only a mate counts, or a tip that saw deeper than the search.
    pub fn hear_last_words(&mut self, mut lines: Vec<Line>) -> Vec<Line> {
        for find in self.take_finds().iter().filter(|find| find.kind == FindKind::Mate) {
            self.hear_mate(find, &mut lines);
        }
        let request = self.shared.request;
        // Scores of different depths would not rank several lines fairly, nor honour a depth limit.
        let Some(best) = lines.first().filter(|_| request.lines <= 1 && request.limits.depth.is_none())
        else {
            return lines;
        };
        let sees_further = |tip: &Line| {
            !best.score.is_decided()
                && tip.depth > best.depth
                && tip.score > best.score
                && tip.moves[0] != best.moves[0]
                && self.is_open(tip)
        };
        self.shared.bulletin.best_tip(sees_further).map_or(lines, |tip| vec![tip])
    }

    /// A move that an auditor finds better, to be searched first until this search has gone deeper.
    pub(super) fn tipped_move(&self, contenders: &[Move], favourite: Option<Move>) -> Option<Move> {
        let is_due = |tip: &Line| {
            let mv = tip.moves[0];
            self.iteration <= (tip.depth + TIP_SLACK_PLIES + 1) as i32
                && Some(mv) != favourite
                && contenders.contains(&mv)
        };
        let listens = self.watch.finds_heard > 0 && self.root.leading.is_none();
        listens.then(|| self.shared.bulletin.best_tip(is_due)).flatten().map(|tip| tip.moves[0])
    }

    fn is_open(&self, tip: &Line) -> bool {
        self.root.refutation_of(tip.moves[0]).is_none()
    }

    fn take_finds(&mut self) -> Vec<Find> {
        let finds = self.shared.bulletin.finds_after(self.watch.finds_heard);
        self.watch.finds_heard += finds.len();
        finds
    }

    fn hear_mate(&mut self, find: &Find, lines: &mut Vec<Line>) {
        if self.adopt_mate(&find.line, lines) {
            self.announce(find);
            self.report(lines);
        }
    }

    /// A proved mate overrides every score, and whatever tablebases think of its move. Tells whether it
    /// has a place among the lines, which faster mates may have filled.
    pub(super) fn adopt_mate(&mut self, mate: &Line, lines: &mut Vec<Line>) -> bool {
        let mate = Line { depth: lines.first().map_or(0, |best| best.depth).max(1), ..mate.clone() };
        self.root.raise_to_top_rank(mate.moves[0]);
        self.root.finished = vec![mate.clone()];
        self.root.finished.extend(lines.iter().filter(|line| line.depth > 0).cloned());
        *lines = self.merged_with(lines);
        self.root.finished.clear();
        lines.contains(&mate)
    }

    /// All that was known of the other moves is that they were worse, so the deepening starts over. The
    /// hash table makes that quick, and there is a sound answer again within moments.
    fn abandon_move(&mut self, find: &Find, lines: &mut Vec<Line>) {
        let mv = find.line.moves[0];
        let is_first_word = self.root.refutation_of(mv).is_none();
        self.root.refute(find.line.clone());
        if is_first_word && lines.iter().any(|line| line.moves[0] == mv && !line.score.is_loss()) {
            self.announce(find);
            lines.retain(|line| line.moves[0] != mv);
            if lines.is_empty() {
                *lines = self.unsearched_line();
            }
            self.depth_to_regain = self.depth_to_regain.max(self.trend.len() as u32);
            self.trend.clear();
            self.watch.is_satisfied = false;
        }
    }

    fn announce(&self, find: &Find) {
        self.watch.observer.inspect(|observer| observer(Progress::Find(find.clone())));
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::Game;
    use plumb_eval::EvalKind;

    use super::*;
    use crate::{
        Bound, Control, Limits, Request, Score,
        policy::Policy,
        table::Table,
        tree::{Memory, Shared},
        units::Ply,
    };

    /// The best move in a position where a queen hangs, after an auditor has said something made up.
    fn best_after(kind: FindKind, mv: &str, score: Score, depth_limit: Option<u32>) -> (String, Score) {
        let game = Game::new("4k3/pp6/8/3q4/4P3/8/PP6/4K3 w".parse().unwrap());
        let request =
            Request::new(&game, Limits { depth: depth_limit, nodes: Some(20_000), ..Limits::default() });
        let (evaluation, control, mut table) = (EvalKind::default(), Control::default(), Table::new());
        table.resize(1).unwrap();
        let shared = Shared::new(&request, &control, &table, evaluation.wdl_model(), true);
        let moves = vec![game.position().parse_move(mv).unwrap()];
        let line = Line { moves, score, bound: Bound::Exact, depth: 99, selective_depth: 1 };
        shared.bulletin.set_tip(line.moves[0], (kind == FindKind::BetterMove).then(|| line.clone()));
        shared.bulletin.post(kind, line);

        let mut memory = Memory::new(&evaluation);
        let mut worker = Worker::leader(&shared, &mut memory, Policy::Selective, None);
        let lines = worker.run();
        let best = worker.hear_last_words(lines).remove(0);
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
    fn a_deeper_tip_has_the_last_word_unless_the_depth_is_limited() {
        assert_eq!(best_after(FindKind::BetterMove, "a2a3", Score(9000), None).0, "a2a3");
        assert_eq!(best_after(FindKind::BetterMove, "a2a3", Score(9000), Some(6)).0, "e4d5");
    }
}
