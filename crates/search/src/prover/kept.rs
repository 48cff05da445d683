//! A proof that outlives its search. A mate may begin by giving up the queen, and the next search might
//! not find the rest of it in time.

use super::{
    Proof,
    pool::{mating_line, moves_before_the_draw, seen_twice},
};
use crate::{Line, Request};

pub struct KeptProof {
    proof: Proof,
    /// The keys of positions that it is known to avoid.
    avoided: Vec<u64>,
}

impl KeptProof {
    pub(super) fn new(proof: Proof, avoided: Vec<u64>) -> Self {
        Self { proof, avoided }
    }

    /// The rest of the mate, if the game has reached a later position of the proof and no draw stands in
    /// its way.
    pub fn line_for(&self, request: &Request) -> Option<Line> {
        let position = request.game.position();
        let mate = self.proof.answer(position).filter(|_| position.key() != self.proof.root().key())?;
        let holds = request.is_at_full_strength()
            && request.moves_that_may_win().contains(&mate.first)
            && seen_twice(request.game).all(|key| self.avoided.contains(&key));
        let moves = holds.then(|| self.proof.longest_line(position))?;
        (moves.len().div_ceil(2) <= moves_before_the_draw(position).into()).then(|| mating_line(moves))
    }
}
