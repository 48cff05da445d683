//! The mate prover. It knows the rules and nothing else, so what it finds can be checked with them.
//!
//! Two searches take turns and share their notes. The `hunt` follows the lines that leave the defender
//! the fewest moves, and finds long mates quickly but not the shortest. The `sweep` tries everything,
//! one move deeper each time, and alone can show that there is no mate.
//!
//! As in chess problems, the fifty-move rule and the game's history do not count, unless the prover is
//! working for a search: see `desk`.

pub(crate) mod desk;
mod hunt;
mod notes;
mod proof;
mod sweep;

use std::{
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Instant,
};

use plumb_board::{Color, Move, Position, random::Random};
pub use proof::{Proof, ProofError, Step};

use crate::{Control, OutOfMemory, Searcher, lock};
use notes::Notes;

/// The longest mate that the notes have room for.
pub const MAX_MOVES: u8 = 62;
/// A hunt for any mate keeps to this length at first, since long lines make large proofs.
const FIRST_HUNT_MOVES: u8 = 24;
const FIRST_TURN_NODES: u64 = 20_000;
/// How many times as long as the sweep the hunt works, when a no is wanted as much as a yes.
const HUNT_SHARE: u64 = 8;
const NODES_PER_POLL: u64 = 4096;
/// The part of the memory that is kept for writing out a proof.
const PROOF_SHARE: usize = 4;

/// The side to move mates in at most `moves`, starting with `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mate {
    pub moves: u8,
    pub first: Move,
}

/// What has been shown so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub mate: Option<Mate>,
    /// There is no mate in this many moves or fewer.
    pub none_within: u8,
    pub nodes: u64,
}

impl Findings {
    pub fn is_shortest(&self) -> bool {
        self.mate.is_some_and(|mate| mate.moves == self.none_within + 1)
    }
}

/// One position's prover.
pub struct Prover {
    root: Position,
    terms: Terms,
    notes: Arc<Notes>,
    proof_bytes: usize,
    findings: Mutex<Findings>,
    /// What the hunt last thought it would cost to prove a mate, and to rule one out.
    costs: Mutex<[u32; 2]>,
    nodes: AtomicU64,
}

/// What a game adds to a problem.
#[derive(Default)]
struct Terms {
    /// The moves that the mate may start with, if not all. The root must then be among `drawn`.
    first_moves: Option<Vec<Move>>,
    /// The keys of positions that end the game in a draw.
    drawn: Vec<u64>,
}

/// When to give up.
#[derive(Clone, Copy)]
pub struct StopCondition<'a> {
    pub control: &'a Control,
    pub deadline: Option<Instant>,
}

impl StopCondition<'_> {
    fn lasts(self) -> bool {
        !self.control.is_stopped() && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }
}

/// Hears how many more nodes have been searched, and says whether to go on.
type Supervisor<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// A turn is over, or the whole search.
#[derive(Debug)]
struct Interrupted;

impl Prover {
    pub fn new(root: Position, megabytes: usize) -> Result<Self, OutOfMemory> {
        let bytes = megabytes.checked_mul(1 << 20).ok_or(OutOfMemory)?;
        let proof_bytes = bytes / PROOF_SHARE;
        Ok(Self::on_terms(root, Terms::default(), Arc::new(Notes::new(bytes - proof_bytes)?), proof_bytes))
    }

    fn on_terms(root: Position, terms: Terms, notes: Arc<Notes>, proof_bytes: usize) -> Self {
        let (findings, costs, nodes) = Default::default();
        Self { root, terms, notes, proof_bytes, findings, costs, nodes }
    }

    /// May be asked while [`Self::run`] is at work.
    pub fn findings(&self) -> Findings {
        Findings { nodes: self.nodes.load(Relaxed), ..*self.known() }
    }

    /// Works until it has the shortest mate in at most `limit` moves, has shown that there is none, or
    /// runs out of patience.
    pub fn run(&self, limit: u8, threads: usize, patience: StopCondition) -> Findings {
        let supervisor: Supervisor = &|_| patience.lasts();
        thread::scope(|scope| {
            let start = |seed: usize| {
                let work =
                    move || Agent::new(self, seed as u64, supervisor).work(limit.min(MAX_MOVES), HUNT_SHARE);
                thread::Builder::new().stack_size(Searcher::STACK_BYTES).spawn_scoped(scope, work)
            };
            // If the system has no more threads to give, the search makes do with those it has.
            (1..threads).for_each(|seed| drop(start(seed)));
            Agent::new(self, 0, supervisor).work(limit.min(MAX_MOVES), HUNT_SHARE);
        });
        self.findings()
    }

    fn known(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }

    /// The only moves allowed in a position, if it has such a list.
    #[inline(always)]
    fn allowed_in(&self, position: &Position) -> Option<&[Move]> {
        self.terms.first_moves.as_deref().filter(|_| position.key() == self.root.key())
    }

    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        self.terms.drawn.contains(&position.key())
    }

    /// The longest mate that would still be news.
    fn wanted(&self, limit: u8) -> Option<u8> {
        let known = self.known();
        Some(known.mate.map_or(limit, |mate| mate.moves - 1)).filter(|&longest| longest > known.none_within)
    }

    fn record(&self, mate: Mate) {
        let mut known = self.known();
        if known.mate.is_none_or(|old| mate.moves < old.moves) {
            known.mate = Some(mate);
        }
    }
}

/// One thread of the prover.
struct Agent<'a> {
    prover: &'a Prover,
    attacker: Color,
    supervisor: Supervisor<'a>,
    /// Every thread but the first orders moves in its own way, so that they divide the work.
    shuffle: Option<Random>,
    nodes: u64,
    published_nodes: u64,
    turn_ends: u64,
    /// The mate that this turn tries to beat, if another thread may get there first.
    racing: Option<Findings>,
    children: Vec<hunt::Child>,
    path: Vec<u64>,
    /// Whether the hunt is on its way back to the root, noting its costs so that it can go on later.
    is_retreating: bool,
    /// For each number of moves left, the defence that last held.
    killers: [Option<Move>; MAX_MOVES as usize + 1],
    /// For each number of moves left after it, the attack that last mated.
    winners: [Option<Move>; MAX_MOVES as usize + 1],
}

impl<'a> Agent<'a> {
    fn new(prover: &'a Prover, seed: u64, supervisor: Supervisor<'a>) -> Self {
        Self {
            prover,
            attacker: prover.root.turn(),
            supervisor,
            shuffle: (seed > 0).then(|| Random::new(seed)),
            nodes: 0,
            published_nodes: 0,
            turn_ends: u64::MAX,
            racing: None,
            children: Vec::new(),
            path: Vec::new(),
            is_retreating: false,
            killers: [None; _],
            winners: [None; _],
        }
    }

    /// Turns grow longer, so that a search always gets further than before even if its notes are lost.
    /// Until there is a mate, the hunt's are `hunt_share` times as long as the sweep's.
    fn work(&mut self, limit: u8, hunt_share: u64) {
        let (mut turn_nodes, mut hunted_in_vain) = (FIRST_TURN_NODES, 0);
        while let Some(longest) = self.prover.wanted(limit).filter(|_| self.has_patience()) {
            let moves =
                if hunted_in_vain < FIRST_HUNT_MOVES { longest.min(FIRST_HUNT_MOVES) } else { longest };
            let share = if self.prover.known().mate.is_none() { hunt_share } else { 1 };
            if moves > hunted_in_vain {
                self.begin_turn(turn_nodes.saturating_mul(share));
                match self.hunt(&self.prover.root, moves) {
                    Ok(Some(mate)) => {
                        self.prover.record(mate);
                        continue;
                    }
                    Ok(None) => hunted_in_vain = moves,
                    Err(Interrupted) => {}
                }
            }
            if !self.has_patience() {
                break;
            }
            self.begin_turn(turn_nodes);
            self.sweep_deeper(limit).ok();
            turn_nodes = turn_nodes.saturating_add(turn_nodes / 2);
        }
        self.has_patience();
    }

    fn sweep_deeper(&mut self, limit: u8) -> Result<(), Interrupted> {
        while self.prover.wanted(limit).is_some() {
            let moves = self.prover.known().none_within + 1;
            match self.sweep(&self.prover.root, moves)? {
                Some(mate) => self.prover.record(mate),
                None => {
                    let mut known = self.prover.known();
                    known.none_within = known.none_within.max(moves);
                }
            }
            self.racing = Some(*self.prover.known());
        }
        Ok(())
    }

    fn begin_turn(&mut self, nodes: u64) {
        (self.turn_ends, self.racing) = (self.nodes.saturating_add(nodes), Some(*self.prover.known()));
    }

    /// Counts positions looked at, and now and then asks whether to go on.
    #[inline(always)]
    fn count(&mut self, positions: usize) -> Result<(), Interrupted> {
        self.nodes += positions as u64;
        if self.nodes - self.published_nodes < NODES_PER_POLL {
            return Ok(());
        }
        let is_overtaken = self.racing.is_some_and(|before| before != *self.prover.known());
        if self.has_patience() && self.nodes < self.turn_ends && !is_overtaken {
            Ok(())
        } else {
            Err(Interrupted)
        }
    }

    /// Accounts for the nodes so far, and asks whether to go on.
    fn has_patience(&mut self) -> bool {
        let new_nodes = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.prover.nodes.fetch_add(new_nodes, Relaxed);
        (self.supervisor)(new_nodes)
    }

    fn cannot_mate(&self, position: &Position) -> bool {
        !position.by_color(self.attacker).several()
            || position.has_insufficient_material()
            || self.prover.is_drawn(position)
    }
}
