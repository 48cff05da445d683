//! Finding where games begin and end, sound or not.

use std::{
    error::Error,
    fmt,
    io::{self, Read},
};

use super::{
    Fault, Game, MAX_BYTES,
    builder::Builder,
    lexer::{Lexer, Place, Token},
    syntax,
};
use crate::text;

/// The games of a stream, one at a time. It needs no buffering. After a [`BadGame`] it goes on with the
/// next game; after an I/O error it ends.
pub struct Reader<R> {
    lexer: Lexer<R>,
    games: u64,
}

/// A game that could not be read.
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

/// One game being read. After its first fault, tokens are only followed to find its end.
#[derive(Default)]
struct Draft {
    builder: Builder,
    fault: Option<Fault>,
    is_past_tags: bool,
    depth: usize,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { lexer: Lexer::new(input), games: 0 }
    }

    /// Overrides the guess.
    pub fn with_encoding(mut self, encoding: Option<text::Encoding>) -> Self {
        self.lexer.source().encoding = encoding;
        self
    }

    fn read_game(&mut self) -> Option<Result<Game, BadGame>> {
        let Place { line: first_line, ahead, .. } = self.lexer.peek()?;
        let mut draft = Draft::default();
        self.games += 1;
        let is_in_a_game = self.games > 1 || syntax::starts_with_a_move(after_comments(ahead));
        let text_before = if is_in_a_game { String::new() } else { self.read_gap() };
        self.read_tokens(&mut draft);
        let text_after = self.read_gap();

        let game = match draft.fault {
            Some(fault) => Err(fault),
            None if self.lexer.has_overflowed() => Err(too_large(first_line)),
            None => draft.builder.finish(first_line),
        };
        let (number, text) = (self.games, self.lexer.take_record());
        Some(match game {
            Ok(mut game) => {
                (game.text_before, game.text_after) = (text_before, text_after);
                Ok(game)
            }
            Err(Fault { line, cause }) => Err(BadGame { number, line, cause, text, salvaged: None }),
        })
    }

    /// Reads up to the result or, where that is missing, the start of another game.
    fn read_tokens(&mut self, draft: &mut Draft) {
        while let Some(place) = self.lexer.peek().filter(|place| !draft.is_over_at(place)) {
            let line = place.line;
            let token = self.lexer.token();
            let is_last = matches!(token, Token::Result(_)) && draft.depth == 0;
            if self.lexer.has_overflowed() {
                draft.fault.get_or_insert_with(|| too_large(line));
            }
            draft.accept(token, line);
            if is_last {
                break;
            }
        }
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

/// How much of a text is surely no part of a game: a comment, a line at most, or nothing.
fn gap_length(ahead: &str, starts_line: bool) -> usize {
    if ahead.starts_with([';', '%']) {
        return text::first_line(ahead).len();
    }
    if let Some(length) = comment_length(ahead) {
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

/// The length of a comment in braces that is properly closed.
fn comment_length(text: &str) -> Option<usize> {
    let (index, brace) = text.strip_prefix('{')?.match_indices(['{', '}']).next()?;
    (brace == "}").then_some(index + 2)
}

fn after_comments(mut text: &str) -> &str {
    while let Some(length) = comment_length(text) {
        text = text[length..].trim_start_matches(syntax::is_blank);
    }
    text
}

fn too_large(line: u64) -> Fault {
    Fault::new(line, format!("the game has more than {} MiB of text", MAX_BYTES >> 20))
}

impl Draft {
    /// Whether another game starts here, although this one has had no result.
    fn is_over_at(&self, place: &Place) -> bool {
        match place.ahead.as_bytes()[0] {
            b'[' if self.is_past_tags => syntax::opens_a_tag(place.ahead),
            b'[' => syntax::tag(place.ahead).is_some_and(|((name, _), _)| {
                (place.breaks > 1 || name == "Event") && self.builder.game().tag(&name).is_some()
            }),
            b'1' if self.is_past_tags && self.depth == 0 => {
                let is_set_off = place.breaks > 1 || place.breaks == 1 && self.builder.is_past_first_move();
                is_set_off && syntax::number(place.ahead).is_some_and(|(opening, _)| opening)
            }
            _ => false,
        }
    }

    fn accept(&mut self, token: Token, line: u64) {
        self.is_past_tags |= !matches!(token, Token::Tag(..) | Token::BrokenTag(_) | Token::Comment(_));
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Number { opening: true } if self.builder.is_past_first_move() => {
                self.fault.get_or_insert_with(|| Fault::new(line, "the move numbers start again at 1"));
            }
            Token::Tag(..) if self.builder.game().size() > 0 => {
                self.fault.get_or_insert_with(|| Fault::new(line, "text in [ ] stands among the moves"));
            }
            _ => {}
        }
        if self.fault.is_none() {
            self.fault = self.builder.accept(token, line).err();
        }
    }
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
