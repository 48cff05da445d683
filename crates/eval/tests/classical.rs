//! Properties of the classical evaluation over seeded random games.

use plumb_board::{Game, Piece, Position, Setup, Square, random::Random};
use plumb_eval::{
    EvalKind, Evaluator,
    classical::{self, Psqt, Term},
};

fn games() -> impl Iterator<Item = Game> {
    let mut random = Random::new(1);
    (0..40).map(move |_| Game::random(&Position::chess960(random.below(960)).unwrap(), 300, &mut random))
}

fn from_scratch(position: &Position) -> i32 {
    let mut evaluator = Evaluator::new(&EvalKind::Classical);
    evaluator.reset(position);
    evaluator.evaluate(position)
}

#[test]
fn incremental_placement_equals_a_full_count() {
    for game in games() {
        let (mut position, mut placement) = (game.start().clone(), Psqt::of(game.start()));
        for &mv in game.moves() {
            (placement, position) = (placement.after(position.changes(mv)), position.play(mv));
            assert_eq!(placement, Psqt::of(&position), "{position}");
        }
    }
}

#[test]
fn neither_colour_nor_wing_is_favoured() {
    for game in games() {
        let mut position = game.start().clone();
        for &mv in game.moves() {
            position = position.play(mv);
            let (mut swapped, mut mirrored) = (Setup::default(), Setup::default());
            (swapped.turn, mirrored.turn) = (!position.turn(), position.turn());
            for square in Square::ALL {
                let piece = position.piece_at(square);
                swapped.board[square.index() ^ 56] =
                    piece.map(|piece| Piece::new(!piece.color(), piece.role()));
                mirrored.board[square.mirrored()] = piece;
            }
            assert_eq!(from_scratch(&swapped.position().unwrap()), from_scratch(&position), "{position}");
            assert_eq!(from_scratch(&mirrored.position().unwrap()), from_scratch(&position), "{position}");
        }
    }
}

#[test]
fn pawn_structure_is_counted() {
    let features = classical::features(&"4k3/p7/8/7P/8/1P6/1P4P1/4K3 w".parse().unwrap());
    let count = |term| {
        features.iter().filter(|f| f.term == term).map(|f| f.count * classical::sign(f.color)).sum::<i32>()
    };
    assert_eq!([Term::DoubledPawn, Term::IsolatedPawn, Term::PassedPawn].map(count), [1, 2 - 1, 2]);
}

#[test]
fn a_board_full_of_queens_does_not_overflow() {
    assert!(
        from_scratch(
            &"QQQQQQBk/QQQQQQRB/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/KQQQQQQQ w".parse().unwrap()
        ) > 50_000
    );
}
