//! Reading and writing FEN, with the X-FEN and Shredder-FEN forms of Chess960 castling.

use std::{error::Error, fmt, str::FromStr};

use crate::{Bitboard, Color, File, Piece, Position, Rank, Role, Setup, SetupError, Square, Variant};

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// The text is not FEN; the message names the field and the fault.
    Malformed(String),
    /// The text describes a position that cannot be played.
    Impossible(SetupError),
}

fn malformed<T>(message: String) -> Result<T, FenError> {
    Err(FenError::Malformed(message))
}

impl Position {
    /// Reads a FEN. Fields after the board may be missing: White moves, with no rights and new clocks.
    /// File letters among the castling rights (Shredder-FEN) are understood in either variant.
    ///
    /// ```
    /// use plumb_board::{Position, Variant};
    ///
    /// let position = Position::from_fen("1r2k3/8/8/8/8/8/8/4K1R1 w Kq", Variant::Chess960)?;
    /// assert_eq!(position.shredder_fen(), "1r2k3/8/8/8/8/8/8/4K1R1 w Gb - 0 1");
    /// # Ok::<(), plumb_board::FenError>(())
    /// ```
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Self, FenError> {
        let mut fields = fen.split_whitespace();
        let mut field = |default: &'static str| fields.next().unwrap_or(default);
        let mut setup =
            Setup { board: read_board(field(""))?, turn: read_turn(field("w"))?, ..Setup::default() };
        setup.castling_rooks = read_castling(field("-"), &setup, variant)?;
        setup.en_passant = read_en_passant(field("-"))?;
        setup.halfmove_clock = read_counter(field("-"), "half-move clock")?;
        setup.fullmove_number = read_counter(field("-"), "move number")?;
        match field("") {
            "" => setup.position().map_err(FenError::Impossible),
            extra => malformed(format!("'{extra}' follows the sixth field")),
        }
    }

    /// The position in X-FEN, which for standard chess is plain FEN.
    pub fn fen(&self) -> String {
        let setup = self.setup();
        self.write_fen(|color, rook| match setup.outermost_rooks(color, Bitboard::FULL) {
            [king_side, _] if king_side == Some(rook) => 'k',
            [_, queen_side] if queen_side == Some(rook) => 'q',
            _ => rook.file().letter(),
        })
    }

    /// The position in Shredder-FEN, which names each castling rook by its file.
    pub fn shredder_fen(&self) -> String {
        self.write_fen(|_, rook| rook.file().letter())
    }

    fn write_fen(&self, castling_letter: impl Fn(Color, Square) -> char) -> String {
        let ranks: Vec<String> = Rank::ALL.into_iter().rev().map(|rank| self.write_rank(rank)).collect();
        let mut castling = String::new();
        for color in Color::ALL {
            let rooks = self.castling_rooks() & self.by_color(color);
            for rook in Square::ALL.into_iter().rev().filter(|&square| rooks.contains(square)) {
                let letter = castling_letter(color, rook);
                castling.push([letter.to_ascii_uppercase(), letter][color]);
            }
        }
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            ['w', 'b'][self.turn()],
            if castling.is_empty() { "-" } else { &castling },
            self.en_passant().map_or("-".to_owned(), |square| square.to_string()),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }

    fn write_rank(&self, rank: Rank) -> String {
        let pieces = File::ALL.map(|file| self.piece_at(Square::new(file, rank)));
        pieces
            .chunk_by(|left, right| left.is_none() && right.is_none())
            .map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))
            .collect()
    }
}

fn read_board(field: &str) -> Result<[Option<Piece>; 64], FenError> {
    let rows: Vec<&str> = field.trim_end_matches('/').split('/').collect();
    if rows.len() != 8 {
        return malformed(format!("the board '{field}' needs 8 ranks separated by '/'"));
    }
    let mut board = [None; 64];
    for ((number, row), squares) in (1..).zip(rows.into_iter().rev()).zip(board.chunks_mut(8)) {
        let mut pieces = Vec::new();
        for letter in row.chars() {
            match (letter.to_digit(10), Piece::from_letter(letter)) {
                (Some(gap @ 1..=8), _) => pieces.extend((0..gap).map(|_| None)),
                (_, Some(piece)) => pieces.push(Some(piece)),
                _ => return malformed(format!("{letter:?} on rank {number} is not a piece")),
            }
        }
        if pieces.len() != 8 {
            return malformed(format!("rank {number} has {} squares, not 8", pieces.len()));
        }
        squares.copy_from_slice(&pieces);
    }
    Ok(board)
}

fn read_turn(field: &str) -> Result<Color, FenError> {
    match field {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => malformed(format!("the side to move is '{field}', not w or b")),
    }
}

fn read_castling(field: &str, setup: &Setup, variant: Variant) -> Result<Bitboard, FenError> {
    let mut rooks = Vec::new();
    for letter in field.chars().filter(|&letter| letter != '-') {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let home = |file: File| Square::new(file, Rank::First.seen_by(color));
        let candidates = match variant {
            Variant::Chess960 => Bitboard::FULL,
            Variant::Standard if setup.board[home(File::E)] == Some(Piece::new(color, Role::King)) => {
                Bitboard::square(home(File::A)) | home(File::H)
            }
            Variant::Standard => Bitboard::EMPTY,
        };
        let [king_side, queen_side] = setup.outermost_rooks(color, candidates);
        rooks.extend(match (letter.to_ascii_lowercase(), File::from_letter(letter)) {
            ('k', _) => king_side,
            ('q', _) => queen_side,
            (_, Some(file)) => Some(home(file)),
            _ => return malformed(format!("{letter:?} in '{field}' is not a castling right")),
        });
    }
    Ok(rooks.into_iter().collect())
}

fn read_en_passant(field: &str) -> Result<Option<Square>, FenError> {
    match Square::from_name(field) {
        None if field != "-" => malformed(format!("the en passant field '{field}' is not a square")),
        square => Ok(square),
    }
}

fn read_counter(field: &str, name: &str) -> Result<u32, FenError> {
    match field {
        "-" => Ok(0),
        _ => field.parse().or_else(|_| malformed(format!("the {name} '{field}' is not a count"))),
    }
}

/// Reads a FEN of [`Variant::Standard`].
impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        Self::from_fen(fen, Variant::Standard)
    }
}

/// The same as [`Position::fen`].
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.fen())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.shredder_fen())
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(message) => write!(out, "bad FEN: {message}"),
            Self::Impossible(cause) => write!(out, "impossible position: {cause}"),
        }
    }
}

impl Error for FenError {}
