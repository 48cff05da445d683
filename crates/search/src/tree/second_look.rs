//! A second look at the root moves that the selective search has passed over.
//!
//! That search gives them a few percent of its time, and reduces them besides. Here each has a search
//! of its own, unreduced, which asks only whether it beats the standing choice. A no is cheap, so the
//! moves soon go deeper than the choice itself, to where a sacrifice shows its point.

use std::time::Instant;

use plumb_board::{Move, Position, Role, attacks};

use super::{Searched, Worker, node::Scout};
use crate::{
    Bound, FindKind, Line, MAX_DEPTH, Request, Score,
    audit::{Seat, Standing},
    policy::Policy,
    score::Window,
    units::Depth,
};

/// A move is better only by at least this much, or every equal move would be news.
const TIP_MARGIN: i32 = 20;
/// The selective search reduces most other moves by at least this, so a look that much shallower is news.
pub const TIP_SLACK_PLIES: u32 = 2;
/// The moves deepen in step, but some are kept this many plies ahead.
const FORTRESS_BREAKER_LEAD: u32 = 6;
const UNPRUNED_FAVOURITE_LEAD: u32 = 2;
/// A tip's line is read from the hash table, for this many plies at most.
const TIP_LINE_PLIES: usize = 12;

/// One auditor's share of the root moves, sacrifices first.
pub struct SecondLook(Vec<Suspect>);

struct Suspect {
    mv: Move,
    /// Whether it is a sacrifice or a pawn break.
    could_break_a_fortress: bool,
    /// The depth of its last look.
    depth: u32,
    is_tipped: bool,
}

impl SecondLook {
    pub fn new(request: &Request, seat: Seat) -> Self {
        let (position, root_moves) = (request.game.position(), request.root_moves.iter());
        let top_rank = root_moves.clone().map(|root_move| root_move.rank).max();
        let mut moves: Vec<Move> = root_moves
            .filter(|root_move| Some(root_move.rank) == top_rank)
            .map(|root_move| root_move.mv)
            .collect();
        let is_sacrifice = |mv: Move| !position.see_ge(mv, 0);
        moves.sort_by_key(|&mv| !is_sacrifice(mv));
        let suspect = |mv: Move| Suspect {
            mv,
            could_break_a_fortress: is_sacrifice(mv) || is_pawn_break(position, mv),
            depth: 0,
            is_tipped: false,
        };
        Self(moves.into_iter().skip(seat.index).step_by(seat.of).map(suspect).collect())
    }

    /// The neglected move that lags furthest behind.
    fn next(&mut self, standing: &Standing, verified: Option<&Line>) -> Option<&mut Suspect> {
        let lead = |suspect: &Suspect| match verified {
            _ if standing.suspects_fortress && suspect.could_break_a_fortress => FORTRESS_BREAKER_LEAD,
            Some(line) if line.moves[0] == suspect.mv => UNPRUNED_FAVOURITE_LEAD,
            _ => 0,
        };
        let is_neglected = |mv: Move| standing.lines.iter().all(|line| line.moves[0] != mv);
        let open = self.0.iter_mut().filter(|suspect| suspect.depth < MAX_DEPTH && is_neglected(suspect.mv));
        open.min_by_key(|suspect| suspect.depth as i32 - lead(suspect) as i32)
    }
}

/// A pawn move that takes something, or offers itself to an enemy pawn.
fn is_pawn_break(position: &Position, mv: Move) -> bool {
    let us = position.turn();
    let takers = attacks::pawn(us, mv.to()) & position.pieces(!us, Role::Pawn);
    position.by_role(Role::Pawn).contains(mv.from()) && (!mv.is_quiet() || !takers.is_empty())
}

impl Worker<'_> {
    /// Looks at one move after another until the turn ends, or none is left that could be better.
    pub fn take_a_second_look(&mut self, look: &mut SecondLook, verified: Option<&Line>, turn_ends: Instant) {
        let (position, bulletin) = (self.shared.request.game.position(), &self.shared.bulletin);
        while self.begin_turn(Policy::Selective, turn_ends) {
            let standing = bulletin.standing();
            let Some(rival) = standing.lines.last().filter(|line| !line.score.is_decided()) else { return };
            let Some(suspect) = look.next(&standing, verified) else { return };
            let bar = rival.score + TIP_MARGIN;
            let Ok(is_better) = self.reaches(position, suspect.mv, bar, suspect.depth + 1) else { return };
            suspect.depth += 1;

            let is_tip = is_better && suspect.depth + TIP_SLACK_PLIES >= rival.depth;
            let tip = is_tip.then(|| self.tip(position, suspect, bar));
            bulletin.set_tip(suspect.mv, tip.clone());
            if let Some(tip) = tip.filter(|_| !suspect.is_tipped) {
                bulletin.post(FindKind::BetterMove, tip);
            }
            suspect.is_tipped = is_tip;
        }
    }

    /// Whether a move scores at least `bar` when searched this deep.
    fn reaches(&mut self, position: &Position, mv: Move, bar: Score, depth: u32) -> Searched<bool> {
        self.iteration = Depth(depth as i32);
        let (window, depth) = (-Window::reaching(bar), self.iteration - 1);
        let reply =
            self.after_move(position, mv, |worker, next| worker.search::<Scout>(next, window, depth, true))?;
        Ok(-reply >= bar)
    }

    fn tip(&self, position: &Position, suspect: &Suspect, score: Score) -> Line {
        let (mut moves, mut position) = (vec![suspect.mv], position.play(suspect.mv));
        while moves.len() < TIP_LINE_PLIES
            && let Some(mv) = self.selective_move(&position)
        {
            moves.push(mv);
            position.advance(mv);
        }
        Line { score, bound: Bound::Lower, depth: suspect.depth, selective_depth: suspect.depth, moves }
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::Game;

    use super::*;
    use crate::Limits;

    /// The moves in the order of their first looks.
    fn order(seat: Seat, suspects_fortress: bool, looks: usize) -> Vec<String> {
        let game = Game::new("4k3/8/8/2p5/8/8/1P6/2R1K3 w".parse().unwrap());
        let mut look = SecondLook::new(&Request::new(&game, Limits::default()), seat);
        let standing = Standing { lines: Vec::new(), suspects_fortress };
        let mut take = || {
            let suspect = look.next(&standing, None).unwrap();
            suspect.depth += 1;
            suspect.mv.to_string()
        };
        (0..looks).map(|_| take()).collect()
    }

    #[test]
    fn auditors_divide_the_moves() {
        let mut all =
            [order(Seat { index: 0, of: 2 }, false, 7), order(Seat { index: 1, of: 2 }, false, 7)].concat();
        all.sort();
        all.dedup();
        assert_eq!(all.len(), 14);
    }

    #[test]
    fn a_suspected_fortress_turns_the_look_to_pawn_breaks() {
        let alone = Seat { index: 0, of: 1 };
        assert_eq!(order(alone, true, 6), ["b2b4"; 6]);
        assert_eq!(order(alone, false, 14).iter().filter(|mv| *mv == "b2b4").count(), 1);
    }
}
