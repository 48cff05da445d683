//! Where training games start. Half are real openings; the rest show the net what those seldom reach.

use plumb_analysis::openings::BOOK;
use plumb_board::{Color, Game, Piece, Position, Rank, Role, Setup, Square, random::Random};
use plumb_engine::book;

use crate::teacher::Teacher;

const FEWEST_BOOK_PLIES: usize = 4;
const MOST_BOOK_PLIES: usize = 20;
/// Random plies follow the book's, so that hardly two games start alike.
const PLIES_AFTER_THE_BOOK: [usize; 3] = [2, 3, 4];
/// Random openings have this many random plies, or one more, so that both sides get to start.
const RANDOM_PLIES: usize = 8;
/// One opening in this many is from Chess960, which shows the net kings and rooks on new squares.
const CHESS960_ONE_IN: usize = 16;
const MOST_PIECES_TAKEN_OFF: usize = 6;
const MOST_SPARSE_PAWNS: usize = 4;
const MOST_SPARSE_OFFICERS: usize = 2;
const SPARSE_OFFICERS: [Role; 7] =
    [Role::Knight, Role::Knight, Role::Bishop, Role::Bishop, Role::Rook, Role::Rook, Role::Queen];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Part of a named opening, and a few random moves. These lead to the pawn structures of real games.
    Theory,
    /// Random moves from the initial position.
    Opening,
    /// The same, with a few pieces taken off at random.
    Lopsided,
    /// Kings and a few pieces, on random squares.
    Sparse,
}

impl Start {
    pub fn draw(random: &mut Random) -> Self {
        match random.below(10) {
            0 => Self::Sparse,
            1 => Self::Lopsided,
            2..=4 => Self::Opening,
            _ => Self::Theory,
        }
    }

    /// A position of this kind that is not yet decided.
    pub fn position(self, teacher: &mut Teacher, random: &mut Random) -> Position {
        loop {
            let candidate = match self {
                Self::Theory => theory(random),
                Self::Opening => Some(opening(random)),
                Self::Lopsided => thinned(&opening(random), random),
                Self::Sparse => sparse(random),
            };
            if let Some(game) = candidate.map(Game::new).filter(|game| game.ending().is_none())
                && teacher.judge(&game).is_some_and(|ply| ply.score.abs() <= self.highest_score())
            {
                return game.position().clone();
            }
        }
    }

    /// Endings get more room, since a fortress is a position that only looks decided.
    fn highest_score(self) -> i16 {
        match self {
            Self::Theory => 350,
            Self::Opening => 600,
            Self::Lopsided => 900,
            Self::Sparse => 1500,
        }
    }
}

fn theory(random: &mut Random) -> Option<Position> {
    let mut game = Game::default();
    for _ in 0..FEWEST_BOOK_PLIES + random.below(MOST_BOOK_PLIES + 1 - FEWEST_BOOK_PLIES) {
        let Some(mv) = book::choose(&BOOK.moves_in(&game).ok()?, &game, Some(random)) else { break };
        game.play(mv).ok()?;
    }
    let plies = *random.pick(&PLIES_AFTER_THE_BOOK)?;
    Some(Game::random(game.position(), plies, random).position().clone())
}

fn opening(random: &mut Random) -> Position {
    let shuffled = Position::chess960(random.below(960)).filter(|_| random.below(CHESS960_ONE_IN) == 0);
    Game::random(&shuffled.unwrap_or_default(), RANDOM_PLIES + random.below(2), random).position().clone()
}

fn thinned(position: &Position, random: &mut Random) -> Option<Position> {
    let mut squares: Vec<Square> =
        (position.occupied() & !position.by_role(Role::King)).into_iter().collect();
    random.shuffle(&mut squares);
    let mut setup = position.setup();
    for square in squares.into_iter().take(2 + random.below(MOST_PIECES_TAKEN_OFF - 1)) {
        setup.board[square] = None;
    }
    setup.position().ok()
}

fn sparse(random: &mut Random) -> Option<Position> {
    let mut setup = Setup::default();
    setup.turn = *random.pick(&Color::ALL)?;
    let (most_pawns, mut free) = (random.below(MOST_SPARSE_PAWNS + 1), Square::ALL.to_vec());
    random.shuffle(&mut free);
    for color in Color::ALL {
        let mut roles = vec![Role::Pawn; random.below(most_pawns + 1)];
        roles.extend(
            (0..random.below(MOST_SPARSE_OFFICERS + 1)).filter_map(|_| random.pick(&SPARSE_OFFICERS)),
        );
        for role in roles.into_iter().chain([Role::King]) {
            let suits =
                |square: &Square| role != Role::Pawn || ![Rank::First, Rank::Eighth].contains(&square.rank());
            setup.board[free.remove(free.iter().position(suits)?)] = Some(Piece::new(color, role));
        }
    }
    setup.position().ok().filter(|position| !position.in_check())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_start_has_its_material_and_is_playable() {
        let (mut teacher, mut random) = (crate::selfplay::game::tests::teacher(50), Random::new(1));
        for (start, pieces) in [
            (Start::Theory, 22..=32),
            (Start::Opening, 28..=32),
            (Start::Lopsided, 22..=30),
            (Start::Sparse, 3..=14),
        ] {
            for _ in 0..30 {
                let position = start.position(&mut teacher, &mut random);
                assert!(pieces.contains(&position.occupied().len()), "{start:?}: {position}");
                assert_eq!(Game::new(position).ending(), None);
            }
        }
    }

    #[test]
    fn theory_fights_for_the_centre_and_seldom_repeats() {
        let mut random = Random::new(2);
        let starts: Vec<_> = (0..300).filter_map(|_| theory(&mut random)).collect();
        let has_centre_pawn = |position: &&Position| {
            [Square::C4, Square::D4, Square::E4]
                .into_iter()
                .any(|square| position.piece_at(square) == Some(Piece::WhitePawn))
        };
        assert!(starts.iter().filter(has_centre_pawn).count() > 240);
        assert!(starts.iter().map(Position::key).collect::<std::collections::HashSet<_>>().len() > 295);
    }
}
