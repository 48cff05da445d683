//! Suspecting a fortress: the score claims a win, but searching deeper comes no nearer to it.
//!
//! In a real win the horizon moves towards the gain, so the score climbs with the depth, or the line
//! shows a capture or a pawn move. A win that is slower than the search is deep looks just like a
//! fortress, which is why this is only a suspicion. What breaks a fortress is a sacrifice or a pawn
//! break, the very moves that the search reduces, so they are then searched in earnest.

use plumb_board::{Position, Role};
use plumb_eval::endgame;

use super::Deepening;
use crate::{
    Fortress, Line, Score,
    alpha_beta::Searched,
    audit::{BETTER_MOVE_MARGIN, could_break_a_fortress},
};

/// The score that wins half of all games.
const WINNING_CENTIPAWNS: i32 = 100;
const NOISE_CENTIPAWNS: i32 = 50;
/// So many pairs of pawns, with none that can move, make a position closed.
const RAMS_IN_A_WALL: usize = 4;

/// How long nothing must happen.
struct Patience {
    /// Over this many depths, the score must not have climbed by more than the noise.
    stagnant_depths: usize,
    /// Correction history makes it wobble, so the climb counts from the peak of so many depths before them.
    peak_depths: usize,
    /// The best line must do nothing that cannot be undone for this many plies.
    idle_plies: usize,
}

/// Many plain wins stand still at lesser depths, but few behind a wall of pawns.
const IN_THE_OPEN: Patience = Patience { stagnant_depths: 16, peak_depths: 8, idle_plies: 16 };
const BEHIND_A_WALL: Patience = Patience { stagnant_depths: 8, peak_depths: 6, idle_plies: 12 };

impl Deepening<'_> {
    /// Where tablebases know the result, there is nothing to suspect.
    pub(super) fn look_for_a_fortress(&mut self) {
        let (best, trend) = (&self.lines[0], self.trend.iter().map(|&score| self.shared.centipawns(score)));
        let is_suspected = is_suspected(self.shared.request.game.position(), best, trend)
            && self.root.get(best.moves[0]).wdl.is_none();
        self.fortress = match self.fortress {
            _ if !is_suspected => Fortress::Unsuspected,
            Fortress::Unsuspected => Fortress::Suspected,
            standing => standing,
        };
    }

    /// The verdict changes the score that is shown and not the move, so a clock has no time for it.
    pub(super) fn try_to_break_the_fortress(&mut self) -> Searched<()> {
        let is_wanted = self.thread_index == 0 && self.shared.request.limits.clock.is_none();
        if is_wanted && self.fortress != Fortress::Unsuspected && !self.lines[0].score.is_decided() {
            let verdict = if self.some_break_gets_in()? { Fortress::Suspected } else { Fortress::Holds };
            if std::mem::replace(&mut self.fortress, verdict) != verdict {
                self.report();
            }
        }
        Ok(())
    }

    /// The breaks are ours if we are ahead, and otherwise the replies to our best move.
    fn some_break_gets_in(&mut self) -> Searched<bool> {
        let (root, best, score) =
            (self.shared.request.game.position(), self.lines[0].moves[0], self.lines[0].score);
        let (we_lead, bar) = (score > Score::DRAW, score.max(-score) + BETTER_MOVE_MARGIN);
        let (position, moves) = match we_lead {
            true => (root.clone(), self.root.contenders()),
            false => (root.play(best), root.play(best).legal_moves()),
        };
        for mv in moves.into_iter().filter(|&mv| could_break_a_fortress(&position, mv)) {
            let gets_in = match we_lead {
                true => self.search.root_move_reaches(mv, bar)?,
                false => self.search.reply_reaches(best, mv, bar)?,
            };
            if gets_in {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// `trend` is the best score at each depth, in centipawns for the side to move.
fn is_suspected(root: &Position, best: &Line, trend: impl ExactSizeIterator<Item = i32>) -> bool {
    let is_closed = endgame::pawns_are_rammed(root) && root.by_role(Role::Pawn).len() >= 2 * RAMS_IN_A_WALL;
    let patience = if is_closed { BEHIND_A_WALL } else { IN_THE_OPEN };
    trend.len() >= patience.stagnant_depths + patience.peak_depths
        && is_stagnant_win(&trend.collect::<Vec<_>>(), &patience)
        && !is_a_plain_mating_task(root)
        && !endgame::is_known_win(root)
        && is_idle(root, best, patience.idle_plies)
}

fn is_stagnant_win(trend: &[i32], patience: &Patience) -> bool {
    let recent = &trend[trend.len() - 1 - patience.stagnant_depths..];
    let (last, side) = (recent[patience.stagnant_depths], recent[0].signum());
    let earlier = trend.iter().rev().skip(patience.stagnant_depths).take(patience.peak_depths);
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

fn is_idle(root: &Position, line: &Line, plies: usize) -> bool {
    let end = line.moves.iter().take(plies).fold(root.clone(), |position, &mv| position.play(mv));
    end.halfmove_clock() == root.halfmove_clock() + plies as u32
}
