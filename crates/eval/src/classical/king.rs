//! King safety: the pawns in front of the king and the pieces that bear down on it.

use plumb_board::{Bitboard, Color, File, Position, Role, attacks};

use super::{AttackMaps, Tally, Term, attack_maps::ahead_of};

#[inline(always)]
pub(super) fn tally(position: &Position, us: Color, maps: &[AttackMaps; 2], tally: &mut impl Tally) {
    tally_pawn_cover(position, us, tally);
    tally_attack(position, us, maps, tally);
}

#[inline(always)]
fn tally_pawn_cover(position: &Position, us: Color, tally: &mut impl Tally) {
    let king = position.king(us);
    let in_front = !ahead_of(Bitboard::rank(king.rank()), !us);
    let middle = king.file().clamp(File::B, File::G).index();
    for &file in &File::ALL[middle - 1..=middle + 1] {
        let row = if file == king.file() { 0 } else { 8 };
        for (owner, term) in [(us, Term::Shelter), (!us, Term::Storm)] {
            let pawns = position.pieces(owner, Role::Pawn) & Bitboard::file(file) & in_front;
            // Seen from our side of the board, the nearest pawn is the lowest bit.
            let seen = Bitboard(if us == Color::White { pawns.0 } else { pawns.0.swap_bytes() });
            tally.add(us, term, row + seen.0.trailing_zeros() as usize / 8 % 8);
        }
    }
}

#[inline(always)]
fn tally_attack(position: &Position, us: Color, maps: &[AttackMaps; 2], tally: &mut impl Tally) {
    let (king, ours, theirs) = (position.king(us), &maps[us], &maps[!us]);
    let has_queen = position.pieces(!us, Role::Queen).any();
    tally.add(us, Term::KingAttackers, theirs.king_attackers.min(5) + 6 * usize::from(has_queen));

    let weak = theirs.once & ours.by_role[Role::King] & !ours.twice;
    tally.add(us, Term::WeakKingSquares, weak.len());

    let (diagonals, straights) =
        (attacks::bishop(king, position.occupied()), attacks::rook(king, position.occupied()));
    let safe = !position.by_color(!us) & (!ours.once | (weak & theirs.twice));
    for (role, checks) in [
        (Role::Knight, attacks::knight(king)),
        (Role::Bishop, diagonals),
        (Role::Rook, straights),
        (Role::Queen, diagonals | straights),
    ] {
        tally.add_times(us, Term::SafeCheck, role.index(), (checks & safe & theirs.by_role[role]).len());
    }
    let exposure = (diagonals | straights) & !position.by_color(us);
    tally.add_times(us, Term::KingExposure, exposure.len(), has_queen.into());
}
