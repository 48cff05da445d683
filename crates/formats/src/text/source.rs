//! A file's text as a parser sees it: unpacked, decoded, and with `\n` for every line end.

use std::{
    collections::VecDeque,
    io::{self, Read},
    mem,
};

use super::{Encoding, WINDOW, count_line_ends, decode::Decoder};
use crate::archive::Unpacked;

/// A window that slides over a decoded stream, so that no file or line is ever held whole.
pub struct Source<R> {
    stage: Stage<R>,
    pub encoding: Option<Encoding>,
    /// Unknown until a file's first bytes are in.
    decoder: Option<Decoder>,
    /// Bytes not yet decoded: the start of a line that the next read completes.
    bytes: Vec<u8>,
    text: Text,
    offset: usize,
    line: u64,
}

enum Stage<R> {
    /// With the extensions of the files to take from an archive.
    Unopened(R, &'static [&'static str]),
    Open(Unpacked<R>),
    Failed(io::Error),
    Ended,
}

#[derive(Default)]
struct Text {
    held: String,
    /// The line ends in all that was ever held.
    line_ends: u64,
    after_return: bool,
    /// Each new doubt about the encoding, with its line, until it is asked for.
    doubts: VecDeque<(u64, String)>,
    last_doubt: Option<String>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, extensions: &'static [&'static str]) -> Self {
        let (stage, bytes, text) = (Stage::Unopened(input, extensions), Vec::new(), Text::default());
        Self { stage, encoding: None, decoder: None, bytes, text, offset: 0, line: 1 }
    }

    /// Text that another source has decoded, from this line on and with its doubts.
    pub fn decoded(held: String, line: u64, doubts: Vec<(u64, String)>) -> Self {
        let text = Text { held, doubts: doubts.into(), ..Text::default() };
        Self { stage: Stage::Ended, encoding: None, decoder: None, bytes: Vec::new(), text, offset: 0, line }
    }

    /// The next [`WINDOW`] bytes or so of text. It is empty at the end of the input, and at a failure.
    #[inline]
    pub fn ahead(&mut self) -> &str {
        while self.text.held.len() - self.offset < WINDOW
            && matches!(self.stage, Stage::Unopened(..) | Stage::Open(_))
        {
            self.stage = self.refill().unwrap_or_else(Stage::Failed);
        }
        let rest = &self.text.held[self.offset..];
        &rest[..rest.floor_char_boundary(WINDOW)]
    }

    /// Moves past the first bytes of [`Self::ahead`], and returns them.
    pub fn advance(&mut self, length: usize) -> &str {
        let passed = &self.text.held[self.offset..][..length];
        self.offset += length;
        self.line += count_line_ends(passed);
        passed
    }

    /// The number of the line on which [`Self::ahead`] starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Takes a doubt about the encoding of the text that has been passed, with its line.
    pub fn take_doubt(&mut self) -> Option<(u64, String)> {
        let unread_line = self.line + u64::from(self.ahead().is_empty());
        self.text.doubts.pop_front_if(|(line, _)| *line < unread_line)
    }

    /// Whether all the text has been passed, and it ended because reading failed.
    pub fn has_failed(&mut self) -> bool {
        self.ahead().is_empty() && matches!(self.stage, Stage::Failed(_))
    }

    /// Tells, once, if all the text has been passed and it ended because reading failed.
    pub fn check(&mut self) -> io::Result<()> {
        match self.ahead().is_empty().then(|| mem::replace(&mut self.stage, Stage::Ended)) {
            Some(Stage::Failed(failure)) => Err(failure),
            _ => Ok(()),
        }
    }

    fn refill(&mut self) -> io::Result<Stage<R>> {
        let mut input = match mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Unopened(input, extensions) => Unpacked::open(input, extensions)?,
            Stage::Open(input) => input,
            over => return Ok(over),
        };
        self.text.held.drain(..mem::take(&mut self.offset));
        let read = input.by_ref().take(WINDOW as u64).read_to_end(&mut self.bytes);
        let (is_first, is_last) = (self.decoder.is_none(), !matches!(read, Ok(WINDOW)));
        let (decoder, start) = (
            self.decoder.get_or_insert_with(|| Decoder::new(self.encoding, &self.bytes)),
            self.text.held.len(),
        );
        decoder.decode(&mut self.bytes, is_last, |piece, doubt| self.text.append(piece, doubt));
        if is_first && is_binary(&self.text.held[start..]) {
            self.text.held.truncate(start);
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is binary data, not text"));
        }
        if read? < WINDOW {
            if !input.next_file()? {
                return Ok(Stage::Ended);
            }
            self.decoder = None;
            self.text.append("\n\n", None);
        }
        Ok(Stage::Open(input))
    }
}

impl Text {
    /// Leaves out padding, DOS's end-of-file mark and byte order marks, which joining files leaves anywhere.
    fn append(&mut self, decoded: &str, doubt: Option<String>) {
        if doubt.is_some() && doubt != self.last_doubt {
            self.doubts.extend(doubt.clone().map(|doubt| (self.line_ends + 1, doubt)));
            self.last_doubt = doubt;
        }
        let start = self.held.len();
        // 0xEF starts a byte order mark. Folding is much faster than a search that may stop early.
        let is_suspect = |found, byte| found | matches!(byte, 0 | b'\r' | 0x1A | 0xEF);
        if decoded.bytes().fold(self.after_return, is_suspect) {
            for letter in decoded.chars().filter(|letter| !matches!(letter, '\0' | '\u{1A}' | '\u{FEFF}')) {
                match letter {
                    '\n' if self.after_return => {}
                    '\r' => self.held.push('\n'),
                    _ => self.held.push(letter),
                }
                self.after_return = letter == '\r';
            }
        } else {
            self.held += decoded;
        }
        self.line_ends += count_line_ends(&self.held[start..]);
    }
}

/// A tenth of random bytes are control characters. Text has few, and most of those colour a terminal.
fn is_binary(text: &str) -> bool {
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && *byte != 0x1B;
    text.bytes().filter(is_control).count() > 2 + text.chars().count() / 25
}
