//! Time management: how much of the clock one move deserves.
//!
//! No iteration starts after the soft limit, and the search is broken off at the hard one. Stockfish calls
//! them the optimum and the maximum time.

use std::time::Duration;

use crate::{Clock, Limits, Line, Request, params::*};

/// A forced move is searched only for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: u32 = 6;
/// On a clock, a mate is played once the search has gone this many times as deep.
const MATE_CONFIRMATION_FACTOR: u32 = 3;
const FULL_BOARD: i32 = 32;

/// The time at which every thread stops, by the clock or the fixed time for the move.
pub fn hard_limit(limits: &Limits) -> Option<Duration> {
    [limits.move_time, limits.clock.map(|clock| TimeLimits::new(clock).hard)].into_iter().flatten().min()
}

/// Decides between iterations whether another is worth starting.
pub struct TimeManager {
    limits: TimeLimits,
    /// For how many iterations the best move has stayed the same.
    stable_depths: i32,
    /// After starting over, the soft limit is ignored until this depth is back.
    depth_to_regain: u32,
}

impl TimeManager {
    pub fn new(clock: Clock) -> Self {
        Self { limits: TimeLimits::new(clock), stable_depths: 0, depth_to_regain: 0 }
    }

    pub fn regain_depth(&mut self, depth: u32) {
        self.depth_to_regain = self.depth_to_regain.max(depth);
    }

    /// Takes in an iteration's best line, and tells whether the search has had enough time.
    pub fn is_done(&mut self, request: &Request, best: &Line, previous: &Line, effort_percent: i32) -> bool {
        self.stable_depths = if best.moves[0] == previous.moves[0] { self.stable_depths + 1 } else { 0 };
        let score_drop = previous.score.0 - best.score.0;
        let pieces = request.game.position().occupied().len() as i32;
        let difficulty = Difficulty { effort_percent, stable_depths: self.stable_depths, score_drop, pieces };
        let is_forced = request.root_moves.len() == 1 && best.depth >= FORCED_MOVE_DEPTH;
        let is_sure_mate = best
            .score
            .plies_to_mate()
            .is_some_and(|plies| best.depth > MATE_CONFIRMATION_FACTOR * plies as u32);
        best.depth >= self.depth_to_regain
            && (is_forced || is_sure_mate || request.started.elapsed() >= self.limits.scaled_soft(difficulty))
    }
}

/// The time set aside for one move.
#[derive(Clone, Copy, Debug)]
struct TimeLimits {
    /// For a position of ordinary difficulty.
    soft: Duration,
    hard: Duration,
}

/// The signs, after an iteration, of how hard the choice is.
#[derive(Clone, Copy, Debug, Default)]
struct Difficulty {
    /// Node time management: the best move's share of all nodes. The rest were easy to refute if high.
    effort_percent: i32,
    /// Best move stability: for how many iterations it has stayed the same.
    stable_depths: i32,
    /// Falling eval: how far the score has fallen since the last iteration.
    score_drop: i32,
    /// The fewer are on the board, the fewer moves are left to save time for.
    pieces: i32,
}

fn percent(time: Duration, percent: i32) -> Duration {
    (time / 100).saturating_mul(percent.max(0) as u32)
}

impl TimeLimits {
    /// Shares the time among the moves to come. The increment arrives only after the move, so the
    /// hard limit never counts on it.
    fn new(clock: Clock) -> Self {
        let horizon = moves_to_plan_for() as u32;
        let moves = clock.moves_to_go.map_or(horizon, |moves| moves.saturating_add(1).min(horizon));
        let usable = clock.remaining.saturating_sub(clock.overhead);
        // Each later move pays the overhead too: out of its increment, or else out of a reserve.
        let later_moves = clock.moves_to_go.unwrap_or(u32::MAX).min(moves_to_reserve_for() as u32);
        let reserve = clock.overhead.saturating_sub(clock.increment).saturating_mul(later_moves);
        let income = percent(clock.increment.saturating_sub(clock.overhead), increment_spent_percent());
        let to_spend = usable.saturating_sub(reserve).max(percent(usable, least_spendable_percent()));
        let soft = (to_spend / moves).saturating_add(income);
        let hard = percent(soft, overrun_percent()).min(percent(usable, clock_at_stake_percent()));
        Self { soft: soft.min(hard), hard }
    }

    /// The time after which another iteration is not worth starting: later when the choice looks hard.
    fn scaled_soft(&self, difficulty: Difficulty) -> Duration {
        let by_effort = effort_base_percent() - effort_slope_percent() * difficulty.effort_percent / 100;
        let by_stability = (unsettled_percent() - settling_percent_per_depth() * difficulty.stable_depths)
            .max(settled_percent());
        let by_score = 100
            + (difficulty.score_drop / falling_score_per_percent()).clamp(0, falling_score_limit_percent());
        let by_phase = bare_board_percent()
            + (full_board_percent() - bare_board_percent()) * difficulty.pieces.min(FULL_BOARD) / FULL_BOARD;
        [by_effort, by_stability, by_score, by_phase].into_iter().fold(self.soft, percent).min(self.hard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time_limits(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> TimeLimits {
        let [remaining, increment, overhead] = [remaining, increment, 10].map(Duration::from_millis);
        TimeLimits::new(Clock { remaining, increment, moves_to_go, overhead })
    }

    #[test]
    fn the_hard_limit_leaves_the_overhead_on_the_clock() {
        for remaining in [0, 5, 11, 300, 60_000, u64::MAX] {
            for increment in [0, 5_000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let hard = time_limits(remaining, increment, moves_to_go).hard;
                    assert!(hard <= Duration::from_millis(remaining.saturating_sub(10)));
                }
            }
        }
    }

    #[test]
    fn a_minute_lasts_a_long_game_with_lag() {
        let overhead = Duration::from_millis(100);
        let mut clock = Clock { remaining: Duration::from_secs(60), overhead, ..Clock::default() };
        for number in 1..=100 {
            let ordinary = Difficulty { effort_percent: 60, stable_depths: 4, score_drop: 0, pieces: 12 };
            let spent = TimeLimits::new(clock).scaled_soft(ordinary) + overhead;
            clock.remaining =
                clock.remaining.checked_sub(spent).unwrap_or_else(|| panic!("flagged at move {number}"));
        }
    }

    #[test]
    fn more_time_goes_to_last_moves_and_hard_choices() {
        let difficult = Difficulty { pieces: 32, ..Difficulty::default() };
        let easy = Difficulty { effort_percent: 95, stable_depths: 9, ..difficult };
        let sudden_death = time_limits(60_000, 0, None);
        assert!(sudden_death.scaled_soft(difficult) > 2 * sudden_death.scaled_soft(easy));
        assert!(sudden_death.scaled_soft(Difficulty { pieces: 8, ..easy }) > sudden_death.scaled_soft(easy));
        assert!(time_limits(60_000, 1_000, None).scaled_soft(easy) > sudden_death.scaled_soft(easy));
        assert!(time_limits(60_000, 0, Some(2)).scaled_soft(easy) > 5 * sudden_death.scaled_soft(easy));
    }
}
