//! Proving a mate, and proofs as files: EPD for a checker, PGN for a person.
//!
//! Each line of the EPD is a position with the attacker to move, its move (`bm`) and a bound on the
//! moves to mate (`dm`). The first line is the problem.

mod job;
mod lines;
mod verify;

use std::io::{self, Write};

pub use job::{NoMemory, Progress, ProveJob, Proved, Verdict};
pub use lines::main_lines;
use plumb_engine::prover::{Proof, Step};
use plumb_formats::san;
pub use verify::{Verified, verify};

pub fn write_epd(proof: &Proof, out: &mut impl Write) -> io::Result<()> {
    proof.steps().try_for_each(|Step { position, mate }| {
        let fen = position.fen();
        let fields: Vec<&str> = fen.split(' ').take(4).collect();
        writeln!(out, "{} bm {}; dm {};", fields.join(" "), san::write(&position, mate.first), mate.moves)
    })
}
