//! The path from the root to the current node: stepping down, stepping up, and what each ply notes.

use plumb_board::{Bitboard, Game, Move, Position};

use super::{Searched, Worker};
use crate::{
    Score,
    history::{Context, Gesture},
    threats::Threats,
    units::Ply,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// The corrected evaluation; none in check.
    pub evaluation: Option<Score>,
    /// The move being searched; none for a null move.
    pub mv: Option<Move>,
    pub gesture: Gesture,
    /// The squares that the opponent attacks, by which history knows that move.
    pub attacked: Bitboard,
    /// By how many plies that move is reduced.
    pub reduction: i32,
    /// How many nodes of this ply have reached beta since their grandparent began.
    pub cutoffs: i32,
    /// A quiet move that refuted a sibling of this node, and so may refute this one.
    pub killer: Option<Move>,
    /// How many of the positions before this one it could repeat.
    pub reversible_plies: u32,
}

impl Frame {
    /// Every search starts from fresh frames, so no killer outlives the search that found it.
    pub fn fresh_path(game: &Game) -> [Self; Ply::SLOTS] {
        let mut frames = [Self::default(); Ply::SLOTS];
        frames[Ply::ROOT.index()].reversible_plies = game.repeatable_keys().len() as u32;
        frames
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply.index()]
    }

    #[inline(always)]
    pub(super) fn frame_before(&self, plies: u8) -> &Frame {
        &self.frames[self.ply.back(plies).index()]
    }

    #[inline(always)]
    pub(super) fn frame_after(&mut self, plies: u8) -> &mut Frame {
        &mut self.frames[usize::from(self.ply.0.wrapping_add(plies))]
    }

    #[inline(always)]
    pub(super) fn last_moves(&self) -> [Gesture; 2] {
        let [last, before, _] = self.moves_before(0);
        [last, before]
    }

    /// The moves that continuation history sees behind a move made `plies` ago.
    #[inline(always)]
    pub(super) fn moves_before(&self, plies: u8) -> [Gesture; 3] {
        let gesture = |distance: u8| self.frame_before(plies + distance).gesture;
        [gesture(1), gesture(2), gesture(4)]
    }

    #[inline(always)]
    pub(super) fn context(&mut self, position: &Position) -> Context {
        let threats = Threats::against_the_mover(position);
        self.frame().attacked = threats.all;
        Context { threats, earlier: self.moves_before(0) }
    }

    /// Makes a move, runs `search` on the position after it, and comes back.
    #[inline(always)]
    pub(super) fn after_move(
        &mut self,
        position: &Position,
        mv: Move,
        search: impl FnOnce(&mut Self, &Position) -> Searched,
    ) -> Searched {
        self.table.prefetch(position.likely_key_after(mv));
        self.count_node()?;
        self.memory.evaluator.push(position, mv);
        let mut next = position.clone();
        next.advance(mv);
        let reversible_plies = next.halfmove_clock().min(self.frame().reversible_plies + 1);
        self.step_down(position, Some(mv), reversible_plies);
        let score = search(self, &next)?;
        self.step_up();
        self.memory.evaluator.pop();
        Ok(score)
    }

    #[inline(always)]
    pub(super) fn step_down(&mut self, from: &Position, mv: Option<Move>, reversible_plies: u32) {
        self.keys.push(from.key());
        let frame = self.frame();
        (frame.mv, frame.reduction) = (mv, 0);
        frame.gesture = mv.map_or(Gesture::default(), |mv| Gesture::of(from, mv));
        self.ply = self.ply.next();
        self.frame().reversible_plies = reversible_plies;
    }

    #[inline(always)]
    pub(super) fn step_up(&mut self) {
        self.ply = self.ply.back(1);
        self.keys.pop();
    }

    /// Tells the current node by how much the move to it is reduced.
    #[inline(always)]
    pub(super) fn note_reduction(&mut self, plies: i32) {
        self.frames[self.ply.back(1).index()].reduction = plies;
    }

    /// Returns to the root from wherever a search was broken off.
    pub(super) fn rewind(&mut self) {
        let game = self.shared.request.game;
        self.keys.truncate(game.repeatable_keys().len());
        self.memory.evaluator.reset(game.position());
        self.memory.moves.top = 0;
        (self.ply, self.first_ply_for_null_moves, self.earliest_draw_cause) =
            (Ply::ROOT, Ply::ROOT, i32::MAX);
    }

    #[inline(always)]
    pub(super) fn begin_variation(&mut self) {
        self.memory.variations[self.ply.index()].clear();
        self.watch.selective_depth = self.watch.selective_depth.max(self.ply);
    }

    /// The best line from here is now `mv` and the line found after it.
    pub(super) fn adopt_variation(&mut self, mv: Move) {
        if let [here, below, ..] = &mut self.memory.variations[self.ply.index()..] {
            here.clear();
            here.push(mv);
            here.extend_from_slice(below);
        }
    }
}
