//! The mate hunt: a selective thread shares its time with the prover.
//!
//! Alpha-beta is poor at long mates. Far ahead, every quiet move looks as good as the next, and a sacrifice
//! is pruned for losing some of the lead. Far behind, the whole attack is pruned as futile. In both cases a
//! deeper search is worth little, so the time is cheap. In an open game it is not, and on a clock the prover
//! then gets none.
//!
//! Turns are counted in nodes, so a search on one thread stays repeatable.

use std::{
    cell::{Cell, RefCell},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{Blackboard, mates::OurMate};
use crate::{
    FindKind, Line,
    prover::{ProofTask, ProverPool, Turn},
    shared::{PROVER_POSITIONS_PER_NODE, SharedState},
};

/// A shorter search is not worth the prover's table.
const LEAST_NODES_WHEN_LOPSIDED: u64 = 16_000;
const LEAST_NODES: u64 = 100_000;
/// The prover's work in percent of the search's. It grows with the disproof ratio, between these bounds.
const SHARES: [u32; 2] = [2, 100];
/// The search goes on for this part of its nodes so far between turns.
const PAUSE_DIVISOR: u64 = 4;

pub struct MateHunt<'a> {
    shared: &'a SharedState<'a>,
    blackboard: &'a Blackboard,
    provers: &'a ProverPool<'a>,
    seed: u64,
    /// Whether an open game gets turns too. Auditors see to that where there are any.
    is_free_to_probe: bool,
    /// The thread's lines, as of its last report.
    lines: RefCell<Vec<Line>>,
    nodes: Cell<u64>,
    nodes_at_last_turn: Cell<u64>,
    turns: Cell<u64>,
}

impl<'a> MateHunt<'a> {
    /// None where the search has turns with the prover already, or is meant to see little.
    pub fn new(
        shared: &'a SharedState<'a>,
        blackboard: &'a Blackboard,
        provers: &'a ProverPool<'a>,
        thread_index: usize,
        auditors: usize,
    ) -> Option<Self> {
        let (limits, (lines, nodes, nodes_at_last_turn, turns)) = (shared.request.limits, Default::default());
        (limits.mate.is_none() && shared.request.is_at_full_strength()).then_some(Self {
            shared,
            blackboard,
            provers,
            // The auditors' seeds come first.
            seed: (auditors + thread_index) as u64,
            is_free_to_probe: limits.clock.is_none() && auditors == 0,
            lines,
            nodes,
            nodes_at_last_turn,
            turns,
        })
    }

    pub fn follow(&self, lines: &[Line]) {
        lines.clone_into(&mut self.lines.borrow_mut());
    }

    pub fn count(&self, search_nodes: u64) {
        self.nodes.update(|nodes| nodes + search_nodes);
    }

    /// A mate goes on the blackboard, like an auditor's.
    pub fn take_turn_if_due(&self) {
        let (nodes, earlier) = (self.nodes.get(), self.nodes_at_last_turn.get());
        if nodes < LEAST_NODES_WHEN_LOPSIDED.max(earlier + earlier / PAUSE_DIVISOR) {
            return;
        }
        self.nodes_at_last_turn.set(nodes);
        self.turns.update(|turns| turns + 1);
        let lines = self.lines.borrow();
        let Some(wanted) = OurMate::wanted(self.shared, &lines, self.turns.get()) else { return };
        let is_affordable = wanted.is_lopsided || nodes >= LEAST_NODES && self.is_free_to_probe;
        if let Some(task) = is_affordable.then(|| self.provers.task(wanted.goal)).flatten() {
            let [least, most] = SHARES;
            let share =
                if wanted.is_lopsided { most } else { (task.disproof_ratio() / 2).clamp(least, most) };
            self.prove(&task, wanted.longest, (nodes - earlier) * u64::from(share) / 100);
        }
    }

    /// Works for as long as so many nodes would take.
    fn prove(&self, task: &ProofTask, longest: u8, nodes: u64) {
        let (shared, allowed, used) = (self.shared, nodes * PROVER_POSITIONS_PER_NODE, AtomicU64::new(0));
        let poll = |positions: u64| {
            used.fetch_add(positions, Relaxed);
            shared.goes_on_after(positions)
        };
        let (goes_on, tablebase) = (&|| used.load(Relaxed) < allowed, shared.request.tablebase);
        let turn = Turn { longest, seed: self.seed, tablebase, goes_on };
        if let Some(line) = task.take_turn(turn, &poll) {
            self.blackboard.post(FindKind::Mate, line);
        }
    }
}
