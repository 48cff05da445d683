//! The prover in the service of a search, where the game's rules hold: a mate must come before the
//! fifty-move draw, must pass no position for the third time, and must start with an allowed move.

use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use plumb_board::{Game, Move, Position};

use super::{Agent, HUNT_SHARE, MAX_MOVES, Prover, Supervisor, Terms, notes::Notes};
use crate::{Bound, Line, Score, lock, tree::FIFTY_MOVES, units::Ply};

/// Mates against us get less time, and so this many times less memory.
const THEIR_MEMORY_DIVISOR: usize = 4;
/// The memory that building a proof may take at least.
const LEAST_PROOF_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Do we mate, starting with one of these moves?
    MateAmong(Vec<Move>),
    /// Are we mated after this move?
    MateAfter(Move),
}

/// Keeps each question's prover from turn to turn, for all threads of one search.
pub struct Desk<'a> {
    game: &'a Game,
    bytes: usize,
    hunt_share: u64,
    /// For our mates and for theirs. Most searches never ask, so they are made on demand.
    notes: [OnceLock<Option<Arc<Notes>>>; 2],
    cases: Mutex<Vec<Arc<Case>>>,
}

/// The work on one question.
pub struct Case {
    question: Question,
    prover: Prover,
    hunt_share: u64,
    /// The length of the last mate that was handed out.
    told: AtomicU8,
}

impl<'a> Desk<'a> {
    /// Unless it `must_rule_out` a mate, the prover sweeps only when the hunt has nothing left to try.
    pub fn new(game: &'a Game, bytes: usize, must_rule_out: bool) -> Self {
        let hunt_share = if must_rule_out { HUNT_SHARE } else { u64::MAX };
        Self { game, bytes, hunt_share, notes: Default::default(), cases: Mutex::default() }
    }

    /// None if there is no memory for it.
    pub fn case(&self, question: Question) -> Option<Arc<Case>> {
        let mut cases = lock(&self.cases);
        if let Some(case) = cases.iter().find(|case| case.question == question) {
            return Some(Arc::clone(case));
        }
        let root = self.game.position();
        let (root, first_moves, notes, bytes) = match &question {
            Question::MateAmong(moves) => (root.clone(), Some(moves.clone()), &self.notes[0], self.bytes),
            Question::MateAfter(mv) => {
                (root.play(*mv), None, &self.notes[1], self.bytes / THEIR_MEMORY_DIVISOR)
            }
        };
        let notes = notes.get_or_init(|| Notes::new(bytes).ok().map(Arc::new)).clone()?;
        let terms = Terms { first_moves, drawn: self.drawn() };
        let prover = Prover::on_terms(root, terms, notes, bytes.max(LEAST_PROOF_BYTES));
        cases.push(Arc::new(Case { question, prover, hunt_share: self.hunt_share, told: u8::MAX.into() }));
        cases.last().cloned()
    }

    /// A proof never repeats itself, so only what the game has seen twice can come a third time. A line
    /// back to the root gains nothing, and must not get round the list of first moves.
    fn drawn(&self) -> Vec<u64> {
        let keys = self.game.repeatable_keys();
        let seen_before = keys.iter().enumerate().filter(|&(index, key)| keys[..index].contains(key));
        seen_before.map(|(_, &key)| key).chain([self.game.position().key()]).collect()
    }
}

impl Case {
    /// The longest mate that no fifty-move draw can forestall.
    pub fn reach(&self) -> u8 {
        let (root, is_theirs) = (&self.prover.root, matches!(self.question, Question::MateAfter(_)));
        if is_theirs && self.prover.is_drawn(root) { 0 } else { moves_before_the_draw(root) }
    }

    /// Whether a mate in at most `moves` has been ruled out.
    pub fn has_none_within(&self, moves: u8) -> bool {
        self.prover.known().none_within >= moves
    }

    /// How many times as costly it looks to rule a mate out as to prove one. In ordinary positions this
    /// stays in single figures; where the defender is short of moves it runs into the hundreds.
    pub fn odds(&self) -> u32 {
        let [to_prove, to_rule_out] = *lock(&self.prover.costs);
        to_rule_out / to_prove.max(1)
    }

    /// Works until there is a new mate in at most `longest` moves, or the turn is over. A mate is then
    /// proved in full, whatever the time, and returned as a line from the search's root.
    pub fn take_turn(
        &self,
        longest: u8,
        seed: u64,
        turn_lasts: &(dyn Fn() -> bool + Sync),
        search_lasts: Supervisor,
    ) -> Option<Line> {
        let news = || self.prover.known().mate.filter(|mate| mate.moves < self.told.load(Relaxed));
        let supervisor = |nodes: u64| search_lasts(nodes) && turn_lasts() && news().is_none();
        Agent::new(&self.prover, seed, &supervisor).work(longest.min(self.reach()), self.hunt_share);

        let found = news().filter(|mate| self.told.fetch_min(mate.moves, Relaxed) > mate.moves);
        let mut moves = found.and_then(|_| self.prover.supervised_proof(search_lasts).ok())?.longest_line();
        let length = moves.len().div_ceil(2) as u8;
        self.told.fetch_min(length, Relaxed);
        self.prover.record(super::Mate { moves: length, first: *moves.first()? });
        let score = match self.question {
            Question::MateAmong(_) => Score::mate_at(Ply(moves.len() as u8)),
            Question::MateAfter(mv) => {
                moves.insert(0, mv);
                -Score::mate_at(Ply(moves.len() as u8))
            }
        };
        Some(Line { score, bound: Bound::Exact, depth: 0, selective_depth: moves.len() as u32, moves })
    }
}

fn moves_before_the_draw(position: &Position) -> u8 {
    (FIFTY_MOVES.saturating_sub(position.halfmove_clock()).div_ceil(2) as u8).min(MAX_MOVES)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first mate that a fresh desk finds in the position of the fool's mate, and its moves.
    fn first_answer(moves: &str, question: impl Fn(&Position) -> Question) -> Option<(Score, String)> {
        let mut game = Game::default();
        moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        let case = Desk::new(&game, 1 << 16, false).case(question(game.position())).unwrap();
        let line = case.take_turn(2, 0, &|| true, &|_| true)?;
        Some((line.score, line.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")))
    }

    #[test]
    fn a_mate_for_either_side_is_a_line_from_the_root() {
        let after = |text| move |position: &Position| Question::MateAfter(position.parse_move(text).unwrap());
        let mated = (-Score::mate_at(Ply(2)), "g2g4 d8h4".to_owned());
        assert_eq!(first_answer("f2f3 e7e5", after("g2g4")), Some(mated));
        assert_eq!(first_answer("f2f3 e7e5", after("g2g3")), None);

        let among_all = |position: &Position| Question::MateAmong(position.legal_moves());
        assert_eq!(
            first_answer("f2f3 e7e5 g2g4", among_all),
            Some((Score::mate_at(Ply(1)), "d8h4".to_owned()))
        );
    }
}
