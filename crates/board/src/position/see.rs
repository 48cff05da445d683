//! Static exchange evaluation (SEE): what a move wins once both sides have finished capturing on its square.

use super::Position;
use crate::{Move, Piece, Role, Square, attacks};

impl Role {
    /// The role's customary worth in centipawns, by which exchanges are judged. The king has none.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn see_value(self) -> i32 {
        [100, 300, 300, 500, 900, 0][self.index()]
    }
}

impl Position {
    /// "SEE is greater or equal": whether a legal move wins at least `threshold` centipawns, when each side
    /// recaptures with its cheapest piece and may stop at any time. Pins and checks elsewhere on the
    /// board are not seen.
    ///
    /// ```
    /// let position: plumb_board::Position = "4k3/8/2p5/3p4/8/8/8/3RK3 w".parse()?;
    /// let rook_takes_pawn = position.parse_move("d1d5")?;
    /// assert!(position.see_ge(rook_takes_pawn, 100 - 500));
    /// assert!(!position.see_ge(rook_takes_pawn, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(hidden)]
    #[inline]
    pub fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        if mv.is_castling() {
            return threshold <= 0;
        }
        let (from, to) = (mv.from(), mv.to());
        let moved = self.board[from].map_or(Role::Pawn, Piece::role);
        let exposed = mv.promotion().unwrap_or(moved).see_value();
        let gain = self.captured_by(mv).map_or(0, Role::see_value) + exposed - moved.see_value();
        if gain < threshold || gain - exposed >= threshold {
            return gain >= threshold;
        }

        let mut occupied = self.occupied() ^ from;
        if mv.is_en_passant() {
            occupied ^= Square::new(to.file(), from.rank());
        }
        let mut attackers = self.attackers(to, occupied);
        // `leader` has its way if the captures stop now, and keeps `spare` if its piece is taken.
        let (mut leader, mut spare) = (self.turn, gain - exposed - threshold);
        while spare < 0 {
            attackers &= occupied;
            let takers = attackers & self.by_color[!leader];
            let cheapest = |role: Role| Some((role, (takers & self.by_role[role]).first()?));
            let Some((role, square)) = Role::ALL.into_iter().find_map(cheapest) else { break };
            occupied ^= square;
            if matches!(role, Role::Pawn | Role::Bishop | Role::Queen | Role::King) {
                attackers |= attacks::bishop(to, occupied) & self.diagonal_sliders();
            }
            if matches!(role, Role::Rook | Role::Queen | Role::King) {
                attackers |= attacks::rook(to, occupied) & self.straight_sliders();
            }
            if role == Role::King && (attackers & occupied & self.by_color[leader]).any() {
                break;
            }
            (leader, spare) = (!leader, -spare - 1 - role.see_value());
        }
        leader == self.turn
    }
}
