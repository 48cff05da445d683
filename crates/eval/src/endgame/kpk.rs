//! The KPK bitbase: whether king and pawn beat a lone king, worked out by retrograde analysis on first use.
//!
//! The pawn is White's and on the queen's side. Each entry is the set of squares on which Black's king loses,
//! so one step of the analysis deals with all of them at once.

use std::sync::LazyLock;

use plumb_board::{Bitboard, Color, Rank, Role, Square, attacks};

use super::{Ending, neighbours};

/// For each square of White's king.
type Losses = [Bitboard; 64];

/// For each square of the pawn, and each side to move.
static BITBASE: LazyLock<Vec<[Losses; 2]>> = LazyLock::new(|| {
    let mut bitbase = vec![[[Bitboard::EMPTY; 64]; 2]; 64];
    // A pawn never goes back, so the squares further up are solved first.
    for &pawn in Square::ALL[8..56].iter().rev().filter(|pawn| pawn.file().index() < 4) {
        bitbase[pawn.index()] = solve(pawn, &bitbase);
    }
    bitbase
});

/// The strong side must have one pawn and nothing else.
pub(super) fn wins(ending: Ending) -> bool {
    let Some(pawn) = ending.strong(Role::Pawn).first() else { return false };
    let view = ending.view_from(pawn);
    let losses = &BITBASE[view(pawn).index()][usize::from(!ending.strong_moves())];
    losses[view(ending.strong_king())].contains(view(ending.weak_king()))
}

/// White wins if one move does, and Black loses if all do. That is repeated until nothing changes.
fn solve(pawn: Square, solved: &[[Losses; 2]]) -> [Losses; 2] {
    let mut white_moves = Square::ALL.map(|king| wins_by_a_push(pawn, king, solved));
    loop {
        let black_moves = Square::ALL.map(|king| with_no_escape(pawn, king, white_moves[king]));
        let with_king_steps = Square::ALL.map(|king| {
            let steps = (attacks::king(king) & !Bitboard::square(pawn)).into_iter();
            steps.fold(white_moves[king], |losses, to| losses | black_moves[to])
        });
        if with_king_steps == white_moves {
            return [white_moves, black_moves];
        }
        white_moves = with_king_steps;
    }
}

fn wins_by_a_push(pawn: Square, king: Square, solved: &[[Losses; 2]]) -> Bitboard {
    let ahead = Square::ALL[pawn.index() + 8];
    let after = |to: Square| solved[to.index()][Color::Black][king];
    let losses = match pawn.rank() {
        _ if king == ahead => Bitboard::EMPTY,
        Rank::Seventh => lost_after_promotion(ahead, king),
        Rank::Second => after(ahead) | after(Square::ALL[pawn.index() + 16]),
        _ => after(ahead),
    };
    losses & !Bitboard::square(ahead)
}

/// A rook wins wherever a queen does: unless it is taken at once, or stalemates.
fn lost_after_promotion(square: Square, king: Square) -> Bitboard {
    let (occupied, guarded) = (Bitboard::square(king), attacks::king(king));
    let hangs = if guarded.contains(square) { Bitboard::EMPTY } else { attacks::king(square) };
    let attacked = attacks::rook(square, occupied);
    let is_no_stalemate = attacked | neighbours(!(attacked | guarded | square));
    is_no_stalemate & !hangs
}

/// The squares from which Black's king has moves, all of them into `lost`. A pawn alone never mates.
fn with_no_escape(pawn: Square, king: Square, lost: Bitboard) -> Bitboard {
    let beside_the_king = attacks::king(king) | king;
    let open = !(beside_the_king | attacks::pawn(Color::White, pawn));
    let escapes = open & (!lost | pawn);
    match king == pawn {
        true => Bitboard::EMPTY,
        false => neighbours(open) & !neighbours(escapes) & !(beside_the_king | pawn),
    }
}
