//! Standard algebraic notation: written strictly, and read as people type it.

use std::{error::Error, fmt};

use plumb_board::{File, Move, MoveSet, Position, Rank, Role, Square};

use crate::text;

/// Why a text names no single move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SanError {
    /// The text is not a move in any position.
    Unreadable(String),
    Illegal(String),
    /// The text fits each of these moves.
    Ambiguous(String, Vec<String>),
}

impl SanError {
    /// The same fault, for the move as it was written before it was translated.
    pub(crate) fn about(mut self, written: &str) -> Self {
        let (Self::Unreadable(text) | Self::Illegal(text) | Self::Ambiguous(text, _)) = &mut self;
        *text = text::excerpt(written);
        self
    }
}

/// A legal move in SAN, with its check or mate sign.
pub fn write(position: &Position, mv: Move) -> String {
    let mut san = match (mv.is_castling(), mv.to() > mv.from()) {
        (true, true) => "O-O".to_owned(),
        (true, false) => "O-O-O".to_owned(),
        (false, _) => write_ordinary(position, mv),
    };
    let after = position.play(mv);
    if after.in_check() {
        san.push(if after.is_checkmate() { '#' } else { '+' });
    }
    san
}

fn write_ordinary(position: &Position, mv: Move) -> String {
    let capital = |role: Role| role.letter().to_ascii_uppercase();
    let mut san = match mover(position, mv) {
        Role::Pawn if mv.is_capture() => mv.from().file().letter().to_string(),
        Role::Pawn => String::new(),
        role => format!("{}{}", capital(role), distinguish(position, mv)),
    };
    san.extend(mv.is_capture().then_some('x'));
    san += &mv.to().to_string();
    san.extend(mv.promotion().into_iter().flat_map(|role| ['=', capital(role)]));
    san
}

/// As little of the origin as tells the piece from others of its kind that can reach the same square.
fn distinguish(position: &Position, mv: Move) -> String {
    let mut rivals = position.legal_moves();
    rivals.retain(|&other| {
        other != mv && other.to() == mv.to() && mover(position, other) == mover(position, mv)
    });
    let origin = mv.from().to_string();
    let needed = if rivals.is_empty() {
        0..0
    } else if rivals.iter().all(|rival| rival.from().file() != mv.from().file()) {
        0..1
    } else if rivals.iter().all(|rival| rival.from().rank() != mv.from().rank()) {
        1..2
    } else {
        0..2
    };
    origin[needed].to_owned()
}

fn mover(position: &Position, mv: Move) -> Role {
    position.piece_at(mv.from()).map_or(Role::Pawn, |piece| piece.role())
}

/// The one legal move that a text names. Besides SAN it may be long algebraic (`Ng1-f3`) or UCI notation,
/// with figurines, capitals, `0-0`, `e8Q`, `e.p.` and marks such as `+` and `!?`, which are not checked.
pub fn parse(position: &Position, text: &str) -> Result<Move, SanError> {
    if let Some(mv) = plain_move(position, text) {
        return Ok(mv);
    }
    let pattern = Pattern::read(text).ok_or_else(|| SanError::Unreadable(text::excerpt(text)))?;
    let mut fitting = pattern.moves(position);
    // In capitals, `BXC3` says nothing for either reading.
    if fitting.is_empty() || text.starts_with('B') {
        fitting.extend(pattern.as_bishop_move().iter().flat_map(|bishop| bishop.moves(position)));
    }
    match fitting[..] {
        [mv] => Ok(mv),
        [] => Err(SanError::Illegal(text::excerpt(text))),
        _ => {
            let mut readings: Vec<String> = fitting.iter().map(|&mv| write(position, mv)).collect();
            readings.sort();
            Err(SanError::Ambiguous(text::excerpt(text), readings))
        }
    }
}

/// A short cut for strict SAN that fits one move, which is nearly all that files hold.
fn plain_move(position: &Position, text: &str) -> Option<Move> {
    let (mut letters, mut length) = ([0; 7], 0);
    for letter in text.bytes().filter(|letter| !matches!(letter, b'x' | b'=')) {
        let is_strict = matches!(letter, b'a'..=b'h' | b'1'..=b'8' | b'K' | b'Q' | b'R' | b'B' | b'N');
        *letters.get_mut(length).filter(|_| is_strict)? = letter;
        length += 1;
    }
    let (parts, mut found, mut count) = (Parts::read(&letters[..length])?, None, 0);
    position.for_each_move(MoveSet::All, |mv| {
        if mv.to() == parts.to && parts.fit(position, mv) {
            (found, count) = (Some(mv), count + 1);
        }
    });
    found.filter(|_| count == 1)
}

/// Whether a text would be a move in some position.
pub fn looks_like_a_move(text: &str) -> bool {
    Pattern::read(text).is_some()
}

/// What a text says about a move.
#[derive(Clone, Copy)]
enum Pattern {
    Castling { king_side: bool },
    Ordinary(Parts),
}

#[derive(Clone, Copy)]
struct Parts {
    role: Option<Role>,
    from_file: Option<File>,
    from_rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

impl Pattern {
    fn read(text: &str) -> Option<Self> {
        let mut letters: String = without_marks(text).chars().filter_map(plain_letter).collect();
        if letters.chars().all(|letter| matches!(letter, 'O' | 'o' | '0')) {
            return matches!(letters.len(), 2 | 3)
                .then_some(Self::Castling { king_side: letters.len() == 2 });
        }
        let mut files = letters.trim_end_matches(char::is_alphabetic).chars().enumerate();
        if files.any(|(place, letter)| matches!(letter, 'A'..='H') && (place > 0 || letter != 'B'))
            || matches!(letters.as_bytes(), [b'B', b'1'..=b'8'] | [b'B', b'1' | b'8', _])
        {
            letters.make_ascii_lowercase();
        }
        Parts::read(letters.as_bytes()).map(Self::Ordinary)
    }

    /// People who type in lower case write `bc4` for a bishop too. It is tried when no pawn fits.
    fn as_bishop_move(self) -> Option<Self> {
        match self {
            Self::Ordinary(parts @ Parts { role: None, from_file: Some(File::B), from_rank: None, .. }) => {
                Some(Self::Ordinary(Parts { role: Some(Role::Bishop), from_file: None, ..parts }))
            }
            _ => None,
        }
    }

    fn moves(self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|&mv| match self {
            Self::Castling { king_side } => mv.is_castling() && (mv.to() > mv.from()) == king_side,
            Self::Ordinary(parts) => parts.fit(position, mv),
        });
        moves
    }
}

impl Parts {
    fn read(letters: &[u8]) -> Option<Self> {
        let (letters, promotion) = match letters {
            [rest @ .., last] if last.is_ascii_alphabetic() => {
                (rest, Some(Role::from_letter(*last as char)?))
            }
            _ => (letters, None),
        };
        let (origin, to) = letters.split_last_chunk::<2>()?;
        let to = Square::new(file(to[0])?, rank(to[1])?);
        let (role, origin) = match origin {
            [first, rest @ ..] if file(*first).is_none() => (Some(Role::from_letter(*first as char)?), rest),
            _ => (None, origin),
        };
        let (from_file, from_rank) = match *origin {
            [] => (None, None),
            [digit @ b'1'..=b'8'] => (None, rank(digit)),
            [letter] => (Some(file(letter)?), None),
            [letter, digit] => (Some(file(letter)?), Some(rank(digit)?)),
            _ => return None,
        };
        Some(Self { role, from_file, from_rank, to, promotion })
    }

    fn fit(self, position: &Position, mv: Move) -> bool {
        let origin = self.from_file.zip(self.from_rank).map(|(file, rank)| Square::new(file, rank));
        if mv.is_castling() {
            let by_squares = |from| position.parse_move(&format!("{from}{}", self.to)) == Ok(mv);
            let by_king = matches!(self.role, None | Some(Role::King)) && self.promotion.is_none();
            return by_king && origin == Some(mv.from()) && by_squares(mv.from());
        }
        let role = mover(position, mv);
        // A bare `d5` is a push, never a capture.
        let from_file = self.from_file.or((role == Role::Pawn).then_some(self.to.file()));
        mv.to() == self.to
            && self.role.map_or(origin.is_some() || role == Role::Pawn, |named| named == role)
            && from_file.is_none_or(|file| file == mv.from().file())
            && self.from_rank.is_none_or(|rank| rank == mv.from().rank())
            && self.promotion.is_none_or(|named| Some(named) == mv.promotion())
    }
}

fn file(letter: u8) -> Option<File> {
    File::from_index(letter.checked_sub(b'a')?.into())
}

fn rank(digit: u8) -> Option<Rank> {
    Rank::from_index(digit.checked_sub(b'1')?.into())
}

fn without_marks(text: &str) -> &str {
    let is_mark = |letter: char| letter.is_whitespace() || "+#!?†‡".contains(letter);
    let text = text.trim_start().trim_end_matches(is_mark);
    let en_passant = ["e.p.", "e.p", "ep"].into_iter().find_map(|suffix| text.strip_suffix(suffix));
    en_passant.unwrap_or(text).trim_end_matches(is_mark)
}

pub(crate) fn is_figurine(letter: char) -> bool {
    matches!(letter, '♔'..='♟')
}

/// The ASCII letter that a character stands for, or nothing if it only separates the parts of a move.
fn plain_letter(letter: char) -> Option<char> {
    match letter {
        _ if is_figurine(letter) => "KQRBNP".chars().nth((letter as usize - '♔' as usize) % 6),
        'x' | 'X' | '×' | ':' | '=' | '/' | '(' | ')' | '\u{FE0E}' | '\u{FE0F}' => None,
        _ => (!text::is_dash(letter)).then_some(letter),
    }
}

impl fmt::Display for SanError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(text) => write!(out, "'{text}' is not a move"),
            Self::Illegal(text) => write!(out, "illegal move {text}"),
            Self::Ambiguous(text, readings) => {
                write!(out, "ambiguous move {text}: {}", readings.join(" or "))
            }
        }
    }
}

impl Error for SanError {}

#[cfg(test)]
mod tests {
    use plumb_board::{Variant, random::Random};
    use shakmaty::{CastlingMode, Chess, fen::Fen, san::SanPlus, uci::UciMove};

    use super::*;

    fn read(fen: &str, text: &str) -> String {
        let position: Position = fen.parse().unwrap();
        parse(&position, text).map_or_else(|error| error.to_string(), |mv| write(&position, mv))
    }

    #[test]
    fn every_move_of_random_games_is_written_as_shakmaty_does_and_read_back() {
        let mut random = Random::new(1);
        for _ in 0..30 {
            let mut position = Position::chess960(random.below(960)).unwrap();
            for _ in 0..200 {
                let fen: Fen = position.shredder_fen().parse().unwrap();
                let oracle: Chess = fen.into_position(CastlingMode::Chess960).unwrap();
                for mv in position.legal_moves() {
                    let uci = mv.uci(Variant::Chess960);
                    let theirs = uci.parse::<UciMove>().unwrap().to_move(&oracle).unwrap();
                    let san = write(&position, mv);
                    assert_eq!(san, SanPlus::from_move(oracle.clone(), theirs).to_string());
                    assert_eq!((parse(&position, &san), parse(&position, &uci)), (Ok(mv), Ok(mv)));
                }
                let Some(&mv) = random.pick(&position.legal_moves()) else { break };
                position = position.play(mv);
            }
        }
    }

    #[test]
    fn loose_spellings_are_read_and_doubtful_ones_refused() {
        let fen = "4k3/1P6/8/3pP3/2n5/1P1B4/8/RN2KN1R w KQ d6";
        let cases: [(&[&str], &str); 11] = [
            (&["b8Q", "b8=q", "b8(Q)", "b8/Q+", "b7b8q", "b8♕", "B8=Q"], "b8=Q+"),
            (&["exd6", "ed6", "exd6e.p.", "exd6 ep", "e5:d6!?", "♙e5×d6", "Exd6", "EXD6"], "exd6"),
            (&["♘c3", "♞c3", "nc3", "Nb1-c3", "b1c3"], "Nc3"),
            (&["bxc4"], "bxc4"),
            (&["Bxc4"], "Bxc4"),
            (&["bc2", "BC2"], "Bc2"),
            (&["BXC4"], "ambiguous move BXC4: Bxc4 or bxc4"),
            (&["Nd2"], "ambiguous move Nd2: Nbd2 or Nfd2"),
            (&["b8"], "ambiguous move b8: b8=B or b8=N or b8=Q+ or b8=R+"),
            (&["d6"], "illegal move d6"),
            (&["Sf3"], "'Sf3' is not a move"),
        ];
        for (texts, expected) in cases {
            texts.iter().for_each(|text| assert_eq!(read(fen, text), expected, "{text}"));
        }
        for text in ["0-0", "o-o", "O–O", "OO", "e1g1", "e1h1", "Ke1-g1"] {
            assert_eq!(read("4k3/8/8/8/8/8/8/R3K2R w KQ", text), "O-O", "{text}");
        }
    }
}
