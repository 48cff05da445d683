//! EPD, and lists of plain FENs, as they are found in the wild.

use std::{
    error::Error,
    fmt,
    io::{self, Read},
    iter,
    str::FromStr,
};

use plumb_board::{FenError, File, Move, Position, Square, Variant};

use crate::{
    pasted, san,
    text::{self, Source, WINDOW},
};

/// One position and what its line says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The number of the line in its file, or 0 if it was parsed alone.
    pub line: u64,
    pub position: Position,
    /// Chess960 where the castling rights make sense only there.
    pub variant: Variant,
    /// Opcodes and their operands, without quotes. Free text reads as an opcode that nobody asks for.
    pub operations: Vec<(String, Vec<String>)>,
    /// What had to be guessed.
    pub warnings: Vec<String>,
}

/// A line that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub line: u64,
    pub cause: String,
}

/// The records of a stream. It passes over blank lines and comments, and goes on after a [`BadLine`].
pub struct Reader<R>(Source<R>);

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self(Source::new(input, &["epd", "fen"]))
    }

    /// Overrides the guess.
    pub fn with_encoding(mut self, encoding: Option<text::Encoding>) -> Self {
        self.0.encoding = encoding;
        self
    }

    fn read_record(&mut self) -> Option<Result<Record, BadLine>> {
        while !self.0.ahead().is_empty() {
            let line = self.0.line();
            let record = match self.take_line().as_deref().map(str::trim) {
                None => Err(format!("the line is longer than {} KiB", WINDOW >> 10)),
                Some(text)
                    if text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//") =>
                {
                    continue;
                }
                Some(text) => text.parse(),
            };
            let sound = |record| {
                let warnings = iter::from_fn(|| self.0.take_doubt()).map(|(_, doubt)| doubt).collect();
                Record { line, warnings, ..record }
            };
            return Some(record.map(sound).map_err(|cause| BadLine { line, cause }));
        }
        None
    }

    /// Moves past a line, and returns it unless it is too long.
    fn take_line(&mut self) -> Option<String> {
        let mut is_whole = true;
        loop {
            let ahead = self.0.ahead();
            let length = ahead.find('\n').map_or(ahead.len(), |index| index + 1);
            let piece = self.0.advance(length).to_owned();
            if piece.ends_with('\n') || self.0.ahead().is_empty() {
                return is_whole.then_some(piece);
            }
            is_whole = false;
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Result<Record, BadLine>>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.read_record();
        // The last line before a failure may be cut short.
        self.0.check().map(|()| record).transpose()
    }
}

/// A whole book of positions to start games from. Games from part of a book would mislead, so one bad line
/// refuses it all.
pub fn read_openings(input: impl Read) -> io::Result<Vec<Record>> {
    let records: Vec<_> =
        Reader::new(input).map(|record| record?.map_err(io::Error::other)).collect::<Result<_, _>>()?;
    if records.is_empty() { Err(io::Error::other("it holds no positions")) } else { Ok(records) }
}

/// Reads a FEN that does not say which variant it is. It is Chess960 if the pieces bear out every castling
/// right that it claims, and some right is not one of standard chess.
pub fn read_fen(fen: &str) -> Result<(Position, Variant), FenError> {
    let position = Position::from_fen(fen, Variant::Chess960)?;
    let rooks = position.castling_rooks();
    let is_orthodox = |rook: Square| {
        let king = position.piece_at(rook).map(|piece| position.king(piece.color()).file());
        matches!(rook.file(), File::A | File::H) && king == Some(File::E)
    };
    let claimed = fen.split_whitespace().nth(2).map_or(0, |rights| rights.replace('-', "").len());
    if rooks.len() == claimed && !rooks.into_iter().all(is_orthodox) {
        return Ok((position, Variant::Chess960));
    }
    Ok((Position::from_fen(fen, Variant::Standard)?, Variant::Standard))
}

impl Record {
    /// The operands of every operation with this opcode.
    pub fn operands(&self, opcode: &str) -> impl Iterator<Item = &str> {
        let matching = self.operations.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(opcode));
        matching.flat_map(|(_, operands)| operands).map(String::as_str)
    }

    /// The position's name.
    pub fn id(&self) -> Option<String> {
        Some(self.operands("id").collect::<Vec<_>>().join(" ")).filter(|id| !id.is_empty())
    }

    /// The moves that `bm` or `am` lists.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, String> {
        let list =
            self.operands(opcode).filter(|word| mate_count(word).is_none()).collect::<Vec<_>>().join(" ");
        let list = list.replace(" =", "=").replace("= ", "=").replace(" e.p.", "");
        let words = list.split([' ', ',']).map(without_number).filter(|word| !is_only_marks(word));
        words
            .map(|word| san::parse(&self.position, word).map_err(|error| format!("{opcode}: {error}")))
            .collect()
    }

    /// In how many moves the side to move mates, from `dm 5` or `bm #5`; if negative, in how many it is mated.
    pub fn mate(&self) -> Result<Option<i32>, String> {
        let count = self.operands("dm").chain(self.operands("bm").filter_map(mate_count)).next();
        let read = |count: &str| {
            count.trim_start_matches('#').replace(text::is_dash, "-").parse().ok().filter(|&moves| moves != 0)
        };
        let complain = |count| format!("a mate in '{}' moves is not possible", text::excerpt(count));
        count.map(|count| read(count).ok_or_else(|| complain(count))).transpose()
    }

    /// The same, where the side to move must be the one that mates.
    pub fn mate_in(&self) -> Result<Option<u32>, String> {
        let positive =
            |moves| u32::try_from(moves).map_err(|_| "the side to move is the one that is mated".to_owned());
        self.mate()?.map(positive).transpose()
    }

    /// Applies `hmvc` and `fmvn`, which stand in for FEN's last two fields.
    fn apply_counters(&mut self) -> Result<(), String> {
        let mut setup = self.position.setup();
        for (opcode, counter) in [("hmvc", &mut setup.halfmove_clock), ("fmvn", &mut setup.fullmove_number)] {
            if let Some(count) = self.operands(opcode).next() {
                *counter = count
                    .parse()
                    .map_err(|_| format!("{opcode} '{}' is not a count", text::excerpt(count)))?;
            }
        }
        self.position = setup.position().map_err(|error| error.to_string())?;
        Ok(())
    }
}

impl FromStr for Record {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let (fen, rest) = pasted::split_fen(line)?;
        let (position, variant) = read_fen(&fen).map_err(|error| text::printable(&error.to_string()))?;
        let mut record =
            Self { line: 0, position, variant, operations: operations(&rest), warnings: Vec::new() };
        record.apply_counters()?;
        Ok(record)
    }
}

pub(crate) fn is_known_opcode(word: &str) -> bool {
    matches!(word, "bm" | "am" | "dm" | "id" | "c0")
}

fn operations(text: &str) -> Vec<(String, Vec<String>)> {
    let mut operations: Vec<(String, Vec<String>)> = Vec::new();
    for clause in clauses(text) {
        let mut is_open = continues_a_move_list(&clause) && operations.last().is_some_and(lists_moves);
        for word in clause {
            match operations.last_mut().filter(|_| is_open) {
                // After moves, an opcode shows that a semicolon was left out.
                Some(last) if !(lists_moves(last) && is_known_opcode(&word)) => last.1.push(word),
                _ => operations.push((word, Vec::new())),
            }
            is_open = true;
        }
    }
    operations
}

fn lists_moves((opcode, _): &(String, Vec<String>)) -> bool {
    opcode.eq_ignore_ascii_case("bm") || opcode.eq_ignore_ascii_case("am")
}

/// `bm Kd5; Bd5` lists two moves, but `c1 e4` is a comment.
fn continues_a_move_list(clause: &[String]) -> bool {
    let is_comment = matches!(clause, [first, _, ..] if matches!(first.as_bytes(), [b'c', b'0'..=b'9']));
    !is_comment && clause.iter().all(|word| san::looks_like_a_move(word) || is_only_marks(word))
}

/// The words between semicolons. Quoted text is one word.
fn clauses(text: &str) -> Vec<Vec<String>> {
    let (mut clauses, mut clause) = (Vec::new(), Vec::new());
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(';') {
            clauses.push(std::mem::take(&mut clause));
            rest = after.trim_start();
            continue;
        }
        let (word, after) = match rest.strip_prefix(['"', '“']) {
            Some(quoted) => {
                quoted.split_once(['"', '”']).unwrap_or_else(|| split_before(quoted, |next| next == ';'))
            }
            None => split_before(rest, |next| next.is_whitespace() || next == ';'),
        };
        clause.push(word.to_owned());
        rest = after.trim_start();
    }
    clauses.push(clause);
    clauses
}

fn split_before(text: &str, is_end: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

fn mate_count(word: &str) -> Option<&str> {
    word.strip_prefix('#').filter(|count| !count.is_empty())
}

fn is_only_marks(word: &str) -> bool {
    word.chars().all(|letter| "+#!?".contains(letter))
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

impl fmt::Display for BadLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

impl Error for BadLine {}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "4k3/1P6/8/8/8/8/8/R3K2R";

    fn record(rest: &str) -> Record {
        format!("{BOARD} {rest}").parse().unwrap()
    }

    #[test]
    fn move_lists_are_read_however_they_are_punctuated() {
        for rest in [
            "w K - bm b8=Q+ O-O; id \"a; b\";",
            "w K -; bm b8 = Q + ! 0-0 ; c1 e4",
            "w K - 0 1 ; bm b8Q; O-O; c1 diff=8",
            "w K - 0 1 bm 1.b7b8q, 1. e1g1 id x",
            "w K bm b8=Q O-O; found by a reader, 1 b8/Q Kd7",
        ] {
            let record = record(rest);
            let moves = record.moves("bm").unwrap().into_iter().map(|mv| san::write(&record.position, mv));
            assert_eq!(moves.collect::<Vec<_>>(), ["b8=Q+", "O-O"], "{rest}");
        }
        assert_eq!(record("w - - am O-O").moves("am"), Err("am: illegal move O-O".to_owned()));
    }

    #[test]
    fn names_mates_and_counters_are_read() {
        assert_eq!(record("w - - id \"a; b\"; dm 3").id().unwrap(), "a; b");
        assert_eq!(record("w - - dm 3;").mate_in(), Ok(Some(3)));
        assert_eq!(record("w - - bm #4;").mate_in(), Ok(Some(4)));
        assert!(record("w - - dm -2;").mate_in().is_err());
        assert_eq!(
            ["dm -2", "bm #–2", "dm #-2"].map(|goal| record(&format!("w - - {goal}")).mate()),
            [const { Ok(Some(-2)) }; 3]
        );
        assert_eq!(record("b - - hmvc 7; fmvn 30;").position, record("b - - 7 30").position);
        assert_eq!(record("b - - 7 30").position.fen(), format!("{BOARD} b - - 7 30"));
    }

    #[test]
    fn chess960_is_told_from_castling_rights_that_were_left_in_by_mistake() {
        let read = |fen| read_fen(fen).map(|(position, variant)| (position.castling_rooks().len(), variant));
        assert_eq!(read("rk5r/8/8/8/8/8/8/RK5R w KQkq"), Ok((4, Variant::Chess960)));
        assert_eq!(read("r3k2r/8/8/8/8/8/8/R4RK1 w KQkq"), Ok((2, Variant::Standard)));
    }

    #[test]
    fn bad_lines_are_named_and_reading_goes_on() {
        let file = format!("# suite\r\n\r\nMy tests\r\n{}\r\n{BOARD} w - -\0", "x".repeat(3 * WINDOW));
        let read = |item: io::Result<Result<Record, _>>| item.unwrap().map(|record| record.line);
        let lines: Vec<_> = Reader::new(file.as_bytes()).map(read).collect();
        let bad = |line, cause: &str| Err(BadLine { line, cause: cause.to_owned() });
        assert_eq!(
            lines,
            [
                bad(3, "'My tests' does not start with a position"),
                bad(4, "the line is longer than 64 KiB"),
                Ok(5)
            ]
        );
    }
}
