//! Attacks on enemy pieces.

use plumb_board::{Bitboard, Color, Position, Role, attacks};

use super::{AttackMaps, Tally, Term};

#[inline(always)]
pub(super) fn tally(position: &Position, us: Color, maps: &[AttackMaps; 2], tally: &mut impl Tally) {
    let (ours, theirs) = (&maps[us], &maps[!us]);
    let victims = position.by_color(!us) & !position.by_role(Role::King);
    let pieces = victims & !position.by_role(Role::Pawn);
    let solid = theirs.by_role[Role::Pawn] | (theirs.twice & !ours.twice);
    let weak = victims & !solid & ours.once;

    let by_minors = ours.by_role[Role::Knight] | ours.by_role[Role::Bishop];
    tally_victims(position, us, Term::AttackedByPawn, pieces & ours.by_role[Role::Pawn], tally);
    tally_victims(position, us, Term::AttackedByMinor, (pieces | weak) & by_minors, tally);
    tally_victims(position, us, Term::AttackedByRook, weak & ours.by_role[Role::Rook], tally);
    tally.count(us, Term::AttackedByKing, (weak & ours.by_role[Role::King]).len());
    tally.count(us, Term::Hanging, (weak & !theirs.once).len());

    let safe = !position.occupied() & !theirs.by_role[Role::Pawn] & (ours.once | !theirs.once);
    let pushes = position.pieces(us, Role::Pawn).forward(us) & safe;
    tally.count(us, Term::PawnPushThreat, (attacks::pawns(us, pushes) & pieces).len());
}

#[inline(always)]
fn tally_victims(position: &Position, us: Color, term: Term, victims: Bitboard, tally: &mut impl Tally) {
    for square in victims {
        tally.add(us, term, position.piece_at(square).map_or(0, |piece| piece.role().index()));
    }
}
