//! What follows a move: its threats, and the variations that parry them.

use plumb_board::{Move, Position, Variant};
use plumb_formats::san;
use serde::Serialize;
use ts_rs::TS;

use super::solver::{Solver, Stopped};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct NamedMove {
    #[serde(skip)]
    pub mv: Move,
    pub uci: String,
    pub san: String,
}

/// A move by the attacker, and the play after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Attack {
    #[serde(flatten)]
    pub name: NamedMove,
    /// In how many moves it mates, counting itself. For a try, in how many it was meant to.
    pub mate: u8,
    /// The quickest mates if the defender could pass.
    pub threats: Vec<Attack>,
    /// It is no check and threatens nothing.
    pub zugzwang: bool,
    pub variations: Vec<Variation>,
    /// A try's only defence.
    pub refutation: Option<NamedMove>,
}

/// Defences that have the same answers. More than one answer is a dual.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "ProblemVariation")]
pub struct Variation {
    pub defences: Vec<NamedMove>,
    pub answers: Vec<Attack>,
}

/// Why the play was not written out.
pub enum Cut {
    Stopped,
    TooLong,
}

impl From<Stopped> for Cut {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl NamedMove {
    pub(super) fn new(position: &Position, mv: Move, notation: Variant) -> Self {
        Self { mv, uci: mv.uci(notation), san: san::write(position, mv) }
    }
}

impl Attack {
    pub(super) fn new(name: NamedMove, mate: u8) -> Self {
        Self { name, mate, threats: Vec::new(), zugzwang: false, variations: Vec::new(), refutation: None }
    }

    /// How many variations after it have more than one answer.
    pub fn duals(&self) -> usize {
        let own = self.variations.iter().filter(|variation| variation.answers.len() > 1).count();
        let later =
            self.threats.iter().chain(self.variations.iter().flat_map(|variation| &variation.answers));
        own + later.map(Self::duals).sum::<usize>()
    }
}

/// Works out the play to a given depth, which counts the attacker's moves.
pub struct Unfolder<'a, 'b> {
    pub solver: &'a mut Solver<'b>,
    pub notation: Variant,
    /// How many more of the attacker's moves may be listed. With duals, their number grows exponentially.
    pub room: usize,
}

impl Unfolder<'_, '_> {
    /// The same move from `position`, with its play.
    pub fn unfold(&mut self, position: &Position, attack: &Attack, depth: u8) -> Result<Attack, Cut> {
        self.room = self.room.checked_sub(1).ok_or(Cut::TooLong)?;
        let (mut attack, left) = (attack.clone(), attack.mate - 1);
        if left > 0 && depth > 0 {
            let after = position.play(attack.name.mv);
            attack.threats = after.pass().map_or(Ok(Vec::new()), |idle| self.quickest(&idle, left, depth))?;
            attack.zugzwang = attack.threats.is_empty() && !after.in_check();
            attack.variations = self.variations(&after, &attack.threats, left, depth)?;
        }
        Ok(attack)
    }

    /// The defences that parry every threat, and yet allow a mate in at most `left` moves.
    pub fn variations(
        &mut self,
        position: &Position,
        threats: &[Attack],
        left: u8,
        depth: u8,
    ) -> Result<Vec<Variation>, Cut> {
        let mut variations: Vec<Variation> = Vec::new();
        for defence in in_board_order(position) {
            let next = position.play(defence);
            if self.allows_a_threat(&next, threats)? {
                continue;
            }
            let (room, name) = (self.room, NamedMove::new(position, defence, self.notation));
            let answers = self.quickest(&next, left, depth)?;
            if let Some(same) = variations.iter_mut().find(|variation| variation.answers == answers) {
                same.defences.push(name);
                self.room = room;
            } else if !answers.is_empty() {
                variations.push(Variation { defences: vec![name], answers });
            }
        }
        // The longest lines without duals are those that the composer meant.
        variations.sort_by_key(|it| (left - it.answers[0].mate, it.answers.len() > 1));
        Ok(variations)
    }

    fn allows_a_threat(&mut self, position: &Position, threats: &[Attack]) -> Result<bool, Stopped> {
        // The defence may have made a capture of the threat, or the reverse.
        let path = |mv: Move| (mv.from(), mv.to(), mv.promotion(), mv.is_castling());
        for mv in position.legal_moves() {
            if let Some(threat) = threats.iter().find(|threat| path(threat.name.mv) == path(mv))
                && self.solver.mates_with(position, mv, threat.mate)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Every move that mates as soon as any does, unless that takes more than `left` moves.
    fn quickest(&mut self, position: &Position, left: u8, depth: u8) -> Result<Vec<Attack>, Cut> {
        let (mut mate, mut attacks) = (1, Vec::new());
        while !self.solver.can_mate(position, mate)? {
            if mate == left {
                return Ok(attacks);
            }
            mate += 1;
        }
        for mv in in_board_order(position) {
            if self.solver.mates_with(position, mv, mate)? {
                let attack = Attack::new(NamedMove::new(position, mv, self.notation), mate);
                attacks.push(self.unfold(position, &attack, depth - 1)?);
            }
        }
        Ok(attacks)
    }
}

/// The legal moves in the order of their UCI names.
pub fn in_board_order(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_by_key(|mv| {
        (mv.from().file(), mv.from().rank(), mv.to().file(), mv.to().rank(), mv.promotion())
    });
    moves
}
