//! Counts of the pawn structure, and of the kings' part in a race of pawns.

use plumb_board::{Bitboard, Color, Rank, Role::King, Role::Pawn, Square};

use super::{Tally, grown};
use crate::classical::attack_maps::{ahead_of, beside, files_of};

/// Beyond this many steps a king is simply far from a pawn.
const FAR: usize = 5;

impl Tally<'_> {
    #[inline(always)]
    pub(super) fn pawn_structure(&self) -> [usize; 9] {
        let (us, them) = (self.us, self.them);
        let (pawns, theirs) = (us.pieces[Pawn], them.pieces[Pawn]);
        let files = files_of(pawns);
        let row = (files & Bitboard::rank(Rank::First)).0 as u8;
        let isolated = pawns & !beside(files);
        let stopped = (them.reach[Pawn] | theirs).forward(them.color);
        let backward = pawns & stopped & !beside(pawns | ahead_of(pawns, us.color));
        let connected = pawns & (beside(pawns) | us.reach[Pawn]);
        [
            // Pawn islands, and the width of the files that they span.
            (row & !(row << 1)).count_ones() as usize,
            u8::BITS.saturating_sub(row.leading_zeros() + row.trailing_zeros()) as usize,
            // Doubled pawns, backward ones, and weak ones on half-open files.
            (pawns & ahead_of(pawns, them.color)).len(),
            backward.len(),
            ((isolated | backward) & !ahead_of(theirs, them.color)).len(),
            // Connected pawns in their half, and connected passed ones.
            (connected & self.their_half()).len(),
            (connected & self.passers).len(),
            // Passed pawns with a piece of theirs in the way.
            (self.passers & them.squares.forward(them.color)).len(),
            self.safe_steps(pawns).len(),
        ]
    }

    #[inline(always)]
    pub(super) fn pawn_races(&self) -> [usize; 6] {
        let (us, them) = (self.us, self.them);
        let (mut progress, mut from_our_king, mut from_their_king, mut is_unstoppable) = (0, 0, 0, false);
        for pawn in self.passers {
            let rank = pawn.seen_by(us.color).rank().index();
            let stop = Bitboard::square(pawn).forward(us.color).first().unwrap_or(pawn);
            let promotion = Square::ALL[56 + pawn.file().index()].seen_by(us.color);
            let kings_steps = promotion.distance(them.king);
            is_unstoppable |= kings_steps > (7 - rank).min(5) + usize::from(!self.is_to_move);
            let weight = rank.saturating_sub(1);
            progress += weight * weight;
            from_our_king += weight * FAR.min(stop.distance(us.king));
            from_their_king += weight * FAR.min(stop.distance(them.king));
        }
        let targets = them.pieces[Pawn] & !them.reach[Pawn];
        let two_steps = grown(us.reach[King]);
        let rings = [us.reach[King], two_steps, grown(two_steps)];
        [
            // How far the passed pawns have come, and by that weight, how far each king is from them.
            (progress / 4).min(16),
            (from_our_king / 3).min(16),
            (from_their_king / 3).min(16),
            // The rule of the square.
            (is_unstoppable && them.officers().is_empty()).into(),
            // How near our king is to a pawn that it could take, and how many of our own stand near it.
            rings.into_iter().map(|ring| usize::from((ring & targets).any())).sum(),
            (two_steps & us.pieces[Pawn]).len(),
        ]
    }

    /// The squares that our pawns can safely reach, by one step or two.
    #[inline(always)]
    pub(super) fn safe_pushes(&self) -> Bitboard {
        let (pawns, color) = (self.us.pieces[Pawn], self.us.color);
        let third_rank = Bitboard::rank(if color == Color::White { Rank::Third } else { Rank::Sixth });
        self.safe_steps(pawns | pawns.forward(color) & third_rank & !self.occupied)
    }

    #[inline(always)]
    fn safe_steps(&self, pawns: Bitboard) -> Bitboard {
        let (us, them) = (self.us, self.them);
        pawns.forward(us.color) & !(self.occupied | them.reach[Pawn]) & (us.once | !them.once)
    }
}
