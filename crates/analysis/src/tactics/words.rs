//! Combinations in a coach's words. Every piece is named with the square that it stands on at the time.

use plumb_board::{Move, Position, Role, Square};

use super::{
    Combination, Material, Motif, Pattern, attacks_from, combination::LAST_PLY_OF_A_MOTIF, exchange_gain,
    role_on,
};

/// A longer mate is too much to read, so only its first move is given.
const MOST_PLIES_OF_A_MATE: usize = 5;

pub fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role]
}

/// `the rook on a8`
pub fn piece(position: &Position, square: Square) -> String {
    format!("the {} on {square}", role_name(role_on(position, square)))
}

/// `a, b and c`
pub fn list(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

impl Material {
    /// `a rook and a pawn for a knight`
    pub fn words(self) -> String {
        let material = self.without_minor_trades();
        let side = |sign: i32| {
            let name = |role| match (sign * material.count(role), role) {
                (..=0, _) => None,
                (1, Role::Queen) => Some("the queen".to_owned()),
                (1, _) => Some(format!("a {}", role_name(role))),
                (2, _) => Some(format!("two {}s", role_name(role))),
                (3, _) => Some(format!("three {}s", role_name(role))),
                (count, _) => Some(format!("{count} {}s", role_name(role))),
            };
            list(&Role::ALL.into_iter().rev().filter_map(name).collect::<Vec<_>>())
        };
        let (won, given) = (side(1), side(-1));
        if given.is_empty() { won } else { format!("{won} for {given}") }
    }
}

impl Combination {
    /// The pattern that best explains a win of material, unless the moves speak for themselves.
    pub fn key_pattern(&self) -> Option<&Pattern> {
        let explains = |pattern: &&Pattern| {
            pattern.pays
                && pattern.ply <= LAST_PLY_OF_A_MOTIF
                && !matches!(pattern.motif, Motif::HangingPiece | Motif::Promotion | Motif::Sacrifice)
        };
        let patterns = self.patterns.iter().filter(|_| !self.is_mate());
        patterns.filter(explains).min_by_key(|pattern| (pattern.motif, pattern.ply))
    }

    /// Whether the gain is a new piece, and not a captured one.
    pub fn promotes(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.motif == Motif::Promotion && pattern.pays)
    }

    /// `a back-rank mate in 2: 20... Re1+ 21. Rxe1 Rxe1#`
    pub fn mate_words(&self) -> String {
        let plies = self.line.plies();
        let name = match self.motifs()[0] {
            Motif::Mate => "mate".to_owned(),
            named => format!("a {}", named.name()),
        };
        match plies <= MOST_PLIES_OF_A_MATE {
            true => format!("{name} in {}: {}", plies.div_ceil(2), self.line.write(0..plies)),
            false => format!("{name} in {}, starting with {}", plies.div_ceil(2), self.line.write(0..1)),
        }
    }

    /// The whole line, with a word on its key move.
    pub fn proof(&self) -> String {
        let (line, plies) = (&self.line, self.line.plies());
        let Some(pattern @ &Pattern { ply, .. }) = self.key_pattern() else { return line.write(0..plies) };
        let lead = if ply > 0 { format!("after {}, ", line.write(0..ply)) } else { String::new() };
        let rest =
            if ply + 1 < plies { format!("; then {}", line.write(ply + 1..plies)) } else { String::new() };
        format!("{lead}{} {}{rest}", line.write(ply..ply + 1), self.deed(pattern))
    }

    /// Whether the last capture seems to allow a recapture, which the engine does without.
    pub fn ends_with_a_poisoned_piece(&self) -> bool {
        let (end, last) = (self.line.end(), self.line.moves()[self.line.plies() - 1]);
        let takes_it = |reply: &Move| reply.to() == last.to() && exchange_gain(end, *reply) > 0;
        end.turn() != self.line.attacker() && last.is_capture() && end.legal_moves().iter().any(takes_it)
    }

    /// What the move of a pattern does.
    fn deed(&self, &Pattern { motif, ply, actor, ref targets, .. }: &Pattern) -> String {
        let position = self.line.at(ply + 1);
        let name = |square| piece(position, square);
        let target = |index: usize| name(targets[index]);
        let piece_or_square = |square| match position.by_color(position.turn()).contains(square) {
            true => name(square),
            false => square.to_string(),
        };
        let is_new = actor == self.line.moves()[ply].to();
        match motif {
            Motif::Fork => {
                format!("attacks {}", list(&targets.iter().copied().map(name).collect::<Vec<_>>()))
            }
            Motif::Skewer if is_new => format!("attacks {}, with {} behind it", target(0), target(1)),
            Motif::Skewer => {
                format!("has {} aimed at {}, with {} behind it", name(actor), target(0), target(1))
            }
            Motif::Pin if is_new => format!("pins {} to {}", target(0), target(1)),
            Motif::Pin if attacks_from(position, self.line.moves()[ply].to()).contains(targets[0]) => {
                format!("attacks {}, which is pinned to {}", target(0), target(1))
            }
            Motif::Pin => format!("works because {} is pinned to {}", target(0), target(1)),
            Motif::DoubleCheck => format!("checks together with {}", name(actor)),
            Motif::DiscoveredAttack => format!("uncovers {} against {}", name(actor), target(0)),
            Motif::TrappedPiece => format!("leaves {} no safe square", target(0)),
            Motif::CapturingDefender => format!("takes the guard of {}", piece_or_square(targets[0])),
            Motif::Deflection => format!("draws {} away from {}", target(0), piece_or_square(targets[1])),
            _ => format!("lures {} to {actor}", target(0)),
        }
    }
}
