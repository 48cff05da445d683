//! An auditor's turns with the prover: for our mates, and for mates against the moves that we mean to play.

use std::time::Instant;

use plumb_board::Move;

use super::Auditor;
use crate::{
    FindKind, Line,
    prover::{Goal, MAX_MOVES},
};

/// Percentages of a round. They grow with the prover's disproof ratio, between these bounds.
const OUR_MATE_SHARES: [u32; 2] = [5, 90];
const THEIR_MATE_SHARES: [u32; 2] = [2, 30];
const LOPSIDED_SHARE: u32 = 50;
/// With a lead this large for either side, a mate is either likely or the only hope.
const LOPSIDED_CENTIPAWNS: i32 = 400;

impl Auditor<'_> {
    /// Looks for a mate shorter than any known. When more lines are wanted than there are mates, every
    /// other round looks for one with another first move. `turn` tells when a share of the round ends.
    pub(super) fn seek_our_mate(&self, turn: impl Fn(u32) -> Instant) {
        let (request, lines) = (self.shared.request, self.blackboard.current_result().lines);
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
        self.prove(Goal::MateAmong(moves), longest as u8, |ratio| turn((2 * ratio).clamp(least, most)));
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
        while let Some(line) = task.take_turn(longest, self.share.index as u64, &turn_goes_on, &poll) {
            let kind = if line.score.is_win() { FindKind::Mate } else { FindKind::MateAgainst };
            self.blackboard.post(kind, line);
            if !turn_goes_on() {
                break;
            }
        }
    }
}
