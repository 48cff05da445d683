//! Full-depth threads beside selective ones: each is an auditor, who checks what the others skipped.
//!
//! An auditor works in rounds, which grow with the search. Each round has a turn for four tasks:
//!
//! | task | its question | where |
//! |---|---|---|
//! | Our mates | Can we force mate, however unlikely the moves? | `prover/desk` |
//! | Their mates | Is the move that we mean to play mated? | `prover/desk` |
//! | A second look | Does a neglected move beat it, given a deep search of its own? | `tree/second_look` |
//! | Verifying | What does a search that skips nothing say? | `tree/unpruned` |
//!
//! What it finds goes up on the `bulletin`, where the selective threads see it at their next poll.

mod bulletin;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use bulletin::{Bulletin, Standing};
use plumb_board::Move;

use crate::{
    FindKind, Line,
    prover::{MAX_MOVES, desk::Question},
    tree::{SecondLook, Shared, Worker},
};

const SHORTEST_ROUND: Duration = Duration::from_millis(8);
/// A round takes this part of the time so far, so that picking a task up again costs ever less.
const ROUND_DIVISOR: u32 = 4;
/// How long to rest when no task has anything to do.
const REST: Duration = Duration::from_micros(200);

/// Percentages of a round. The second look gets what is left.
/// The prover's grow with its odds, between these bounds.
const OUR_MATE_SHARES: [u32; 2] = [5, 90];
const THEIR_MATE_SHARES: [u32; 2] = [2, 30];
const LOPSIDED_SHARE: u32 = 50;
/// The other shares are of what our mates leave over, or of this much if that is less.
const LEAST_REST_SHARE: u32 = 25;
const VERIFYING_SHARE: u32 = 8;
/// With several auditors the first verifies for all, but with no more than this share.
const LARGEST_VERIFYING_SHARE: u32 = 60;
/// With a lead this large for either side, a mate is either likely or the only hope.
const LOPSIDED_CENTIPAWNS: i32 = 400;

/// An auditor's place among its kind, by which they divide the work.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub index: usize,
    pub of: usize,
}

pub struct Auditor<'a> {
    worker: Worker<'a>,
    shared: &'a Shared<'a>,
    seat: Seat,
    rounds: u64,
    second_look: SecondLook,
    /// The best line of the deepest search that skipped nothing.
    verified: Option<Line>,
}

impl<'a> Auditor<'a> {
    pub fn new(worker: Worker<'a>, shared: &'a Shared<'a>, seat: Seat) -> Self {
        let second_look = SecondLook::new(shared.request, seat);
        Self { worker, shared, seat, rounds: 0, second_look, verified: None }
    }

    /// Audits until the search ends.
    pub fn run(&mut self) {
        while self.shared.lasts(0) && !self.shared.request.root_moves.is_empty() {
            let round = (self.shared.request.started.elapsed() / ROUND_DIVISOR).max(SHORTEST_ROUND);
            let round_ends = Instant::now() + round;
            let turn = |share: u32| Instant::now() + round * share / 100;

            self.seek_our_mate(turn);
            let rest =
                round_ends.saturating_duration_since(Instant::now()).max(round * LEAST_REST_SHARE / 100);
            let turn = |share: u32| Instant::now() + rest * share / 100;
            self.verify(turn(self.verifying_share()));
            self.seek_their_mate(turn);
            self.worker.take_a_second_look(&mut self.second_look, self.verified.as_ref(), round_ends);
            // Once the game is decided there is no better move to look for.
            self.verify(round_ends);
            if Instant::now() < round_ends {
                thread::sleep(REST);
            }
            self.rounds += 1;
        }
        self.worker.publish_counts();
    }

    fn verifying_share(&self) -> u32 {
        let for_all = (VERIFYING_SHARE * self.seat.of as u32).min(LARGEST_VERIFYING_SHARE);
        if self.seat.index == 0 { for_all } else { 0 }
    }

    fn verify(&mut self, turn_ends: Instant) {
        while let Some(line) = self.worker.search_unpruned(self.verified.as_ref(), turn_ends) {
            if line.score.moves_to_mate().is_some_and(|moves| moves > 0) {
                self.shared.bulletin.post(FindKind::Mate, line.clone());
            }
            self.shared.bulletin.raise_verified_depth(line.depth);
            self.verified = Some(line);
        }
    }

    /// Looks for a mate shorter than any known. When more lines are wanted than there are mates, every
    /// other round looks for one with another first move.
    fn seek_our_mate(&mut self, turn: impl Fn(u32) -> Instant) {
        let (request, Standing { lines, .. }) = (self.shared.request, self.shared.bulletin.standing());
        let length = |line: &Line| line.score.moves_to_mate().filter(|&moves| moves > 0);
        let mating: Vec<Move> =
            lines.iter().filter(|line| length(line).is_some()).map(|line| line.moves[0]).collect();
        let mut moves: Vec<Move> = request.root_moves.iter().map(|root_move| root_move.mv).collect();
        let mut longest = request.limits.mate.unwrap_or(u32::MAX).min(MAX_MOVES.into()) as i32;
        if mating.len() < request.lines && self.rounds % 2 == 1 {
            moves.retain(|mv| !mating.contains(mv));
        } else if let Some(known) = lines.iter().filter_map(length).min() {
            longest = longest.min(known - 1);
        }
        let [routine, most] = OUR_MATE_SHARES;
        let least = match lines.first().map(|best| best.score) {
            Some(score) if score.is_loss() => return,
            _ if request.limits.mate.is_some() => most,
            Some(score) if self.shared.centipawns(score).abs() >= LOPSIDED_CENTIPAWNS => LOPSIDED_SHARE,
            _ => routine,
        };
        self.prove(Question::MateAmong(moves), longest as u8, |odds| turn((2 * odds).clamp(least, most)));
    }

    /// With several lines, each has its round.
    fn seek_their_mate(&mut self, turn: impl Fn(u32) -> Instant) {
        let lines = self.shared.bulletin.standing().lines;
        let whose_turn = (self.rounds as usize + self.seat.index).checked_rem(lines.len());
        if let Some(line) = whose_turn.map(|index| &lines[index]).filter(|line| !line.score.is_decided()) {
            let [least, most] = THEIR_MATE_SHARES;
            self.prove(Question::MateAfter(line.moves[0]), MAX_MOVES, |odds| {
                turn((odds / 2).clamp(least, most))
            });
        }
    }

    fn prove(&self, question: Question, longest: u8, turn: impl Fn(u32) -> Instant) {
        let shared = self.shared;
        let Some(case) = shared.desk.case(question) else { return };
        let turn_ends = turn(case.odds());
        let (turn_lasts, search_lasts) = (|| Instant::now() < turn_ends, |nodes: u64| shared.lasts(nodes));
        while let Some(line) = case.take_turn(longest, self.seat.index as u64, &turn_lasts, &search_lasts) {
            shared
                .bulletin
                .post(if line.score.is_win() { FindKind::Mate } else { FindKind::MateAgainst }, line);
            if !turn_lasts() {
                break;
            }
        }
    }
}
