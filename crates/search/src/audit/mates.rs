//! An auditor's turns with the prover: for our mates, and for mates against the moves that we mean to play.

use std::time::Instant;

use plumb_board::Move;

use super::Auditor;
use crate::{
    FindKind, Line, Score,
    prover::{Goal, MAX_MOVES, Turn},
    shared::SharedState,
};

/// Percentages of a round. They grow with the prover's disproof ratio, between these bounds.
const OUR_MATE_SHARES: [u32; 2] = [5, 90];
const THEIR_MATE_SHARES: [u32; 2] = [2, 30];
const LOPSIDED_SHARE: u32 = 50;
/// With a lead this large for either side, a mate is either likely or the only hope.
const LOPSIDED_CENTIPAWNS: i32 = 400;

/// The mate of ours that is worth looking for next.
pub(super) struct OurMate {
    pub goal: Goal,
    pub longest: u8,
    pub is_lopsided: bool,
}

impl OurMate {
    /// One shorter than any in `lines`. When more lines are wanted than there are mates, every other turn
    /// looks for one with another first move.
    pub fn wanted(shared: &SharedState, lines: &[Line], turn: u64) -> Option<Self> {
        let (request, best) = (shared.request, lines.first().map_or(Score::DRAW, |line| line.score));
        let length = |line: &Line| line.score.moves_to_mate().filter(|&moves| moves > 0);
        let mating: Vec<Move> =
            lines.iter().filter(|line| length(line).is_some()).map(|line| line.moves[0]).collect();
        let mut moves = request.moves_that_may_win();
        let mut longest = request.limits.mate.unwrap_or(u32::MAX).min(MAX_MOVES.into()) as i32;
        if mating.len() < request.lines && turn % 2 == 1 {
            moves.retain(|mv| !mating.contains(mv));
        } else if let Some(known) = lines.iter().filter_map(length).min() {
            longest = longest.min(known - 1);
        }
        let is_lopsided = shared.centipawns(best).abs() >= LOPSIDED_CENTIPAWNS;
        (!best.is_loss() && !moves.is_empty() && longest > 0).then_some(Self {
            goal: Goal::MateAmong(moves),
            longest: longest as u8,
            is_lopsided,
        })
    }
}

impl Auditor<'_> {
    /// `turn` tells when a share of the round ends.
    pub(super) fn seek_our_mate(&self, turn: impl Fn(u32) -> Instant) {
        let lines = self.blackboard.current_result().lines;
        let Some(wanted) = OurMate::wanted(self.shared, &lines, self.rounds) else { return };
        let [routine, most] = OUR_MATE_SHARES;
        let least = match self.shared.request.limits.mate {
            Some(_) => most,
            None if wanted.is_lopsided => LOPSIDED_SHARE,
            None => routine,
        };
        self.prove(wanted.goal, wanted.longest, |ratio| turn((2 * ratio).clamp(least, most)));
    }

    /// With several lines, each has its round.
    pub(super) fn seek_their_mate(&self, turn: impl Fn(u32) -> Instant) {
        let lines = self.blackboard.current_result().lines;
        let whose_turn = (self.rounds as usize + self.share.index).checked_rem(lines.len());
        if let Some(line) = whose_turn.map(|index| &lines[index]).filter(|line| !line.score.is_decided()) {
            let [least, most] = THEIR_MATE_SHARES;
            self.prove(Goal::MatedAfter(line.moves[0]), MAX_MOVES, |ratio| {
                turn((ratio / 2).clamp(least, most))
            });
        }
    }

    fn prove(&self, goal: Goal, longest: u8, turn: impl Fn(u32) -> Instant) {
        let Some(task) = self.provers.task(goal) else { return };
        let (shared, turn_ends) = (self.shared, turn(task.disproof_ratio()));
        let (turn_goes_on, poll) = (|| Instant::now() < turn_ends, |nodes: u64| shared.goes_on_after(nodes));
        let (seed, tablebase) = (self.share.index as u64, shared.request.tablebase);
        while let Some(line) =
            task.take_turn(Turn { longest, seed, tablebase, goes_on: &turn_goes_on }, &poll)
        {
            let kind = if line.score.is_win() { FindKind::Mate } else { FindKind::MateAgainst };
            self.blackboard.post(kind, line);
            if !turn_goes_on() {
                break;
            }
        }
    }
}
