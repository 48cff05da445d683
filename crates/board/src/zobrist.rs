//! Zobrist hashing: a random number for each fact about a position. The position's key is the XOR of
//! its facts' numbers, so a move updates it by XORing only what changed.

use crate::{Bitboard, Piece, Square, random::Random};

static PIECES: [u64; 12 * 64] = numbers(1);
static CASTLING_ROOKS: [u64; 64] = numbers(2);
static EN_PASSANT: [u64; 8] = numbers(3);
pub const BLACK_TO_MOVE: u64 = Random::new(4).next_u64();

const fn numbers<const N: usize>(seed: u64) -> [u64; N] {
    let (mut random, mut numbers, mut index) = (Random::new(seed), [0; N], 0);
    while index < N {
        numbers[index] = random.next_u64();
        index += 1;
    }
    numbers
}

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index() * 64 + square.index()]
}

#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ CASTLING_ROOKS[rook])
}

#[inline(always)]
pub fn en_passant(target: Option<Square>) -> u64 {
    target.map_or(0, |square| EN_PASSANT[square.file()])
}
