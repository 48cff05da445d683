//! Known answers for FEN, perft and the ends of games.

use plumb_board::{Color, Ending, Game, Position, Variant};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn ending(fen: &str, moves: &str) -> Option<Ending> {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game.ending()
}

#[test]
fn perft_matches_the_published_counts() {
    assert_eq!(Position::default().perft(5), 4_865_609);
    assert_eq!(
        position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq").perft(4),
        4_085_603
    );
    assert_eq!(position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w").perft(5), 674_624);
}

#[test]
fn chess960_starts_follow_the_usual_numbering() {
    let back_rank = |number| Position::chess960(number).map(|start| start.fen()[..8].to_owned());
    assert_eq!(back_rank(0).unwrap(), "bbqnnrkr");
    assert_eq!(back_rank(959).unwrap(), "rkrnnqbb");
    assert_eq!(back_rank(960), None);
    assert_eq!(Position::default().fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
}

#[test]
fn sloppy_fens_are_tidied() {
    for (sloppy, tidy) in [
        ("4k3/8/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        (" 4k3/8/8/8/8/8/8/4K3\tB KQkq e3 - 0\r\n", "4k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        ("4k3/8/8/8/8/8/8/R3KR2 w KQ", "4k3/8/8/8/8/8/8/R3KR2 w Q - 0 1"),
        ("4k3/8/8/8/8/8/8/R2K3R w KQ", "4k3/8/8/8/8/8/8/R2K3R w - - 0 1"),
        ("6k1/8/8/K2pP2r/8/8/8/8 w - d6", "6k1/8/8/K2pP2r/8/8/8/8 w - - 0 1"),
    ] {
        assert_eq!(position(sloppy).fen(), tidy);
    }
}

#[test]
fn x_fen_names_an_inner_rook_by_its_file() {
    let inner = Position::from_fen("4k3/8/8/8/8/8/8/R3K1RR w GQ", Variant::Chess960).unwrap();
    assert_eq!(inner.fen(), "4k3/8/8/8/8/8/8/R3K1RR w GQ - 0 1");
}

#[test]
fn bad_fens_name_their_fault() {
    for (fen, cause) in [
        ("", "8 ranks"),
        ("4k3/8/8/8/8/8/9/4K3", "'9' on rank 2"),
        ("4k3/8/8/8/8/8/7/4K3", "rank 2 has 7 squares"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - é", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", "half-move clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "'e2e4' follows"),
        ("8/8/8/8/8/8/8/4K3", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3", "pawn stands on a8"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "Black is in check"),
        ("8/8/8/8/8/8/8/Kk6 w", "Black is in check"),
    ] {
        let message = fen.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn unreachable_positions_can_be_played() {
    assert_eq!(position("B6b/8/8/8/2K5/5k2/8/b6B b").legal_move_count(), 6);
    assert!(position("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w").legal_moves().len() > 218);
}

#[test]
fn games_end_by_each_rule() {
    let rook = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80";
    assert_eq!(ending(rook, "a1a8"), Some(Ending::Checkmate { winner: Color::White }));
    assert_eq!(ending(rook, "a1a7"), Some(Ending::FiftyMoves));
    assert_eq!(ending("7k/5Q2/6K1/8/8/8/8/8 b", ""), Some(Ending::Stalemate));
    let (start, shuffle) = (Position::default().fen(), "g1f3 g8f6 f3g1 f6g8 ");
    assert_eq!(ending(&start, shuffle), None);
    assert_eq!(ending(&start, &shuffle.repeat(2)), Some(Ending::Repetition));
    for (pieces, dead) in
        [("N7", true), ("B1b5", true), ("Bb6", false), ("NN6", false), ("Nn6", false), ("P7", false)]
    {
        let expected = dead.then_some(Ending::InsufficientMaterial);
        assert_eq!(ending(&format!("7k/8/8/8/{pieces}/8/8/7K w"), ""), expected, "{pieces}");
    }
}
