//! Finding where games begin and end, sound or not.

use std::{
    error::Error,
    fmt,
    io::{self, Read},
    iter,
};

use super::{
    Fault, Game, MAX_BYTES, comment,
    draft::{Draft, after_comments},
    interpret::interpret,
    lexer::{Lexeme, Lexer, Place, Token},
    syntax,
};
use crate::text::{self, Source};

/// The games of a stream, one at a time. It needs no buffering. After a [`BadGame`] it goes on with the
/// next game; after an I/O error it ends.
pub struct Reader<R> {
    lexer: Lexer<R>,
    games: u64,
}

/// A game that could not be read, or not all of it.
#[derive(Clone, Debug, PartialEq)]
pub struct BadGame {
    /// Its place in the file, counting every game from 1.
    pub number: u64,
    pub line: u64,
    pub cause: String,
    /// The game as it stood, with the text around it, unless that is more than [`MAX_BYTES`].
    pub text: Option<String>,
    /// The moves that are not in doubt, with the rest as comments.
    pub salvaged: Option<Box<Game>>,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self::of(Source::new(input, &["pgn"]))
    }

    pub(super) fn of(source: Source<R>) -> Self {
        Self { lexer: Lexer::new(source), games: 0 }
    }

    /// Overrides the guess.
    pub fn with_encoding(mut self, encoding: Option<text::Encoding>) -> Self {
        self.lexer.source().encoding = encoding;
        self
    }

    fn read_game(&mut self) -> Option<Result<Game, BadGame>> {
        self.lexer.clear_record();
        let first_line = self.lexer.source().line();
        let Place { ahead, .. } = self.lexer.peek()?;
        self.games += 1;
        let is_in_a_game = self.games > 1 || syntax::starts_with_a_move(after_comments(ahead));
        let text_before = if is_in_a_game { String::new() } else { self.read_gap() };
        let mut draft = self.read_draft();
        let length = self.lexer.record().len();
        let text_after = self.read_gap();
        let doubts: Vec<(u64, String)> = iter::from_fn(|| self.lexer.source().take_doubt()).collect();

        let text = Some(self.lexer.record()).filter(|_| !self.lexer.has_overflowed());
        let place =
            |Fault { at, cause }| (first_line + text::count_line_ends(&self.lexer.record()[..at]), cause);
        let reading = match (text, draft.passed_limit.take()) {
            (None, _) => {
                Err(Fault::new(0, format!("the game has more than {} MiB of text", MAX_BYTES >> 20)))
            }
            (_, Some(fault)) => Err(fault),
            (Some(text), None) => interpret(&text[..length], draft),
        };
        let (fault, salvaged) = match reading {
            Ok(reading) => {
                let mut game = reading.game;
                (game.text_before, game.text_after) = (text_before, text_after);
                let warnings = doubts.into_iter().chain(reading.warnings.into_iter().map(place));
                game.warnings = warnings.map(|(line, doubt)| format!("line {line}: {doubt}")).collect();
                let Some(fault) = reading.fault else { return Some(Ok(game)) };
                (fault, Some(Box::new(game)))
            }
            Err(fault) => (fault, None),
        };
        let (line, cause) = place(fault);
        Some(Err(BadGame { number: self.games, line, cause, text: text.map(str::to_owned), salvaged }))
    }

    /// Reads up to the result or, where that is missing, the start of another game.
    fn read_draft(&mut self) -> Draft {
        let mut draft = Draft::default();
        while draft.result.is_none()
            && let Some(place) = self.lexer.peek().filter(|place| !draft.is_over_at(place))
        {
            let (forfeit, start) = (draft.forfeit_at(place.ahead), self.lexer.record().len());
            let lexeme = match forfeit {
                Some((result, length)) => {
                    self.lexer.skip(length);
                    Lexeme::Token(Token::Result(result))
                }
                None => self.lexer.take(),
            };
            draft.accept(lexeme, start..self.lexer.record().len(), !self.lexer.has_overflowed());
        }
        draft
    }

    /// Reads the text that stands between games.
    fn read_gap(&mut self) -> String {
        let start = self.lexer.record().len();
        while let Some(Place { ahead, breaks, .. }) = self.lexer.peek() {
            match gap_length(ahead, breaks > 0) {
                0 => break,
                length => self.lexer.skip(length),
            }
        }
        self.lexer.record()[start..].trim_matches(syntax::is_blank).to_owned()
    }
}

/// The one game that an earlier release wrote. That release may have kept as text around the game what is
/// now read as moves, such as those in another language, and they stay text.
pub fn read_stored(text: &str) -> Option<Game> {
    let items: Vec<_> = Reader::new(text.as_bytes()).flatten().collect();
    let is_alone = items.len() == 1;
    let games =
        items.into_iter().filter_map(|item| item.map_or_else(|bad| bad.salvaged.map(|game| *game), Some));
    let with_its_text = |mut game: Game| {
        if is_alone {
            return (true, game);
        }
        (game.text_before, game.text_after) = Default::default();
        let around = text.split_once(game.to_string().trim_end());
        around.inspect(|(before, after)| {
            (game.text_before, game.text_after) = (before.trim().into(), after.trim().into())
        });
        (around.is_some(), game)
    };
    games
        .map(with_its_text)
        .max_by_key(|(is_as_written, game)| (game.tags.len(), *is_as_written))
        .map(|(_, game)| game)
}

/// How much of a text is surely no part of a game: a comment, a line at most, or nothing.
fn gap_length(ahead: &str, starts_line: bool) -> usize {
    if ahead.starts_with([';', '%']) {
        return text::first_line(ahead).len();
    }
    if let Some(length) = comment::balanced_length(ahead).or_else(|| syntax::markup(ahead)) {
        return length;
    }
    let is_tag = syntax::opens_a_tag(ahead) || starts_line && syntax::tag(ahead).is_some();
    if is_tag || syntax::starts_with_a_move(ahead) {
        return 0;
    }
    let mut stops = ahead.match_indices(['\n', '[']).map(|(index, _)| index);
    let end = stops.find(|&index| ahead[index..].starts_with('\n') || syntax::opens_a_tag(&ahead[index..]));
    let line = &ahead[..end.unwrap_or(ahead.len())];
    if syntax::hides_moves(line) { 0 } else { line.len() }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Result<Game, BadGame>>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.read_game();
        self.lexer.check().map(|()| game).transpose()
    }
}

impl fmt::Display for BadGame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "game {}, line {}: {}", self.number, self.line, self.cause)
    }
}

impl Error for BadGame {}
