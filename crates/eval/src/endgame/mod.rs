//! Endgame knowledge: what a net cannot learn from games, as small named rules.
//!
//! | file | knows | used as |
//! |---|---|---|
//! | `draws`, `blockade` | Positions that are drawn for certain | Interior node recognisers: the search ends there |
//! | `kpk` | King and pawn against king | A bitbase, for the draws and the wins |
//! | `scaling` | Endings that are won, or seldom won | A correction of the evaluation |
//!
//! `crates/engine/tests/uci/endings.rs` holds the rules against the tablebases.

mod blockade;
mod draws;
mod kpk;
mod scaling;

pub use blockade::pawns_are_rammed;
pub use draws::is_known_draw;
use plumb_board::{Bitboard, Color, Position, Role, Square};
pub use scaling::{adjust, is_known_win};

/// A position as the side that plays for a win sees it.
#[derive(Clone, Copy)]
struct Ending<'a> {
    position: &'a Position,
    strong: Color,
}

impl<'a> Ending<'a> {
    fn for_each_side(position: &'a Position) -> impl Iterator<Item = Self> {
        Color::ALL.into_iter().map(move |strong| Self { position, strong })
    }

    fn strong(self, role: Role) -> Bitboard {
        self.position.pieces(self.strong, role)
    }

    fn weak(self, role: Role) -> Bitboard {
        self.position.pieces(!self.strong, role)
    }

    fn strong_king(self) -> Square {
        self.position.king(self.strong)
    }

    fn weak_king(self) -> Square {
        self.position.king(!self.strong)
    }

    fn strong_moves(self) -> bool {
        self.position.turn() == self.strong
    }

    /// Whether the sides have exactly these pieces beside their kings, each role named once.
    fn is(self, strong: &[Role], weak: &[Role]) -> bool {
        [(self.strong, strong), (!self.strong, weak)].into_iter().all(|(color, roles)| {
            self.position.by_color(color).len() == roles.len() + 1
                && roles.iter().all(|&role| self.position.pieces(color, role).any())
        })
    }

    /// Turns the board so that `pawn` moves up it, on the queen's side.
    fn view_from(self, pawn: Square) -> impl Fn(Square) -> Square {
        let owner = if self.strong(Role::Pawn).contains(pawn) { self.strong } else { !self.strong };
        move |square| if pawn.file().index() < 4 { square } else { square.mirrored() }.seen_by(owner)
    }
}

/// The pieces of one side other than its king.
#[inline(always)]
fn army(position: &Position, color: Color) -> Bitboard {
    position.by_color(color) & !position.by_role(Role::King)
}

fn minors(position: &Position) -> Bitboard {
    position.by_role(Role::Knight) | position.by_role(Role::Bishop)
}

fn same_colour_as(square: Square) -> Bitboard {
    if Bitboard::DARK.contains(square) { Bitboard::DARK } else { !Bitboard::DARK }
}

/// The squares that are a king's step from one of these.
fn neighbours(squares: Bitboard) -> Bitboard {
    let sideways = squares.east() | squares.west();
    sideways | (sideways | squares).forward(Color::White) | (sideways | squares).forward(Color::Black)
}
