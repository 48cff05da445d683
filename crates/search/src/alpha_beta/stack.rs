//! The search stack, a frame for each ply from the root to the current node, and making moves along it.
//! Stockfish reaches these frames through `ss`.

use plumb_board::{Bitboard, Game, Move, Position};

use super::{AlphaBeta, Searched};
use crate::{
    Score,
    history::{HistoryContext, PieceTo, Threats},
    units::Ply,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// The corrected static evaluation; none in check.
    pub static_eval: Option<Score>,
    /// The move being searched; none for a null move.
    pub mv: Option<Move>,
    pub piece_to: PieceTo,
    /// The squares that the opponent attacks, by which history knows that move.
    pub attacked: Bitboard,
    /// By how many plies that move is reduced.
    pub reduction: i32,
    /// How many nodes of this ply have reached beta since their grandparent began.
    pub cutoff_count: i32,
    /// The killer move: a quiet move that refuted a sibling of this node, and so may refute this one.
    pub killer: Option<Move>,
    /// How many of the positions before this one it could repeat.
    pub reversible_plies: u32,
}

impl Frame {
    /// Every search starts from fresh frames, so no killer outlives the search that found it.
    pub fn fresh_stack(game: &Game) -> [Self; Ply::SLOTS] {
        let mut stack = [Self::default(); Ply::SLOTS];
        stack[Ply::ROOT.index()].reversible_plies = game.repeatable_keys().len() as u32;
        stack
    }
}

impl AlphaBeta<'_> {
    #[inline(always)]
    pub(super) fn frame(&mut self) -> &mut Frame {
        &mut self.stack[self.ply.index()]
    }

    #[inline(always)]
    pub(super) fn frame_before(&self, plies: u8) -> &Frame {
        &self.stack[self.ply.back(plies).index()]
    }

    #[inline(always)]
    pub(super) fn frame_after(&mut self, plies: u8) -> &mut Frame {
        &mut self.stack[usize::from(self.ply.0.wrapping_add(plies))]
    }

    #[inline(always)]
    pub(super) fn last_moves(&self) -> [PieceTo; 2] {
        let [last, before, _] = self.moves_before(0);
        [last, before]
    }

    /// The moves that continuation history sees behind a move made `plies` ago.
    #[inline(always)]
    pub(super) fn moves_before(&self, plies: u8) -> [PieceTo; 3] {
        let piece_to = |distance: u8| self.frame_before(plies + distance).piece_to;
        [piece_to(1), piece_to(2), piece_to(4)]
    }

    #[inline(always)]
    pub(super) fn context(&mut self, position: &Position) -> HistoryContext {
        let threats = Threats::against_side_to_move(position);
        self.frame().attacked = threats.all;
        HistoryContext { threats, previous_moves: self.moves_before(0) }
    }

    /// Makes a move, runs `then` on the position after it, and unmakes it.
    #[inline(always)]
    pub(super) fn with_move(
        &mut self,
        position: &Position,
        mv: Move,
        then: impl FnOnce(&mut Self, &Position) -> Searched,
    ) -> Searched {
        self.count_node()?;
        self.data.evaluator.push(position, mv);
        let mut next = position.clone();
        next.advance(mv);
        let reversible_plies = next.halfmove_clock().min(self.frame().reversible_plies + 1);
        self.push_ply(position, Some(mv), reversible_plies);
        self.data.correction_history.prefetch(&next, self.last_moves());
        let score = then(self, &next)?;
        self.pop_ply();
        self.data.evaluator.pop();
        Ok(score)
    }

    #[inline(always)]
    pub(super) fn push_ply(&mut self, from: &Position, mv: Option<Move>, reversible_plies: u32) {
        self.keys.push(from.key());
        let frame = self.frame();
        (frame.mv, frame.reduction) = (mv, 0);
        frame.piece_to = mv.map_or(PieceTo::default(), |mv| PieceTo::of(from, mv));
        self.ply = self.ply.next();
        self.frame().reversible_plies = reversible_plies;
    }

    #[inline(always)]
    pub(super) fn pop_ply(&mut self) {
        self.ply = self.ply.back(1);
        self.keys.pop();
    }

    /// Tells the current node by how much the move to it is reduced.
    #[inline(always)]
    pub(super) fn note_reduction(&mut self, plies: i32) {
        self.stack[self.ply.back(1).index()].reduction = plies;
    }

    /// Returns to the root from wherever a search was broken off.
    pub fn rewind(&mut self) {
        self.keys.truncate(self.game.repeatable_keys().len());
        self.data.evaluator.reset(self.game.position());
        self.data.moves.top = 0;
        (self.ply, self.nmp_min_ply, self.earliest_draw_cause) = (Ply::ROOT, Ply::ROOT, i32::MAX);
    }

    #[inline(always)]
    pub(super) fn begin_pv(&mut self) {
        self.data.pv_table[self.ply.index()].clear();
        self.selective_depth = self.selective_depth.max(self.ply);
    }

    /// The best line from here is now `mv` and the line found after it.
    pub(super) fn update_pv(&mut self, mv: Move) {
        if let [here, below, ..] = &mut self.data.pv_table[self.ply.index()..] {
            here.clear();
            here.push(mv);
            here.extend_from_slice(below);
        }
    }
}
