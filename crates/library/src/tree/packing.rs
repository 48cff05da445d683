//! A position in 48 bytes, which read several times as fast as a FEN.

use plumb_board::{Bitboard, Color, Piece, Position, Role, Setup, Square};

const BLACK: u8 = 8;
const NO_SQUARE: u8 = 64;

pub fn pack_position(position: &Position) -> Vec<u8> {
    let code =
        |piece: Option<Piece>| piece.map_or(0, |it| [0, BLACK][it.color()] + 1 + it.role().index() as u8);
    let setup = position.setup();
    let mut bytes: Vec<u8> = setup.board.chunks(2).map(|pair| code(pair[0]) | code(pair[1]) << 4).collect();
    bytes.extend(setup.castling_rooks.0.to_le_bytes());
    bytes.extend([[0, 1][setup.turn], setup.en_passant.map_or(NO_SQUARE, |square| square.index() as u8)]);
    bytes.extend(u16::try_from(setup.halfmove_clock).unwrap_or(u16::MAX).to_le_bytes());
    bytes.extend(setup.fullmove_number.to_le_bytes());
    bytes
}

pub fn unpack_position(bytes: &[u8]) -> Option<Position> {
    let (board, rest) = bytes.split_first_chunk::<32>()?;
    let (rooks, rest) = rest.split_first_chunk()?;
    let (&[turn, en_passant], rest) = rest.split_first_chunk()?;
    let (clock, move_number) = rest.split_first_chunk()?;
    let mut setup = Setup::default();
    for (square, code) in setup.board.iter_mut().zip(board.iter().flat_map(|byte| [byte & 15, byte >> 4])) {
        if code != 0 {
            let role = Role::ALL.get(usize::from(code % BLACK).checked_sub(1)?)?;
            *square = Some(Piece::new(Color::ALL[usize::from(code / BLACK)], *role));
        }
    }
    setup.castling_rooks = Bitboard(u64::from_le_bytes(*rooks));
    setup.turn = *Color::ALL.get(usize::from(turn))?;
    setup.en_passant = Square::ALL.get(usize::from(en_passant)).copied();
    setup.halfmove_clock = u16::from_le_bytes(*clock).into();
    setup.fullmove_number = u32::from_le_bytes(move_number.try_into().ok()?);
    setup.position().ok()
}

#[cfg(test)]
mod tests {
    use plumb_board::{Game, random::Random};

    use super::*;

    #[test]
    fn positions_come_back_whole() {
        let mut random = Random::new(2);
        for number in 0..960 {
            let game = Game::random(&Position::chess960(number).unwrap(), random.below(60), &mut random);
            assert_eq!(unpack_position(&pack_position(game.position())).as_ref(), Some(game.position()));
        }
    }
}
