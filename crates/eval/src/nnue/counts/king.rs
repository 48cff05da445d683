//! Counts of checks and of king safety.

use plumb_board::{
    Bitboard,
    Role::{Bishop, King, Knight, Pawn, Queen, Rook},
    attacks,
};

use super::Tally;

impl Tally<'_> {
    #[inline(always)]
    pub(super) fn checks(&self) -> [usize; 8] {
        let (us, them) = (self.us, self.them);
        let diagonal = attacks::bishop(them.king, self.occupied);
        let straight = attacks::rook(them.king, self.occupied);
        let by_knight = attacks::knight(them.king) & us.reach[Knight];
        let (by_bishop, by_rook) = (diagonal & us.reach[Bishop], straight & us.reach[Rook]);
        let by_queen = (diagonal | straight) & us.reach[Queen];
        let safe = !us.squares & (!them.once | self.not_outnumbered() & !them.reach_up_to(Rook));
        [
            // Safe checks by each officer, by a queen that touches the king, and by a pawn.
            (by_knight & safe).len().min(2),
            (by_bishop & safe).len().min(2),
            (by_rook & safe).len().min(2),
            (by_queen & safe).len().min(3),
            (by_queen & safe & them.reach[King]).any().into(),
            (self.safe_pushes() & attacks::pawn(them.color, them.king)).any().into(),
            // Unsafe checks.
            ((by_knight | by_bishop | by_rook | by_queen) & !(us.squares | safe)).len(),
            // How open their king is to a queen.
            usize::from(us.pieces[Queen].any()) * (diagonal | straight).len() / 2,
        ]
    }

    #[inline(always)]
    pub(super) fn king_safety(&self) -> [usize; 5] {
        let (us, them, zone) = (self.us, self.them, self.their_kings_zone());
        [
            // Our king's free squares, and its rights to castle.
            (us.reach[King] & !(us.squares | them.once)).len(),
            (self.castling_rooks & us.squares).len(),
            // Squares near their king that our pawns attack, that we attack twice, and that are weak.
            (zone & us.reach[Pawn]).len(),
            (them.reach[King] & us.twice).len(),
            (zone & us.once & !(them.twice | them.reach_up_to(Rook))).len() / 2,
        ]
    }

    /// The squares around their king, and a rank more in front of it.
    #[inline(always)]
    pub(super) fn their_kings_zone(&self) -> Bitboard {
        self.them.reach[King] | self.them.reach[King].forward(self.them.color)
    }
}
