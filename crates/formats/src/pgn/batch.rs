//! Cutting a stream into batches of whole games, so that several threads can read them.

use std::{
    io::{self, Read},
    iter,
};

use super::{MAX_BYTES, Reader, syntax};
use crate::text::{Encoding, Source};

const BATCH_BYTES: usize = 1 << 18;

/// The batches of a stream, unpacked and decoded. After an I/O error it ends.
pub struct Batches<R>(Source<R>);

/// The text of a few hundred games.
pub struct Batch {
    text: String,
    first_line: u64,
    doubts: Vec<(u64, String)>,
}

impl<R: Read> Batches<R> {
    pub fn new(input: R, encoding: Option<Encoding>) -> Self {
        let mut source = Source::new(input, &["pgn"]);
        source.encoding = encoding;
        Self(source)
    }
}

impl<R: Read> Iterator for Batches<R> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.0.ahead().is_empty() {
            return self.0.check().err().map(Err);
        }
        let (mut text, first_line) = (String::new(), self.0.line());
        loop {
            let ahead = self.0.ahead();
            let cut = if text.len() < BATCH_BYTES { None } else { start_of_a_game(ahead, text.len()) };
            let length = cut.unwrap_or(ahead.len());
            text += self.0.advance(length);
            if cut.is_some() || length == 0 {
                break;
            }
        }
        if self.0.has_failed() {
            // The last game may be cut short.
            text.truncate(text.rfind("\n[Event ").unwrap_or(0));
        }
        Some(Ok(Batch { text, first_line, doubts: iter::from_fn(|| self.0.take_doubt()).collect() }))
    }
}

/// The first line that follows a result and starts a game. Past the size of any game, any place will do.
fn start_of_a_game(ahead: &str, passed: usize) -> Option<usize> {
    let is_start = |&index: &usize| {
        let (before, after) = ahead.split_at(index);
        let opens = syntax::opens_a_tag(after) || syntax::number(after).is_some_and(|it| it.0.opens_a_game());
        let has_result = ["1-0", "0-1", "1/2", "*"].iter().any(|end| before.trim_end().ends_with(end));
        opens && (has_result || passed > MAX_BYTES / 2 && before.ends_with("\n\n"))
    };
    let mut line_starts = ahead.match_indices('\n').map(|(index, _)| index + 1);
    line_starts.find(is_start).or((passed > 2 * MAX_BYTES).then_some(0))
}

impl Batch {
    /// Its games, which are numbered from 1. Their lines are those of the whole stream.
    pub fn games(self) -> Reader<io::Empty> {
        Reader::of(Source::decoded(self.text, self.first_line, self.doubts))
    }
}
