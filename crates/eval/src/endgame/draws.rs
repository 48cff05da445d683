//! Known draws. Each rule is exact, since the search takes its word and looks no further.

use plumb_board::{Bitboard, File, Position, Rank, Role, Square, attacks};

use super::{Ending, army, blockade, kpk, minors, same_colour_as};

const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);
const EDGES: Bitboard = Bitboard(0xFF81_8181_8181_81FF);

/// Whether neither side can force a win. False says nothing.
#[inline(always)]
pub fn is_known_draw(position: &Position) -> bool {
    // Nearly every position of a search fails this, for a few instructions.
    let has_little = |color| !army(position, color).several();
    let has_no_rook = position.by_role(Role::Rook).is_empty();
    has_no_rook
        && (has_little(position.turn())
            || has_little(!position.turn())
            || blockade::pawns_are_rammed(position))
        && some_rule_draws(position)
}

#[inline(never)]
fn some_rule_draws(position: &Position) -> bool {
    let rules = [lone_pawn, wrong_rook_pawn, knight_and_rook_pawn, two_knights, queen_against_pawn];
    let may_apply = |ending: &Ending| !army(position, !ending.strong).several();
    minor_against_minor(position)
        || Ending::for_each_side(position)
            .filter(may_apply)
            .any(|ending| rules.iter().any(|rule| rule(ending)))
        || blockade::is_dead(position)
}

/// KPK.
fn lone_pawn(ending: Ending) -> bool {
    ending.is(&[Role::Pawn], &[]) && !kpk::wins(ending)
}

/// Pawns on one rook's file, and no bishop that covers their corner: a king that has reached it can be
/// stalemated, but never driven out.
fn wrong_rook_pawn(ending: Ending) -> bool {
    army(ending.position, !ending.strong).is_empty()
        && [File::A, File::H].into_iter().any(|file| {
            let corner = Square::new(file, Rank::Eighth.seen_by(ending.strong));
            let pawns = ending.strong(Role::Pawn) & Bitboard::file(file);
            let wrong_bishops = ending.strong(Role::Bishop) & !same_colour_as(corner);
            army(ending.position, ending.strong) == pawns | wrong_bishops
                && ending.weak_king().distance(corner) <= 1
        })
}

/// KNPK with the pawn on a7: the king shuffles between a8 and b7, and to take one of them away stalemates it.
fn knight_and_rook_pawn(ending: Ending) -> bool {
    let (Some(pawn), Some(knight)) = (ending.strong(Role::Pawn).first(), ending.strong(Role::Knight).first())
    else {
        return false;
    };
    let view = ending.view_from(pawn);
    ending.is(&[Role::Knight, Role::Pawn], &[])
        && view(pawn) == Square::A7
        && !attacks::knight(view(knight)).contains(Square::A8)
        && match view(ending.weak_king()) {
            Square::A8 => !ending.strong_moves(),
            king => king == Square::B7,
        }
}

/// KNNK: a mate in one is possible at the edge, but cannot be forced.
fn two_knights(ending: Ending) -> bool {
    let (position, knights) = (ending.position, ending.strong(Role::Knight));
    let is_safe = !EDGES.contains(ending.weak_king()) || !ending.strong_moves() && !position.is_checkmate();
    position.occupied().len() == 4 && knights.len() == 2 && is_safe
}

/// One minor piece each: the same, but only in a corner.
fn minor_against_minor(position: &Position) -> bool {
    let has_one_minor =
        |color| army(position, color).len() == 1 && (army(position, color) & minors(position)).any();
    has_one_minor(position.turn())
        && has_one_minor(!position.turn())
        && (position.by_role(Role::King) & CORNERS).is_empty()
}

/// KQKP with a rook's or bishop's pawn on the seventh and its king on b8. The queen gains no tempo for its
/// own king, since the defender can go into the corner and offer stalemate.
fn queen_against_pawn(ending: Ending) -> bool {
    let Some(pawn) = ending.weak(Role::Pawn).first() else { return false };
    let view = ending.view_from(pawn);
    let helper = view(ending.strong_king());
    ending.is(&[Role::Queen], &[Role::Pawn])
        && ending.strong_moves()
        && matches!(view(pawn), Square::A7 | Square::C7)
        && view(ending.weak_king()) == Square::B8
        && helper.distance(Square::B8) >= 5
        && helper != Square::B3
}
