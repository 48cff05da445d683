//! A node's use of the transposition table (TT): probing, cutoffs and storing.

use plumb_board::{Move, Position};

use super::{
    AlphaBeta,
    node::{Node, NodeKind},
    static_eval::StaticEval,
};
use crate::{
    Score,
    score::Window,
    transposition::TtEntry,
    units::{Depth, FIFTY_MOVES},
};

/// This near to the fifty-move draw, a score stored with another count is no longer trusted.
const LAST_TRUSTED_CLOCK: u32 = 90;

impl AlphaBeta<'_> {
    /// Starts a node from its TT entry. An entry whose move is illegal is a key collision.
    #[inline(always)]
    pub(super) fn probe_tt<'p, N: NodeKind>(
        &self,
        position: &'p Position,
        window: Window,
        depth: Depth,
        is_cut_node: bool,
    ) -> Node<'p> {
        let entry = self.tt.probe(self.policy.tt_key(position.key()));
        let entry = entry.filter(|entry| entry.mv.is_none_or(|mv| position.is_legal(mv)));
        let entry = entry.map(|entry| TtEntry { score: entry.score.delayed(self.ply.0.into()), ..entry });
        Node {
            position,
            window,
            depth,
            is_cut_node,
            tt_entry: entry,
            tt_move: entry.and_then(|entry| entry.mv).or_else(|| self.borrowed_move(position)),
            excluded_move: None,
            tt_pv: N::IS_PV || entry.is_some_and(|entry| entry.tt_pv),
            eval: StaticEval::IN_CHECK,
            tablebase_bounds: Window::FULL,
        }
    }

    /// A full-depth search may not take a selective one's score, but it may try its move first.
    #[inline(always)]
    fn borrowed_move(&self, position: &Position) -> Option<Move> {
        if self.policy.may_skip() { None } else { self.selective_move(position) }
    }

    /// The TT move that a selective search has left.
    #[inline(never)]
    pub fn selective_move(&self, position: &Position) -> Option<Move> {
        self.tt.probe(position.key())?.mv.filter(|&mv| position.is_legal(mv))
    }

    /// TT cutoff: an earlier search that went as deep may already answer the question. PV nodes search on,
    /// since they must produce a line.
    #[inline(always)]
    pub(super) fn tt_cutoff<N: NodeKind>(&self, node: &Node) -> Option<Score> {
        let entry = node
            .tt_entry
            .filter(|entry| !N::IS_PV && entry.depth >= node.depth && self.policy.trusts(entry))?;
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

    /// Stores a score that the evaluation alone has given, mainly to spare evaluating it again.
    #[inline(always)]
    pub(super) fn store_stand_pat(&self, node: &Node, score: Score) {
        if node.tt_entry.is_none() {
            self.store_tt(&Node { depth: Depth::HORIZON, ..*node }, score, None, false);
        }
    }

    /// Stores a node's result. Only one that `holds_on_any_path` may serve a full-depth search.
    #[inline(always)]
    pub(super) fn store_tt(&self, node: &Node, score: Score, mv: Option<Move>, holds_on_any_path: bool) {
        let entry = TtEntry {
            mv,
            score: score.delayed(-i32::from(self.ply.0)),
            bound: node.window.bound_on(score),
            raw_eval: node.eval.raw,
            depth: node.depth,
            tt_pv: node.tt_pv,
            is_full_depth: holds_on_any_path && !self.policy.may_skip(),
        };
        self.tt.store(self.policy.tt_key(node.position.key()), entry);
    }
}
