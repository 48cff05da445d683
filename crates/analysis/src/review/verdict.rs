//! Turning findings into verdicts: the faults, and the moves that deserve a good word.

use plumb_board::{Move, Role};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Judgement, Notes, ReviewedMove, course::Course, finding::PositionResult};
use crate::{
    openings,
    tactics::{Line, Material, exchange_gain, role_on},
};

/// Named theory is excused unless it is a mistake that leaves its player this many centipawns down,
const LOST_BY_FORCE: i32 = 275;
/// or gives up this many points of winning chances.
const INEXCUSABLE_DROP: f64 = 30.0;
/// A sacrifice is sound if it gives up fewer points of winning chances than this,
const SACRIFICE_DROP: f64 = 3.0;
/// and takes courage if these are the chances after it. Beyond them it is despair, or showing off.
const SACRIFICE_CHANCES: std::ops::Range<f64> = 45.0..95.0;
const LEAST_PAWNS_SACRIFICED: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Merit {
    /// It leads to a named opening.
    Book,
    OnlyMove,
    Sacrifice,
}

impl Merit {
    pub const ALL: [Self; 3] = [Self::Book, Self::OnlyMove, Self::Sacrifice];

    pub fn name(self) -> &'static str {
        ["book", "only move", "sacrifice"][self as usize]
    }

    pub fn sentence(self) -> &'static str {
        ["Book.", "The only good move.", "A sound sacrifice."][self as usize]
    }
}

/// `findings` are those of consecutive positions, last first, down to the one at the ply `first`. The moves
/// between them come back in the order of play.
pub fn judge(course: &Course, first: usize, findings: &[PositionResult]) -> Vec<ReviewedMove> {
    let findings = with_fortresses_shared(course, first, findings);
    let Some((last, earlier)) = findings.split_first() else { return Vec::new() };
    let (mut next, mut moves) = (last.clone(), Vec::new());
    for (ply, mut finding) in (first..first + earlier.len()).rev().zip(earlier.iter().cloned()) {
        if let Some(played) = course.played(ply) {
            finding.learn_from(played, course.position(ply), &next);
        }
        moves.push(judge_move(course, ply, &finding, &next));
        next = finding;
    }
    moves.reverse();
    moves
}

/// A fortress lasts, backwards and forwards, as long as nothing is taken and no pawn moves.
fn with_fortresses_shared(course: &Course, first: usize, findings: &[PositionResult]) -> Vec<PositionResult> {
    let (mut findings, end) = (findings.to_vec(), first + findings.len());
    let reversible =
        (1..findings.len()).filter(|earlier| course.position(end - earlier).halfmove_clock() > 0);
    let backwards = reversible.clone().map(|earlier| [earlier, earlier - 1]);
    for pair in backwards.chain(reversible.rev().map(|earlier| [earlier - 1, earlier])) {
        if let Ok([finding, neighbour]) = findings.get_disjoint_mut(pair) {
            finding.share_fortress_of(neighbour);
        }
    }
    findings
}

fn judge_move(course: &Course, ply: usize, finding: &PositionResult, next: &PositionResult) -> ReviewedMove {
    let mut reviewed = ReviewedMove {
        node: course.node(ply),
        position: course.position(ply).clone(),
        played: course.played(ply),
        before: finding.evaluation,
        after: next.evaluation,
        best_line: finding.line.clone(),
        judgement: None,
        notes: Notes::default(),
    };
    let Some(played) = reviewed.played else { return reviewed };
    let has_one_answer = finding.only_move.is_some() && finding.only_move == finding.best();
    let judgement = Judgement::of(reviewed.mover(), reviewed.before, reviewed.after)
        .filter(|_| reviewed.can_be_faulted());
    if openings::is_theory(course.position(ply + 1)) && !is_a_trap(&reviewed, judgement) {
        reviewed.notes.merit = Some(Merit::Book);
    } else if judgement.is_some() {
        reviewed.judgement = judgement;
        reviewed.notes = Notes { refutation: next.line.clone(), has_one_answer, merit: None };
    } else if is_sound_sacrifice(&reviewed, played, &next.line) {
        reviewed.notes.merit = Some(Merit::Sacrifice);
    } else if has_one_answer && reviewed.is_hard_best_move() {
        reviewed.notes.merit = Some(Merit::OnlyMove);
    }
    reviewed
}

fn is_a_trap(reviewed: &ReviewedMove, judgement: Option<Judgement>) -> bool {
    let is_lost = reviewed.after.centipawns(reviewed.mover()) <= -LOST_BY_FORCE;
    judgement >= Some(Judgement::Mistake) && (is_lost || reviewed.drop() >= INEXCUSABLE_DROP)
}

/// The piece can be taken at a profit, and if it is, the next move does not simply win it back.
fn is_sound_sacrifice(reviewed: &ReviewedMove, played: Move, answer: &[Move]) -> bool {
    let (position, mover) = (&reviewed.position, reviewed.mover());
    let is_offered = role_on(position, played.from()) != Role::Pawn
        && exchange_gain(position, played) <= -LEAST_PAWNS_SACRIFICED
        && position.play(played).legal_moves().iter().any(|reply| reply.to() == played.to());
    if !is_offered {
        return false;
    }
    let line = Line::new(position, &[&[played], answer].concat()).first(3);
    let given = (Material::of(position, mover) - Material::of(line.end(), mover)).pawns();
    let is_real = !line.takes_back(1) || given >= LEAST_PAWNS_SACRIFICED;
    let matters =
        reviewed.after.is_mate_by(mover) || SACRIFICE_CHANCES.contains(&reviewed.after.win_percent(mover));
    is_real && matters && reviewed.drop() < SACRIFICE_DROP
}

impl ReviewedMove {
    /// Whether the engine chose the move too, and saw only afterwards that it is a blunder.
    pub(super) fn is_refuted_best_move(&self) -> bool {
        self.played == self.best()
            && self.position.legal_move_count() > 1
            && Judgement::of(self.mover(), self.before, self.after) == Some(Judgement::Blunder)
    }

    /// Whether the best move was played and took some finding: it is no plain capture, no promotion, no
    /// mate and no answer to a check.
    pub(super) fn is_hard_best_move(&self) -> bool {
        let position = &self.position;
        self.played.filter(|&played| Some(played) == self.best()).is_some_and(|played| {
            let is_plain =
                !played.is_quiet() && (played.promotion().is_some() || exchange_gain(position, played) >= 0);
            !is_plain && !position.in_check() && !position.play(played).is_checkmate()
        })
    }
}
