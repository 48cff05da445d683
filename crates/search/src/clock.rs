//! Time management: how much of the clock one move deserves.

use std::time::Duration;

use crate::params::*;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until more time is added; none in sudden death.
    pub moves_to_go: Option<u32>,
    /// What each move loses on its way to the clock.
    pub overhead: Duration,
}

/// The time set aside for one move.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// No iteration starts after this, in a position of ordinary difficulty.
    target: Duration,
    /// The search is broken off here.
    pub deadline: Duration,
}

/// The signs, after an iteration, of how hard the choice is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Confidence {
    /// The percentage of all nodes that went into the best move. The rest were easy to refute if high.
    pub effort_percent: i32,
    /// For how many iterations the best move has stayed the same.
    pub stable_depths: i32,
    /// How far the score has fallen since the last iteration.
    pub score_drop: i32,
}

fn percent(time: Duration, percent: i32) -> Duration {
    (time / 100).saturating_mul(percent.max(0) as u32)
}

impl Budget {
    /// Shares the time among the moves to come. The increment arrives only after the move, so the
    /// deadline never counts on it.
    pub fn new(clock: Clock) -> Self {
        let horizon = moves_to_plan_for() as u32;
        let moves = clock.moves_to_go.map_or(horizon, |moves| moves.saturating_add(1).min(horizon));
        let usable = clock.remaining.saturating_sub(clock.overhead);
        // Each later move pays the overhead too: out of its increment, or else out of a reserve.
        let later_moves = clock.moves_to_go.unwrap_or(u32::MAX).min(moves_to_reserve_for() as u32);
        let reserve = clock.overhead.saturating_sub(clock.increment).saturating_mul(later_moves);
        let income = percent(clock.increment.saturating_sub(clock.overhead), increment_spent_percent());
        let to_spend = usable.saturating_sub(reserve).max(percent(usable, least_spendable_percent()));
        let target = (to_spend / moves).saturating_add(income);
        let deadline = percent(target, overrun_percent()).min(percent(usable, clock_at_stake_percent()));
        Self { target: target.min(deadline), deadline }
    }

    /// The time after which another iteration is not worth starting: later when the choice looks hard.
    pub fn enough(&self, confidence: Confidence) -> Duration {
        let by_effort = effort_base_percent() - effort_slope_percent() * confidence.effort_percent / 100;
        let by_stability = (unsettled_percent() - settling_percent_per_depth() * confidence.stable_depths)
            .max(settled_percent());
        let by_score = 100
            + (confidence.score_drop / falling_score_per_percent()).clamp(0, falling_score_limit_percent());
        [by_effort, by_stability, by_score].into_iter().fold(self.target, percent).min(self.deadline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> Budget {
        let [remaining, increment, overhead] = [remaining, increment, 10].map(Duration::from_millis);
        Budget::new(Clock { remaining, increment, moves_to_go, overhead })
    }

    #[test]
    fn the_deadline_leaves_the_overhead_on_the_clock() {
        for remaining in [0, 5, 11, 300, 60_000, u64::MAX] {
            for increment in [0, 5_000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let deadline = budget(remaining, increment, moves_to_go).deadline;
                    assert!(deadline <= Duration::from_millis(remaining.saturating_sub(10)));
                }
            }
        }
    }

    #[test]
    fn a_minute_lasts_a_long_game_with_lag() {
        let overhead = Duration::from_millis(100);
        let mut clock = Clock { remaining: Duration::from_secs(60), overhead, ..Clock::default() };
        for number in 1..=100 {
            let ordinary = Confidence { effort_percent: 60, stable_depths: 4, score_drop: 0 };
            let spent = Budget::new(clock).enough(ordinary) + overhead;
            clock.remaining =
                clock.remaining.checked_sub(spent).unwrap_or_else(|| panic!("flagged at move {number}"));
        }
    }

    #[test]
    fn more_time_goes_to_last_moves_and_hard_choices() {
        let (easy, hard) =
            (Confidence { effort_percent: 95, stable_depths: 9, score_drop: 0 }, Confidence::default());
        let sudden_death = budget(60_000, 0, None);
        assert!(sudden_death.enough(hard) > 2 * sudden_death.enough(easy));
        assert!(budget(60_000, 1_000, None).enough(easy) > sudden_death.enough(easy));
        assert!(budget(60_000, 0, Some(2)).enough(easy) > 5 * sudden_death.enough(easy));
    }
}
