//! Text as people save it: any common encoding and any line ends in, UTF-8 with `\n` out.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How many bytes a parser can see ahead, and how many are read at a time.
pub(crate) const WINDOW: usize = 1 << 16;

/// A window that slides over a decoded stream, so that no file or line is ever held whole.
pub(crate) struct Source<R> {
    input: R,
    /// Unknown until the first bytes are in.
    encoding: Option<Encoding>,
    /// Bytes not yet decoded: the start of a character that the next read completes.
    bytes: Vec<u8>,
    text: String,
    offset: usize,
    line: u64,
    after_return: bool,
    ended: bool,
    failure: Option<io::Error>,
}

enum Encoding {
    /// UTF-8 wherever it is valid and Windows-1252 elsewhere, since collections are pasted from both.
    Bytes,
    Utf16(Decoder),
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            encoding: None,
            bytes: Vec::new(),
            text: String::new(),
            offset: 0,
            line: 1,
            after_return: false,
            ended: false,
            failure: None,
        }
    }

    /// The next [`WINDOW`] bytes or so of text. It is empty at the end of the input, and after a failure.
    pub fn ahead(&mut self) -> &str {
        while self.text.len() - self.offset < WINDOW && !self.ended {
            if let Err(failure) = self.refill() {
                (self.failure, self.ended) = (Some(failure), true);
            }
        }
        let rest = &self.text[self.offset..];
        &rest[..rest.floor_char_boundary(WINDOW)]
    }

    /// Moves past the first bytes of [`Self::ahead`], and returns them.
    pub fn advance(&mut self, length: usize) -> &str {
        let passed = &self.text[self.offset..][..length];
        self.offset += length;
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u64;
        passed
    }

    /// The number of the line on which [`Self::ahead`] starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Tells, once, if the text ended because reading failed.
    pub fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), |failure| {
            self.offset = self.text.len();
            Err(failure)
        })
    }

    fn refill(&mut self) -> io::Result<()> {
        self.text.drain(..self.offset);
        self.offset = 0;
        self.ended = self.input.by_ref().take(WINDOW as u64).read_to_end(&mut self.bytes)? < WINDOW;
        let encoding = match &mut self.encoding {
            Some(known) => known,
            unknown => unknown.insert(Encoding::detect(&self.bytes)?),
        };
        let decoded = encoding.decode(&mut self.bytes, self.ended);
        self.append(&decoded);
        Ok(())
    }

    /// Adds text with its line ends unified, less padding, DOS's end-of-file mark and byte order marks,
    /// which joining files leaves anywhere.
    fn append(&mut self, decoded: &str) {
        for letter in decoded.chars().filter(|letter| !matches!(letter, '\0' | '\u{1A}' | '\u{FEFF}')) {
            match letter {
                '\n' if self.after_return => {}
                '\r' => self.text.push('\n'),
                _ => self.text.push(letter),
            }
            self.after_return = letter == '\r';
        }
    }
}

impl Encoding {
    fn detect(start: &[u8]) -> io::Result<Self> {
        let archives: [(&[u8], &str); 6] = [
            (b"\x1F\x8B", "gzip"),
            (b"\x28\xB5\x2F\xFD", "zstd"),
            (b"BZh9", "bzip2"),
            (b"\xFD7zXZ", "xz"),
            (b"7z\xBC\xAF", "7z"),
            (b"PK\x03\x04", "zip"),
        ];
        if let Some((_, name)) = archives.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(io::Error::other(format!("it is a {name} archive, not text: unpack it first")));
        }
        // Without a byte order mark, UTF-16 shows by the zero half of each ASCII character.
        let pairs = &start.as_chunks::<2>().0[..(start.len() / 2).min(512)];
        let zero_in = |half: usize| {
            pairs.iter().filter(|pair| pair[half] == 0 && pair[1 - half] != 0).count() > pairs.len() / 3
        };
        Ok(if start.starts_with(b"\xFF\xFE") || zero_in(1) {
            Self::Utf16(UTF_16LE.new_decoder())
        } else if start.starts_with(b"\xFE\xFF") || zero_in(0) {
            Self::Utf16(UTF_16BE.new_decoder())
        } else {
            Self::Bytes
        })
    }

    /// Takes all whole characters out of `bytes`.
    fn decode(&mut self, bytes: &mut Vec<u8>, is_last: bool) -> String {
        let mut text = String::with_capacity(2 * bytes.len() + 16);
        let mut unfinished = Vec::new();
        match self {
            Self::Utf16(decoder) => _ = decoder.decode_to_string(bytes, &mut text, is_last),
            Self::Bytes => {
                let mut chunks = bytes.utf8_chunks().peekable();
                while let Some(chunk) = chunks.next() {
                    text += chunk.valid();
                    if chunks.peek().is_none() && !is_last {
                        unfinished.extend(chunk.invalid());
                    } else {
                        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
                    }
                }
            }
        }
        *bytes = unfinished;
        text
    }
}

/// A text up to its first line end.
pub(crate) fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> io::Result<String> {
        let (mut source, mut text) = (Source::new(bytes), String::new());
        while let length @ 1.. = source.ahead().len() {
            text += source.advance(length);
        }
        source.check().map(|()| text)
    }

    #[test]
    fn every_encoding_gives_the_same_text_wherever_the_reads_divide_it() {
        // The unit's length is odd in both encodings, so some read ends at each place inside it.
        let text = "Réti ♘f3 😀!\n".repeat(WINDOW + 1);
        let windows = text.replace('\n', "\r\n");
        let marked = format!("\u{FEFF}{windows}");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 6] = [
            marked.clone().into(),
            text.replace('\n', "\r\0").into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
        ];
        for (index, file) in files.iter().enumerate() {
            assert!(decode(file).unwrap() == text, "file {index}");
        }
    }

    #[test]
    fn windows_1252_may_be_mixed_with_utf_8() {
        assert_eq!(decode(b"R\xE9ti \x96 R\xC3\xA9ti \xE9").unwrap(), "Réti – Réti é");
    }

    #[test]
    fn an_archive_is_named() {
        assert!(decode(b"\x28\xB5\x2F\xFD....").unwrap_err().to_string().contains("zstd"));
    }
}
