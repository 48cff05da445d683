//! A position as someone describes it, and the checks that turn it into a playable one.

use std::{error::Error, fmt};

use crate::{Bitboard, Color, File, Piece, Position, Rank, Role, Square};

/// Pieces and rights that nobody has checked yet. The default is an empty board with White to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// What stands on each square.
    pub board: [Option<Piece>; 64],
    /// The side to move.
    pub turn: Color,
    /// The rooks that may castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just stepped over.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move being played.
    pub fullmove_number: u32,
}

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// This side has no king, or several.
    KingCount(Color, usize),
    /// A pawn stands on the first or the eighth rank.
    PawnOnBackRank(Square),
    /// This side is in check although it is not its move.
    KingCanBeTaken(Color),
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            board: [None; 64],
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

impl Setup {
    /// The playable position. It need not be one that a game could reach, as in many problems.
    /// Castling and en passant rights that the pieces do not bear out are dropped.
    pub fn position(&self) -> Result<Position, SetupError> {
        for color in Color::ALL {
            let kings = self.squares_of(Piece::new(color, Role::King)).len();
            if kings != 1 {
                return Err(SetupError::KingCount(color, kings));
            }
        }
        let castling_rooks =
            Color::ALL.into_iter().flat_map(|color| self.outermost_rooks(color, self.castling_rooks));
        let position = Position::assemble(self, castling_rooks.flatten().collect());

        let back_ranks = Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth);
        if let Some(square) = (position.by_role(Role::Pawn) & back_ranks).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }
        let attackers = position.attackers(position.king(!self.turn), position.occupied());
        if (attackers & position.by_color(self.turn)).any() {
            return Err(SetupError::KingCanBeTaken(!self.turn));
        }
        Ok(position)
    }

    fn squares_of(&self, piece: Piece) -> Bitboard {
        Square::ALL.into_iter().filter(|&square| self.board[square] == Some(piece)).collect()
    }

    /// Among `candidates`, the outermost rook on the king's side and on the queen's side of a king
    /// that stands on its home rank.
    pub(crate) fn outermost_rooks(&self, color: Color, candidates: Bitboard) -> [Option<Square>; 2] {
        let at_home = |role: Role| {
            self.squares_of(Piece::new(color, role)) & Bitboard::rank(Rank::First.seen_by(color))
        };
        let Some(king) = at_home(Role::King).first() else { return [None; 2] };
        let rooks = at_home(Role::Rook) & candidates;
        [rooks.last().filter(|&rook| rook > king), rooks.first().filter(|&rook| rook < king)]
    }
}

impl Position {
    /// The position as a setup that can be edited.
    pub fn setup(&self) -> Setup {
        Setup {
            board: Square::ALL.map(|square| self.piece_at(square)),
            turn: self.turn(),
            castling_rooks: self.castling_rooks(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock(),
            fullmove_number: self.fullmove_number(),
        }
    }

    /// The Chess960 start with this number, from 0 to 959. Standard chess is 518.
    pub fn chess960(number: usize) -> Option<Self> {
        let back_rank = chess960_back_rank(number)?;
        let mut setup = Setup { castling_rooks: Bitboard::FULL, ..Setup::default() };
        for color in Color::ALL {
            for file in File::ALL {
                for (rank, role) in [(Rank::First, back_rank[file.index()]), (Rank::Second, Role::Pawn)] {
                    setup.board[Square::new(file, rank.seen_by(color))] = Some(Piece::new(color, role));
                }
            }
        }
        setup.position().ok()
    }
}

/// Scharnagl's numbering: the number's digits, in mixed bases, place the bishops, queen and knights.
fn chess960_back_rank(number: usize) -> Option<Vec<Role>> {
    let mut knight_pairs = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    let (left_knight, right_knight) = knight_pairs.nth(number / 96)?;
    let (light_bishop, dark_bishop) = (number % 4 * 2 + 1, number / 4 % 4 * 2);

    let mut roles = vec![Role::Rook, Role::King, Role::Rook];
    roles.insert(left_knight, Role::Knight);
    roles.insert(right_knight, Role::Knight);
    roles.insert(number / 16 % 6, Role::Queen);
    roles.insert(light_bishop.min(dark_bishop), Role::Bishop);
    roles.insert(light_bishop.max(dark_bishop), Role::Bishop);
    Some(roles)
}

impl fmt::Display for SetupError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KingCount(color, 0) => write!(out, "{color} has no king"),
            Self::KingCount(color, kings) => write!(out, "{color} has {kings} kings"),
            Self::PawnOnBackRank(square) => write!(out, "a pawn stands on {square}"),
            Self::KingCanBeTaken(color) => write!(out, "{color} is in check, but it is {}'s move", !*color),
        }
    }
}

impl Error for SetupError {}
