//! A second look at the root moves that the selective search has passed over.
//!
//! That search gives them a few percent of its time, and reduces them besides. Here each has a null-window
//! search of its own, unreduced, which asks only whether it beats the current choice. A no is cheap, so the
//! moves soon go deeper than the choice itself, to where a sacrifice shows its point.

use std::time::Instant;

use plumb_board::{Move, Position, Role, attacks};

use super::{Auditor, CurrentResult, WorkShare};
use crate::{
    Bound, FindKind, Line, MAX_DEPTH, Request, Score,
    alpha_beta::{AlphaBeta, Policy},
    units::Depth,
};

/// A move is better only by at least this much, or every equal move would be a find.
pub const BETTER_MOVE_MARGIN: i32 = 20;
/// The selective search reduces most other moves by at least this, so a look that much shallower counts.
pub const DEPTH_SLACK_PLIES: u32 = 2;
/// Before this depth the selective search changes its mind by itself, within moments.
const LEAST_RIVAL_DEPTH: u32 = 8;
/// The moves deepen in step, but some are kept this many plies ahead.
const FORTRESS_BREAKER_LEAD: u32 = 6;
const SACRIFICE_LEAD: u32 = 2;
const VERIFIED_MOVE_LEAD: u32 = 2;
/// A side with no more pieces than this, beside king and pawns, may run out of useful moves.
const PIECES_IN_A_ZUGZWANG: usize = 2;
/// A better move's line is read from the TT, for this many plies at most.
const LINE_PLIES: usize = 12;

/// One auditor's share of the root moves, sacrifices first.
pub struct SecondLook(Vec<NeglectedMove>);

struct NeglectedMove {
    mv: Move,
    could_break_a_fortress: bool,
    /// The depth of its last look.
    depth: u32,
    is_posted: bool,
}

impl SecondLook {
    pub fn new(request: &Request, share: WorkShare) -> Self {
        let (position, root_moves) = (request.game.position(), request.root_moves.iter());
        let top_rank = root_moves.clone().map(|root_move| root_move.rank).max();
        let mut moves: Vec<Move> = root_moves
            .filter(|root_move| Some(root_move.rank) == top_rank)
            .map(|root_move| root_move.mv)
            .collect();
        let is_sacrifice = |mv: Move| !position.see_ge(mv, 0);
        moves.sort_by_key(|&mv| !is_sacrifice(mv));
        let neglected = |mv: Move| NeglectedMove {
            mv,
            could_break_a_fortress: could_break_a_fortress(position, mv),
            depth: 0,
            is_posted: false,
        };
        Self(moves.into_iter().skip(share.index).step_by(share.of).map(neglected).collect())
    }

    /// The neglected move that lags furthest behind.
    fn next(&mut self, current: &CurrentResult, verified: Option<&Line>) -> Option<&mut NeglectedMove> {
        let lead = |neglected: &NeglectedMove| match verified {
            _ if current.suspects_fortress && neglected.could_break_a_fortress => FORTRESS_BREAKER_LEAD,
            Some(line) if line.moves[0] == neglected.mv => VERIFIED_MOVE_LEAD,
            _ if neglected.could_break_a_fortress => SACRIFICE_LEAD,
            _ => 0,
        };
        let is_neglected = |mv: Move| current.lines.iter().all(|line| line.moves[0] != mv);
        let open =
            self.0.iter_mut().filter(|neglected| neglected.depth < MAX_DEPTH && is_neglected(neglected.mv));
        open.min_by_key(|neglected| neglected.depth as i32 - lead(neglected) as i32)
    }
}

/// A sacrifice or a pawn break.
pub fn could_break_a_fortress(position: &Position, mv: Move) -> bool {
    !position.see_ge(mv, 0) || is_pawn_break(position, mv)
}

/// A pawn move that takes something, or offers itself to an enemy pawn.
fn is_pawn_break(position: &Position, mv: Move) -> bool {
    let us = position.turn();
    let takers = attacks::pawn(us, mv.to()) & position.pieces(!us, Role::Pawn);
    position.by_role(Role::Pawn).contains(mv.from()) && (!mv.is_quiet() || !takers.is_empty())
}

/// A null move would let such an opponent pass, which is just what it cannot do.
fn may_be_put_in_zugzwang(position: &Position) -> bool {
    let men = position.by_color(!position.turn());
    (men & !(position.by_role(Role::Pawn) | position.by_role(Role::King))).len() <= PIECES_IN_A_ZUGZWANG
}

impl Auditor<'_> {
    /// Looks at one move after another until the turn ends, or none is left that could be better.
    pub(super) fn take_a_second_look(&mut self, turn_ends: Instant) {
        let position = self.shared.request.game.position();
        while self.begin_turn(Policy::Selective, turn_ends) {
            let current = self.blackboard.current_result();
            let Some(rival) = current.lines.last().filter(|line| !line.score.is_decided()) else { return };
            let Some(neglected) = self.second_look.next(&current, self.verification.best()) else { return };
            let (bar, depth) = (rival.score + BETTER_MOVE_MARGIN, neglected.depth + 1);
            self.search.root_depth = Depth(depth as i32);
            if may_be_put_in_zugzwang(position) {
                self.search.forbid_null_moves(depth / 2);
            }
            let Ok(reaches_the_bar) = self.search.root_move_reaches(neglected.mv, bar) else { return };
            neglected.depth = depth;

            let is_better =
                reaches_the_bar && depth + DEPTH_SLACK_PLIES >= rival.depth.max(LEAST_RIVAL_DEPTH);
            let line = is_better.then(|| neglected.line(&self.search, position, bar));
            self.blackboard.set_better_move(neglected.mv, line.clone());
            if let Some(line) = line.filter(|_| !neglected.is_posted) {
                self.blackboard.post(FindKind::BetterMove, line);
            }
            neglected.is_posted = is_better;
        }
    }
}

impl NeglectedMove {
    /// A null-window search keeps no line, so this follows the TT moves.
    fn line(&self, search: &AlphaBeta, root: &Position, score: Score) -> Line {
        let (mut moves, mut position) = (vec![self.mv], root.play(self.mv));
        while moves.len() < LINE_PLIES
            && let Some(mv) = search.selective_move(&position)
        {
            moves.push(mv);
            position.advance(mv);
        }
        Line { score, bound: Bound::Lower, depth: self.depth, selective_depth: self.depth, moves }
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::Game;

    use super::*;
    use crate::Limits;

    /// The moves in the order of their first looks.
    fn order(share: WorkShare, suspects_fortress: bool, looks: usize) -> Vec<String> {
        let game = Game::new("4k3/8/8/2p5/8/8/1P6/2R1K3 w".parse().unwrap());
        let mut look = SecondLook::new(&Request::new(&game, Limits::default()), share);
        let current = CurrentResult { lines: Vec::new(), suspects_fortress };
        let mut take = || {
            let neglected = look.next(&current, None).unwrap();
            neglected.depth += 1;
            neglected.mv.to_string()
        };
        (0..looks).map(|_| take()).collect()
    }

    #[test]
    fn auditors_divide_the_moves() {
        let mut all =
            [order(WorkShare { index: 0, of: 2 }, false, 9), order(WorkShare { index: 1, of: 2 }, false, 9)]
                .concat();
        assert!(all[..9].iter().all(|mv| !all[9..].contains(mv)));
        all.sort();
        all.dedup();
        assert_eq!(all.len(), 14);
    }

    #[test]
    fn a_suspected_fortress_turns_the_look_to_pawn_breaks() {
        let alone = WorkShare { index: 0, of: 1 };
        assert_eq!(order(alone, true, 6), ["b2b4"; 6]);
        assert_eq!(order(alone, false, 16).iter().filter(|mv| *mv == "b2b4").count(), 3);
    }
}
