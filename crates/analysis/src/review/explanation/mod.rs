//! Why a move was a fault, read off two of the engine's lines: the one that punishes it, and the better one.

mod positional;
mod tactical;
#[cfg(test)]
mod tests;

use plumb_board::{Move, Position};

use super::{ReviewedMove, WhiteScore};
use crate::tactics::{Combination, Drawing, Line, Material, Motif};

/// A win of material counts as the reason only if the score falls by this many centipawns for each pawn.
/// Otherwise the loser has something for it.
const CENTIPAWNS_FOR_A_PAWN: i32 = 35;
/// And the winner must stand as its lead in material promises, up to a rook and a pawn, less this.
const CENTIPAWNS_OF_COMPENSATION: i32 = 200;
/// A single pawn that falls later than this may be the engine's taste rather than a need.
const MOST_PLIES_FOR_A_PAWN: usize = 5;
const TRUSTED_PLIES: [usize; 2] = [6, 4];

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// Sentences that start with the move, and name the better one.
    pub text: String,
    /// What the move allowed, in a sentence that does not give the better move away.
    pub consequence: Option<String>,
    pub cause: Cause,
    /// Of the punishment, the most telling first.
    pub motifs: Vec<Motif>,
    /// Of the better line.
    pub missed: Vec<Motif>,
    /// From the position after the move, as far as the text speaks of it.
    pub refutation: Vec<Move>,
    /// Along the refutation.
    pub drawing: Drawing,
    /// Along the better line.
    pub missed_drawing: Drawing,
}

/// The main thing that went wrong. More than a pawn may change hands without a motif.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Allowed(Option<Motif>),
    Missed(Option<Motif>),
    DroppedPawn,
    MissedPawn,
    Draw,
    Positional,
}

/// A faulted move with both lines.
struct Fault<'a> {
    reviewed: &'a ReviewedMove,
    played: Move,
    /// The opponent's move before it.
    previous: Option<Move>,
    refutation: Line,
    better: Line,
}

impl Explanation {
    /// `None` for a move that is no fault.
    pub(super) fn of(reviewed: &ReviewedMove, previous: Option<Move>) -> Option<Self> {
        let (played, _, _) = (reviewed.played?, reviewed.judgement?, reviewed.best()?);
        let refutation = Line::new(&reviewed.position.play(played), &reviewed.notes.refutation);
        let better = Line::new(&reviewed.position, &reviewed.best_line);
        Some(Fault { reviewed, played, previous, refutation, better }.explain())
    }
}

impl Fault<'_> {
    fn explain(&self) -> Explanation {
        let (punishment, chance) = (self.punishment(), self.chance());
        let allowed = punishment.as_ref().map(|it| self.allowed(it)).or_else(|| self.drawn());
        // Beside a loss, a missed pawn is not worth a sentence.
        let chance = chance.filter(|it| allowed.is_none() || it.is_mate() || it.gain.pawns() > 1);
        let missed = chance.as_ref().map(|it| self.missed(it, allowed.is_none()));
        let (label, best) = (self.reviewed.label(), self.better.write(0..1));
        let (allowed, text, cause) = match (allowed, missed) {
            (Some(allowed), Some(missed)) => {
                let text = format!("{label} {}. It also {}.", allowed.words, missed.words);
                (Some(allowed.clone()), text, allowed.cause)
            }
            (None, Some(missed)) => (None, format!("{label} {}.", missed.words), missed.cause),
            (allowed, None) => {
                let allowed = allowed.unwrap_or_else(|| self.positional());
                (Some(allowed.clone()), format!("{label} {}. {best} was best.", allowed.words), allowed.cause)
            }
        };
        let motifs = |found: &Option<Combination>| found.iter().flat_map(Combination::motifs).collect();
        let drawing =
            |found: &Option<Combination>| found.as_ref().map(Combination::drawing).unwrap_or_default();
        Explanation {
            text,
            cause,
            motifs: motifs(&punishment),
            missed: motifs(&chance),
            refutation: self.refutation.first(allowed.as_ref().map_or(1, |it| it.plies)).moves().to_vec(),
            consequence: allowed.map(|allowed| format!("{label} {}.", allowed.words)),
            drawing: drawing(&punishment),
            missed_drawing: drawing(&chance),
        }
    }

    fn before(&self) -> &Position {
        &self.reviewed.position
    }

    /// What the opponent now gets, and would not have got after the better move.
    fn punishment(&self) -> Option<Combination> {
        let (after, otherwise) = (self.reviewed.after, -self.balance_after(&self.better));
        let outright = self.combination(&self.refutation, self.before());
        outright
            .filter(|found| self.is_borne_out(found, after, otherwise))
            .or_else(|| self.price_of_a_capture())
    }

    /// What the opponent wins in return for the piece that the move took, unless it simply takes back.
    fn price_of_a_capture(&self) -> Option<Combination> {
        let found =
            self.combination(&self.refutation, self.refutation.at(0)).filter(|_| self.played.is_capture())?;
        let takes_back = found.line.moves()[0].to() == self.played.to() && found.key_pattern().is_none();
        (!takes_back && self.is_counted(&found)).then_some(found)
    }

    /// What the better move would have got, and the played one does not.
    fn chance(&self) -> Option<Combination> {
        let found = self.combination(&self.better, self.before())?;
        let otherwise = self.balance_after(&self.refutation);
        let is_more = found.is_mate() || found.gain.pawns() > otherwise;
        (is_more && self.is_borne_out(&found, self.reviewed.before, otherwise)).then_some(found)
    }

    /// The end of a line is hardly searched. If it gives back a piece that the score still counts, it is wrong.
    fn combination(&self, line: &Line, baseline: &Position) -> Option<Combination> {
        let early = |plies| Combination::find(&line.first(plies), baseline).filter(|it| self.is_counted(it));
        Combination::find(line, baseline).or_else(|| TRUSTED_PLIES.into_iter().find_map(early))
    }

    /// Whether it wins more than a pawn, and the score falls by all of that, up to a piece.
    fn is_counted(&self, combination: &Combination) -> bool {
        let gain = combination.gain.pawns();
        !combination.is_mate() && gain > 1 && self.centipawns_lost() >= 100 * gain.min(3)
    }

    /// `otherwise` is what the combination's attacker wins in the other line.
    fn is_borne_out(&self, combination: &Combination, evaluation: WhiteScore, otherwise: i32) -> bool {
        if combination.is_mate() {
            return evaluation.is_mate_by(combination.line.attacker());
        }
        if self.is_counted(combination) && evaluation.centipawns(combination.line.attacker()) > 0 {
            return true;
        }
        let (gain, plies) = (combination.gain.pawns(), combination.line.plies());
        let extra = gain - otherwise.max(0);
        let (attacker, end) = (combination.line.attacker(), combination.line.end());
        let lead = Material::of(end, attacker).pawns().min(6);
        let promised = 2 * lead * CENTIPAWNS_FOR_A_PAWN - CENTIPAWNS_OF_COMPENSATION;
        let is_ahead = lead <= 0 || evaluation.centipawns(attacker) >= promised;
        let is_felt = plies <= 2 || (is_ahead && self.centipawns_lost() >= extra * CENTIPAWNS_FOR_A_PAWN);
        extra > 0 && is_felt && (extra > 1 || plies <= MOST_PLIES_FOR_A_PAWN)
    }

    /// The pawns that the mover is up by the end of one of the two lines, against what it had before.
    fn balance_after(&self, line: &Line) -> i32 {
        let (end, mover) = (line.at(line.calm_points().next_back().unwrap_or(0)), self.reviewed.mover());
        (Material::of(end, mover) - Material::of(self.before(), mover)).pawns()
    }

    fn centipawns_lost(&self) -> i32 {
        let ReviewedMove { before, after, .. } = self.reviewed;
        before.centipawns(self.reviewed.mover()).saturating_sub(after.centipawns(self.reviewed.mover()))
    }
}

/// What a move does, as the rest of a sentence that starts with it.
#[derive(Clone)]
struct Charge {
    words: String,
    cause: Cause,
    /// How much of its line shows it.
    plies: usize,
}
