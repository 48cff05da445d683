//! Checking move numbers against the moves.

use plumb_board::{Color, Position};

use super::syntax::Number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mismatch {
    /// The number is a later one of the other side, as when a move is left out.
    MissingMove,
    Side,
    Count,
}

pub struct Numbering {
    /// What the text adds to the position's own count. A FEN's counter is often left at 1, so after one
    /// the first number decides.
    offset: Option<i64>,
    last_on_main_line: Option<u16>,
}

impl Numbering {
    pub fn new(has_fen: bool) -> Self {
        Self { offset: (!has_fen).then_some(0), last_on_main_line: None }
    }

    pub fn is_used(&self) -> bool {
        self.last_on_main_line.is_some()
    }

    /// Follows the main line's numbers, and tells whether this one is the start of another game.
    pub fn starts_again(&mut self, number: Number, plies: usize) -> bool {
        self.last_on_main_line.replace(number.value) != Some(0) && number.opens_a_game() && plies > 1
    }

    pub fn check(&mut self, number: Number, position: &Position) -> Option<Mismatch> {
        let ahead = i64::from(number.value) - i64::from(position.fullmove_number());
        let ahead = ahead - *self.offset.get_or_insert(ahead);
        let side = number.side.unwrap_or(if ahead == 0 { position.turn() } else { Color::White });
        match (side == position.turn(), ahead) {
            (true, 0) => None,
            (true, _) => Some(Mismatch::Count),
            (false, _) if ahead > 0 || ahead == 0 && side == Color::Black => Some(Mismatch::MissingMove),
            (false, _) => Some(Mismatch::Side),
        }
    }
}

impl Mismatch {
    pub fn describe(self, number: &str, position: &Position) -> String {
        let (number, side) = (number.trim(), position.turn());
        match self {
            Self::MissingMove => {
                format!("the move number '{number}' suggests that a move by {side} is missing")
            }
            Self::Side => format!("the move number '{number}' is not one of {side}'s, who is to move"),
            Self::Count => format!("the move number '{number}' is out of sequence"),
        }
    }
}
