//! Text as people save it: any common encoding and any line ends in, UTF-8 with `\n` out.

mod decode;
mod source;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

pub use decode::Encoding;
pub(crate) use source::Source;

/// How many bytes a parser can see ahead, and how many are read at a time.
pub(crate) const WINDOW: usize = 1 << 16;

/// A stream's lines, each with its line end. Of an archive, the files with these extensions are read.
pub fn lines(
    input: impl Read,
    extensions: &'static [&'static str],
) -> impl Iterator<Item = io::Result<String>> {
    let mut source = Source::new(input, extensions);
    std::iter::from_fn(move || {
        let mut line = String::new();
        while !line.ends_with('\n') && !source.ahead().is_empty() {
            let ahead = source.ahead();
            let length = ahead.find('\n').map_or(ahead.len(), |index| index + 1);
            line.push_str(source.advance(length));
        }
        if line.is_empty() { source.check().err().map(Err) } else { Some(Ok(line)) }
    })
}

/// A text up to its first line end.
pub(crate) fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

pub(crate) fn count_line_ends(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

/// Whether a character is a hyphen, or one of the dashes that word processors put in its place.
pub(crate) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// A file's text made safe to show on one line of a terminal.
pub fn printable(text: &str) -> String {
    let reorders = |letter| matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| letter.is_control() || reorders(letter), "\u{FFFD}")
}

/// The start of a file's text, for an error message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}
