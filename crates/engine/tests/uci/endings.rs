//! What the engine knows of endings, with tablebases as the referee.

use plumb_board::{Color, Game, Piece, Position, Setup, Square, random::Random};
use plumb_engine::{Analysis, Engine, Limits, Score};
use plumb_eval::endgame::{is_known_draw, is_known_win};
use plumb_formats::{
    path::test_data,
    syzygy::{Tablebases, Wdl},
};

fn search(fen: &str, nodes: u64) -> Analysis {
    Engine::new().search(&Game::new(fen.parse().unwrap()), &Limits::default().nodes(nodes))
}

/// Every position with the `fixed` pieces and the `free` ones anywhere. Half of them have the colours
/// exchanged, and half are mirrored.
fn placements(fixed: &str, free: &str) -> impl Iterator<Item = Position> {
    let fixed = fixed
        .split_whitespace()
        .map(|man| (man.chars().next().unwrap(), Square::from_name(&man[1..]).unwrap()));
    let mut random = Random::new(1);
    (0..2 << (6 * free.len())).filter_map(move |number: usize| {
        let free = free
            .chars()
            .enumerate()
            .map(|(index, letter)| (letter, Square::ALL[number >> (1 + 6 * index) & 63]));
        let (mut setup, white, mirrors) =
            (Setup::default(), Color::ALL[random.below(2)], random.below(2) == 0);
        setup.turn = [white, !white][number & 1];
        for (letter, square) in fixed.clone().chain(free) {
            let (piece, square) =
                (Piece::from_letter(letter)?, if mirrors { square.mirrored() } else { square });
            let piece = Piece::new([white, !white][piece.color()], piece.role());
            if setup.board[square.seen_by(white)].replace(piece).is_some() {
                return None;
            }
        }
        setup.position().ok()
    })
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn every_known_draw_is_one_in_the_tablebases() {
    let (tables, _) = Tablebases::open(test_data("syzygy").to_str().unwrap());
    // Each row tries one in so many of its positions.
    for (fixed, free, step) in [
        ("ka8", "KBP", 7),
        ("kb7", "KBP", 7),
        ("kb8", "KBP", 7),
        ("ka7", "KBP", 7),
        ("kb8", "KPP", 7),
        ("kb7", "KPP", 7),
        ("Pa7", "KNk", 1),
        ("pa2", "KQk", 1),
        ("pc2", "KQk", 1),
        ("ka1", "KNN", 41),
        ("kb1", "KNN", 41),
        ("kb2", "KNN", 41),
        ("kb1", "KNn", 41),
        ("kb1", "KBn", 41),
        ("kb1", "KNb", 41),
        ("kb1", "KBb", 41),
    ] {
        let mut claims = 0;
        for position in placements(fixed, free).filter(is_known_draw).step_by(step) {
            assert_eq!(tables.wdl(&position), Some(Wdl::Draw), "{position}");
            claims += 1;
        }
        assert!(claims > 100, "{fixed} {free}: {claims}");
    }
}

#[test]
#[ignore = "needs PLUMB_TEST_DATA"]
fn the_bitbase_agrees_with_the_tablebases_everywhere() {
    let (tables, _) = Tablebases::open(test_data("syzygy").to_str().unwrap());
    for position in placements("", "KPk") {
        let is_draw = tables.wdl(&position).unwrap() == Wdl::Draw;
        assert_eq!((is_known_draw(&position), is_known_win(&position)), (is_draw, !is_draw), "{position}");
    }
}

#[test]
fn a_known_draw_shows_no_chance_to_win() {
    for fen in [
        "7k/8/8/7P/4K2P/8/4B3/8 w",
        "8/Pk6/8/1N6/8/4K3/8/8 w",
        "8/8/8/4k3/8/8/8/KNN5 w",
        "8/8/8/4k3/8/8/4P3/4K3 w",
        "K7/8/8/8/8/6Q1/2p5/1k6 w",
        "k1b5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/8/K1B5 w",
        "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w",
    ] {
        let best = search(fen, 10_000).lines.remove(0);
        assert_eq!((best.score, best.wdl.draws), (Score::Centipawns(0), 1000), "{fen}");
    }
}

#[test]
fn a_wall_with_a_way_through_is_not_called_dead() {
    for (fen, way) in [
        ("4k3/8/8/p2p3p/P2P3P/8/8/4K3 w", "the kings pass"),
        ("k1b5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/8/KB6 w", "the bishop attacks pawns"),
        ("k1b5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/8/K1N5 w", "a knight gives itself up"),
        ("4k3/8/8/pp1p2p1/PP1P2P1/8/8/4K3 w", "pawns take each other"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/6P1/4K3 w", "a pawn can move"),
    ] {
        assert!(!is_known_draw(&fen.parse().unwrap()), "{way}");
    }
}

#[test]
fn endings_are_scored_as_theory_has_them() {
    let centipawns = |fen| match search(fen, 100_000).lines[0].score {
        Score::Centipawns(centipawns) => centipawns.abs(),
        Score::Mate(_) => i32::MAX,
    };
    for draw in ["6k1/6p1/5r2/3Q4/6K1/8/8/8 b", "8/3bk3/8/4PP2/5K2/8/3B4/8 w"] {
        assert!(centipawns(draw) < 50, "{draw}");
    }
    for win in ["8/8/3k4/3r4/8/8/8/KQ6 w", "4k3/8/8/8/8/8/4P3/4K3 w", "7k/8/8/7P/4K3/8/3B4/8 w"] {
        assert!(centipawns(win) > 150, "{win}");
    }
}

#[test]
fn a_fortress_that_holds_is_scored_as_nearly_a_draw() {
    let analysis = search("4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/B3K3 w", 300_000);
    assert!(matches!(analysis.score_without_fortress, Some(Score::Centipawns(100..))), "{analysis:?}");
    assert!(matches!(analysis.lines[0].score, Score::Centipawns(0..50)), "{analysis:?}");
}
