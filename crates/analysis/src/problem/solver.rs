//! Whether there is a mate within so many moves. Nothing is pruned, so every answer is a fact.
//!
//! As in all problems, the fifty-move rule and repetition do not count.

use std::cmp::Reverse;

use plumb_board::{Move, Position, Role, cpu};

use super::{MAX_MOVES, table::Table};

const POLL_NODES: u64 = 1 << 14;

/// The solver was told not to go on.
pub struct Stopped;

pub struct Solver<'a> {
    table: Table,
    /// Killer heuristic: the last two defences that held, by the number of moves left.
    killers: [[Option<Move>; 2]; MAX_MOVES as usize + 1],
    pub nodes: u64,
    next_poll: u64,
    /// Hears the count of nodes now and then.
    may_go_on: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Solver<'a> {
    pub fn new(megabytes: u32, may_go_on: &'a mut dyn FnMut(u64) -> bool) -> Self {
        let killers = [[None; 2]; MAX_MOVES as usize + 1];
        Self { table: Table::new(megabytes), killers, nodes: 0, next_poll: 0, may_go_on }
    }

    /// Whether the side to move mates in at most so many moves.
    pub fn can_mate(&mut self, position: &Position, moves: u8) -> Result<bool, Stopped> {
        self.poll()?;
        if moves <= 1 {
            return Ok(moves == 1 && self.can_mate_at_once(position));
        }
        if let Some(known) = self.table.probe(position.key(), moves) {
            return Ok(known);
        }
        let (mut attacks, checks) = (position.legal_moves(), possible_checks(position));
        attacks.sort_by_key(|&mv| (!checks.contains(&mv), mv.is_quiet()));
        let mut mates = false;
        for mv in attacks {
            mates = mates || self.mates_with(position, mv, moves)?;
        }
        self.table.store(position.key(), moves, mates);
        Ok(mates)
    }

    /// Whether this move mates in at most so many moves, of which it is the first.
    pub fn mates_with(&mut self, position: &Position, mv: Move, moves: u8) -> Result<bool, Stopped> {
        self.nodes += 1;
        let after = position.play(mv);
        if moves == 1 || after.legal_move_count() == 0 {
            return Ok(after.is_checkmate());
        }
        Ok(self.refutation(&after, moves - 1, None)?.is_none())
    }

    /// A defence, other than `known`, after which there is no mate in so many moves.
    pub fn refutation(
        &mut self,
        position: &Position,
        moves: u8,
        known: Option<Move>,
    ) -> Result<Option<Move>, Stopped> {
        let killers = self.killers[usize::from(moves)];
        // On the last move a killer nearly always holds, which saves listing the others.
        let early = if moves == 1 { killers } else { [None; 2] };
        for defence in early.into_iter().flatten().filter(|&mv| Some(mv) != known && position.is_legal(mv)) {
            if self.holds(position, defence, moves)? {
                return Ok(Some(defence));
            }
        }
        for defence in self.defences_in_order(position, moves) {
            if Some(defence) != known
                && !early.contains(&Some(defence))
                && self.holds(position, defence, moves)?
            {
                return Ok(Some(defence));
            }
        }
        Ok(None)
    }

    fn holds(&mut self, position: &Position, defence: Move, moves: u8) -> Result<bool, Stopped> {
        self.nodes += 1;
        let holds = !self.can_mate(&position.play(defence), moves)?;
        let killers = &mut self.killers[usize::from(moves)];
        if holds && killers[0] != Some(defence) {
            *killers = [Some(defence), killers[0]];
        }
        Ok(holds)
    }

    /// The defence that costs least to confirm comes first: one known to hold, a check, a capture.
    fn defences_in_order(&self, position: &Position, moves: u8) -> Vec<Move> {
        let killers = self.killers[usize::from(moves)];
        let (mut defences, checks) = (position.legal_moves(), possible_checks(position));
        defences.sort_by_cached_key(|&mv| {
            let is_known = moves > 1 && self.table.probe(position.likely_key_after(mv), moves) == Some(false);
            let gain = position.captured_by(mv).map_or(0, Role::see_value);
            let is_king_move = mv.from() == position.king(position.turn());
            Reverse((is_known, checks.contains(&mv), gain, killers.contains(&Some(mv)), is_king_move))
        });
        defences
    }

    fn can_mate_at_once(&mut self, position: &Position) -> bool {
        let mut mates = false;
        cpu::accelerated(
            #[inline(always)]
            || {
                position.for_each_possible_check(|mv| {
                    if !mates {
                        self.nodes += 1;
                        mates = position.play(mv).is_checkmate();
                    }
                });
            },
        );
        mates
    }

    fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            (self.may_go_on)(self.nodes).then_some(()).ok_or(Stopped)?;
            self.next_poll = self.nodes + POLL_NODES;
        }
        Ok(())
    }
}

fn possible_checks(position: &Position) -> Vec<Move> {
    let mut checks = Vec::new();
    position.for_each_possible_check(|mv| checks.push(mv));
    checks
}
