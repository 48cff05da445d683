//! A proof for a person to read: one line for each different mate.

use std::collections::{BTreeMap, HashSet};

use plumb_board::{Move, Position, Role, Square, Variant};
use plumb_engine::prover::Proof;
use plumb_formats::{
    pgn::{Game, NodeId, Outcome},
    san,
};

const MOST_MATES: usize = 100;
/// A proof may have millions of positions, but its different mates show early.
const MOST_POSITIONS: usize = 50_000;

/// Two mates are the same if the same kind of piece mates on the same square, with the king on the same.
type MatingPicture = (Option<Role>, Square, Square);

/// The most stubborn line, with a variation for each other mate. Those that branch off early come first.
pub fn main_lines(proof: &Proof, variant: Variant) -> Game {
    let mut game = Game::new(proof.root().clone(), variant);
    if let Some(mate) = proof.answer(proof.root()) {
        game.set_tag("Event", format!("Mate in {}", mate.moves));
    }
    game.set_result(Outcome::Win(proof.root().turn()));
    game.add_standard_tags();

    let mut walk = Walk { proof, seen: HashSet::new(), branches: BTreeMap::from([((0, 0), Vec::new())]) };
    let mut shown = HashSet::new();
    while shown.len() < MOST_MATES
        && let Some((_, mut line)) = walk.branches.pop_first()
    {
        if walk.follow(&mut line).is_some_and(|picture| shown.insert(picture)) {
            line.into_iter().fold(Game::ROOT, |parent, mv| child(&mut game, parent, mv));
        }
    }
    name_other_first_defences(&mut game, proof);
    game
}

struct Walk<'a> {
    proof: &'a Proof,
    seen: HashSet<u64>,
    /// Lines that end with a defence, by their length and then in the order in which they were met.
    branches: BTreeMap<(usize, usize), Vec<Move>>,
}

impl Walk<'_> {
    /// Extends a line to its mate by the most stubborn defences, and notes the others as branches.
    fn follow(&mut self, line: &mut Vec<Move>) -> Option<MatingPicture> {
        let mut position = line.iter().fold(self.proof.root().clone(), |position, &mv| position.play(mv));
        loop {
            let attack = self.proof.answer(&position)?.first;
            line.push(attack);
            position.advance(attack);
            let defences = self.proof.defences(&position);
            let Some((&(stubborn, _), others)) = defences.split_first() else {
                let role = position.piece_at(attack.to()).map(|piece| piece.role());
                return Some((role, attack.to(), position.king(position.turn())));
            };
            others.iter().for_each(|&(defence, _)| self.note_branch(line, &position, defence));
            line.push(stubborn);
            position.advance(stubborn);
        }
    }

    fn note_branch(&mut self, line: &[Move], position: &Position, defence: Move) {
        if self.seen.len() < MOST_POSITIONS && self.seen.insert(position.play(defence).key()) {
            self.branches.insert((line.len(), self.seen.len()), [line, &[defence]].concat());
        }
    }
}

fn child(game: &mut Game, parent: NodeId, mv: Move) -> NodeId {
    let known = game[parent].children().iter().copied().find(|&child| game[child].mv() == Some(mv));
    known.unwrap_or_else(|| game.add(parent, Some(mv)))
}

/// The defences to the first move that have no line of their own are listed with their answers.
fn name_other_first_defences(game: &mut Game, proof: &Proof) {
    let Some(key) = game.main_line().next() else { return };
    let position = game.position_at(key);
    let mut by_answer: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (defence, mate) in proof.defences(&position) {
        if game[key].children().iter().all(|&child| game[child].mv() != Some(defence)) {
            let answer = san::write(&position.play(defence), mate.first);
            by_answer.entry(answer).or_default().push(san::write(&position, defence));
        }
    }
    let parts =
        by_answer.iter().map(|(answer, defences)| format!("{answer} also meets {}.", defences.join(", ")));
    let comment = parts.collect::<Vec<_>>().join(" ");
    game[key].comments.extend(Some(comment).filter(|comment| !comment.is_empty()));
}
