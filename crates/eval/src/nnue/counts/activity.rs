//! Counts of mobility, space and well-placed pieces.

use plumb_board::{
    Bitboard,
    Role::{self, Bishop, King, Knight, Pawn, Queen, Rook},
};

use super::Tally;
use crate::classical::attack_maps::{ahead_of, beside, files_of};

/// An officer with fewer safe moves than this is cramped.
const ENOUGH_MOVES: usize = 4;

/// What a look at the officers one by one has found.
#[derive(Default)]
struct Roll {
    trapped: Bitboard,
    king_attackers: usize,
}

impl Tally<'_> {
    #[inline(always)]
    pub(super) fn officers(&self) -> [usize; 6] {
        let mut roll = Roll::default();
        [
            self.cramp(Knight, &mut roll),
            self.cramp(Bishop, &mut roll),
            self.cramp(Rook, &mut roll),
            self.cramp(Queen, &mut roll),
            // Those that are attacked and have no safe move.
            (roll.trapped & self.them.once).len(),
            // Those that attack their king, if we have a queen.
            usize::from(self.us.pieces[Queen].any()) * roll.king_attackers,
        ]
    }

    /// How many safe moves the officers of one role lack.
    #[inline(always)]
    fn cramp(&self, role: Role, roll: &mut Roll) -> usize {
        let safe = self.mobility_area(role) & !self.us.squares & (!self.them.once | self.us.twice);
        let mut lacking = 0;
        for from in self.us.pieces[role] {
            let reach = self.us.attacks_from(role, from, self.occupied);
            lacking += ENOUGH_MOVES.saturating_sub((reach & safe).len());
            roll.trapped |= if (reach & safe).is_empty() { Bitboard::square(from) } else { Bitboard::EMPTY };
            roll.king_attackers += usize::from((reach & self.their_kings_zone()).any());
        }
        lacking.min(2 * ENOUGH_MOVES)
    }

    /// The squares that hold no pawn or king of ours, and that nothing cheaper attacks.
    #[inline(always)]
    fn mobility_area(&self, role: Role) -> Bitboard {
        let cheaper = match role {
            Queen => Rook,
            Rook => Bishop,
            _ => Pawn,
        };
        !(self.us.pieces[Pawn] | self.us.pieces[King] | self.them.reach_up_to(cheaper))
    }

    #[inline(always)]
    pub(super) fn activity(&self) -> [usize; 12] {
        let (us, them) = (self.us, self.them);
        let (pawns, our_colour) = (us.pieces[Pawn], colour_of_a_lone(us.pieces[Bishop]));
        let holes = !beside(ahead_of(them.pieces[Pawn], them.color));
        let outposts = holes & us.reach[Pawn] & (self.their_half() | self.their_half().forward(them.color));
        [
            // Mobility.
            (us.reach[Knight] & self.mobility_area(Knight)).len() / 2,
            (us.reach[Bishop] & self.mobility_area(Bishop)).len() / 2,
            (us.reach[Rook] & self.mobility_area(Rook)).len() / 2,
            // Space: the squares that we attack twice, and those that we attack more than they do.
            us.twice.len() / 4,
            (us.once & self.not_outnumbered()).len() / 4,
            // Entry squares for rooks and queens, rooks on half-open files, outposts in a knight's reach.
            ((us.reach[Rook] | us.reach[Queen]) & self.their_half() & !(them.once | us.squares)).len(),
            (us.pieces[Rook] & !files_of(pawns)).len(),
            (us.reach[Knight] & outposts & !us.squares).len(),
            // The bishop pair, opposite bishops, and the blocked pawns of a bad bishop.
            us.pieces[Bishop].several().into(),
            (our_colour ^ colour_of_a_lone(them.pieces[Bishop]) == Bitboard::FULL).into(),
            (pawns & our_colour & self.occupied.forward(them.color)).len(),
            // The tempo.
            self.is_to_move.into(),
        ]
    }
}

/// The squares of a bishop's colour, if there is just one.
#[inline(always)]
fn colour_of_a_lone(bishops: Bitboard) -> Bitboard {
    let colour = if (bishops & Bitboard::DARK).any() { Bitboard::DARK } else { !Bitboard::DARK };
    if bishops.len() == 1 { colour } else { Bitboard::EMPTY }
}
