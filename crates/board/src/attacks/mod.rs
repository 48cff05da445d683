//! The squares that each piece attacks, and the lines between squares.

mod sliders;

pub use sliders::{bishop, rook};

use crate::{Bitboard, Color, Piece, Role, Square};

type Step = (i8, i8);
const KNIGHT_STEPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const DIAGONAL_STEPS: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const STRAIGHT_STEPS: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const KING_STEPS: [Step; 8] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)];

static PAWN: [[u64; 64]; 2] = [reach(&[(-1, 1), (1, 1)], 1), reach(&[(-1, -1), (1, -1)], 1)];
static KNIGHT: [u64; 64] = reach(&KNIGHT_STEPS, 1);
static KING: [u64; 64] = reach(&KING_STEPS, 1);
static DIAGONALS: [u64; 64] = reach(&DIAGONAL_STEPS, 7);
static STRAIGHTS: [u64; 64] = reach(&STRAIGHT_STEPS, 7);
static RAYS: [[u64; 64]; 64] = pairs(true);
static BETWEEN: [[u64; 64]; 64] = pairs(false);

/// The squares that a pawn of `color` attacks.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[color][square])
}

/// The squares that any of a set of `color`'s pawns attack.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    ahead.east() | ahead.west()
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square])
}

/// For each role, the squares that one side's pieces of that role attack. `pieces` must hold a king.
#[doc(hidden)]
#[inline(always)]
pub fn by_role(color: Color, pieces: &[Bitboard; 6], occupied: Bitboard) -> [Bitboard; 6] {
    [
        pawns(color, pieces[Role::Pawn]),
        knights(pieces[Role::Knight]),
        sliders(pieces[Role::Bishop], occupied, bishop),
        sliders(pieces[Role::Rook], occupied, rook),
        sliders(pieces[Role::Queen], occupied, queen),
        king(pieces[Role::King].first().unwrap_or(Square::A1)),
    ]
}

/// The squares that any of a set of knights attack.
#[inline(always)]
fn knights(knights: Bitboard) -> Bitboard {
    let one_aside = (knights.east() | knights.west()).0;
    let two_aside = (knights.east().east() | knights.west().west()).0;
    Bitboard(one_aside << 16 | one_aside >> 16 | two_aside << 8 | two_aside >> 8)
}

/// The squares that any of a set of sliders attack, given how one of them does.
#[inline(always)]
fn sliders(sliders: Bitboard, occupied: Bitboard, reach: impl Fn(Square, Bitboard) -> Bitboard) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for from in sliders {
        squares |= reach(from, occupied);
    }
    squares
}

/// The squares that a queen attacks, up to and including the first occupied one in each direction.
#[inline(always)]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// The squares that a king attacks.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard(KING[square])
}

/// The squares that any piece attacks.
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// The squares strictly between two squares of one rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from][to])
}

/// The squares from `from` (left out) through `through` to the edge of the board.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    Bitboard(RAYS[from][through])
}

/// A bishop's attacks on an empty board.
#[doc(hidden)]
#[inline(always)]
pub fn diagonals(square: Square) -> Bitboard {
    Bitboard(DIAGONALS[square])
}

/// A rook's attacks on an empty board.
#[doc(hidden)]
#[inline(always)]
pub fn straights(square: Square) -> Bitboard {
    Bitboard(STRAIGHTS[square])
}

/// The squares passed by taking `step` up to `count` times.
const fn walk(from: usize, (east, north): Step, count: i8) -> u64 {
    let (mut squares, mut taken) = (0, 1);
    while taken <= count {
        let (file, rank) = (from as i8 % 8 + east * taken, from as i8 / 8 + north * taken);
        if file >= 0 && file < 8 && rank >= 0 && rank < 8 {
            squares |= 1 << (rank * 8 + file);
        }
        taken += 1;
    }
    squares
}

const fn reach(steps: &[Step], count: i8) -> [u64; 64] {
    let (mut table, mut case) = ([0; 64], 0);
    while case < 64 * steps.len() {
        table[case % 64] |= walk(case % 64, steps[case / 64], count);
        case += 1;
    }
    table
}

/// For each pair of aligned squares, the walk from the first: to the edge, or to just before the second.
const fn pairs(to_the_edge: bool) -> [[u64; 64]; 64] {
    let (mut table, mut case) = ([[0; 64]; 64], 0);
    while case < 64 * KING_STEPS.len() {
        let (from, step, mut count) = (case % 64, KING_STEPS[case / 64], 1);
        let whole = walk(from, step, 7);
        while count <= whole.count_ones() as i8 {
            let before = walk(from, step, count - 1);
            let to = (walk(from, step, count) ^ before).trailing_zeros() as usize;
            table[from][to] = if to_the_edge { whole } else { before };
            count += 1;
        }
        case += 1;
    }
    table
}
