//! Turning a mate that has been found into a proof: an answer for every defence.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use plumb_board::{Move, Position};

use super::{Interrupted, Mate, Poll, Prover, ProverThread, StopCondition, exhaustive::mate_in_one};

/// What one position costs at worst, in a map that has just doubled and in the set used to list it.
const BYTES_PER_STEP: usize = 64;

/// The attacker's move in every position that the defender can reach.
pub struct Proof {
    root: Position,
    answers: HashMap<u64, Mate>,
}

/// One line of a proof.
pub struct Step {
    pub position: Position,
    pub mate: Mate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofError {
    NoMate,
    /// It has more positions than the memory set aside can hold.
    TooLarge,
    Interrupted,
}

impl From<Interrupted> for ProofError {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

impl Prover {
    /// The proof of the mate found, which may turn out shorter. What the table has lost is found again.
    pub fn proof(&self, stop: StopCondition) -> Result<Proof, ProofError> {
        self.polled_proof(&|_| !stop.is_met())
    }

    pub(super) fn polled_proof(&self, poll: Poll) -> Result<Proof, ProofError> {
        let mate = self.known().mate.ok_or(ProofError::NoMate)?;
        let mut proof = Proof { root: self.root.clone(), answers: HashMap::new() };
        let moves = ProverThread::new(self, 0, poll).answer_defences(&self.root, mate, &mut proof.answers)?;
        self.record(Mate { moves, ..mate });
        Ok(proof)
    }
}

impl ProverThread<'_> {
    /// Enters `mate` and all that it needs into `answers`, and returns its true length there.
    fn answer_defences(
        &mut self,
        position: &Position,
        mate: Mate,
        answers: &mut HashMap<u64, Mate>,
    ) -> Result<u8, ProofError> {
        let (after, mut longest) = (position.play(mate.first), 0);
        for defence in after.legal_moves() {
            let next = after.play(defence);
            longest = longest.max(match answers.get(&next.key()).filter(|known| known.moves < mate.moves) {
                Some(known) => known.moves,
                None => {
                    let answer = self.find_again(&next, mate.moves - 1)?;
                    self.answer_defences(&next, answer, answers)?
                }
            });
        }
        if answers.len() >= self.prover.proof_bytes / BYTES_PER_STEP {
            return Err(ProofError::TooLarge);
        }
        // The position may have been entered meanwhile, deeper in its own lines and so with a shorter mate.
        let found = Mate { moves: longest + 1, ..mate };
        let kept = answers.entry(position.key()).or_insert(found);
        if found.moves < kept.moves {
            *kept = found;
        }
        Ok(kept.moves)
    }

    fn find_again(&mut self, position: &Position, moves: u8) -> Result<Mate, ProofError> {
        // A search that succeeds at once never says that it was interrupted.
        if self.is_unwinding {
            return Err(ProofError::Interrupted);
        }
        if let Some(first) = mate_in_one(position) {
            return Ok(Mate { moves: 1, first });
        }
        let moves = self.prover.table.get(position.key()).mate_within.map_or(moves, |known| known.min(moves));
        if let Some(mate) = self.dfpn(position, moves)? {
            return Ok(mate);
        }
        (1..=moves)
            .find_map(|moves| self.exhaustive_search(position, moves).transpose())
            .ok_or(ProofError::NoMate)?
            .map_err(Into::into)
    }
}

impl Proof {
    pub fn root(&self) -> &Position {
        &self.root
    }

    /// The attacker's answer in a position of the proof.
    pub fn answer(&self, position: &Position) -> Option<Mate> {
        self.answers.get(&position.key()).copied()
    }

    /// The defences to the attacker's move, each with its answer, the most stubborn first.
    pub fn defences(&self, position: &Position) -> Vec<(Move, Mate)> {
        let answered = |defence: Move| Some((defence, self.answer(&position.play(defence))?));
        let mut defences: Vec<_> = position.legal_moves().into_iter().filter_map(answered).collect();
        defences.sort_by_key(|&(_, mate)| Reverse(mate.moves));
        defences
    }

    /// The proof's longest line from one of its positions, which runs to the mate. The bounds on its way may be longer still.
    pub(super) fn longest_line(&self, from: &Position) -> Vec<Move> {
        let (mut line, mut position, mut lengths) = (Vec::new(), from.clone(), HashMap::new());
        while let Some(mate) = self.answer(&position) {
            line.push(mate.first);
            position.advance(mate.first);
            let Some((defence, _)) = self.longest_defence(&position, &mut lengths) else { break };
            line.push(defence);
            position.advance(defence);
        }
        line
    }

    /// The defence that holds out longest against the proof's answers, and for how many moves.
    fn longest_defence(&self, position: &Position, lengths: &mut HashMap<u64, u8>) -> Option<(Move, u8)> {
        let measure = |defence: Move| {
            let next = position.play(defence);
            if let Some(&length) = lengths.get(&next.key()) {
                return Some((defence, length));
            }
            let rest = self.longest_defence(&next.play(self.answer(&next)?.first), lengths);
            let length = 1 + rest.map_or(0, |(_, length)| length);
            lengths.insert(next.key(), length);
            Some((defence, length))
        };
        position.legal_moves().into_iter().filter_map(measure).max_by_key(|&(_, length)| length)
    }

    /// Each position that the defender can reach, once, starting with the root.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let (mut pending, mut seen) = (vec![self.root.clone()], HashSet::from([self.root.key()]));
        std::iter::from_fn(move || {
            let position = pending.pop()?;
            let mate = self.answer(&position)?;
            let after = position.play(mate.first);
            pending.extend(
                after
                    .legal_moves()
                    .into_iter()
                    .map(|defence| after.play(defence))
                    .filter(|next| seen.insert(next.key())),
            );
            Some(Step { position, mate })
        })
    }
}
