//! Knights, bishops, rooks and queens: how freely they move and how well they stand.

use plumb_board::{Bitboard, Color, Piece, Position, Role, attacks};

use super::{
    AttackMaps, Tally, Term,
    attack_maps::{ahead_of, beside, files_of},
};

#[inline(always)]
pub(super) fn tally(position: &Position, us: Color, maps: &mut [AttackMaps; 2], tally: &mut impl Tally) {
    tally_mobility(position, Piece::new(us, Role::Knight), Term::KnightMobility, maps, tally);
    tally_mobility(position, Piece::new(us, Role::Bishop), Term::BishopMobility, maps, tally);
    tally_mobility(position, Piece::new(us, Role::Rook), Term::RookMobility, maps, tally);
    tally_mobility(position, Piece::new(us, Role::Queen), Term::QueenMobility, maps, tally);
    tally_minor_pieces(position, us, maps, tally);
    tally_rook_files(position, us, tally);
}

#[inline(always)]
fn tally_mobility(
    position: &Position,
    piece: Piece,
    term: Term,
    maps: &mut [AttackMaps; 2],
    tally: &mut impl Tally,
) {
    let (us, role) = (piece.color(), piece.role());
    let stuck_pawns = position.pieces(us, Role::Pawn) & position.occupied().forward(!us);
    let useful = !(stuck_pawns | position.king(us) | maps[!us].by_role[Role::Pawn]);
    // Sliders look through queens and their own kind, since pieces in a battery work together.
    let blockers = position.occupied() & !(position.by_role(Role::Queen) | position.pieces(us, role));
    for square in position.pieces(us, role) {
        let attacks = attacks::of(piece, square, blockers);
        let near_king = attacks & maps[!us].king_zone;
        maps[us].add(role, attacks);
        maps[us].king_attackers += usize::from(near_king.any());
        tally.add(us, term, (attacks & useful).len());
        tally.add_times(!us, Term::KingZoneAttack, role.index(), near_king.len());
    }
}

#[inline(always)]
fn tally_minor_pieces(position: &Position, us: Color, maps: &[AttackMaps; 2], tally: &mut impl Tally) {
    const MIDDLE_RANKS: Bitboard = Bitboard(0x0000_FFFF_FFFF_0000);
    let (knights, bishops) = (position.pieces(us, Role::Knight), position.pieces(us, Role::Bishop));
    let open_to_pawns = beside(ahead_of(position.pieces(!us, Role::Pawn), !us));
    let outposts = MIDDLE_RANKS & maps[us].by_role[Role::Pawn] & !open_to_pawns;
    tally.add_times(us, Term::Outpost, 0, (knights & outposts).len());
    tally.add_times(us, Term::Outpost, 1, (bishops & outposts).len());
    tally.count(
        us,
        Term::MinorBehindPawn,
        ((knights | bishops).forward(us) & position.by_role(Role::Pawn)).len(),
    );

    let (dark, light) = ((bishops & Bitboard::DARK).len(), (bishops & !Bitboard::DARK).len());
    let pawns = position.pieces(us, Role::Pawn);
    tally.count(us, Term::BishopPair, usize::from(dark * light > 0));
    tally.count(
        us,
        Term::BadBishop,
        dark * (pawns & Bitboard::DARK).len() + light * (pawns & !Bitboard::DARK).len(),
    );
}

#[inline(always)]
fn tally_rook_files(position: &Position, us: Color, tally: &mut impl Tally) {
    let unblocked = position.pieces(us, Role::Rook) & !files_of(position.pieces(us, Role::Pawn));
    let their_files = files_of(position.pieces(!us, Role::Pawn));
    tally.count(us, Term::RookOnOpenFile, (unblocked & !their_files).len());
    tally.count(us, Term::RookOnHalfOpenFile, (unblocked & their_files).len());
}
