//! Depth-first proof-number search: always work where the least seems left to prove.
//!
//! Each position has two costs, in positions still to settle: for the side to move to win, and for it
//! to lose. Winning takes one good move, so it costs the least of the children's losses; losing takes
//! all of them, so it costs the sum of their wins. The defender wins by not being mated in time.
//!
//! A repetition counts as a win for the defender. That depends on the path, so the hunt's failures
//! are never facts: they only steer it. Its mates never rest on a repetition, and are.

use plumb_board::{Move, MoveSet, Position, Role, attacks, cpu};

use super::{Agent, Interrupted, Mate, notes::NEVER};
use crate::lock;

/// A defence that captures or checks is this many times as costly to beat as another.
const FORCING_DEFENCE_COST: u32 = 3;
/// A child may cost this fraction more than its best sibling before the hunt turns away: the 1 + ε
/// rule, without which it would spend its time changing its mind.
const SLACK_DIVISOR: u32 = 4;

#[derive(Clone, Copy, Debug)]
struct Costs {
    win: u32,
    lose: u32,
    /// The attacker's moves to mate, once that is proved.
    mate_within: u8,
}

impl Costs {
    const WON: Self = Self::open(0, NEVER);
    const LOST: Self = Self::open(NEVER, 0);

    const fn open(win: u32, lose: u32) -> Self {
        Self { win, lose, mate_within: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Child {
    mv: Move,
    costs: Costs,
}

/// A node's costs, from its children's.
struct Summary {
    costs: Costs,
    /// The child that is cheapest to beat, and what the next cheapest costs.
    best: usize,
    runner_up: u32,
}

impl Agent<'_> {
    /// A mate in at most `moves`. None does not show that there is none.
    pub(super) fn hunt(&mut self, position: &Position, moves: u8) -> Result<Option<Mate>, Interrupted> {
        self.children.clear();
        self.path.clear();
        self.is_retreating = false;
        let (costs, best) = self.explore(position, moves, Costs::open(NEVER, NEVER));
        if position.key() == self.prover.root.key() {
            *lock(&self.prover.costs) = [costs.win, costs.lose];
        }
        match best.filter(|_| costs.win == 0) {
            None if self.is_retreating => Err(Interrupted),
            first => Ok(first.map(|first| Mate { moves: costs.mate_within, first })),
        }
    }

    /// Works on a position until one of its costs reaches its limit.
    fn explore(&mut self, position: &Position, moves_left: u8, limits: Costs) -> (Costs, Option<Move>) {
        let (is_attacker, start, nodes_before) =
            (position.turn() == self.attacker, self.children.len(), self.nodes);
        let moves_below = moves_left - u8::from(is_attacker);
        self.path.push(position.key());
        self.expand(position, moves_below);
        self.is_retreating = self.count(self.children.len() - start).is_err();
        let Summary { costs, best, .. } = loop {
            let summary = summarise(&self.children[start..], is_attacker);
            if summary.costs.win >= limits.win || summary.costs.lose >= limits.lose || self.is_retreating {
                break summary;
            }
            let child = self.children[start + summary.best];
            let tolerated = summary.runner_up + summary.runner_up / SLACK_DIVISOR + 1;
            let room =
                if limits.lose == NEVER { NEVER } else { limits.lose - summary.costs.lose + child.costs.win };
            let child_limits = Costs::open(room, limits.win.min(tolerated));
            self.children[start + summary.best].costs =
                self.explore(&position.play(child.mv), moves_below, child_limits).0;
        };
        let best = self.children.get(start + best).map(|child| child.mv);
        self.children.truncate(start);
        self.path.pop();

        let is_mate = if is_attacker { costs.win == 0 } else { costs.lose == 0 };
        if is_mate && is_attacker {
            self.winners[usize::from(moves_below)] = best;
        }
        self.prover.notes.update(position.key(), self.nodes - nodes_before, |note| match is_mate {
            true => {
                note.learn_mate(costs.mate_within);
                note.costs = [0, 0];
            }
            false => (note.costs, note.moves_left) = ([costs.win, costs.lose], moves_left),
        });
        (costs, best)
    }

    fn expand(&mut self, position: &Position, moves_left: u8) {
        cpu::accelerated(
            #[inline(always)]
            || {
                let start = self.children.len();
                let allowed = self.prover.allowed_in(position);
                position.for_each_move(MoveSet::All, |mv| {
                    if allowed.is_none_or(|allowed| allowed.contains(&mv)) {
                        self.prover.notes.prefetch(position.likely_key_after(mv));
                        self.children.push(Child { mv, costs: Costs::LOST });
                    }
                });
                if let Some(random) = &mut self.shuffle {
                    random.shuffle(&mut self.children[start..]);
                }
                for index in start..self.children.len() {
                    let (mv, mut next) = (self.children[index].mv, position.clone());
                    next.advance(mv);
                    self.children[index].costs = self.first_look(mv, &next, moves_left);
                }
            },
        );
    }

    /// The costs of the position after `mv`, before any work on it.
    #[inline(always)]
    fn first_look(&self, mv: Move, position: &Position, moves_left: u8) -> Costs {
        let is_attacker = position.turn() == self.attacker;
        let (mated, escaped) =
            if is_attacker { (Costs::WON, Costs::LOST) } else { (Costs::LOST, Costs::WON) };
        if moves_left == 0 {
            return if position.is_checkmate() { mated } else { escaped };
        }
        if self.cannot_mate(position) {
            return escaped;
        }
        let note = self.prover.notes.get(position.key());
        if let Some(mate_within) = note.mate_within.filter(|&moves| moves <= moves_left) {
            return Costs { mate_within, ..mated };
        }
        let mut repeatable = self.path.iter().rev().take(position.halfmove_clock() as usize);
        if note.none_within >= moves_left || repeatable.any(|&key| key == position.key()) {
            return escaped;
        }
        match note.costs {
            [win, lose] if win > 0 && lose > 0 => Costs::open(win, lose),
            [NEVER, _] | [_, NEVER] if note.moves_left >= moves_left => escaped,
            _ if is_attacker && (!mv.is_quiet() || position.in_check()) => {
                Costs::open(FORCING_DEFENCE_COST, 1)
            }
            _ if is_attacker => Costs::open(1, 1),
            _ => match position.legal_move_count() as u32 {
                0 if position.in_check() => mated,
                0 => escaped,
                // Most defences do nothing about the threat, so what beat the last one is tried first.
                _ if self.winners[usize::from(moves_left)] == Some(mv) => Costs::open(1, 1),
                replies => Costs::open(1, replies * (1 + flights(position))),
            },
        }
    }
}

/// How many squares the king of the side to move can go to. A mate must take away each of them.
#[inline(always)]
fn flights(position: &Position) -> u32 {
    let us = position.turn();
    let without_king = position.occupied() & !position.pieces(us, Role::King);
    let around = attacks::king(position.king(us)) & !position.by_color(us);
    around
        .into_iter()
        .filter(|&to| (position.attackers(to, without_king) & position.by_color(!us)).is_empty())
        .count() as u32
}

fn summarise(children: &[Child], is_attacker: bool) -> Summary {
    let mut summary = Summary { costs: Costs::LOST, best: 0, runner_up: NEVER };
    for (index, child) in children.iter().enumerate() {
        // A sum that is merely huge must not pass for an impossibility.
        summary.costs.lose = (summary.costs.lose + child.costs.win).min(NEVER - 1);
        let best = children[summary.best].costs;
        if index == 0 || (child.costs.lose, child.costs.mate_within) < (best.lose, best.mate_within) {
            (summary.runner_up, summary.costs.win, summary.best) =
                (summary.costs.win, child.costs.lose, index);
        } else {
            summary.runner_up = summary.runner_up.min(child.costs.lose);
        }
    }
    if summary.costs.win == 0 {
        let mate_within = if is_attacker { children[summary.best].costs.mate_within + 1 } else { 0 };
        summary.costs = Costs { mate_within, ..Costs::WON };
    } else if summary.costs.lose == 0 && !is_attacker {
        summary.costs.mate_within = children.iter().map(|child| child.costs.mate_within).max().unwrap_or(0);
    }
    summary
}
