//! Pawn structure and passed pawns.

use plumb_board::{Bitboard, Color, Position, Rank, Role, Square};

use super::{
    AttackMaps, Tally, Term,
    attack_maps::{ahead_of, beside, files_of},
};

#[inline(always)]
pub(super) fn tally(position: &Position, us: Color, maps: &[AttackMaps; 2], tally: &mut impl Tally) {
    let (ours, theirs) = (position.pieces(us, Role::Pawn), position.pieces(!us, Role::Pawn));
    let (doubled, defended) = (ours & ahead_of(ours, !us), ours & maps[us].by_role[Role::Pawn]);
    let opposed = ahead_of(theirs, !us);
    tally.count(us, Term::DoubledPawn, doubled.len());
    tally.count(us, Term::IsolatedPawn, (ours & !beside(files_of(ours))).len());
    tally.count(us, Term::ExposedPawn, (ours & !(opposed | defended | beside(ours))).len());
    for pawn in defended {
        tally.add(us, Term::DefendedPawn, pawn.rank().seen_by(us).index());
    }
    for pawn in ours & ours.east() {
        tally.add(us, Term::PawnsAbreast, pawn.rank().seen_by(us).index());
    }
    for passer in ours & !(opposed | beside(opposed) | doubled) {
        tally_passer(position, us, passer, &maps[!us], tally);
    }
}

#[inline(always)]
fn tally_passer(position: &Position, us: Color, pawn: Square, enemy: &AttackMaps, tally: &mut impl Tally) {
    let rank = pawn.rank().seen_by(us);
    tally.add(us, Term::PassedPawn, rank.index());
    let Some(next) = Bitboard::square(pawn).forward(us).first().filter(|_| rank >= Rank::Fourth) else {
        return;
    };

    if position.occupied().contains(next) {
        tally.add(us, Term::BlockedPasser, rank.index());
    } else if !enemy.once.contains(next) {
        tally.add(us, Term::FreePasser, rank.index());
    }
    let steps_left = Rank::Eighth.index() - rank.index();
    let urgency = rank.index() - Rank::Third.index();
    tally.add_times(us, Term::PasserEscort, position.king(us).distance(next), urgency);
    tally.add_times(us, Term::PasserPursuit, position.king(!us).distance(next), urgency);

    let has_pieces = (position.by_color(!us) & !position.by_role(Role::Pawn)).several();
    let king_steps = position.king(!us).distance(Square::new(pawn.file(), Rank::Eighth.seen_by(us)));
    if !has_pieces && king_steps > steps_left + usize::from(position.turn() != us) {
        tally.count(us, Term::UnstoppablePasser, 1);
    }
}
