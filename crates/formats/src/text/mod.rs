//! Text as people save it: any common encoding and any line ends in, UTF-8 with `\n` out.

mod decode;
mod source;
#[cfg(test)]
mod tests;

pub use decode::Encoding;
pub(crate) use source::Source;

/// How many bytes a parser can see ahead, and how many are read at a time.
pub(crate) const WINDOW: usize = 1 << 16;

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
