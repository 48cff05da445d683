//! Cutting a stream into tokens, while keeping the current game's own text.

use std::io::{self, Read};

use super::{MAX_BYTES, Outcome, syntax};
use crate::text::{self, Source};

pub enum Token {
    Tag(String, String),
    /// A move number. It is `opening` if it is the plain `1.`.
    Number {
        opening: bool,
    },
    /// A move, or an unknown word.
    Word(String),
    Nag(u16),
    Comment(String),
    Open,
    Close,
    Result(Outcome),
    Filler,
    /// A tag that cannot be read, as it stands.
    BrokenTag(String),
    UnclosedComment,
}

/// What the lexer can tell about the next token without taking it.
pub struct Place<'a> {
    pub line: u64,
    /// The line ends between the last token and this one.
    pub breaks: u64,
    pub ahead: &'a str,
}

pub struct Lexer<R> {
    source: Source<R>,
    /// All that was passed since the last [`Self::take_record`], until there is too much.
    record: String,
    last_token_line: u64,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input, &["pgn"]), record: String::new(), last_token_line: 0 }
    }

    /// Skips white space. The result is `None` at the end of the input.
    pub fn peek(&mut self) -> Option<Place<'_>> {
        while let length @ 1.. = syntax::run(self.source.ahead(), syntax::is_blank) {
            self.advance(length);
        }
        let line = self.source.line();
        let place = Place { line, breaks: line - self.last_token_line, ahead: self.source.ahead() };
        (!place.ahead.is_empty()).then_some(place)
    }

    /// Takes the token that [`Self::peek`] has found.
    pub fn token(&mut self) -> Token {
        let starts_line = self.source.line() > self.last_token_line;
        let token = match self.source.ahead().as_bytes()[0] {
            b'{' => self.brace_comment(),
            b';' => Token::Comment(self.rest_of_line()[1..].trim().to_owned()),
            b'%' if starts_line => Token::Comment(self.rest_of_line().trim().to_owned()),
            _ => {
                let (token, length) = short_token(self.source.ahead(), starts_line);
                self.advance(length);
                token
            }
        };
        self.last_token_line = self.source.line();
        token
    }

    /// Passes text that is no part of a game.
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

    /// The text passed since the last call, unless there was too much to keep.
    pub fn take_record(&mut self) -> Option<String> {
        let is_whole = !self.has_overflowed();
        Some(std::mem::take(&mut self.record)).filter(|_| is_whole)
    }

    pub fn source(&mut self) -> &mut Source<R> {
        &mut self.source
    }

    pub fn check(&mut self) -> io::Result<()> {
        self.source.check()
    }

    fn advance(&mut self, length: usize) -> &str {
        let is_recording = !self.has_overflowed();
        let passed = self.source.advance(length);
        if is_recording {
            self.record += passed;
        }
        passed
    }

    /// Moves up to the first of some characters, adding what it passes to `text` while there is room.
    fn advance_to(&mut self, stops: &[char], text: &mut String) -> Option<char> {
        loop {
            let ahead = self.source.ahead();
            let length = ahead.find(stops).unwrap_or(ahead.len());
            let stop = ahead[length..].chars().next();
            let passed = self.advance(length);
            if text.len() <= MAX_BYTES {
                *text += passed;
            }
            if stop.is_some() || length == 0 {
                return stop;
            }
        }
    }

    fn rest_of_line(&mut self) -> String {
        let mut line = String::new();
        self.advance_to(&['\n'], &mut line);
        line
    }

    /// A comment that is never closed ends before the next game's tags.
    fn brace_comment(&mut self) -> Token {
        self.advance(1);
        let mut comment = String::new();
        let mut stops = &['}', '\n'][..];
        while let Some(stop) = self.advance_to(stops, &mut comment) {
            if stop == '}' {
                self.advance(1);
                let is_sound = !syntax::swallows_moves(&comment);
                return if is_sound {
                    Token::Comment(comment.trim().to_owned())
                } else {
                    Token::UnclosedComment
                };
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
            comment.extend((comment.len() <= MAX_BYTES).then_some('\n'));
        }
        Token::UnclosedComment
    }
}

/// Any token but a comment, and its length.
fn short_token(ahead: &str, starts_line: bool) -> (Token, usize) {
    match ahead.as_bytes() {
        [b'(', ..] => return (Token::Open, 1),
        [b')', ..] => return (Token::Close, 1),
        [b'[', ..] if starts_line || syntax::opens_a_tag(ahead) => return tag_token(ahead),
        // Most tokens are moves, and these can be nothing else.
        [b'A'..=b'Z', ..] | [b'a'..=b'h', b'1'..=b'8' | b'x', ..] => return word_token(ahead),
        _ => {}
    }
    (syntax::result(ahead).map(|(result, length)| (Token::Result(result), length)))
        .or_else(|| syntax::number(ahead).map(|(opening, length)| (Token::Number { opening }, length)))
        .or_else(|| syntax::nag(ahead).map(|(nag, length)| (Token::Nag(nag), length)))
        .or_else(|| syntax::filler(ahead).map(|length| (Token::Filler, length)))
        .unwrap_or_else(|| word_token(ahead))
}

fn word_token(ahead: &str) -> (Token, usize) {
    let word = if ahead.starts_with("--") && !ahead.starts_with("---") { "--" } else { syntax::word(ahead) };
    (Token::Word(word.to_owned()), word.len())
}

fn tag_token(ahead: &str) -> (Token, usize) {
    match syntax::tag(ahead) {
        Some(((name, value), length)) => (Token::Tag(name, value), length),
        None => {
            let line = text::first_line(ahead);
            (Token::BrokenTag(text::excerpt(line)), line.len())
        }
    }
}
