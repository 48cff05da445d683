//! The shapes of PGN's tokens. Each function looks at the start of a text, and gives what it found there
//! with its length in bytes.

use plumb_board::Color;

use super::{ending, language};
use crate::{san, text};

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub value: u16,
    /// Whose move its dots say that it is.
    pub side: Option<Color>,
}

impl Number {
    pub fn opens_a_game(self) -> bool {
        self.value == 1 && self.side == Some(Color::White)
    }
}

pub struct Tag {
    pub name: String,
    pub value: String,
    /// Whether it had its closing quote and bracket.
    pub is_closed: bool,
}

pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200B}'..='\u{200F}' | '\u{2060}')
}

pub fn ends_a_word(letter: char) -> bool {
    is_blank(letter) || matches!(letter, '{' | '}' | '(' | ')' | '[' | ']' | ';' | ',' | '$' | '*')
}

/// The length of the run of characters that a text starts with.
pub fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

/// Matches a pattern in which `-` is any dash and a space is optional.
pub fn prefix(text: &str, pattern: &str) -> Option<usize> {
    let rest = pattern.chars().try_fold(text, |rest, expected| match expected {
        ' ' => Some(rest.strip_prefix(' ').unwrap_or(rest)),
        '-' => rest.strip_prefix(text::is_dash),
        _ => rest.strip_prefix(expected),
    })?;
    Some(text.len() - rest.len())
}

/// Matches a pattern that is a whole word.
pub fn whole(text: &str, pattern: &str) -> Option<usize> {
    prefix(text, pattern).filter(|&length| text[length..].chars().next().is_none_or(ends_a_word))
}

pub fn nag(text: &str) -> Option<(u16, usize)> {
    let rest = text.strip_prefix('$')?;
    let digits = run(rest, |letter| letter.is_ascii_digit());
    Some((rest[..digits].parse().ok()?, 1 + digits))
}

/// Signs that say nothing which the moves do not, a mail's `>`, and a tag with nothing in it.
pub fn filler(text: &str) -> Option<usize> {
    let sign = text.chars().next().filter(|&letter| "+#†‡.…,>".contains(letter));
    (sign.map(char::len_utf8).or_else(|| prefix(text, "[ ]")))
        .or_else(|| ["e.p.", "e.p", "ep", "i.p.", "a.p."].iter().find_map(|word| whole(text, word)))
}

/// What a forum, a web page or Markdown puts around a game: `[pgn]`, `</pre>`, a fence.
pub fn markup(text: &str) -> Option<usize> {
    if text.starts_with("```") {
        return Some(run(text, |letter| letter == '`' || letter.is_ascii_alphabetic()));
    }
    let inside = text.strip_prefix(['[', '<'])?.trim_start_matches('/');
    let name = &inside[..run(inside, char::is_alphanumeric)];
    let known = ["pgn", "code", "pre", "quote", "br", "p", "b", "div"];
    let is_markup = known.iter().any(|known| known.eq_ignore_ascii_case(name)) && !opens_a_tag(text);
    is_markup.then(|| text::first_line(text).find([']', '>']).map(|end| end + 1))?
}

/// A move number: `12.`, `12...`, `12. -`, `12)`, `12:` or bare.
pub fn number(text: &str) -> Option<(Number, usize)> {
    let digits = run(text, |letter| letter.is_ascii_digit());
    let (value, rest) = (text[..digits].parse().unwrap_or(u16::MAX), &text[digits..]);
    if digits == 0 || value == 0 && !rest.starts_with('.') {
        return None;
    }
    let dots = &rest[..run(rest, |letter| matches!(letter, '.' | '…' | ' '))];
    let rest = &rest[dots.len()..];
    let is_before_a_move =
        |rest: &&str| language::looks_like_a_move(word(rest.trim_start_matches([' ', '.', '…'])));
    let is_mark = |letter| text::is_dash(letter) || letter == ':' || letter == ')' && !dots.contains(' ');
    let after_mark = rest.strip_prefix(is_mark).filter(is_before_a_move);
    let side = match dots.trim() {
        "" => None,
        "." if after_mark.is_none() || !rest.starts_with(text::is_dash) => Some(Color::White),
        _ => Some(Color::Black),
    };
    let stands_apart = !dots.is_empty()
        || after_mark.is_some()
        || rest.chars().next().is_none_or(ends_a_word)
        || is_before_a_move(&rest);
    stands_apart.then_some((Number { value, side }, text.len() - after_mark.unwrap_or(rest).len()))
}

/// A move, or whatever stands in the place of one, without the signs or the result that follow it.
pub fn word(text: &str) -> &str {
    if text.starts_with("--") && !text.starts_with("---") {
        return "--";
    }
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if plain > 0 && matches!(text.as_bytes().get(plain), Some(b' ' | b'\n')) {
        return &text[..plain];
    }
    let mut length = run(text, |letter| !ends_a_word(letter) && !matches!(letter, '+' | '#' | '!' | '?'));
    if let ([b'a'..=b'h', .., b'1' | b'8'], [b'(', b'A'..=b'Z', b')', ..]) = text.as_bytes().split_at(length)
    {
        return &text[..length + 3];
    }
    if let Some(markup) = text[..length].find('<').filter(|&at| at > 0) {
        length = markup;
    }
    let word = text[..length]
        .trim_end_matches(|letter: char| !letter.is_alphanumeric() && !san::is_figurine(letter));
    let before_result = ["1-0", "0-1", "1/2-1/2"].iter().find_map(|result| word.strip_suffix(result));
    match before_result.filter(|before| language::looks_like_a_move(before)).unwrap_or(word) {
        "" => &text[..length.max(text.ceil_char_boundary(1))],
        word => word,
    }
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "z0" | "0000" | "@@@@" | "<>" | "null")
}

/// Whether a text starts with a move, which may have a number.
pub fn starts_with_a_move(text: &str) -> bool {
    match number(text) {
        Some((_, length)) => {
            let rest = text[length..].trim_start_matches(is_blank);
            rest.starts_with('{') || is_null_move(word(rest)) || language::looks_like_a_move(word(rest))
        }
        None => word(text).len() > 1 && language::looks_like_a_move(word(text)),
    }
}

/// Whether a line outside any game holds a game's moves after all, though it starts with something else.
/// A title such as "Games with 1. e4" does not.
pub fn hides_moves(line: &str) -> bool {
    let mut starts = line.match_indices(' ').map(|(index, _)| &line[index + 1..]);
    let is_framed = number(line).is_some_and(|(_, length)| line[..length].contains('.'))
        || line.split_whitespace().next_back().is_some_and(|last| ending::result(last).is_some());
    is_framed && starts.any(|rest| number(rest).is_some() && starts_with_a_move(rest))
}

/// The name after a tag's `[`, and the text after that.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let (name, rest) =
        inside.split_at(run(inside, |letter| letter.is_alphanumeric() || "_+#=:-".contains(letter)));
    let rest = rest.trim_start_matches(|letter| letter != '\n' && is_blank(letter));
    name.starts_with(char::is_alphabetic).then_some((name, rest))
}

/// Whether a text starts as only a tag does, even if the tag turns out to be broken.
pub fn opens_a_tag(text: &str) -> bool {
    tag_name(text).is_some_and(|(_, rest)| rest.starts_with('"'))
}

/// A tag's name and value.
pub fn tag(text: &str) -> Option<(Tag, usize)> {
    let (name, rest) = tag_name(text)?;
    let ((value, rest), is_closed) = match rest.strip_prefix('"') {
        Some(quoted) => quoted_value(quoted).map_or_else(|| (open_value(quoted), false), |it| (it, true)),
        None => (bare_value(rest)?, true),
    };
    Some((Tag { name: name.to_owned(), value, is_closed }, text.len() - rest.len()))
}

/// A value without its closing quote or bracket ends at the one that it has, or else with its line.
fn open_value(text: &str) -> (String, &str) {
    let line = text::first_line(text);
    let length = line.find(']').or(line.rfind('"')).map_or(line.len(), |last| last + 1);
    (line[..length].trim_end_matches([']', '"', '”', '“']).trim_end().to_owned(), &text[length..])
}

/// A value ends at the first quote that a `]` follows, so other quotes need no escape.
fn quoted_value(text: &str) -> Option<(String, &str)> {
    let after_bracket = |index: usize| text[index + 1..].trim_start_matches([' ', '\t']).strip_prefix(']');
    if let Some(end) = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | b'\n'))
        && let Some(rest) = text[end..].strip_prefix("\"]")
    {
        return Some((text[..end].to_owned(), rest));
    }
    let mut value = String::new();
    // In `"C:\games\"]` the last backslash escapes nothing, which shows only at the end of the line.
    let mut fallback = None;
    let mut letters = text.char_indices().take_while(|&(_, letter)| letter != '\n').peekable();
    while let Some((index, letter)) = letters.next() {
        match (letter, letters.next_if(|&(_, next)| letter == '\\' && matches!(next, '"' | '\\'))) {
            (_, Some((index, escaped))) => {
                if let ('"', Some(rest)) = (escaped, after_bracket(index)) {
                    fallback = Some((value.len(), rest));
                }
                value.push(escaped);
            }
            ('"', None) if let Some(rest) = after_bracket(index) => return Some((value, rest)),
            _ => value.push(letter),
        }
    }
    fallback.map(|(length, rest)| (format!("{}\\", &value[..length]), rest))
}

/// After a value in a word processor's quotes, or in none, only another tag may follow on the line.
fn bare_value(text: &str) -> Option<(String, &str)> {
    let (value, rest) = text.split_at(text.find(['[', ']', '\n'])?);
    let (value, rest) = (value.trim_end(), rest.strip_prefix(']')?);
    let quotes = ['“', '”', '„', '\'', '‘', '’', '"'];
    let unquoted = value.strip_prefix(quotes).and_then(|value| value.strip_suffix(quotes));
    let next = rest.trim_start_matches(|letter| letter != '\n' && is_blank(letter));
    let stands_alone = next.is_empty() || next.starts_with('\n') || opens_a_tag(next);
    (stands_alone && !value.is_empty()).then(|| (unquoted.unwrap_or(value).to_owned(), rest))
}
