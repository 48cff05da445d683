//! Ordering the moves at the root, so that the search may pick any of the best and still win.
//!
//! Always taking the shortest way to zeroing wins, but looks absurd: it gives up a queen to get there a
//! move sooner. So all winning moves rank alike while the half-move counter leaves room for them and no
//! position has come twice. After that only the shortest rank first. The distance then falls with every
//! move, so no position can come a third time.

use std::cmp::Reverse;

use plumb_board::{Game, Move, Position};
use shakmaty_syzygy::Metric;

use super::{Tablebases, Wdl, material::Material};

/// The half-move counter at which the game is drawn.
const FIFTY_MOVES: i32 = 100;

/// A distance may be rounded down by this much.
const ROUNDING: i32 = 1;

/// The gap between the ranks of two results: more than any distance plus any counter.
const RESULT_RANK: i32 = 1 << 20;

/// Damage inside a table's compressed values shows only in this way.
const CONTRADICTION: &str = "it, or a table that it leads to, contradicts itself";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub mv: Move,
    /// The mover's result, given the half-move counter and repetitions.
    pub wdl: Wdl,
    /// Higher is better.
    pub rank: i32,
    /// The distance to zeroing, this move included, signed as in [`Tablebases::dtz`].
    ///
    /// If a DTZ table is missing, no move has one. The ranks then keep the result but do not ensure
    /// progress, so the search should go on probing to find it.
    pub dtz: Option<i32>,
}

/// What the tables say of a move, regardless of the game's history.
struct Probed {
    mv: Move,
    after: Position,
    wdl: Wdl,
}

impl Tablebases {
    /// Every legal move, best first. There are none to give when [`Self::wdl`] has no answer for the
    /// position or for one that follows it.
    pub fn rank_moves(&self, game: &Game, fifty_move_rule: bool) -> Option<Vec<RankedMove>> {
        let moves = self.probe_moves(game.position())?;
        let distances = self.distances(game.position(), &moves);
        let history = History::of(game, fifty_move_rule);
        let rank =
            |(index, probed)| history.rank(probed, distances.as_ref().map(|distances| distances[index]));
        let mut ranked: Vec<RankedMove> = moves.iter().enumerate().map(rank).collect();
        ranked.sort_by_key(|ranked| Reverse(ranked.rank));
        Some(ranked)
    }

    fn probe_moves(&self, position: &Position) -> Option<Vec<Probed>> {
        let promised = self.wdl(position)?;
        let probe = |mv| {
            let after = position.play(mv);
            Some(Probed { mv, wdl: -self.wdl(&after)?, after })
        };
        let moves: Vec<Probed> = position.legal_moves().into_iter().map(probe).collect::<Option<_>>()?;
        if moves.iter().map(|probed| probed.wdl.sign()).max()? != promised.sign() {
            self.catalogue.give_up(Material::of(position), Metric::Wdl, CONTRADICTION);
            return None;
        }
        Some(moves)
    }

    fn distances(&self, position: &Position, moves: &[Probed]) -> Option<Vec<i32>> {
        let promised = self.dtz(position)?;
        let distances: Vec<i32> = moves.iter().map(|probed| self.distance(probed)).collect::<Option<_>>()?;
        let shortest_win = distances.iter().copied().filter(|&distance| distance > 0).min().unwrap_or(0);
        if (1..FIFTY_MOVES - ROUNDING).contains(&promised) && (shortest_win - promised).abs() > 2 * ROUNDING {
            self.catalogue.give_up(Material::of(position), Metric::Dtz, CONTRADICTION);
            return None;
        }
        Some(distances)
    }

    fn distance(&self, Probed { after, wdl, .. }: &Probed) -> Option<i32> {
        let plies = match wdl {
            _ if after.halfmove_clock() > 0 && !after.is_checkmate() => self.dtz(after)?.abs() + 1,
            Wdl::CursedWin | Wdl::BlessedLoss => FIFTY_MOVES + 1,
            _ => 1,
        };
        Some(plies * wdl.sign())
    }
}

/// What the game so far adds to the tables.
struct History {
    fifty_move_rule: bool,
    /// The keys of the positions that would end the game by coming once more.
    seen_twice: Vec<u64>,
}

impl History {
    fn of(game: &Game, fifty_move_rule: bool) -> Self {
        let mut keys = [game.repeatable_keys(), &[game.position().key()]].concat();
        keys.sort_unstable();
        let seen_twice =
            keys.chunk_by(u64::eq).filter(|visits| visits.len() > 1).map(|visits| visits[0]).collect();
        Self { fifty_move_rule, seen_twice }
    }

    fn rank(&self, probed: &Probed, dtz: Option<i32>) -> RankedMove {
        // Where the half-move counter will stand when it is next reset.
        let counter = probed.after.halfmove_clock().saturating_sub(1) as i32 + dtz.map_or(1, i32::abs);
        let wdl = self.result(probed, counter);
        let has_room = counter + ROUNDING < FIFTY_MOVES && self.seen_twice.is_empty();
        let within_result = match wdl {
            _ if probed.after.is_checkmate() => 1,
            _ if dtz.is_none() => 0,
            Wdl::Win if has_room => 0,
            _ => -wdl.sign() * counter,
        };
        RankedMove { mv: probed.mv, wdl, rank: wdl as i32 * RESULT_RANK + within_result, dtz }
    }

    fn result(&self, Probed { after, wdl, .. }: &Probed, counter: i32) -> Wdl {
        let is_in_time = matches!(wdl, Wdl::Win | Wdl::Loss) && counter <= FIFTY_MOVES;
        if after.is_checkmate() {
            Wdl::Win
        } else if self.is_drawn(after) || (*wdl > Wdl::Draw && self.can_be_drawn(after)) {
            Wdl::Draw
        } else if is_in_time || !self.fifty_move_rule {
            Wdl::from_number(2 * wdl.sign())
        } else {
            Wdl::from_number(wdl.sign())
        }
    }

    fn is_drawn(&self, position: &Position) -> bool {
        self.seen_twice.contains(&position.key())
            || (self.fifty_move_rule && position.halfmove_clock() >= FIFTY_MOVES as u32)
    }

    /// Whether the side to move has a move that draws at once.
    fn can_be_drawn(&self, position: &Position) -> bool {
        position.legal_moves().into_iter().any(|mv| self.is_drawn(&position.play(mv)))
    }
}
