//! The words for a fault that loses no material. A feature is blamed only if it is worse all along the
//! refutation than along the better line. If none is, the text says what the score says, and no more.

use plumb_board::{Bitboard, Color, File, Position, Role, Square};

use super::{Cause, Charge, Fault, WhiteScore};
use crate::{
    explain,
    tactics::{Line, attacks_from, role_on, value, words},
};

/// The least that a feature must lose to be blamed, in centipawns and in parts of what the move loses.
const NOTICEABLE: i32 = 30;
const LEAST_PART: i32 = 4;
/// How many plies of a quiet refutation are worth reading.
const PLIES_SHOWN: usize = 3;

#[derive(Clone, Copy)]
enum Feature {
    KingSafety,
    Activity,
    PawnStructure,
    PassedPawns,
}

impl Feature {
    const ALL: [Self; 4] = [Self::KingSafety, Self::Activity, Self::PawnStructure, Self::PassedPawns];

    /// The classical evaluation's terms for it.
    fn terms(self) -> &'static [&'static str] {
        match self {
            Self::KingSafety => &["King safety"],
            Self::Activity => &["Mobility", "Piece activity"],
            Self::PawnStructure => &["Doubled pawns", "Isolated pawns"],
            Self::PassedPawns => &["Passed pawns"],
        }
    }

    fn score(self, position: &Position, side: Color) -> i32 {
        let terms = explain::terms(position, 0).into_iter().filter(|term| self.terms().contains(&term.name));
        terms.map(|term| [term.total, -term.total][side]).sum()
    }
}

impl Fault<'_> {
    pub(super) fn positional(&self) -> Charge {
        let plies = self.refutation.calm_points().find(|&plies| plies >= PLIES_SHOWN);
        let plies = plies
            .filter(|&plies| plies <= 2 * PLIES_SHOWN)
            .unwrap_or(PLIES_SHOWN)
            .min(self.refutation.plies());
        let harm = self.mate_threat().or_else(|| self.worst_feature(plies)).or_else(|| self.chase());
        let harm = harm.unwrap_or_else(|| self.decline().to_owned());
        let words = match plies {
            0 => format!("{harm}: now {}", self.standing_after()),
            _ => format!("{harm}: after {}, {}", self.refutation.write(0..plies), self.standing_after()),
        };
        Charge { words, cause: Cause::Positional, plies }
    }

    /// `Black is clearly better`, or `White is only slightly better` for a mover that had more.
    pub(super) fn standing_after(&self) -> String {
        let mover = self.reviewed.mover();
        let [before, after] = [self.reviewed.before, self.reviewed.after].map(|it| advantage(it, mover));
        let degree = ["", "slightly better", "clearly better", "winning"][after.unsigned_abs() as usize];
        match after {
            0 => "the game is about level".to_owned(),
            ..0 => format!("{} is {degree}", !mover),
            1 if before > 1 => format!("{mover} is only {degree}"),
            _ => format!("{mover} is still {degree}"),
        }
    }

    fn decline(&self) -> &'static str {
        let mover = self.reviewed.mover();
        match [self.reviewed.before, self.reviewed.after].map(|it| advantage(it, mover)) {
            [3, 3] => "makes the win harder",
            [1..=3, 1..=3] => "gives up part of the advantage",
            [3, _] => "lets the win slip",
            [1..=3, _] => "gives up the advantage",
            [0, 0] => "is not the most precise",
            [0, _] => "hands over the advantage",
            [-2..=-1, -3] => "turns a hard game into a lost one",
            _ => "makes the defence harder",
        }
    }

    fn mate_threat(&self) -> Option<String> {
        let passed = self.refutation.first(1).end().pass().filter(|_| self.refutation.plies() > 0)?;
        let mate = passed.legal_moves().into_iter().find(|&mv| passed.play(mv).is_checkmate())?;
        Some(format!("lets {} threaten mate on {}", passed.turn(), mate.to()))
    }

    /// The reply attacks a piece with a lesser one, and the piece backs off.
    fn chase(&self) -> Option<String> {
        let (line, &[attack, retreat, ..]) = (&self.refutation, self.refutation.moves()) else { return None };
        let [attacker, victim] = [attack.to(), retreat.from()].map(|square| role_on(line.at(1), square));
        let is_chased = attack.is_quiet()
            && retreat.is_quiet()
            && victim != Role::King
            && value(attacker) < value(victim)
            && attacks_from(line.at(1), attack.to()).contains(retreat.from());
        is_chased.then(|| {
            format!("lets {} gain time on {}", line.attacker(), words::piece(line.at(1), retreat.from()))
        })
    }

    fn worst_feature(&self, plies: usize) -> Option<String> {
        let mover = self.reviewed.mover();
        // Soon after the move, and as far as each line goes.
        let probes = |line: &Line, soon: usize| {
            let calm: Vec<usize> = line.calm_points().filter(|&plies| plies >= soon).collect();
            Some([*calm.first()?, *calm.last()?].map(|plies| line.at(plies).clone()))
        };
        let (played, better) = (probes(&self.refutation, plies)?, probes(&self.better, plies + 1)?);
        let loss = |feature: Feature| {
            let at =
                |probe: usize| feature.score(&better[probe], mover) - feature.score(&played[probe], mover);
            at(0).min(at(1))
        };
        let (worst, lost) =
            Feature::ALL.map(|it| (it, loss(it))).into_iter().max_by_key(|&(_, lost)| lost)?;
        (lost >= NOTICEABLE.max(self.centipawns_lost() / LEAST_PART))
            .then(|| self.describe(worst, plies, &better[0]))?
    }

    /// Of the two sides that a feature has, names the one that differs from the better line, if a player
    /// could see it on the board.
    fn describe(&self, feature: Feature, plies: usize, otherwise: &Position) -> Option<String> {
        let reached = self.refutation.at(plies);
        let (mover, opponent) = (self.reviewed.mover(), !self.reviewed.mover());
        let terms = |position| {
            explain::terms(position, 0).into_iter().filter(|it| feature.terms().contains(&it.name))
        };
        let own = |position, side: Color| terms(position).map(|term| term.sides[side]).sum::<i32>();
        let change = |side| own(reached, side) - own(otherwise, side);
        let is_own_loss = -change(mover) >= change(opponent);
        let is_pawn_move = role_on(self.before(), self.played.from()) == Role::Pawn;
        let is_near_king = self.played.from().distance(self.before().king(mover)) <= 2;
        let has_queen = reached.pieces(opponent, Role::Queen).any();
        let is_checked = (1..=plies).step_by(2).any(|plies| self.refutation.at(plies).in_check());
        Some(match (feature, is_own_loss) {
            (Feature::KingSafety, true) if has_queen && is_pawn_move && is_near_king => {
                format!("loosens the cover of {mover}'s king")
            }
            (Feature::KingSafety, true) if has_queen && is_checked => format!("exposes {mover}'s king"),
            (Feature::Activity, true) => format!("leaves {mover}'s pieces less active"),
            (Feature::Activity, false) => format!("lets {opponent}'s pieces become more active"),
            (Feature::PawnStructure, true) => {
                let is_new = |&file: &File| {
                    is_doubled(reached, mover, file) && !is_doubled(self.before(), mover, file)
                };
                format!(
                    "gives {mover} doubled pawns on the {}-file",
                    File::ALL.into_iter().find(is_new)?.letter()
                )
            }
            (Feature::PassedPawns, false) if !has_queen => {
                format!("leaves {opponent} a strong passed pawn on {}", furthest_passer(reached, opponent)?)
            }
            _ => return None,
        })
    }
}

/// From -3, lost, to 3, winning.
fn advantage(evaluation: WhiteScore, side: Color) -> i32 {
    let centipawns = evaluation.centipawns(side);
    [60, 150, 350].into_iter().filter(|&step| centipawns.abs() >= step).count() as i32 * centipawns.signum()
}

fn is_doubled(position: &Position, side: Color, file: File) -> bool {
    (position.pieces(side, Role::Pawn) & Bitboard::file(file)).several()
}

fn furthest_passer(position: &Position, side: Color) -> Option<Square> {
    let rank = |square: Square| square.rank().seen_by(side).index();
    let is_passed = |&pawn: &Square| {
        let stops = |enemy: Square| {
            rank(enemy) > rank(pawn) && enemy.file().index().abs_diff(pawn.file().index()) <= 1
        };
        !position.pieces(!side, Role::Pawn).into_iter().any(stops)
    };
    position.pieces(side, Role::Pawn).into_iter().filter(is_passed).max_by_key(|&pawn| rank(pawn))
}
