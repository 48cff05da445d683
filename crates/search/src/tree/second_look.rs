//! A second look at the root moves that the selective search has passed over.
//!
//! That search gives them a few percent of its time, and reduces them besides. Here each has a search
//! of its own, one ply deeper each time, which asks only whether it beats the standing choice. All get
//! the same number of nodes, so one that is easy to refute goes very deep, where a sacrifice's point lies.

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
/// How many times the nodes of an ordinary move some moves get.
const SACRIFICE_WEIGHT: u64 = 2;
const FORTRESS_BREAKER_WEIGHT: u64 = 8;
const HOPEFUL_WEIGHT: u64 = 8;
/// A tip's line is read from the hash table, for this many plies at most.
const TIP_LINE_PLIES: usize = 12;

/// One auditor's share of the root moves.
pub struct SecondLook(Vec<Suspect>);

struct Suspect {
    mv: Move,
    /// The depth of its last look.
    depth: u32,
    /// The nodes that it has had, each divided by its weight at the time.
    debt: u64,
    /// Whether it beat the standing choice at its last look.
    is_hopeful: bool,
    is_announced: bool,
}

impl SecondLook {
    pub fn new(request: &Request, seat: Seat) -> Self {
        let top_rank = request.root_moves.iter().map(|root_move| root_move.rank).max();
        let moves = request.root_moves.iter().filter(|root_move| Some(root_move.rank) == top_rank);
        let suspect = |mv: Move| Suspect { mv, depth: 0, debt: 0, is_hopeful: false, is_announced: false };
        Self(moves.skip(seat.index).step_by(seat.of).map(|root_move| suspect(root_move.mv)).collect())
    }

    /// The neglected move whose turn it is.
    fn next(&mut self, standing: &Standing) -> Option<&mut Suspect> {
        let is_neglected = |mv: Move| standing.lines.iter().all(|line| line.moves[0] != mv);
        let open = self.0.iter_mut().filter(|suspect| suspect.depth < MAX_DEPTH && is_neglected(suspect.mv));
        open.min_by_key(|suspect| suspect.debt)
    }
}

impl Suspect {
    fn weight(&self, position: &Position, standing: &Standing, verified: Option<&Line>) -> u64 {
        let is_sacrifice = !position.exchange_wins(self.mv, 0);
        if standing.suspects_fortress && (is_sacrifice || is_pawn_break(position, self.mv)) {
            FORTRESS_BREAKER_WEIGHT
        } else if self.is_hopeful {
            HOPEFUL_WEIGHT
        } else if is_sacrifice || verified.is_some_and(|line| line.moves[0] == self.mv) {
            SACRIFICE_WEIGHT
        } else {
            1
        }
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
            let Some(suspect) = look.next(&standing) else { return };

            let (bar, nodes_before) = (rival.score + TIP_MARGIN, self.watch.nodes);
            let outcome = self.reaches(position, suspect.mv, bar, suspect.depth + 1);
            suspect.debt +=
                1 + (self.watch.nodes - nodes_before) / suspect.weight(position, &standing, verified);
            let Ok(is_better) = outcome else { return };
            (suspect.depth, suspect.is_hopeful) = (suspect.depth + 1, is_better);

            let is_tip = is_better && suspect.depth + TIP_SLACK_PLIES >= rival.depth;
            let tip = is_tip.then(|| self.tip(position, suspect, bar));
            bulletin.set_tip(suspect.mv, tip.clone());
            if let Some(tip) = tip.filter(|_| !suspect.is_announced) {
                bulletin.post(FindKind::BetterMove, tip);
            }
            suspect.is_announced = is_tip;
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
