//! A game's main line as bytes, and finding a position in it.
//!
//! Most games are passed over without playing a move, as Scid does it: pawns never return home, so the order
//! in which they left tells which sets of home pawns the game had; and it never had less than its least material.
//!
//! | bytes | hold |
//! |---|---|
//! | 1 | How many pawns left home |
//! | 8 | Which, in order, at four bits each |
//! | 10 | The fewest that there ever were of each piece but the kings |
//! | 1 + n | The length of the start's FEN, and the FEN; none for the usual start |
//! | 2 a ply | The moves, with 0 for a null move |

use std::{array, sync::LazyLock};

use plumb_board::{Color, Move, Piece, Position, Role, Variant};
use plumb_formats::pgn::Game;

const SIGNATURE_BYTES: usize = 19;
static USUAL_START: LazyLock<Position> = LazyLock::new(Position::default);

type Material = [u8; 10];

/// A bit for each of the 16 home squares that has no pawn of its side.
fn left_homes(position: &Position) -> u16 {
    let [white, black] = Color::ALL.map(|color| position.pieces(color, Role::Pawn).0);
    !u16::from_le_bytes([(white >> 8) as u8, (black >> 48) as u8])
}

fn material(position: &Position) -> Material {
    array::from_fn(|index| position.pieces(Piece::ALL[index].color(), Piece::ALL[index].role()).len() as u8)
}

fn advance(position: &mut Position, mv: Option<Move>) {
    match mv {
        Some(mv) => position.advance(mv),
        None => *position = plumb_formats::pgn::play(position, None),
    }
}

pub fn move_bits(mv: Option<Move>) -> u16 {
    mv.map_or(0, Move::to_bits)
}

/// `visit` sees each position of the line.
pub fn encode(game: &Game, mut visit: impl FnMut(&Position)) -> Vec<u8> {
    let mut position = game.start().clone();
    let fen = if position == *USUAL_START { String::new() } else { position.fen() };
    let mut bytes = Vec::with_capacity(256);
    bytes.resize(SIGNATURE_BYTES, 0);
    bytes.push(fen.len() as u8);
    bytes.extend(fen.bytes());

    let (mut left, mut order, mut least) = (0u16, 0u64, material(&position));
    let mut moves = game.main_line().map(|id| game[id].mv());
    loop {
        visit(&position);
        while let home @ ..16 = (left_homes(&position) & !left).trailing_zeros() {
            order |= u64::from(home) << (4 * left.count_ones());
            left |= 1 << home;
        }
        let Some(mv) = moves.next() else { break };
        bytes.extend(move_bits(mv).to_le_bytes());
        advance(&mut position, mv);
        if mv.is_some_and(|mv| !mv.is_quiet()) {
            least.iter_mut().zip(material(&position)).for_each(|(least, now)| *least = now.min(*least));
        }
    }
    bytes[..SIGNATURE_BYTES]
        .copy_from_slice(&[&[left.count_ones() as u8][..], &order.to_le_bytes(), &least].concat());
    bytes
}

/// The start and the moves. They begin with those of any shorter part of the line.
pub fn course(line: &[u8]) -> &[u8] {
    line.get(SIGNATURE_BYTES..).unwrap_or_default()
}

/// The course of a line's first plies.
pub fn course_within(line: &[u8], plies: usize) -> &[u8] {
    let course = course(line);
    &course[..course.len().min(1 + usize::from(course[0]) + 2 * plies)]
}

pub fn decode(line: &[u8]) -> Option<(Position, impl Iterator<Item = Option<Move>>)> {
    let (&length, rest) = course(line).split_first()?;
    let (fen, moves) = rest.split_at_checked(length.into())?;
    let start = match fen {
        [] => USUAL_START.clone(),
        _ => Position::from_fen(str::from_utf8(fen).ok()?, Variant::Chess960).ok()?,
    };
    Some((start, moves.as_chunks().0.iter().map(|&bits| Move::from_bits(u16::from_le_bytes(bits)))))
}

/// A position to look for.
pub struct Target {
    key: u64,
    left_homes: u16,
    material: Material,
    pieces: usize,
}

/// Where a game first had a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub ply: u16,
    /// `None` at the game's end, and for a null move.
    pub next: Option<Move>,
}

impl Target {
    pub fn new(position: &Position) -> Self {
        let pieces = position.occupied().len();
        Self { key: position.key(), left_homes: left_homes(position), material: material(position), pieces }
    }

    pub fn find(&self, line: &[u8]) -> Option<Visit> {
        if !self.fits_signature(line.first_chunk()?) {
            return None;
        }
        let (mut position, mut moves) = decode(line)?;
        let mut ply = 0;
        while position.key() != self.key {
            advance(&mut position, moves.next()?);
            ply += 1;
            if left_homes(&position) & !self.left_homes != 0 || position.occupied().len() < self.pieces {
                return None;
            }
        }
        Some(Visit { ply, next: moves.next().flatten() })
    }

    fn fits_signature(&self, signature: &[u8; SIGNATURE_BYTES]) -> bool {
        let (order, least) = (u64::from_le_bytes(array::from_fn(|at| signature[1 + at])), &signature[9..]);
        let wanted = self.left_homes.count_ones();
        wanted <= signature[0].into()
            && (0..wanted).all(|place| self.left_homes >> (order >> (4 * place) & 15) & 1 == 1)
            && least.iter().zip(self.material).all(|(&least, wanted)| least <= wanted)
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::random::Random;

    use super::*;

    #[test]
    fn a_position_is_found_exactly_where_playing_the_game_finds_it() {
        let mut random = Random::new(17);
        let promotions = "4k3/1P4P1/8/8/8/8/p2P3p/4K3 w - - 0 1".parse().unwrap();
        let starts = [Position::default(), Position::default(), Position::chess960(77).unwrap(), promotions];
        let mut games = Vec::new();
        for start in starts.iter().cycle().take(24) {
            let (mut game, mut positions) = (Game::new(start.clone(), Variant::Chess960), Vec::new());
            let played = plumb_board::Game::random(start, 200, &mut random);
            played.moves().iter().fold(Game::ROOT, |parent, &mv| game.add(parent, Some(mv)));
            games.push((encode(&game, |position| positions.push(position.clone())), positions));
        }
        for wanted in games.iter().flat_map(|(_, positions)| positions) {
            for (line, positions) in &games {
                let expected = positions.iter().position(|position| position.key() == wanted.key());
                assert_eq!(
                    Target::new(wanted).find(line).map(|visit| visit.ply.into()),
                    expected,
                    "{wanted}"
                );
            }
        }
    }
}
