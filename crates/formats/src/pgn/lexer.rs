//! Cutting a stream into tokens, while keeping the current game's own text.

use std::io::{self, Read};

use super::{
    MAX_BYTES, Outcome, comment, ending, glyph,
    syntax::{self, Number, Tag},
};
use crate::text::{self, Source};

/// A piece of a game's moves. Its text stays in the lexer's record.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Number(Number),
    /// A move, or an unknown word.
    Word,
    Nag(u16),
    /// A glyph that is spelt as in print.
    Sign(u16),
    Comment,
    Open,
    Close,
    Result(Outcome),
    BrokenTag,
    UnclosedComment,
}

pub enum Lexeme {
    Token(Token),
    Tag(Tag),
    /// It says nothing that the moves do not.
    Filler,
}

/// What the lexer can tell about the next token without taking it.
pub struct Place<'a> {
    /// The line ends between the last token and this one.
    pub breaks: u64,
    pub ahead: &'a str,
}

pub struct Lexer<R> {
    source: Source<R>,
    /// All that was passed since the last [`Self::clear_record`], until there is too much.
    record: String,
    last_token_line: u64,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: Source<R>) -> Self {
        Self { source, record: String::new(), last_token_line: 0 }
    }

    /// Skips white space. The result is `None` at the end of the input.
    pub fn peek(&mut self) -> Option<Place<'_>> {
        while let length @ 1.. = syntax::run(self.source.ahead(), syntax::is_blank) {
            self.advance(length);
        }
        let place = Place { breaks: self.source.line() - self.last_token_line, ahead: self.source.ahead() };
        (!place.ahead.is_empty()).then_some(place)
    }

    /// Takes what [`Self::peek`] has found.
    pub fn take(&mut self) -> Lexeme {
        let starts_line = self.source.line() > self.last_token_line;
        let (lexeme, length) = match self.source.ahead().as_bytes()[0] {
            b'{' => (Lexeme::Token(self.brace_comment()), 0),
            first if first == b';' || first == b'%' && starts_line => {
                self.advance_to(&['\n']);
                (Lexeme::Token(Token::Comment), 0)
            }
            _ => short_lexeme(self.source.ahead(), starts_line),
        };
        self.skip(length);
        lexeme
    }

    /// Passes text that the caller has understood by itself.
    pub fn skip(&mut self, length: usize) {
        self.advance(length);
        self.last_token_line = self.source.line();
    }

    pub fn record(&self) -> &str {
        &self.record
    }

    pub fn has_overflowed(&self) -> bool {
        self.record.len() > MAX_BYTES
    }

    pub fn clear_record(&mut self) {
        self.record.clear();
    }

    pub fn source(&mut self) -> &mut Source<R> {
        &mut self.source
    }

    pub fn check(&mut self) -> io::Result<()> {
        self.source.check()
    }

    fn advance(&mut self, length: usize) {
        let is_recording = !self.has_overflowed();
        let passed = self.source.advance(length);
        if is_recording {
            self.record += passed;
        }
    }

    /// Moves up to the first of some characters.
    fn advance_to(&mut self, stops: &[char]) -> Option<char> {
        loop {
            let ahead = self.source.ahead();
            let length = ahead.find(stops).unwrap_or(ahead.len());
            let stop = ahead[length..].chars().next();
            self.advance(length);
            if stop.is_some() || length == 0 {
                return stop;
            }
        }
    }

    /// If its braces do not balance, a comment ends at the first `}`, or else before the next game's tags.
    fn brace_comment(&mut self) -> Token {
        if let Some(length) = comment::balanced_length(self.source.ahead()) {
            self.advance(length);
            return Token::Comment;
        }
        self.advance(1);
        let start = self.record.len();
        let mut stops = &['}', '\n'][..];
        while let Some(stop) = self.advance_to(stops) {
            if stop == '}' {
                self.advance(1);
                let is_sound = !comment::swallows_moves(&self.record[start..]);
                return if is_sound { Token::Comment } else { Token::UnclosedComment };
            }
            let next_line = self.source.ahead()[1..].trim_start_matches([' ', '\t']);
            if syntax::opens_a_tag(next_line) {
                if next_line.matches(['{', '}']).next() != Some("}") {
                    break;
                }
                // The comment only quotes a tag.
                stops = &['}'];
            }
            self.advance(1);
        }
        Token::UnclosedComment
    }
}

/// Anything but a comment in braces or to the end of a line, and its length.
fn short_lexeme(ahead: &str, starts_line: bool) -> (Lexeme, usize) {
    if let Some((token, length)) = token(ahead) {
        return (Lexeme::Token(token), length);
    }
    if let Some(length) = syntax::filler(ahead).or_else(|| syntax::markup(ahead)) {
        return (Lexeme::Filler, length);
    }
    if !(ahead.starts_with('[') && starts_line || syntax::opens_a_tag(ahead)) {
        return (Lexeme::Token(Token::Word), syntax::word(ahead).len());
    }
    match syntax::tag(ahead) {
        Some((tag, length)) => (Lexeme::Tag(tag), length),
        None => (Lexeme::Token(Token::BrokenTag), text::first_line(ahead).len()),
    }
}

fn token(ahead: &str) -> Option<(Token, usize)> {
    let number = || syntax::number(ahead).map(|(number, length)| (Token::Number(number), length));
    match ahead.as_bytes() {
        // Most tokens are moves and their numbers, and these can be nothing else.
        [b'A'..=b'Z', ..] | [b'a'..=b'h', b'1'..=b'8' | b'x', ..] => {
            Some((Token::Word, syntax::word(ahead).len()))
        }
        [b'1'..=b'9', b'.' | b'0'..=b'9', ..] => number(),
        // A draw offer, as on a score sheet.
        [b'(', b'=', b')', ..] => Some((Token::Comment, 3)),
        [b'(', ..] => Some((Token::Open, 1)),
        [b')', ..] => Some((Token::Close, 1)),
        [b'[', b'%', ..] => text::first_line(ahead).find(']').map(|end| (Token::Comment, end + 1)),
        [b'[', _, after @ ..] if !after.starts_with(b"]") => None,
        [b'$', ..] => syntax::nag(ahead).map(|(nag, length)| (Token::Nag(nag), length)),
        _ => (ending::result(ahead).map(|(result, length)| (Token::Result(result), length)))
            .or_else(number)
            .or_else(|| glyph::sign(ahead).map(|(nag, length)| (Token::Sign(nag), length))),
    }
}
