//! The 16 bytes that hold one move of one position.

use plumb_board::{Move, Position, Role, Square};

/// Big-endian on disk, and followed by four bytes of learning data that we neither read nor fill.
#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    /// Six bits for the destination, six for the origin, then the promotion: 1 for a knight to 4 for a queen.
    pub packed_move: u16,
    pub weight: u16,
}

impl Entry {
    pub const SIZE: usize = 16;

    pub fn from_bytes(bytes: [u8; Self::SIZE]) -> Self {
        let bits = u128::from_be_bytes(bytes);
        Self { key: (bits >> 64) as u64, packed_move: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
    }

    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        (u128::from(self.key) << 64 | u128::from(self.packed_move) << 48 | u128::from(self.weight) << 32)
            .to_be_bytes()
    }

    /// Polyglot, like us, castles by moving the king to its rook.
    pub fn pack(mv: Move) -> u16 {
        (mv.to().index() | mv.from().index() << 6 | mv.promotion().map_or(0, Role::index) << 12) as u16
    }

    fn unpack(self) -> Option<(Square, Square, &'static str)> {
        let [from, to] = [6, 0].map(|shift| Square::ALL[usize::from(self.packed_move >> shift & 63)]);
        let promotion = ["", "n", "b", "r", "q"].get(usize::from(self.packed_move >> 12))?;
        (from != to).then_some((from, to, promotion))
    }

    /// Whether the bits could be a move in any position.
    pub fn has_move(self) -> bool {
        self.unpack().is_some()
    }

    /// Going through UCI notation also admits the books that castle with `e1g1`.
    pub fn legal_move(self, position: &Position) -> Option<Move> {
        let (from, to, promotion) = self.unpack()?;
        position.parse_move(&format!("{from}{to}{promotion}")).ok()
    }
}
