//! The shapes of PGN's tokens. Each function looks at the start of a text, and gives what it found there
//! with its length in bytes.

use plumb_board::Color;

use super::Outcome;
use crate::{san, text};

/// Signs that stand for numeric annotation glyphs, each before those that are a prefix of it.
const GLYPHS: [(&str, u16); 23] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+--", 20),
    ("--+", 21),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
];

const RESULTS: [(&str, Outcome); 9] = [
    ("1 - 0", Outcome::Win(Color::White)),
    ("1:0", Outcome::Win(Color::White)),
    ("0 - 1", Outcome::Win(Color::Black)),
    ("0:1", Outcome::Win(Color::Black)),
    ("1/2 - 1/2", Outcome::Draw),
    ("½ - ½", Outcome::Draw),
    ("½:½", Outcome::Draw),
    ("0.5 - 0.5", Outcome::Draw),
    ("1/2", Outcome::Draw),
];

pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{200B}'
}

fn ends_a_word(letter: char) -> bool {
    is_blank(letter) || matches!(letter, '{' | '}' | '(' | ')' | '[' | ']' | ';' | ',' | '$' | '*')
}

/// The length of the run of characters that a text starts with.
pub fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

/// Matches a pattern in which `-` is any dash and a space is optional.
fn prefix(text: &str, pattern: &str) -> Option<usize> {
    let rest = pattern.chars().try_fold(text, |rest, expected| match expected {
        ' ' => Some(rest.strip_prefix(' ').unwrap_or(rest)),
        '-' => rest.strip_prefix(text::is_dash),
        _ => rest.strip_prefix(expected),
    })?;
    Some(text.len() - rest.len())
}

/// Matches a pattern that is a whole word.
fn whole(text: &str, pattern: &str) -> Option<usize> {
    prefix(text, pattern).filter(|&length| text[length..].chars().next().is_none_or(ends_a_word))
}

pub fn result(text: &str) -> Option<(Outcome, usize)> {
    if text.starts_with('*') {
        return Some((Outcome::Unknown, 1));
    }
    RESULTS.iter().find_map(|&(pattern, result)| Some((result, whole(text, pattern)?)))
}

pub fn nag(text: &str) -> Option<(u16, usize)> {
    match text.strip_prefix('$') {
        Some(rest) => {
            let digits = run(rest, |letter| letter.is_ascii_digit());
            Some((rest[..digits].parse().ok()?, 1 + digits))
        }
        None => GLYPHS.iter().find_map(|&(pattern, nag)| Some((nag, prefix(text, pattern)?))),
    }
}

/// Signs that say nothing which the moves do not.
pub fn filler(text: &str) -> Option<usize> {
    let sign = text.chars().next().filter(|&letter| "+#†‡.…,".contains(letter));
    sign.map(char::len_utf8).or_else(|| ["e.p.", "e.p", "ep"].iter().find_map(|word| whole(text, word)))
}

/// A move number, and whether it is the plain `1.` that opens a game.
pub fn number(text: &str) -> Option<(bool, usize)> {
    let digits = run(text, |letter| letter.is_ascii_digit());
    let rest = &text[digits..];
    if digits == 0 || text.starts_with('0') && !rest.starts_with('.') {
        return None;
    }
    let tail = &rest[..run(rest, |letter| matches!(letter, '.' | '…' | ' '))];
    let stands_apart = !tail.is_empty() || rest.chars().next().is_none_or(ends_a_word);
    stands_apart.then_some((&text[..digits] == "1" && tail.trim() == ".", digits + tail.len()))
}

/// A move, or whatever stands in the place of one, without the signs that follow it.
pub fn word(text: &str) -> &str {
    let mut length = run(text, |letter| !ends_a_word(letter));
    if let [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] = text.as_bytes()[length..] {
        length += 3;
    }
    let is_sign = |letter| text::is_dash(letter) || "+#†‡!?=/±∓⩲⩱∞□.".contains(letter);
    match text[..length].trim_end_matches(is_sign) {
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
            rest.starts_with('{') || is_null_move(word(rest)) || san::looks_like_a_move(word(rest))
        }
        None => word(text).len() > 1 && san::looks_like_a_move(word(text)),
    }
}

/// Whether a line outside any game holds a game's moves after all, though it starts with something else.
/// A title such as "Games with 1. e4" does not.
pub fn hides_moves(line: &str) -> bool {
    let mut starts = line.match_indices(' ').map(|(index, _)| &line[index + 1..]);
    let is_framed = number(line).is_some_and(|(_, length)| line[..length].contains('.'))
        || line.split_whitespace().next_back().is_some_and(|last| result(last).is_some());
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
pub fn tag(text: &str) -> Option<((String, String), usize)> {
    let (name, rest) = tag_name(text)?;
    let (value, rest) = match rest.strip_prefix('"') {
        Some(quoted) => quoted_value(quoted)?,
        None => bare_value(rest)?,
    };
    Some(((name.to_owned(), value), text.len() - rest.len()))
}

/// A value ends at the first quote that a `]` follows, so other quotes need no escape.
fn quoted_value(text: &str) -> Option<(String, &str)> {
    let after_bracket = |index: usize| text[index + 1..].trim_start_matches([' ', '\t']).strip_prefix(']');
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

/// Whether a comment has run over moves and into the next comment, because its own `}` is missing.
pub fn swallows_moves(comment: &str) -> bool {
    comment.rsplit_once('{').is_some_and(|(before, _)| before.split(ends_a_word).any(starts_with_a_move))
}
