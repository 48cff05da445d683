//! The squares that one side attacks, gathered once and read by several terms.

use plumb_board::{Bitboard, Color, Position, Role, attacks};

pub struct AttackMaps {
    pub by_role: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
    /// The squares around this side's king.
    pub king_zone: Bitboard,
    /// How many of this side's pieces attack the other king's zone.
    pub king_attackers: usize,
}

impl AttackMaps {
    /// The attacks of the king and pawns. The other pieces add theirs as their mobility is counted.
    #[inline(always)]
    pub fn new(position: &Position, us: Color) -> Self {
        let (king, ahead) = (attacks::king(position.king(us)), position.pieces(us, Role::Pawn).forward(us));
        let mut maps = Self {
            by_role: Default::default(),
            once: Bitboard::EMPTY,
            twice: Bitboard::EMPTY,
            king_zone: king | king.forward(us),
            king_attackers: 0,
        };
        maps.add(Role::King, king);
        maps.add(Role::Pawn, ahead.east());
        maps.add(Role::Pawn, ahead.west());
        maps
    }

    #[inline(always)]
    pub fn add(&mut self, role: Role, attacks: Bitboard) {
        self.by_role[role] |= attacks;
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }
}

/// The squares that lie ahead of any of these, in the direction of `color`'s pawns.
#[inline(always)]
pub fn ahead_of(squares: Bitboard, color: Color) -> Bitboard {
    let spread = |set: u64, bits: u32| set | if color == Color::White { set << bits } else { set >> bits };
    Bitboard(spread(spread(spread(squares.forward(color).0, 8), 16), 32))
}

/// The whole files that these squares are on.
#[inline(always)]
pub fn files_of(squares: Bitboard) -> Bitboard {
    squares | ahead_of(squares, Color::White) | ahead_of(squares, Color::Black)
}

/// The squares on either side of these.
#[inline(always)]
pub fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}
