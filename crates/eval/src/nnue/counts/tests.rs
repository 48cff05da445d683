use plumb_board::{Bitboard, Color, Game, Piece, Position, Setup, Square, random::Random};

use crate::nnue::{COUNTS, Counts, Inputs, Sight};

fn counts(position: &Position) -> Counts {
    let mut inputs = Inputs::NONE;
    inputs.look_at(position, Bitboard::FULL, Sight::Counts);
    inputs.counts
}

fn turned_round(position: &Position) -> Position {
    let mut setup = Setup::default();
    setup.turn = !position.turn();
    for square in Square::ALL {
        setup.board[63 - square.index()] =
            position.piece_at(square).map(|piece| Piece::new(!piece.color(), piece.role()));
    }
    setup.position().unwrap()
}

#[test]
fn counts_are_what_their_names_say() {
    for (name, kind, fen, white_and_black) in [
        ("safe checks by a rook", 2, "6k1/5ppp/8/8/8/8/5PPP/R5K1 w", [1, 0]),
        ("unsafe checks", 6, "1r4k1/5ppp/8/8/8/7P/5PP1/4R1K1 w", [1, 0]),
        ("free squares of the king", 8, "6k1/5ppp/8/8/8/7P/5PP1/R5K1 w", [3, 2]),
        ("rights to castle", 9, "r3k2r/8/8/8/8/8/8/R3K2R w KQq", [2, 1]),
        ("cramp of knights", 13, "n3k3/8/8/8/3N4/8/8/4K3 w", [0, 2]),
        ("trapped officers", 17, "8/Bkp5/1p6/8/8/8/8/4K3 w", [1, 0]),
        ("opposite bishops", 28, "2b1k3/8/8/8/8/8/8/2B1K3 w", [1, 1]),
        ("the tempo", 30, "4k3/8/8/8/8/8/8/4K3 b", [0, 1]),
        ("forks by a knight", 31, "r3k3/8/8/3N4/8/8/8/4K3 w", [1, 0]),
        ("pinned officers", 40, "4k3/8/8/b7/8/8/3N4/4K3 w", [1, 0]),
        ("pawn islands", 49, "4k3/ppp5/8/8/8/8/P1P3PP/4K3 w", [3, 1]),
        ("the pawns' span", 50, "4k3/ppp5/8/8/8/8/P1P3PP/4K3 w", [8, 3]),
        ("doubled pawns", 51, "4k3/pp6/8/8/8/P7/P7/4K3 w", [1, 0]),
        ("a pawn outside the king's square", 61, "8/8/8/5k2/P7/8/8/K7 w", [1, 0]),
        ("a king that steps into it", 61, "8/8/8/5k2/P7/8/8/K7 b", [0, 0]),
    ] {
        assert_eq!(counts(&fen.parse().unwrap()).0[kind], white_and_black, "{name}");
    }
}

#[test]
fn every_count_varies_and_is_alike_for_both_sides() {
    let (mut random, mut seen) = (Random::new(1), [0_u128; COUNTS]);
    for plies in 0..600 {
        let position = Game::random(&Position::default(), plies / 2, &mut random).position().clone();
        // A position that is turned round has no rights to castle.
        let (found, turned) = (counts(&position), turned_round(&position));
        let swapped = counts(&turned_round(&turned)).0.map(|[white, black]| [black, white]);
        assert_eq!(swapped, counts(&turned).0, "{position}");
        for (seen, pair) in seen.iter_mut().zip(found.0) {
            assert!((0..=64).contains(&pair[Color::White]), "{position}");
            *seen |= 1 << pair[Color::White];
        }
    }
    assert_eq!(seen.iter().position(|values| values.count_ones() < 2), None);
}
