//! Moves in standard algebraic notation (SAN), as people write them.
//!
//! ```
//! use plumb_board::Position;
//! use plumb_engine::san;
//!
//! let position = Position::default();
//! let mv = san::parse(&position, "Ng1-f3!")?;
//! assert_eq!(san::write(&position, mv).unwrap(), "Nf3");
//! assert_eq!(san::write(&position.play(mv), mv), None);
//! assert_eq!(san::parse(&position, "Nf6").unwrap_err().to_string(), "illegal move Nf6");
//! # Ok::<(), san::SanError>(())
//! ```

use std::{error::Error, fmt};

use plumb_board::{Move, Position};
use plumb_formats::san;

/// A text that is no move, an illegal one, or an ambiguous one. Its message says which.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanError(san::SanError);

/// The move in SAN, with its check or mate sign; `None` if it is not legal here.
pub fn write(position: &Position, mv: Move) -> Option<String> {
    position.is_legal(mv).then(|| san::write(position, mv))
}

/// The one legal move that a text names. Long algebraic and UCI notation, figurines and marks such as `!?` are
/// read too.
pub fn parse(position: &Position, text: &str) -> Result<Move, SanError> {
    san::parse(position, text).map_err(SanError)
}

impl fmt::Display for SanError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Error for SanError {}
