//! How the pieces bear on each other: a compact form of what other engines call threat inputs. Trained
//! nets depend on these exact definitions and their order, so a change needs a new version
//! of the net's file.

use plumb_board::{
    Bitboard,
    Role::{Bishop, King, Knight, Pawn, Queen, Rook},
    Square, attacks,
};

use super::side::Side;
use crate::classical::attack_maps::{ahead_of, beside};

pub const RELATIONS: usize = 13;

/// One side's planes.
#[inline(always)]
pub fn relations(us: &Side, them: &Side) -> [Bitboard; RELATIONS] {
    let (ours, occupied) = (us.squares, us.squares | them.squares);
    let (defended, attacked) = (us.once, them.once);
    let [pawns, _, _, rooks, queens, _] = us.pieces;
    let officers = us.officers();
    let outranked =
        officers & them.reach[Pawn] | rooks & them.reach_up_to(Bishop) | queens & them.reach_up_to(Rook);
    let safe_pushes =
        them.pieces[Pawn].forward(them.color) & !(occupied | us.reach[Pawn]) & (attacked | !defended);
    let opposed = ahead_of(them.pieces[Pawn], them.color);
    let passers = pawns & !(opposed | beside(opposed));
    [
        // What each kind of officer attacks.
        ours & them.reach[Knight],
        ours & them.reach[Bishop],
        ours & them.reach[Rook],
        ours & them.reach[Queen],
        // What is in danger.
        outranked,
        officers & attacked & !defended,
        pawns & attacked & !defended,
        officers & attacks::pawns(them.color, safe_pushes),
        blockers(us, them, occupied),
        // Passed pawns, and those of them that can safely step on.
        passers,
        passers & (!(occupied | attacked)).forward(them.color),
        // The attack on their king.
        them.reach[King] & defended & !them.reach_up_to(Queen),
        checks(us, them.king, occupied) & !(attacked | ours),
    ]
}

/// The pieces of either side that stand alone between our king and a slider, or between our queen and
/// a cheaper one. Of several queens none counts.
#[inline(always)]
fn blockers(us: &Side, them: &Side, occupied: Bitboard) -> Bitboard {
    let [_, _, bishops, rooks, queens, _] = them.pieces;
    let of_the_king = blockers_for(us.king, bishops | queens, rooks | queens, occupied);
    match us.pieces[Queen].first().filter(|_| !us.pieces[Queen].several()) {
        Some(queen) => of_the_king | blockers_for(queen, bishops, rooks, occupied),
        None => of_the_king,
    }
}

#[inline(always)]
fn blockers_for(target: Square, diagonal: Bitboard, straight: Bitboard, occupied: Bitboard) -> Bitboard {
    let mut blockers = Bitboard::EMPTY;
    for slider in attacks::diagonals(target) & diagonal | attacks::straights(target) & straight {
        let between = attacks::between(target, slider) & occupied;
        blockers |= if between.several() { Bitboard::EMPTY } else { between };
    }
    blockers
}

/// The squares within our officers' reach from which they would give check.
#[inline(always)]
fn checks(us: &Side, king: Square, occupied: Bitboard) -> Bitboard {
    attacks::knight(king) & us.reach[Knight]
        | attacks::bishop(king, occupied) & (us.reach[Bishop] | us.reach[Queen])
        | attacks::rook(king, occupied) & (us.reach[Rook] | us.reach[Queen])
}
