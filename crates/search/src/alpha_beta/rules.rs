//! Scores that need no search: draws by rule, known draws, mate distance pruning, and tablebase probes.

use plumb_board::Position;
use plumb_eval::endgame;

use super::{
    AlphaBeta,
    node::{Node, NodeKind},
    pruning::non_pawn_pieces,
};
use crate::{
    Bound, Score, Skill, TablebaseWdl,
    score::Window,
    units::{FIFTY_MOVES, Ply},
};

/// A probe holds at any depth and may have cost a disk read, so it is stored as a deeper result.
const TABLEBASE_DEPTH_BONUS: i32 = 6;

impl AlphaBeta<'_> {
    #[inline(always)]
    pub(super) fn settled_by_the_rules<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
    ) -> Option<Score> {
        if N::IS_PV {
            self.begin_pv();
        }
        if self.is_fifty_move_draw(position)
            || self.is_repetition(position)
            || position.has_insufficient_material()
            || self.is_recognised_draw(position)
        {
            return Some(Score::DRAW);
        }
        if self.ply >= Ply::MAX {
            return Some(self.evaluate(position));
        }
        self.mate_distance_pruning(window)
    }

    /// Interior node recognisers. Stalemate is one, since pruning and standing pat never list the moves; it
    /// is likely only with no piece left. A weakened engine has not learned its endings.
    #[inline(always)]
    fn is_recognised_draw(&self, position: &Position) -> bool {
        non_pawn_pieces(position).is_empty() && position.is_stalemate()
            || endgame::is_known_draw(position) && self.skill == Skill::default()
    }

    /// A mate on the hundredth ply stands.
    #[inline(always)]
    fn is_fifty_move_draw(&mut self, position: &Position) -> bool {
        let is_draw = position.halfmove_clock() >= FIFTY_MOVES && !position.is_checkmate();
        if is_draw {
            self.note_draw_cause(FIFTY_MOVES as usize);
        }
        is_draw
    }

    /// Whoever can repeat a position once inside the search can do so again, so once is enough there.
    /// A position from the game itself must really stand for the third time.
    #[inline(always)]
    fn is_repetition(&mut self, position: &Position) -> bool {
        let mut seen_before = false;
        let mut distance = 4;
        while distance <= self.frame().reversible_plies as usize {
            if self.keys[self.keys.len() - distance] == position.key() {
                if distance < self.ply.index() || seen_before {
                    self.note_draw_cause(distance);
                    return true;
                }
                seen_before = true;
            }
            distance += 2;
        }
        false
    }

    /// Graph history interaction (GHI): these draws are facts about a path, not about a position. Noting
    /// the ply that they go back to tells the nodes below that their scores might not hold on another path.
    fn note_draw_cause(&mut self, plies_back: usize) {
        self.earliest_draw_cause = self.earliest_draw_cause.min(i32::from(self.ply.0) - plies_back as i32);
    }

    /// Runs a search of the current node, and tells whether its score holds on any path to it.
    #[inline(always)]
    pub(super) fn noting_path_dependence<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let outer_cause = std::mem::replace(&mut self.earliest_draw_cause, i32::MAX);
        let result = search(self);
        let holds_on_any_path = self.earliest_draw_cause >= self.ply.0.into();
        self.earliest_draw_cause = self.earliest_draw_cause.min(outer_cause);
        (result, holds_on_any_path)
    }

    /// Mate distance pruning (MDP): once a mate is known, no node beyond it can give a faster one. Sound.
    #[inline(always)]
    fn mate_distance_pruning(&self, window: Window) -> Option<Score> {
        let (worst, best) = (-Score::mate_at(self.ply), Score::mate_at(self.ply.next()));
        if worst >= window.beta { Some(worst) } else { (best <= window.alpha).then_some(best) }
    }

    /// A tablebase win may still hide a mate, so it is only a lower bound, and a loss an upper one.
    #[inline(always)]
    pub(super) fn tablebase_cutoff(&mut self, node: &mut Node) -> Option<Score> {
        let tablebase = self.tablebase.filter(|_| node.position.halfmove_clock() == 0)?;
        let wdl = tablebase.probe(node.position, node.depth.0)?;
        self.count_tablebase_hit();
        let score = wdl.score_at(self.ply);
        match (wdl, node.window.bound_on(score)) {
            (TablebaseWdl::Draw, _)
            | (TablebaseWdl::Win, Bound::Lower)
            | (TablebaseWdl::Loss, Bound::Upper) => {
                self.store_tt(
                    &Node { depth: node.depth + TABLEBASE_DEPTH_BONUS, ..*node },
                    score,
                    None,
                    false,
                );
                return Some(score);
            }
            (TablebaseWdl::Win, _) => node.tablebase_bounds.alpha = score,
            (TablebaseWdl::Loss, _) => node.tablebase_bounds.beta = score,
        }
        None
    }
}
