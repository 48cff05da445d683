//! Exhaustive search for a mate in a given number of moves. Whatever it returns is a fact.
//!
//! It needs no rule about repetition: the moves run out, and a shortest mate never repeats.

use plumb_board::{Move, Position, Role, cpu};

use super::{Interrupted, Mate, ProverThread};

/// More than any position has.
const MOST_MOVES: usize = 256;

impl ProverThread<'_> {
    /// The attacker's mate in at most `moves`, if there is one.
    pub(super) fn exhaustive_search(
        &mut self,
        position: &Position,
        moves: u8,
    ) -> Result<Option<Mate>, Interrupted> {
        if moves == 1 {
            self.count(position.legal_move_count())?;
            let first = match self.prover.allowed_in(position) {
                Some(allowed) => allowed.iter().copied().find(|&mv| position.play(mv).is_checkmate()),
                None => cpu::accelerated(
                    #[inline(always)]
                    || mate_in_one(position),
                ),
            };
            return Ok(first.map(|first| Mate { moves, first }));
        }
        let (nodes_before, mut found) = (self.nodes, None);
        for first in self.attacks_in_order(position) {
            if let Some(rest) = self.search_defences(&position.play(first), moves - 1)? {
                found = Some(Mate { moves: rest + 1, first });
                break;
            }
        }
        self.prover.table.update(position.key(), self.nodes - nodes_before, |entry| match found {
            Some(mate) => entry.record_mate(mate.moves),
            None => entry.none_within = entry.none_within.max(moves),
        });
        Ok(found)
    }

    /// The most moves that the defender can hold out for, unless that is more than `moves`.
    fn search_defences(&mut self, position: &Position, moves: u8) -> Result<Option<u8>, Interrupted> {
        let defences = self.defences_in_order(position, moves);
        self.count(1)?;
        if defences.is_empty() || self.cannot_mate(position) {
            return Ok(position.is_checkmate().then_some(0));
        }
        let (nodes_before, mut longest) = (self.nodes, 0);
        for defence in defences {
            let next = position.play(defence);
            let entry = self.prover.table.get(next.key());
            let mate = match entry.mate_within.filter(|&known| known <= moves) {
                _ if self.prover.is_drawn(&next) => None,
                None if entry.none_within < moves => {
                    self.exhaustive_search(&next, moves)?.map(|mate| mate.moves)
                }
                known => known,
            };
            let Some(mate) = mate else {
                self.defence_killers[usize::from(moves)] = Some(defence);
                return Ok(None);
            };
            longest = longest.max(mate);
        }
        self.prover
            .table
            .update(position.key(), self.nodes - nodes_before, |entry| entry.record_mate(longest));
        Ok(Some(longest))
    }

    /// Most searches fail and must try them all, so the order matters only for dividing them among threads.
    fn attacks_in_order(&mut self, position: &Position) -> Vec<Move> {
        let mut attacks = self.prover.allowed_in(position).map_or_else(|| position.legal_moves(), Vec::from);
        if let Some(random) = &mut self.shuffle {
            random.shuffle(&mut attacks);
        }
        attacks
    }

    /// The defence that costs least to confirm comes first: one known to hold, a check, a capture.
    fn defences_in_order(&self, position: &Position, moves: u8) -> Vec<Move> {
        let mut defences = position.legal_moves();
        let killer = self.defence_killers[usize::from(moves)];
        if moves == 1 {
            let place = defences.iter().position(|&mv| Some(mv) == killer);
            place.into_iter().for_each(|place| defences.swap(0, place));
            return defences;
        }
        defences.sort_by_cached_key(|&mv| {
            let next = position.play(mv);
            let entry = self.prover.table.get(next.key());
            let gain = position.captured_by(mv).map_or(0, Role::see_value);
            std::cmp::Reverse((
                entry.none_within >= moves,
                next.in_check(),
                entry.none_within,
                gain,
                Some(mv) == killer,
            ))
        });
        defences
    }
}

#[inline(always)]
pub(super) fn mate_in_one(position: &Position) -> Option<Move> {
    // Listing them first keeps the test of a move from being compiled into each loop of the generator.
    let (mut checks, mut count) = ([None; MOST_MOVES], 0);
    position.for_each_possible_check(
        #[inline(always)]
        |mv| {
            checks[count % MOST_MOVES] = Some(mv);
            count += 1;
        },
    );
    checks.iter().take(count).flatten().copied().find(
        #[inline(always)]
        |&mv| position.play(mv).is_checkmate(),
    )
}
