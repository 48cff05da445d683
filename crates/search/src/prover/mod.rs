//! The mate prover. It knows the rules and nothing else, so what it finds can be checked with them.
//!
//! Two searches take turns and share a `table`. Depth-first proof-number search (`dfpn`) follows the lines
//! that leave the defender the fewest moves, and finds long mates quickly but not the shortest. The
//! `exhaustive` search tries everything, one move deeper each time, and alone can show that there is no mate.
//!
//! As in chess problems, the fifty-move rule and the game's history do not count, unless the prover is
//! working for a search: see `pool`.

mod dfpn;
mod exhaustive;
mod kept;
mod pool;
mod proof;
mod table;
mod turns;

use std::{
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Instant,
};

pub(crate) use kept::KeptProof;
use plumb_board::{Move, Position};
pub(crate) use pool::{Goal, ProofTask, ProverPool, Turn};
pub use proof::{Proof, ProofError, Step};

use crate::{Control, OutOfMemory, STACK_BYTES, lock};
use table::ProofTable;
use turns::{Interrupted, Poll, ProverThread};

/// The longest mate that the table has room for.
pub const MAX_MOVES: u8 = 62;
/// How many times as long as the exhaustive search df-pn works, when a no is wanted as much as a yes.
const DFPN_SHARE: u64 = 8;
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
    rules: GameRules,
    table: Arc<ProofTable>,
    proof_bytes: usize,
    findings: Mutex<Findings>,
    /// The root's proof and disproof numbers, after df-pn's last turn.
    numbers: Mutex<[u32; 2]>,
    nodes: AtomicU64,
}

/// What a game adds to a problem.
#[derive(Default)]
struct GameRules {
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
    fn is_met(self) -> bool {
        self.control.is_stopped() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Prover {
    pub fn new(root: Position, megabytes: usize) -> Result<Self, OutOfMemory> {
        let bytes = megabytes.checked_mul(1 << 20).ok_or(OutOfMemory)?;
        let proof_bytes = bytes / PROOF_SHARE;
        let table = Arc::new(ProofTable::new(bytes - proof_bytes)?);
        Ok(Self::with_rules(root, GameRules::default(), table, proof_bytes))
    }

    fn with_rules(root: Position, rules: GameRules, table: Arc<ProofTable>, proof_bytes: usize) -> Self {
        let (findings, numbers, nodes) = Default::default();
        Self { root, rules, table, proof_bytes, findings, numbers, nodes }
    }

    /// May be asked while [`Self::run`] is at work.
    pub fn findings(&self) -> Findings {
        Findings { nodes: self.nodes.load(Relaxed), ..*self.known() }
    }

    /// Works until it has the shortest mate in at most `limit` moves, has shown that there is none, or
    /// is stopped.
    pub fn run(&self, limit: u8, threads: usize, stop: StopCondition) -> Findings {
        let poll: Poll = &|_| !stop.is_met();
        thread::scope(|scope| {
            let start = |seed: usize| {
                let work =
                    move || ProverThread::new(self, seed as u64, poll).work(limit.min(MAX_MOVES), DFPN_SHARE);
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
            };
            // If the system has no more threads to give, the search makes do with those it has.
            (1..threads).for_each(|seed| drop(start(seed)));
            ProverThread::new(self, 0, poll).work(limit.min(MAX_MOVES), DFPN_SHARE);
        });
        self.findings()
    }

    fn known(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }

    /// The only moves allowed in a position, if it has such a list.
    #[inline(always)]
    fn allowed_in(&self, position: &Position) -> Option<&[Move]> {
        self.rules.first_moves.as_deref().filter(|_| position.key() == self.root.key())
    }

    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        self.rules.drawn.contains(&position.key())
    }

    /// The longest mate that would still be new.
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
