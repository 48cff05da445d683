//! Proving a mate, and proofs as files: EPD for a checker, PGN for a person.
//!
//! Each line of the EPD is a position with the attacker to move, its move (`bm`) and a bound on the
//! moves to mate (`dm`). The first line is the problem.

mod job;
mod verify;

use std::io::{self, Write};

pub use job::{Progress, ProveJob, Proved, Verdict};
use plumb_board::{Position, Variant};
use plumb_engine::prover::{Proof, Step};
use plumb_formats::{
    pgn::{Game, NodeId, Outcome},
    san,
};
pub use verify::{Verified, verify};

/// How many defences the PGN shows at the first move, at the second, and so on; later only the longest.
const DEFENCES_SHOWN: [usize; 3] = [usize::MAX, 3, 2];

pub fn write_epd(proof: &Proof, out: &mut impl Write) -> io::Result<()> {
    proof.steps().try_for_each(|Step { position, mate }| {
        let fen = position.fen();
        let fields: Vec<&str> = fen.split(' ').take(4).collect();
        writeln!(out, "{} bm {}; dm {};", fields.join(" "), san::write(&position, mate.first), mate.moves)
    })
}

/// The main line, with the other defences to the first moves as variations.
pub fn main_lines(proof: &Proof, variant: Variant) -> Game {
    let mut game = Game::new(proof.root().clone(), variant);
    if let Some(mate) = proof.answer(proof.root()) {
        game.set_tag("Event", format!("Mate in {}", mate.moves));
    }
    game.set_result(Outcome::Win(proof.root().turn()));
    add_lines(&mut game, Game::ROOT, proof, proof.root(), &DEFENCES_SHOWN);
    game.add_standard_tags();
    game
}

fn add_lines(game: &mut Game, parent: NodeId, proof: &Proof, position: &Position, shown: &[usize]) {
    let Some(mate) = proof.answer(position) else { return };
    let (node, after) = (game.add(parent, Some(mate.first)), position.play(mate.first));
    let (&here, later) = shown.split_first().unwrap_or((&1, &[]));
    for (defence, _) in proof.defences(&after).into_iter().take(here) {
        let reply = game.add(node, Some(defence));
        add_lines(game, reply, proof, &after.play(defence), later);
    }
}
