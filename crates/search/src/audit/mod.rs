//! The audit: beside selective threads, each full-depth thread is an auditor, who checks what they skipped.
//! This is Plumb's own, and other engines have no name for it.
//!
//! An auditor works in rounds, which grow with the search. Each round has a turn for four tasks:
//!
//! | task | its question | file |
//! |---|---|---|
//! | Our mates | Can we force mate, however unlikely the moves? | `mates` |
//! | Verification | What does a search that skips nothing say? | `verification` |
//! | Their mates | Is the move that we mean to play mated? | `mates` |
//! | A second look | Does a neglected move beat it, given a deep search of its own? | `second_look` |
//!
//! What it finds goes on the `blackboard`, and each selective thread's `inbox` shows it at the next poll.
//! In a decided game the selective threads take up the first task too, with or without auditors: `hunt`.

mod blackboard;
mod hunt;
mod inbox;
mod mates;
mod second_look;
mod verification;

use std::{
    cell::Cell,
    thread,
    time::{Duration, Instant},
};

pub use blackboard::{Blackboard, CurrentResult};
pub use hunt::MateHunt;
pub use inbox::Inbox;
pub use second_look::{BETTER_MOVE_MARGIN, could_break_a_fortress};

use crate::{
    alpha_beta::{AlphaBeta, Monitor, Policy, ThreadData},
    prover::ProverPool,
    shared::SharedState,
    units::Counts,
};
use second_look::SecondLook;
use verification::Verification;

const SHORTEST_ROUND: Duration = Duration::from_millis(8);
/// A round takes this part of the time so far, so that picking a task up again costs ever less.
const ROUND_DIVISOR: u32 = 4;
/// How long to rest when no task has anything to do.
const REST: Duration = Duration::from_micros(200);

/// Shares are percentages of what our mates leave of a round, or of this much of it if that is less. The
/// second look gets what is left.
const LEAST_REST_SHARE: u32 = 25;
const VERIFICATION_SHARE: u32 = 8;
/// With several auditors the first verifies for all, but with no more than this share.
const LARGEST_VERIFICATION_SHARE: u32 = 60;

/// An auditor's place among its kind, by which they divide the work.
#[derive(Clone, Copy, Debug)]
pub struct WorkShare {
    pub index: usize,
    pub of: usize,
}

/// Audits on the calling thread until the search ends.
pub fn run(
    shared: &SharedState,
    blackboard: &Blackboard,
    provers: &ProverPool,
    data: &mut ThreadData,
    share: WorkShare,
) {
    let (request, monitor) = (shared.request, &TurnMonitor { shared, turn_ends: Cell::new(Instant::now()) });
    let mut auditor = Auditor {
        search: AlphaBeta::new(request, shared.tt, data, Policy::Selective, monitor),
        monitor,
        shared,
        blackboard,
        provers,
        share,
        rounds: 0,
        second_look: SecondLook::new(request, share),
        verification: Verification::new(request),
    };
    while shared.goes_on() && !request.root_moves.is_empty() {
        auditor.work_a_round();
    }
    auditor.search.publish_counts();
}

struct Auditor<'a> {
    search: AlphaBeta<'a>,
    monitor: &'a TurnMonitor<'a>,
    shared: &'a SharedState<'a>,
    blackboard: &'a Blackboard,
    provers: &'a ProverPool<'a>,
    share: WorkShare,
    rounds: u64,
    second_look: SecondLook,
    verification: Verification,
}

impl Auditor<'_> {
    fn work_a_round(&mut self) {
        let round = (self.shared.request.started.elapsed() / ROUND_DIVISOR).max(SHORTEST_ROUND);
        let round_ends = Instant::now() + round;
        self.seek_our_mate(|percent| Instant::now() + round * percent / 100);

        let rest = round_ends.saturating_duration_since(Instant::now()).max(round * LEAST_REST_SHARE / 100);
        let turn = |percent: u32| Instant::now() + rest * percent / 100;
        self.verify(turn(self.verification_share()));
        self.seek_their_mate(turn);
        self.take_a_second_look(round_ends);
        // Once the game is decided there is no better move to look for.
        self.verify(round_ends);
        if Instant::now() < round_ends {
            thread::sleep(REST);
        }
        self.rounds += 1;
    }

    fn verification_share(&self) -> u32 {
        let for_all = (VERIFICATION_SHARE * self.share.of as u32).min(LARGEST_VERIFICATION_SHARE);
        if self.share.index == 0 { for_all } else { 0 }
    }

    /// Readies a search from the root, and tells whether there is time for one.
    fn begin_turn(&mut self, policy: Policy, ends: Instant) -> bool {
        self.search.rewind();
        self.search.policy = policy;
        self.monitor.turn_ends.set(ends);
        self.search.poll().is_ok()
    }
}

/// Ends an auditor's searches with their turn.
struct TurnMonitor<'a> {
    shared: &'a SharedState<'a>,
    turn_ends: Cell<Instant>,
}

impl Monitor for TurnMonitor<'_> {
    fn count(&self, counts: Counts) -> u64 {
        self.shared.count(counts)
    }

    fn goes_on(&self) -> bool {
        self.shared.goes_on() && Instant::now() < self.turn_ends.get()
    }
}
