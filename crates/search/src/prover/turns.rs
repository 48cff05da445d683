//! One thread of the prover, on which df-pn and the exhaustive search take turns.

use std::sync::atomic::Ordering::Relaxed;

use plumb_board::{Color, Move, Position, random::Random};

use super::{Findings, MAX_MOVES, Prover, dfpn};
use crate::Tablebase;

/// Df-pn keeps to this length at first, since long lines make large proofs.
const FIRST_DFPN_MOVES: u8 = 24;
const FIRST_TURN_NODES: u64 = 20_000;
const NODES_PER_POLL: u64 = 4096;

/// Hears how many more nodes have been searched, and says whether to go on.
pub type Poll<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// A turn is over, or the whole search.
#[derive(Debug)]
pub struct Interrupted;

pub struct ProverThread<'a> {
    pub prover: &'a Prover,
    pub attacker: Color,
    /// Spares df-pn the endings that are not won. No proof rests on it.
    pub tablebase: Option<&'a dyn Tablebase>,
    poll: Poll<'a>,
    /// Every thread but the first orders moves in its own way, so that they divide the work.
    pub shuffle: Option<Random>,
    pub nodes: u64,
    published_nodes: u64,
    turn_ends: u64,
    /// A turn ends when another thread changes these.
    findings_at_turn_start: Option<Findings>,
    pub children: Vec<dfpn::Child>,
    pub path: Vec<u64>,
    /// Whether df-pn is on its way back to the root, storing its numbers so that it can go on later.
    pub is_unwinding: bool,
    /// For each number of moves left, the defence that last held.
    pub defence_killers: [Option<Move>; MAX_MOVES as usize + 1],
    /// For each number of moves left after it, the attack that last mated.
    pub attack_killers: [Option<Move>; MAX_MOVES as usize + 1],
}

impl<'a> ProverThread<'a> {
    pub fn new(prover: &'a Prover, seed: u64, poll: Poll<'a>) -> Self {
        Self {
            prover,
            attacker: prover.root.turn(),
            tablebase: None,
            poll,
            shuffle: (seed > 0).then(|| Random::new(seed)),
            nodes: 0,
            published_nodes: 0,
            turn_ends: u64::MAX,
            findings_at_turn_start: None,
            children: Vec::new(),
            path: Vec::new(),
            is_unwinding: false,
            defence_killers: [None; _],
            attack_killers: [None; _],
        }
    }

    /// Turns grow longer, so that a search always gets further than before even if its entries are lost.
    /// Until there is a mate, df-pn's are `dfpn_share` times as long as the exhaustive search's.
    pub fn work(&mut self, limit: u8, dfpn_share: u64) {
        let (mut turn_nodes, mut failed_within) = (FIRST_TURN_NODES, 0);
        while let Some(longest) = self.prover.wanted(limit).filter(|_| self.goes_on()) {
            let moves =
                if failed_within < FIRST_DFPN_MOVES { longest.min(FIRST_DFPN_MOVES) } else { longest };
            let share = if self.prover.known().mate.is_none() { dfpn_share } else { 1 };
            if moves > failed_within {
                self.begin_turn(turn_nodes.saturating_mul(share));
                match self.dfpn(&self.prover.root, moves) {
                    Ok(Some(mate)) => {
                        self.prover.record(mate);
                        continue;
                    }
                    Ok(None) => failed_within = moves,
                    Err(Interrupted) => {}
                }
            }
            if !self.goes_on() {
                break;
            }
            self.begin_turn(turn_nodes);
            self.deepen_exhaustively(limit).ok();
            turn_nodes = turn_nodes.saturating_add(turn_nodes / 2);
        }
        self.goes_on();
    }

    fn deepen_exhaustively(&mut self, limit: u8) -> Result<(), Interrupted> {
        while self.prover.wanted(limit).is_some() {
            let moves = self.prover.known().none_within + 1;
            match self.exhaustive_search(&self.prover.root, moves)? {
                Some(mate) => self.prover.record(mate),
                None => {
                    let mut known = self.prover.known();
                    known.none_within = known.none_within.max(moves);
                }
            }
            self.findings_at_turn_start = Some(*self.prover.known());
        }
        Ok(())
    }

    fn begin_turn(&mut self, nodes: u64) {
        (self.turn_ends, self.findings_at_turn_start) =
            (self.nodes.saturating_add(nodes), Some(*self.prover.known()));
    }

    /// Counts positions looked at, and now and then asks whether to go on.
    #[inline(always)]
    pub fn count(&mut self, positions: usize) -> Result<(), Interrupted> {
        self.nodes += positions as u64;
        if self.nodes - self.published_nodes < NODES_PER_POLL {
            return Ok(());
        }
        let is_overtaken = self.findings_at_turn_start.is_some_and(|before| before != *self.prover.known());
        if self.goes_on() && self.nodes < self.turn_ends && !is_overtaken { Ok(()) } else { Err(Interrupted) }
    }

    /// Accounts for the nodes so far, and asks whether to go on.
    fn goes_on(&mut self) -> bool {
        let new_nodes = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.prover.nodes.fetch_add(new_nodes, Relaxed);
        (self.poll)(new_nodes)
    }

    #[inline(always)]
    pub fn cannot_mate(&self, position: &Position) -> bool {
        !position.by_color(self.attacker).several()
            || position.has_insufficient_material()
            || self.prover.is_drawn(position)
    }
}
