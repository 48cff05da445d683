//! Suspecting a fortress: the score claims a win, but searching deeper comes no nearer to it.
//!
//! In a real win the horizon moves towards the gain, so the score climbs with the depth, or the line
//! shows a capture or a pawn move. A win that is slower than the search is deep looks just like a
//! fortress, which is why this is only a suspicion.

use plumb_board::{Position, Role};

use crate::Line;

/// The score that wins half of all games.
const WINNING_CENTIPAWNS: i32 = 100;
/// Many plain wins stand still at lesser depths.
const LEAST_DEPTH: usize = 24;
/// Over this many depths, the score must not have climbed by more than the noise. Correction history
/// makes it wobble, so the climb counts from the peak of the eight depths before them.
const STAGNANT_DEPTHS: usize = 16;
const PEAK_DEPTHS: usize = 8;
const NOISE_CENTIPAWNS: i32 = 50;
/// The best line must do nothing that cannot be undone for this many plies.
const IDLE_PLIES: usize = 16;

/// `trend` is the best score at each depth, in centipawns for the side to move.
pub fn is_suspected(root: &Position, best: &Line, trend: impl ExactSizeIterator<Item = i32>) -> bool {
    trend.len() >= LEAST_DEPTH
        && is_stagnant_win(&trend.collect::<Vec<_>>())
        && !is_a_plain_mating_task(root)
        && is_idle(root, best)
}

fn is_stagnant_win(trend: &[i32]) -> bool {
    let recent = &trend[trend.len() - 1 - STAGNANT_DEPTHS..];
    let (last, side) = (recent[STAGNANT_DEPTHS], recent[0].signum());
    let earlier = trend.iter().rev().skip(STAGNANT_DEPTHS).take(PEAK_DEPTHS);
    let peak = earlier.map(|score| side * score).max().unwrap_or(0);
    recent.iter().all(|score| side * score >= WINNING_CENTIPAWNS) && side * last - peak <= NOISE_CENTIPAWNS
}

/// A lone king has nothing to build with when there are no pawns, however long the mate takes, except
/// against two knights.
fn is_a_plain_mating_task(root: &Position) -> bool {
    let has_a_lone_king =
        [root.turn(), !root.turn()].into_iter().any(|color| !root.by_color(color).several());
    let has_only_knights = root.occupied() == root.by_role(Role::Knight) | root.by_role(Role::King);
    has_a_lone_king && root.by_role(Role::Pawn).is_empty() && !has_only_knights
}

fn is_idle(root: &Position, line: &Line) -> bool {
    let end = line.moves.iter().take(IDLE_PLIES).fold(root.clone(), |position, &mv| position.play(mv));
    end.halfmove_clock() == root.halfmove_clock() + IDLE_PLIES as u32
}
