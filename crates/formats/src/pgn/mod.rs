//! PGN: a streaming reader that takes files as people save them, and a writer that loses nothing.
//!
//! The `reader` gathers each game's tokens in a `draft`. Then `interpret` has the `builder` play them out,
//! in English and, if that leaves a doubt, in other languages.
//!
//! ```
//! use plumb_formats::pgn::{Game, Reader};
//!
//! for game in Reader::new("1. e4 {best by test} e5 (1... c5) 1-0".as_bytes()) {
//!     let mut game = game??;
//!     let reply = game.main_line().last().unwrap();
//!     game[reply].nags.push(1);
//!     let mv = game.position_at(reply).parse_move("g1f3")?;
//!     game.add(reply, Some(mv));
//!     assert_eq!(game.to_string(), "1. e4 {best by test} 1... e5 $1 (1... c5) 2. Nf3 1-0\n\n");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod builder;
mod comment;
mod draft;
mod ending;
mod game;
mod glyph;
mod interpret;
mod language;
mod lexer;
mod numbering;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;
mod writer;

pub use batch::{Batch, Batches};
pub use game::{Game, Node, NodeId, Outcome, play};
pub use reader::{BadGame, Reader, read_stored};
pub use writer::move_number;

/// The most half-moves from the start of a game to the end of any of its lines.
pub const MAX_PLIES: usize = 20_000;
/// The most variations inside one another.
pub const MAX_DEPTH: usize = 1_000;
/// The most moves in all the lines of a game together.
pub const MAX_MOVES: usize = 500_000;
pub const MAX_TAGS: usize = 1_000;
/// The most text in one game, with what stands between it and the next.
pub const MAX_BYTES: usize = 8 << 20;

/// What is wrong or doubtful in a game, and at which byte of its text.
#[derive(Debug)]
struct Fault {
    at: usize,
    cause: String,
}

impl Fault {
    fn new(at: usize, cause: impl ToString) -> Self {
        Self { at, cause: cause.to_string() }
    }
}
