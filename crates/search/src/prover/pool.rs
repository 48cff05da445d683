//! The prover in the service of a search, where the game's rules hold: a mate must come before the
//! fifty-move draw, must pass no position for the third time, and must start with an allowed move.

use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use plumb_board::{Game, Move, Position};

use super::{
    DFPN_SHARE, GameRules, KeptProof, MAX_MOVES, Poll, Proof, Prover, ProverThread, table::ProofTable,
};
use crate::{
    Bound, Line, Request, Score, Tablebase, lock,
    units::{FIFTY_MOVES, Ply},
};

/// Mates against us get less time, and so this many times less memory.
const THEIR_MEMORY_DIVISOR: usize = 4;
/// The memory that building a proof may take at least.
const LEAST_PROOF_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Do we mate, starting with one of these moves?
    MateAmong(Vec<Move>),
    /// Are we mated after this move?
    MatedAfter(Move),
}

/// Keeps each goal's prover from turn to turn, for all threads of one search.
pub struct ProverPool<'a> {
    game: &'a Game,
    bytes: usize,
    dfpn_share: u64,
    /// For our mates and for theirs. Most searches never ask, so they are made on demand.
    tables: [OnceLock<Option<Arc<ProofTable>>>; 2],
    tasks: Mutex<Vec<Arc<ProofTask>>>,
}

/// The work on one goal.
pub struct ProofTask {
    goal: Goal,
    prover: Prover,
    dfpn_share: u64,
    /// The length of the last mate that was handed out.
    claimed: AtomicU8,
    proof: Mutex<Option<Proof>>,
}

/// One thread's turn at a task.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    /// The most moves that a mate may take.
    pub longest: u8,
    /// Threads with different seeds try the moves in different orders.
    pub seed: u64,
    pub tablebase: Option<&'a dyn Tablebase>,
    pub goes_on: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> ProverPool<'a> {
    /// Unless a mate must be ruled out, the exhaustive search runs only when df-pn has nothing left to try.
    pub fn new(request: &Request<'a>, bytes: usize) -> Self {
        let dfpn_share = if request.limits.mate.is_some() { DFPN_SHARE } else { u64::MAX };
        Self { game: request.game, bytes, dfpn_share, tables: Default::default(), tasks: Mutex::default() }
    }

    /// None if there is no memory for it.
    pub fn task(&self, goal: Goal) -> Option<Arc<ProofTask>> {
        let mut tasks = lock(&self.tasks);
        if let Some(task) = tasks.iter().find(|task| task.goal == goal) {
            return Some(Arc::clone(task));
        }
        let root = self.game.position();
        let (root, first_moves, table, bytes) = match &goal {
            Goal::MateAmong(moves) => (root.clone(), Some(moves.clone()), &self.tables[0], self.bytes),
            Goal::MatedAfter(mv) => {
                (root.play(*mv), None, &self.tables[1], self.bytes / THEIR_MEMORY_DIVISOR)
            }
        };
        let table = table.get_or_init(|| ProofTable::new(bytes).ok().map(Arc::new)).clone()?;
        let rules = GameRules { first_moves, drawn: self.drawn() };
        let prover = Prover::with_rules(root, rules, table, bytes.max(LEAST_PROOF_BYTES));
        tasks.push(Arc::new(ProofTask {
            goal,
            prover,
            dfpn_share: self.dfpn_share,
            claimed: u8::MAX.into(),
            proof: Mutex::default(),
        }));
        tasks.last().cloned()
    }

    /// The shortest proof of a mate of ours that starts with `mv`.
    pub fn take_proof_of(&self, mv: Move) -> Option<KeptProof> {
        let tasks = lock(&self.tasks);
        let proofs = tasks.iter().filter_map(|task| lock(&task.proof).take());
        let with_mates = proofs.filter_map(|proof| Some((proof.answer(self.game.position())?, proof)));
        let (_, proof) =
            with_mates.filter(|(mate, _)| mate.first == mv).min_by_key(|(mate, _)| mate.moves)?;
        Some(KeptProof::new(proof, self.drawn()))
    }

    /// A line back to the root gains nothing, and must not get round the list of first moves.
    fn drawn(&self) -> Vec<u64> {
        seen_twice(self.game).chain([self.game.position().key()]).collect()
    }
}

/// A proof never repeats itself, so only what the game has seen twice can come a third time.
pub(super) fn seen_twice(game: &Game) -> impl Iterator<Item = u64> {
    let keys = game.repeatable_keys();
    keys.iter().enumerate().filter(|&(index, key)| keys[..index].contains(key)).map(|(_, &key)| key)
}

impl ProofTask {
    /// The longest mate that no fifty-move draw can forestall.
    pub fn reach(&self) -> u8 {
        let (root, is_theirs) = (&self.prover.root, matches!(self.goal, Goal::MatedAfter(_)));
        if is_theirs && self.prover.is_drawn(root) { 0 } else { moves_before_the_draw(root) }
    }

    /// Whether a mate in at most `moves` has been ruled out.
    pub fn has_none_within(&self, moves: u8) -> bool {
        self.prover.known().none_within >= moves
    }

    /// How many times as costly it looks to rule a mate out as to prove one. In ordinary positions this
    /// stays in single figures; where the defender is short of moves it runs into the hundreds.
    pub fn disproof_ratio(&self) -> u32 {
        let [to_prove, to_rule_out] = *lock(&self.prover.numbers);
        to_rule_out / to_prove.max(1)
    }

    /// Works until there is a new mate, or the turn is over. A mate is then
    /// proved in full, whatever the time, and returned as a line from the search's root.
    pub fn take_turn(&self, turn: Turn, search_goes_on: Poll) -> Option<Line> {
        let unclaimed = || self.prover.known().mate.filter(|mate| mate.moves < self.claimed.load(Relaxed));
        let poll = |nodes: u64| search_goes_on(nodes) && (turn.goes_on)() && unclaimed().is_none();
        let mut thread = ProverThread::new(&self.prover, turn.seed, &poll);
        thread.tablebase = turn.tablebase;
        thread.work(turn.longest.min(self.reach()), self.dfpn_share);

        let found = unclaimed().filter(|mate| self.claimed.fetch_min(mate.moves, Relaxed) > mate.moves);
        let proof = found.and_then(|_| self.prover.polled_proof(search_goes_on).ok())?;
        let moves = proof.longest_line(proof.root());
        let length = moves.len().div_ceil(2) as u8;
        self.claimed.fetch_min(length, Relaxed);
        self.prover.record(super::Mate { moves: length, first: *moves.first()? });
        Some(match self.goal {
            Goal::MateAmong(_) => {
                *lock(&self.proof) = Some(proof);
                mating_line(moves)
            }
            Goal::MatedAfter(mv) => mating_line([vec![mv], moves].concat()),
        })
    }
}

/// A line whose last move mates, whichever side makes it.
pub(super) fn mating_line(moves: Vec<Move>) -> Line {
    let mate = Score::mate_at(Ply(moves.len() as u8));
    let score = if moves.len() % 2 == 1 { mate } else { -mate };
    Line { score, bound: Bound::Exact, depth: 0, selective_depth: moves.len() as u32, moves }
}

pub(super) fn moves_before_the_draw(position: &Position) -> u8 {
    (FIFTY_MOVES.saturating_sub(position.halfmove_clock()).div_ceil(2) as u8).min(MAX_MOVES)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first mate that a fresh pool finds in the position of the fool's mate, and its moves.
    fn first_answer(moves: &str, goal: impl Fn(&Position) -> Goal) -> Option<(Score, String)> {
        let mut game = Game::default();
        moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        let task = ProverPool::new(&Request::new(&game, Default::default()), 1 << 16)
            .task(goal(game.position()))
            .unwrap();
        let line =
            task.take_turn(Turn { longest: 2, seed: 0, tablebase: None, goes_on: &|| true }, &|_| true)?;
        Some((line.score, line.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")))
    }

    #[test]
    fn a_mate_for_either_side_is_a_line_from_the_root() {
        let after = |text| move |position: &Position| Goal::MatedAfter(position.parse_move(text).unwrap());
        let mated = (-Score::mate_at(Ply(2)), "g2g4 d8h4".to_owned());
        assert_eq!(first_answer("f2f3 e7e5", after("g2g4")), Some(mated));
        assert_eq!(first_answer("f2f3 e7e5", after("g2g3")), None);

        let among_all = |position: &Position| Goal::MateAmong(position.legal_moves());
        assert_eq!(
            first_answer("f2f3 e7e5 g2g4", among_all),
            Some((Score::mate_at(Ply(1)), "d8h4".to_owned()))
        );
    }
}
