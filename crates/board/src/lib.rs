//! The rules of chess and Chess960.
//!
//! A [`Position`] is always playable: it comes from FEN or from a [`Setup`] that passed its checks,
//! and changes only by moves. A [`Game`] adds the history that repetitions need.
//!
//! ```
//! use plumb_board::{Color, Ending, Game};
//!
//! let mut game = Game::default();
//! assert_eq!(game.position().legal_moves().len(), 20);
//! for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! assert_eq!(game.ending(), Some(Ending::Checkmate { winner: Color::Black }));
//! # Ok::<(), plumb_board::IllegalMove>(())
//! ```
//!
//! Items hidden from these docs serve Plumb's other crates and may change in any release.

#![warn(missing_docs)]

pub mod attacks;
mod bitboard;
#[doc(hidden)]
pub mod cpu;
mod fen;
mod game;
mod indexed;
mod moves;
mod piece;
mod position;
#[doc(hidden)]
pub mod random;
mod setup;
mod square;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use fen::FenError;
pub use game::{Ending, Game};
pub use moves::{IllegalMove, Move, Variant};
pub use piece::{Color, Piece, Role};
pub use position::Position;
#[doc(hidden)]
pub use position::{MoveSet, PieceChanges};
pub use setup::{Setup, SetupError};
pub use square::{File, Rank, Square};
