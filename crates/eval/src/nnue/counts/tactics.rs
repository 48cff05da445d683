//! Counts of the threats that a move could make, and of the pieces that invite them.

use plumb_board::{
    Bitboard,
    Role::{Bishop, King, Knight, Pawn, Queen, Rook},
    attacks,
};

use super::Tally;

impl Tally<'_> {
    #[inline(always)]
    pub(super) fn threats(&self) -> [usize; 6] {
        let (us, them, occupied) = (self.us, self.them, self.occupied);
        let safe = !(us.squares | them.reach[Pawn]) & self.not_outnumbered();
        let [_, _, bishops, rooks, queens, _] = them.pieces;

        let (kings_knights, mut hits, mut forks) =
            (attacks::knight(them.king), Bitboard::EMPTY, Bitboard::EMPTY);
        for target in rooks | queens | bishops & !them.once {
            forks |= (hits | kings_knights) & attacks::knight(target);
            hits |= attacks::knight(target);
        }
        let at_rooks =
            rooks.into_iter().fold(Bitboard::EMPTY, |all, rook| all | attacks::bishop(rook, occupied));
        let at_queen = match queens.first().filter(|_| !queens.several()) {
            Some(queen) => {
                attacks::bishop(queen, occupied) & us.reach[Bishop]
                    | attacks::rook(queen, occupied) & us.reach[Rook]
            }
            None => Bitboard::EMPTY,
        };
        [
            // Safe moves by which a knight would fork, or attack something dearer or loose.
            (forks & us.reach[Knight] & safe).any().into(),
            (hits & us.reach[Knight] & safe).len().min(2),
            // Those by which a bishop would attack a rook, a defended slider their only queen, a pawn an officer.
            (at_rooks & us.reach[Bishop] & safe).len().min(2),
            (at_queen & us.twice & safe).len().min(2),
            (attacks::pawns(us.color, self.safe_pushes()) & them.officers()).len(),
            // Our levers: pawns that attack a pawn.
            (us.pieces[Pawn] & them.reach[Pawn]).len(),
        ]
    }

    #[inline(always)]
    pub(super) fn weaknesses(&self) -> [usize; 12] {
        let (us, them) = (self.us, self.them);
        let (pawns, officers) = (us.pieces[Pawn], us.officers());
        let tied = them.once & us.once & !us.reach[Pawn];
        let defended_only_by = them.once & us.squares & !us.twice;
        [
            // Which officers are in danger, and whether two are.
            (self.endangered & us.pieces[Queen]).len(),
            (self.endangered & us.pieces[Rook]).len(),
            self.endangered.several().into(),
            // Officers that are pinned, and theirs that could discover an attack.
            (self.blockers & officers).len(),
            (self.blockers & them.officers()).len(),
            // Loose officers and pawns.
            (officers & !us.once).len(),
            (pawns & !us.once).len(),
            // Those that tie a defender down, and pawns that have too few.
            (officers & tied).len(),
            (pawns & tied).len(),
            (pawns & them.twice & !(us.twice | us.reach[Pawn])).len(),
            // Attacked pieces that only the queen defends, or only the king.
            (defended_only_by & us.reach[Queen]).len(),
            (defended_only_by & us.reach[King]).len(),
        ]
    }
}
