//! Mates that have a name.

use plumb_board::{Bitboard, Position, Rank, Role, attacks};

use super::{Motif, safety::attackers};

/// The position must be checkmate.
pub fn named_mate(position: &Position) -> Option<Motif> {
    let (loser, king) = (position.turn(), position.king(position.turn()));
    let (own, checkers) = (position.by_color(loser), position.checkers());
    if (checkers & position.by_role(Role::Knight)).any() && (attacks::king(king) & !own).is_empty() {
        return Some(Motif::SmotheredMate);
    }
    let back_rank = Bitboard::rank(Rank::ALL[0].seen_by(loser));
    let mut exits = (attacks::king(king) & !back_rank).into_iter();
    let is_walled_in = exits.all(|exit| own.contains(exit) && attackers(position, !loser, exit).is_empty());
    (back_rank.contains(king) && (checkers & back_rank).any() && is_walled_in).then_some(Motif::BackRankMate)
}
