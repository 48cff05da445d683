//! The words for a fault that allows or misses something forced.

use plumb_board::Role;

use super::{Cause, Charge, Fault, WhiteScore};
use crate::tactics::{
    Combination, Material, Motif, attacks_from, exchange_gain, is_en_prise, is_loose, role_on, value, words,
};

/// No pawn alone is worth so much.
const CENTIPAWNS_BEYOND_A_PAWN: i32 = 250;

impl Fault<'_> {
    pub(super) fn allowed(&self, punishment: &Combination) -> Charge {
        let (gain, proof) = (punishment.gain.words(), punishment.proof());
        let mut words = match punishment.key_pattern().map(|pattern| pattern.motif) {
            _ if punishment.is_mate() => format!("allows {}", punishment.mate_words()),
            _ if punishment.promotes() => format!("lets a pawn promote: {proof}"),
            _ if is_plain_capture(punishment) => self.left_en_prise(punishment),
            Some(Motif::TrappedPiece | Motif::CapturingDefender) | None => format!("loses {gain}: {proof}"),
            Some(motif) => format!("allows a {} that wins {gain}: {proof}", motif.name()),
        };
        words += &self.afterword(punishment, true);
        if let Some(taken) = self.bait(punishment) {
            words = format!("takes the {}, but {words}", words::role_name(taken));
        }
        let cause = match main_motif(punishment) {
            None if punishment.gain.pawns() == 1 => Cause::DroppedPawn,
            motif => Cause::Allowed(motif),
        };
        Charge { words, cause, plies: punishment.line.plies() }
    }

    /// What the move took, if the punishment's gain is counted from after that.
    fn bait(&self, punishment: &Combination) -> Option<Role> {
        let (line, side) = (&punishment.line, punishment.line.attacker());
        let is_from_after =
            punishment.gain == Material::of(line.end(), side) - Material::of(line.at(0), side);
        self.before().captured_by(self.played).filter(|_| is_from_after)
    }

    /// Answers the reader who sees that the piece is guarded, or that so little material cannot be all.
    fn afterword(&self, combination: &Combination, may_sum_up: bool) -> String {
        let pawns = combination.gain.pawns();
        let is_small =
            !combination.is_mate() && pawns <= 2 && self.centipawns_lost() > CENTIPAWNS_BEYOND_A_PAWN * pawns;
        if combination.ends_with_a_poisoned_piece() {
            ", and taking back is no better".to_owned()
        } else if is_small && may_sum_up {
            let is_missed = combination.line.attacker() == self.reviewed.mover();
            format!("{} {}", if is_missed { "; instead" } else { ", and" }, self.standing_after())
        } else {
            String::new()
        }
    }

    /// Says how the piece came to be there for the taking.
    fn left_en_prise(&self, punishment: &Combination) -> String {
        let (line, gain) = (&punishment.line, punishment.gain.words());
        let (after, square, moves) = (line.at(0), line.moves()[0].to(), line.write(0..line.plies()));
        let (role, victim) = (role_on(after, square), words::piece(after, square));
        let lapse = if self.played.is_capture() && square == self.played.to() {
            return format!("loses {gain}: {moves}");
        } else if square == self.played.to() || self.before().piece_at(square).is_none() {
            format!("puts the {} where it can be taken", words::role_name(role))
        } else if is_en_prise(self.before(), square) {
            format!("ignores the threat to {victim}")
        } else if !attacks_from(self.before(), self.played.from()).contains(square) {
            format!("exposes {victim}")
        } else if is_loose(after, square) {
            format!("leaves {victim} unguarded")
        } else {
            format!("takes a guard away from {victim}")
        };
        let is_free = line.plies() == 1 && punishment.gain.pawns() == value(role);
        format!("{lapse}: {moves} wins {}", if is_free { "it" } else { &gain })
    }

    pub(super) fn missed(&self, chance: &Combination, is_the_only_charge: bool) -> Charge {
        let (gain, proof, first) = (chance.gain.words(), chance.proof(), chance.line.moves()[0]);
        let takes_back = self.previous.is_some_and(|mv| mv.is_capture() && mv.to() == first.to());
        let victim = words::piece(self.before(), first.to());
        let words = match chance.key_pattern().map(|pattern| pattern.motif) {
            _ if chance.is_mate() => format!("misses {}", chance.mate_words()),
            _ if chance.promotes() => format!("misses the chance to promote: {proof}"),
            _ if is_plain_capture(chance) && takes_back => format!("fails to take back {victim}: {proof}"),
            _ if is_plain_capture(chance) => format!("misses that {proof} wins {gain}"),
            Some(Motif::TrappedPiece | Motif::CapturingDefender) | None => {
                format!("misses the chance to win {gain}: {proof}")
            }
            Some(motif) => format!("misses a {} that wins {gain}: {proof}", motif.name()),
        };
        let cause = match main_motif(chance) {
            None if chance.gain.pawns() == 1 => Cause::MissedPawn,
            motif => Cause::Missed(motif),
        };
        Charge {
            words: words + &self.afterword(chance, is_the_only_charge),
            cause,
            plies: chance.line.plies(),
        }
    }

    /// A draw by the rules, on the board or at the end of the refutation, for a mover that had more.
    pub(super) fn drawn(&self) -> Option<Charge> {
        let line = &self.refutation;
        let repeats = |plies| (0..plies).any(|earlier| line.at(earlier).key() == line.at(plies).key());
        let is_stalemate = |plies| line.at(plies).legal_move_count() == 0 && !line.at(plies).in_check();
        let is_bare = |plies| line.at(plies).has_insufficient_material();
        let end = (0..=line.plies()).find(|&plies| repeats(plies) || is_stalemate(plies) || is_bare(plies));
        let moves = line.write(0..end.unwrap_or(0));
        let words = match end.filter(|_| self.reviewed.after == WhiteScore::DRAW) {
            Some(0) if is_stalemate(0) => {
                format!("is stalemate: {} has no move, and is not in check", line.attacker())
            }
            Some(0) => "leaves too little material to mate with".to_owned(),
            Some(plies) if is_stalemate(plies) => format!("allows stalemate: {moves}"),
            Some(plies) if is_bare(plies) => format!("allows a dead draw: {moves}"),
            Some(plies) if (1..=plies).step_by(2).all(|plies| line.at(plies).in_check()) => {
                format!("allows perpetual check: {moves}")
            }
            None if line.plies() == 0 && self.reviewed.after == WhiteScore::DRAW => {
                match line.at(0).halfmove_clock() {
                    100.. => "allows a draw by the fifty-move rule".to_owned(),
                    8.. => "allows a draw by repetition".to_owned(),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Charge { words, cause: Cause::Draw, plies: end.unwrap_or(0) })
    }
}

/// One capture does it, with at most a recapture.
fn is_plain_capture(combination: &Combination) -> bool {
    let (line, first) = (&combination.line, combination.line.moves()[0]);
    let is_short = line.plies() == 1 || (line.plies() == 2 && line.takes_back(1));
    is_short && first.is_capture() && !first.is_en_passant() && combination.key_pattern().is_none()
}

/// To a player, a piece that a lesser one can simply take hangs too.
fn main_motif(combination: &Combination) -> Option<Motif> {
    if combination.is_mate() {
        Some(Motif::Mate)
    } else if combination.promotes() {
        Some(Motif::Promotion)
    } else {
        let line = &combination.line;
        let takes_a_piece = line.captured(0).is_some_and(|role| role != Role::Pawn)
            && exchange_gain(line.at(0), line.moves()[0]) > 0;
        combination
            .key_pattern()
            .map(|pattern| pattern.motif)
            .or(takes_a_piece.then_some(Motif::HangingPiece))
    }
}
