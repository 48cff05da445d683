//! What a node can know at once: its hash entry and its evaluation. And what it leaves behind.

use plumb_board::{Move, Position};

use super::{
    Worker,
    node::{Node, NodeKind, Outlook},
    rules::FIFTY_MOVES,
};
use crate::{Score, params::*, score::Window, table::Entry, units::Depth};

/// This near to the fifty-move draw, a score stored with another count is no longer trusted.
const LAST_TRUSTED_CLOCK: u32 = 90;

impl Outlook {
    const IN_CHECK: Self = {
        let lowest = Window::FULL.alpha;
        Self { raw: lowest, evaluation: lowest, estimate: lowest, doubt: 0, is_improving: false }
    };
}

impl Worker<'_> {
    /// Starts a node from its hash entry. An entry whose move is illegal belongs to another position.
    #[inline(always)]
    pub(super) fn recall<'p, N: NodeKind>(
        &self,
        position: &'p Position,
        window: Window,
        depth: Depth,
        expects_cutoff: bool,
    ) -> Node<'p> {
        let entry = self.table.probe(self.policy.filing_key(position.key()));
        let entry = entry.filter(|entry| entry.mv.is_none_or(|mv| position.is_legal(mv)));
        let entry = entry.map(|entry| Entry { score: entry.score.delayed(self.ply.0.into()), ..entry });
        Node {
            position,
            window,
            depth,
            expects_cutoff,
            entry,
            hash_move: entry.and_then(|entry| entry.mv).or_else(|| self.borrowed_move(position)),
            excluded: None,
            was_pv: N::IS_PV || entry.is_some_and(|entry| entry.was_pv),
            outlook: Outlook::IN_CHECK,
            possible: Window::FULL,
        }
    }

    /// A full-depth search may not take a selective one's score, but it may try its move first.
    #[inline(always)]
    fn borrowed_move(&self, position: &Position) -> Option<Move> {
        if self.policy.may_skip() { None } else { self.selective_move(position) }
    }

    #[inline(never)]
    pub(super) fn selective_move(&self, position: &Position) -> Option<Move> {
        self.table.probe(position.key())?.mv.filter(|&mv| position.is_legal(mv))
    }

    /// An earlier search that went as deep may already answer the question. PV nodes search on, since
    /// they must produce a line.
    #[inline(always)]
    pub(super) fn hash_cutoff<N: NodeKind>(&self, node: &Node) -> Option<Score> {
        let entry =
            node.entry.filter(|entry| !N::IS_PV && entry.depth >= node.depth && self.policy.trusts(entry))?;
        let clock = node.position.halfmove_clock();
        let mate_comes_in_time = || {
            let plies_left = entry.score.plies_to_mate().map_or(0, |plies| plies - i32::from(self.ply.0));
            clock as i32 + plies_left <= FIFTY_MOVES as i32
        };
        // A full-depth search takes no chance on a draw that its own horizon reaches.
        let last_trusted = if self.policy.may_skip() {
            LAST_TRUSTED_CLOCK
        } else {
            FIFTY_MOVES.saturating_sub(node.depth.0 as u32)
        };
        (entry.bound.settles(entry.score, node.window.beta) && clock < last_trusted && mate_comes_in_time())
            .then_some(entry.score)
    }

    /// Gives the node its outlook, and notes it for the nodes below.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &mut Node) {
        self.frame_after(1).killer = None;
        self.frame_after(2).cutoffs = 0;
        if node.position.in_check() {
            self.frame().evaluation = None;
            return;
        }
        self.look_at(node);
        let earlier = self.frame_before(2).evaluation.or(self.frame_before(4).evaluation);
        node.outlook.is_improving = earlier.is_none_or(|earlier| node.outlook.evaluation > earlier);
        self.frame().evaluation = Some(node.outlook.evaluation);
    }

    /// Evaluates a node that is not in check.
    #[inline(always)]
    pub(super) fn look_at(&mut self, node: &mut Node) {
        let position = node.position;
        let raw = match node.entry {
            Some(entry) if !entry.evaluation.is_decided() => entry.evaluation,
            _ => self.evaluate(position),
        };
        // An advantage that is not being turned into anything fades as the fifty-move draw nears.
        let plies_to_fade = fifty_move_fade_plies() - position.halfmove_clock().min(FIFTY_MOVES) as i32;
        let correction =
            when(self.policy.may_skip(), self.memory.corrections.of(position, self.last_moves()));
        let evaluation = Score::evaluation(raw.0 * plies_to_fade / fifty_move_fade_plies() + correction);
        let knows_better = |entry: &Entry| {
            self.policy.may_skip()
                && !entry.score.is_decided()
                && entry.bound.settles(entry.score, evaluation)
        };
        let estimate = node.entry.filter(knows_better).map_or(evaluation, |entry| entry.score);
        node.outlook = Outlook { raw, evaluation, estimate, doubt: correction.abs(), is_improving: false };
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position) -> Score {
        Score::evaluation(self.memory.evaluator.evaluate(position) + self.skill.misjudgement(position))
    }

    /// Stores a score that the evaluation alone has given, mainly to spare evaluating it again.
    #[inline(always)]
    pub(super) fn remember_standing_pat(&self, node: &Node, score: Score) {
        if node.entry.is_none() {
            self.remember(&Node { depth: Depth::HORIZON, ..*node }, score, None, false);
        }
    }

    /// Stores a node's result. Only one that `holds_on_any_path` may serve a full-depth search.
    #[inline(always)]
    pub(super) fn remember(&self, node: &Node, score: Score, mv: Option<Move>, holds_on_any_path: bool) {
        let entry = Entry {
            mv,
            score: score.delayed(-i32::from(self.ply.0)),
            bound: node.window.bound_on(score),
            evaluation: node.outlook.raw,
            depth: node.depth,
            was_pv: node.was_pv,
            is_full_depth: holds_on_any_path && !self.policy.may_skip(),
        };
        self.table.store(self.policy.filing_key(node.position.key()), entry);
    }
}
