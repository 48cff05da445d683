//! Corrections of the evaluation in endings with few pieces: a floor under known wins, and scale factors for
//! those that are seldom won. The search still looks for the exceptions.

use plumb_board::{Bitboard, Position, Rank, Role, Square, attacks};

use super::{Ending, army, kpk, minors, same_colour_as};

/// No rule here has more pieces, kings included.
const MOST_PIECES: usize = 6;
/// A known win scores at least this, and more as it makes progress.
const KNOWN_WIN: i32 = 450;
const PER_RANK_OF_THE_PAWN: i32 = 40;
const PER_STEP_TO_THE_EDGE: i32 = 30;
const PER_STEP_OF_APPROACH: i32 = 20;
const SAFE_KNIGHT_DISTANCE: usize = 2;
const PER_STEP_OF_THE_KNIGHT: i32 = 120;
/// A drawish ending keeps this part of its score.
const DRAWISH_DIVISOR: i32 = 8;

/// What is left of `score`, for the side to move, once the rules have had their say.
#[inline(always)]
pub fn adjust(position: &Position, score: i32) -> i32 {
    if position.occupied().len() > MOST_PIECES { score } else { apply_rules(position, score) }
}

/// Whether one side is expected to win, however long it takes.
pub fn is_known_win(position: &Position) -> bool {
    Ending::for_each_side(position).any(|ending| known_win(ending).is_some())
}

#[inline(never)]
fn apply_rules(position: &Position, score: i32) -> i32 {
    let sign = |ending: Ending| if ending.strong_moves() { 1 } else { -1 };
    for ending in Ending::for_each_side(position) {
        if let Some(progress) = known_win(ending) {
            return sign(ending) * ((sign(ending) * score).max(KNOWN_WIN) + progress);
        }
        if let Some(bonus) = stranded_knight(ending) {
            return score + sign(ending) * bonus;
        }
    }
    let leader = Ending { position, strong: if score > 0 { position.turn() } else { !position.turn() } };
    let rules = [lone_minor, rook_and_pawn_fortress, opposite_bishops, pawn_on_the_seventh];
    if rules.iter().any(|rule| rule(leader)) { score / DRAWISH_DIVISOR } else { score }
}

/// The bonus for progress, in an ending that is won.
fn known_win(ending: Ending) -> Option<i32> {
    if ending.is(&[Role::Pawn], &[]) {
        let pawn = ending.strong(Role::Pawn).first().filter(|_| kpk::wins(ending))?;
        return Some(PER_RANK_OF_THE_PAWN * pawn.rank().seen_by(ending.strong).index() as i32);
    }
    // The queen drives the king to the edge, where the rook must leave it and falls to a fork.
    ending.is(&[Role::Queen], &[Role::Rook]).then(|| {
        PER_STEP_TO_THE_EDGE * steps_from_the_centre(ending.weak_king())
            + PER_STEP_OF_APPROACH * (7 - ending.weak_king().distance(ending.strong_king()) as i32)
    })
}

/// KRKN: a knight near its king draws, and one that is kept away from it is hunted down. That takes longer
/// than a search sees, so the distance earns a bonus.
fn stranded_knight(ending: Ending) -> Option<i32> {
    let knight = ending.weak(Role::Knight).first().filter(|_| ending.is(&[Role::Rook], &[Role::Knight]))?;
    Some(
        PER_STEP_OF_THE_KNIGHT
            * knight.distance(ending.weak_king()).saturating_sub(SAFE_KNIGHT_DISTANCE) as i32,
    )
}

fn steps_from_the_centre(square: Square) -> i32 {
    [square.file().index(), square.rank().index()]
        .into_iter()
        .map(|index| index.max(7 - index) as i32 - 4)
        .sum()
}

/// One minor piece mates only a king that its own men hem in, and two knights need a pawn to be left.
fn lone_minor(ending: Ending) -> bool {
    let (position, force) = (ending.position, army(ending.position, ending.strong));
    let has_two_knights = force == ending.strong(Role::Knight) && force.len() == 2;
    force == force & minors(position)
        && (!force.several() || has_two_knights && ending.weak(Role::Pawn).is_empty())
}

/// KQKRP: the rook holds the third rank from a square that the unmoved pawn guards, and the enemy king never
/// crosses. A rook's pawn leaves the defender too little room.
fn rook_and_pawn_fortress(ending: Ending) -> bool {
    let (Some(pawn), Some(rook)) = (ending.weak(Role::Pawn).first(), ending.weak(Role::Rook).first()) else {
        return false;
    };
    let view = ending.view_from(pawn);
    let (pawn, rook, king) = (view(pawn), view(rook), view(ending.weak_king()));
    ending.is(&[Role::Queen], &[Role::Rook, Role::Pawn])
        && matches!(pawn, Square::B2 | Square::C2 | Square::D2)
        && rook.rank() == Rank::Third
        && rook.file().index().abs_diff(pawn.file().index()) == 1
        && king.rank() <= Rank::Second
        && king.distance(pawn) == 1
        && view(ending.strong_king()).rank() > Rank::Third
}

/// Bishops of opposite colours, with the king in front of every pawn: the defender gives up the bishop for
/// two of them, or holds the squares of its colour.
fn opposite_bishops(ending: Ending) -> bool {
    let (position, pawns) = (ending.position, ending.strong(Role::Pawn));
    let (Some(ours), Some(theirs)) = (ending.strong(Role::Bishop).first(), ending.weak(Role::Bishop).first())
    else {
        return false;
    };
    let king = ending.weak_king().seen_by(ending.strong);
    let is_held = |pawn: Square| {
        let pawn = pawn.seen_by(ending.strong);
        king.file().index().abs_diff(pawn.file().index()) <= 1 && king.rank() > pawn.rank()
    };
    // Connected pawns that have both reached the sixth rank win.
    let advanced = pawns.into_iter().filter(|pawn| pawn.rank().seen_by(ending.strong) >= Rank::Sixth).count();
    position.occupied() == position.by_role(Role::King) | position.by_role(Role::Pawn) | ours | theirs
        && !same_colour_as(ours).contains(theirs)
        && advanced < 2
        && pawns.into_iter().all(is_held)
}

/// KQKP, around the exact draws of `queen_against_pawn`: its king supports the pawn, and the other is far off.
fn pawn_on_the_seventh(ending: Ending) -> bool {
    let Some(pawn) = ending.weak(Role::Pawn).first() else { return false };
    let view = ending.view_from(pawn);
    let (pawn, king) = (view(pawn), view(ending.weak_king()));
    let queening = Square::new(pawn.file(), Rank::Eighth);
    let is_blocked = ending.strong(Role::Queen).into_iter().any(|queen| view(queen) == queening);
    let support = attacks::king(pawn) | Bitboard::square(Square::A8);
    ending.is(&[Role::Queen], &[Role::Pawn])
        && matches!(pawn, Square::A7 | Square::C7)
        && support.contains(king)
        && !is_blocked
        && view(ending.strong_king()).distance(pawn) >= 4
}
