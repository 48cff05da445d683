//! Depth-first proof-number search (df-pn): always work where the least seems left to prove.
//!
//! Each position has two numbers, which count positions still to settle: φ (phi) for the side to move to
//! win, and δ (delta) for it to lose. For the attacker they are the proof and the disproof number, and for
//! the defender the reverse. Winning takes one good move, so φ is the least of the children's δ; losing
//! takes all of them, so δ is the sum of their φ. The defender wins by not being mated in time.
//!
//! A repetition counts as a win for the defender. That depends on the path (graph history interaction), so
//! disproofs are never facts: they only steer the search. Proofs never rest on a repetition, and are.

use plumb_board::{Move, MoveSet, Position, cpu};

use super::{Interrupted, Mate, ProverThread, exhaustive::mate_in_one, table::INFINITE};
use crate::{TablebaseWdl, lock};

/// A defence that captures or checks is this many times as costly to beat as another.
const FORCING_DEFENCE_WEIGHT: u32 = 3;
/// A child may cost this fraction more than its best sibling before the search turns away: the 1 + ε
/// rule, without which it would spend its time changing its mind.
const EPSILON_DIVISOR: u32 = 2;

#[derive(Clone, Copy, Debug)]
struct ProofNumbers {
    phi: u32,
    delta: u32,
    /// The attacker's moves to mate, once that is proved.
    mate_within: u8,
}

impl ProofNumbers {
    const WON: Self = Self::open(0, INFINITE);
    const LOST: Self = Self::open(INFINITE, 0);

    const fn open(phi: u32, delta: u32) -> Self {
        Self { phi, delta, mate_within: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Child {
    mv: Move,
    numbers: ProofNumbers,
}

/// A node's numbers, from its children's.
struct BackedUp {
    numbers: ProofNumbers,
    /// The child that is cheapest to beat, and what the next cheapest costs.
    best: usize,
    runner_up: u32,
}

impl ProverThread<'_> {
    /// A mate in at most `moves`. None does not show that there is none.
    pub(super) fn dfpn(&mut self, position: &Position, moves: u8) -> Result<Option<Mate>, Interrupted> {
        self.children.clear();
        self.path.clear();
        self.is_unwinding = false;
        let (numbers, best) = self.explore(position, moves, ProofNumbers::open(INFINITE, INFINITE));
        if position.key() == self.prover.root.key() {
            *lock(&self.prover.numbers) = [numbers.phi, numbers.delta];
        }
        match best.filter(|_| numbers.phi == 0) {
            None if self.is_unwinding => Err(Interrupted),
            first => Ok(first.map(|first| Mate { moves: numbers.mate_within, first })),
        }
    }

    /// Works on a position until one of its numbers reaches its threshold. The papers call this MID.
    fn explore(
        &mut self,
        position: &Position,
        moves_left: u8,
        thresholds: ProofNumbers,
    ) -> (ProofNumbers, Option<Move>) {
        let (is_attacker, start, nodes_before) =
            (position.turn() == self.attacker, self.children.len(), self.nodes);
        let moves_below = moves_left - u8::from(is_attacker);
        self.path.push(position.key());
        self.expand(position, moves_below);
        self.is_unwinding = self.count(self.children.len() - start).is_err();
        let BackedUp { numbers, best, .. } = loop {
            let backed_up = back_up(&self.children[start..], is_attacker);
            if backed_up.numbers.phi >= thresholds.phi
                || backed_up.numbers.delta >= thresholds.delta
                || self.is_unwinding
            {
                break backed_up;
            }
            let child = self.children[start + backed_up.best];
            let tolerated = backed_up.runner_up + backed_up.runner_up / EPSILON_DIVISOR + 1;
            let room = if thresholds.delta == INFINITE {
                INFINITE
            } else {
                thresholds.delta - backed_up.numbers.delta + child.numbers.phi
            };
            let child_thresholds = ProofNumbers::open(room, thresholds.phi.min(tolerated));
            self.children[start + backed_up.best].numbers =
                self.explore(&position.play(child.mv), moves_below, child_thresholds).0;
        };
        let best = self.children.get(start + best).map(|child| child.mv);
        self.children.truncate(start);
        self.path.pop();

        let is_mate = if is_attacker { numbers.phi == 0 } else { numbers.delta == 0 };
        if is_mate && is_attacker {
            self.attack_killers[usize::from(moves_below)] = best;
        }
        self.prover.table.update(position.key(), self.nodes - nodes_before, |entry| match is_mate {
            true => {
                entry.record_mate(numbers.mate_within);
                entry.numbers = [0, 0];
            }
            false => (entry.numbers, entry.moves_left) = ([numbers.phi, numbers.delta], moves_left),
        });
        (numbers, best)
    }

    fn expand(&mut self, position: &Position, moves_left: u8) {
        cpu::accelerated(
            #[inline(always)]
            || {
                let start = self.children.len();
                let allowed = self.prover.allowed_in(position);
                position.for_each_move(MoveSet::All, |mv| {
                    if allowed.is_none_or(|allowed| allowed.contains(&mv)) {
                        self.prover.table.prefetch(position.likely_key_after(mv));
                        self.children.push(Child { mv, numbers: ProofNumbers::LOST });
                    }
                });
                if let Some(random) = &mut self.shuffle {
                    random.shuffle(&mut self.children[start..]);
                }
                for index in start..self.children.len() {
                    let (mv, mut next) = (self.children[index].mv, position.clone());
                    next.advance(mv);
                    self.children[index].numbers = self.initial_numbers(mv, &next, moves_left);
                }
            },
        );
    }

    /// The numbers of the position after `mv`, before any work on it: heuristic initialisation, as in df-pn+.
    #[inline(always)]
    fn initial_numbers(&self, mv: Move, position: &Position, moves_left: u8) -> ProofNumbers {
        let is_attacker = position.turn() == self.attacker;
        let (mated, escaped) = if is_attacker {
            (ProofNumbers::WON, ProofNumbers::LOST)
        } else {
            (ProofNumbers::LOST, ProofNumbers::WON)
        };
        if moves_left == 0 {
            return if position.is_checkmate() { mated } else { escaped };
        }
        if self.cannot_mate(position) {
            return escaped;
        }
        let entry = self.prover.table.get(position.key());
        if let Some(mate_within) = entry.mate_within.filter(|&moves| moves <= moves_left) {
            return ProofNumbers { mate_within, ..mated };
        }
        let mut repeatable = self.path.iter().rev().take(position.halfmove_clock() as usize);
        if entry.none_within >= moves_left || repeatable.any(|&key| key == position.key()) {
            return escaped;
        }
        match entry.numbers {
            [phi, delta] if phi > 0 && delta > 0 => ProofNumbers::open(phi, delta),
            [INFINITE, _] | [_, INFINITE] if entry.moves_left >= moves_left => escaped,
            _ if mv.is_capture() && self.tablebases_deny_the_win(position) => escaped,
            _ if is_attacker => attacker_numbers(mv, position, moves_left),
            _ => self.defender_numbers(mv, position, moves_left),
        }
    }

    /// An attack is as promising as it leaves the defender few moves and few flights.
    #[inline(always)]
    fn defender_numbers(&self, attack: Move, position: &Position, moves_left: u8) -> ProofNumbers {
        let flights = position.flights(position.turn()).len() as u32;
        match flights + position.non_king_move_count() as u32 {
            0 if position.in_check() => ProofNumbers::LOST,
            0 => ProofNumbers::WON,
            // Most defences do nothing about the threat, so what beat the last one is tried first.
            _ if self.attack_killers[usize::from(moves_left)] == Some(attack) => ProofNumbers::open(1, 1),
            replies => ProofNumbers::open(1, replies * (1 + flights)),
        }
    }

    fn tablebases_deny_the_win(&self, position: &Position) -> bool {
        let won = if position.turn() == self.attacker { TablebaseWdl::Win } else { TablebaseWdl::Loss };
        self.tablebase.and_then(|tablebase| tablebase.probe(position, 0)).is_some_and(|wdl| wdl != won)
    }
}

/// A defence that allows a mate in one counts for nothing, so a threat leaves as few moves as a check does.
/// The others cost more for each flight, since a mate must take all of them away.
#[inline(always)]
fn attacker_numbers(defence: Move, position: &Position, moves_left: u8) -> ProofNumbers {
    if mate_in_one(position).is_some() {
        return ProofNumbers { mate_within: 1, ..ProofNumbers::WON };
    }
    let flights = position.flights(!position.turn()).len() as u32;
    match moves_left {
        1 => ProofNumbers::LOST,
        _ if position.in_check() => ProofNumbers::open(2 * FORCING_DEFENCE_WEIGHT, 1),
        _ if defence.is_quiet() => ProofNumbers::open(1 + flights, 1),
        _ => ProofNumbers::open(FORCING_DEFENCE_WEIGHT * (1 + flights), 1),
    }
}

fn back_up(children: &[Child], is_attacker: bool) -> BackedUp {
    let mut backed_up = BackedUp { numbers: ProofNumbers::LOST, best: 0, runner_up: INFINITE };
    for (index, child) in children.iter().enumerate() {
        // A sum that is merely huge must not pass for an impossibility.
        backed_up.numbers.delta = (backed_up.numbers.delta + child.numbers.phi).min(INFINITE - 1);
        let best = children[backed_up.best].numbers;
        if index == 0 || (child.numbers.delta, child.numbers.mate_within) < (best.delta, best.mate_within) {
            (backed_up.runner_up, backed_up.numbers.phi, backed_up.best) =
                (backed_up.numbers.phi, child.numbers.delta, index);
        } else {
            backed_up.runner_up = backed_up.runner_up.min(child.numbers.delta);
        }
    }
    if backed_up.numbers.phi == 0 {
        let mate_within = if is_attacker { children[backed_up.best].numbers.mate_within + 1 } else { 0 };
        backed_up.numbers = ProofNumbers { mate_within, ..ProofNumbers::WON };
    } else if backed_up.numbers.delta == 0 && !is_attacker {
        backed_up.numbers.mate_within =
            children.iter().map(|child| child.numbers.mate_within).max().unwrap_or(0);
    }
    backed_up
}
