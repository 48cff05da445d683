use plumb_board::{Color, Square, random::Random};
use shakmaty::{EnPassantMode, Position as _, uci::UciMove, zobrist::Zobrist64};

use super::*;
use crate::convert;

fn game(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

fn opening(moves: &str) -> Game {
    game(Position::default(), moves)
}

fn listing(book: &Book, game: &Game) -> Vec<String> {
    book.moves_in(game).unwrap().iter().map(|choice| format!("{} {}", choice.mv, choice.weight)).collect()
}

#[test]
fn keys_equal_shakmatys_through_random_games() {
    assert_eq!(key(&Position::default()), 0x463b_9618_1691_fc9c);
    let mut random = Random::new(1);
    for _ in 0..100 {
        let mut game = Game::new(Position::chess960(random.below(960)).unwrap());
        let mut peer = convert::position(game.position()).unwrap();
        while let Some(&mv) = random.pick(&game.position().legal_moves()).filter(|_| game.moves().len() < 100)
        {
            game.play(mv).unwrap();
            let text = mv.uci(plumb_board::Variant::Chess960);
            peer.play_unchecked(text.parse::<UciMove>().unwrap().to_move(&peer).unwrap());
            assert_eq!(
                key_in(&game),
                peer.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0,
                "{game:?}"
            );
        }
    }
}

#[test]
fn a_pinned_pawn_still_counts_for_en_passant() {
    let pinned = game("4k3/2p5/8/KP5r/8/8/8/8 b - -".parse().unwrap(), "c7c5");
    let position = pinned.position();
    assert_ne!(key_in(&pinned), key(position));
    assert_eq!(key_with_en_passant(position, Square::from_name("c6")), key_in(&pinned));
    assert_eq!(key_with_en_passant(position, Square::from_name("a6")), key(position));
}

#[test]
fn a_built_book_weighs_moves_by_their_results() {
    let build = |min_games| {
        let mut builder = BookBuilder::new(5);
        builder.add(&opening("e2e4 e7e5 d2d4 d7d5 c2c4 c7c5"), None);
        builder.add(&opening("e2e4 c7c5"), Some(Color::White));
        builder.add(&opening("g1f3 g8f6 f3g1 f6g8 g1f3"), Some(Color::White));
        Book::from_bytes(builder.finish(min_games)).unwrap()
    };
    assert_eq!(listing(&build(1), &opening("")), ["e2e4 3", "g1f3 2"]);
    assert_eq!(listing(&build(1), &opening("e2e4")), ["e7e5 1"]);
    assert!(listing(&build(1), &opening("e2e4 e7e5 d2d4 d7d5 c2c4")).is_empty());
    assert_eq!(listing(&build(2), &opening("")), ["e2e4 3"]);
}

#[test]
fn castling_and_promotion_survive_and_large_weights_keep_their_ratio() {
    let start: Position = "4k3/P7/8/8/8/8/8/4K2R w K -".parse().unwrap();
    let mut builder = BookBuilder::new(1);
    for (text, times) in [("e1g1", 40_000), ("a7a8n", 10_000), ("h1h2", 1)] {
        let played = game(start.clone(), text);
        (0..times).for_each(|_| builder.add(&played, Some(Color::White)));
    }
    let book = Book::from_bytes(builder.finish(1)).unwrap();
    assert_eq!(listing(&book, &start.into()), ["e1g1 40000", "a7a8n 10000", "h1h2 1"]);
}

#[test]
fn bad_files_are_named_and_illegal_moves_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("some.bin");
    let entry = |key, packed_move| Entry { key, packed_move, weight: 1 }.to_bytes();
    let (start, e2e4, e2e5) = (key(&Position::default()), 12 << 6 | 28, 12 << 6 | 36);
    assert!(Book::open(&path).err().unwrap().to_string().contains("some.bin"));
    for (bytes, cause) in [
        (vec![], "empty"),
        (vec![1; 17], "multiple of 16"),
        (vec![0; 64], "do not hold moves"),
        (b"sixteen bytes of".to_vec(), "do not hold moves"),
        ([entry(2, e2e4), entry(1, e2e4)].concat(), "entry 2 is not sorted"),
    ] {
        fs::write(&path, bytes).unwrap();
        let message = Book::open(&path).err().unwrap().to_string();
        assert!(message.contains("some.bin") && message.contains(cause), "{message}");
    }

    fs::write(&path, [entry(start, e2e5), entry(start, e2e4)].concat()).unwrap();
    let book = Book::open(&path).unwrap();
    assert_eq!(listing(&book, &opening("")), ["e2e4 1"]);
    fs::write(&path, "").unwrap();
    assert!(book.moves(&Position::default()).unwrap_err().to_string().contains("has changed"));
}
