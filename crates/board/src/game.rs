//! A position with the moves that led to it, and the ways in which the rules end a game.

use crate::{Color, IllegalMove, Move, Position, random::Random};

/// A start position and the legal moves played from it. The default is a new game of standard chess.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    earlier_keys: Vec<u64>,
}

/// How the rules end a game. Draws that a player could claim count as made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate with.
    InsufficientMaterial,
    /// Each side has made fifty moves without a capture or a pawn move.
    FiftyMoves,
    /// The position stands for the third time.
    Repetition,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new(), earlier_keys: Vec::new() }
    }

    /// A game of `plies` random moves, or fewer if it ends before.
    #[doc(hidden)]
    pub fn random(start: &Position, plies: usize, random: &mut Random) -> Self {
        let mut game = Self::new(start.clone());
        while game.moves.len() < plies
            && game.ending().is_none()
            && let Some(&mv) = random.pick(&game.position.legal_moves())
        {
            game.push(mv);
        }
        game
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The keys of the earlier positions that could still come again, oldest first.
    #[doc(hidden)]
    pub fn repeatable_keys(&self) -> &[u64] {
        &self.earlier_keys[self.earlier_keys.len().saturating_sub(self.position.halfmove_clock() as usize)..]
    }

    /// Adds a move. Play may go on past a draw, as it does when nobody claims it.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if !self.position.is_legal(mv) {
            return Err(IllegalMove::new(&mv.to_string(), &self.position));
        }
        self.push(mv);
        Ok(())
    }

    fn push(&mut self, mv: Move) {
        self.earlier_keys.push(self.position.key());
        self.moves.push(mv);
        self.position = self.position.play(mv);
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let position = &self.position;
        let earlier_visits = self.repeatable_keys().iter().filter(|&&key| key == position.key());
        if position.legal_move_count() == 0 {
            Some(if position.in_check() {
                Ending::Checkmate { winner: !position.turn() }
            } else {
                Ending::Stalemate
            })
        } else if position.has_insufficient_material() {
            Some(Ending::InsufficientMaterial)
        } else if position.halfmove_clock() >= 100 {
            Some(Ending::FiftyMoves)
        } else {
            (earlier_visits.count() >= 2).then_some(Ending::Repetition)
        }
    }
}

impl From<Position> for Game {
    fn from(start: Position) -> Self {
        Self::new(start)
    }
}
