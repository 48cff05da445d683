//! Reading games in constant memory, past any damage.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::PathBuf,
};

use anyhow::{Context, ensure};

use super::{
    Record,
    codec::{Frame, MAGIC, MAX_FRAME_BYTES, VERSION},
};

/// Shows `visit` every game of every file, in order. Damage is skipped, with a warning on stderr.
pub fn read(paths: &[PathBuf], mut visit: impl FnMut(Record) -> anyhow::Result<()>) -> anyhow::Result<()> {
    paths.iter().try_for_each(|path| {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        read_from(file, path.display(), &mut visit)
    })
}

/// The same for one stream, which messages call `name`.
pub fn read_from(
    input: impl Read,
    name: impl Display,
    mut visit: impl FnMut(Record) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut games = Games::new(input);
    let mut warn = |warning: String| {
        let _ = writeln!(io::stderr(), "warning: {name}: {warning}");
    };
    while let Some(record) = games.next(&mut warn).with_context(|| format!("cannot read {name}"))? {
        visit(record)?;
    }
    Ok(())
}

/// The games in a stream of bytes.
pub(super) struct Games<R> {
    input: R,
    is_exhausted: bool,
    buffer: Vec<u8>,
    /// How much of the buffer has been dealt with.
    used: usize,
    /// How much of the stream has been dealt with.
    offset: u64,
    found_any: bool,
}

impl<R: Read> Games<R> {
    pub fn new(input: R) -> Self {
        Self { input, is_exhausted: false, buffer: Vec::new(), used: 0, offset: 0, found_any: false }
    }

    pub fn next(&mut self, warn: &mut impl FnMut(String)) -> anyhow::Result<Option<Record>> {
        loop {
            let start = self.offset;
            let found = self.seek_frame()?;
            let (offset, skipped) = (self.offset, self.offset - start);
            ensure!(found.is_some() || self.found_any, "it holds no self-play games");
            if skipped > 0 {
                warn(format!("skipped {skipped} bytes of a torn or damaged game at byte {start}"));
            }
            let Some((version, body)) = found else { return Ok(None) };
            ensure!(
                version == VERSION,
                "the game at byte {offset} is in format version {version}, and this release reads only \
                 version {VERSION}; use a newer plumb-lab"
            );
            self.advance(Frame { version, body: &body }.size());
            match Record::from_body(&body) {
                Ok(record) => {
                    self.found_any = true;
                    return Ok(Some(record));
                }
                Err(fault) => warn(format!("skipped the game at byte {offset}: {fault}")),
            }
        }
    }

    /// Moves to the next whole frame, and gives its version and body.
    fn seek_frame(&mut self) -> io::Result<Option<(u8, Vec<u8>)>> {
        loop {
            let bytes = self.window()?;
            if let Some(frame) = Frame::parse(bytes) {
                return Ok(Some((frame.version, frame.body.to_vec())));
            }
            let Some((_, rest)) = bytes.split_first() else { return Ok(None) };
            let before_magic = rest.iter().take_while(|&&byte| byte != MAGIC[0]).count();
            self.advance(1 + before_magic);
        }
    }

    /// The bytes that come next: enough for any frame, unless the stream ends first.
    fn window(&mut self) -> io::Result<&[u8]> {
        const REFILL_BYTES: usize = 16 * MAX_FRAME_BYTES;
        if !self.is_exhausted && self.buffer.len() - self.used < MAX_FRAME_BYTES {
            self.buffer.drain(..self.used);
            self.used = 0;
            let added = self.input.by_ref().take(REFILL_BYTES as u64).read_to_end(&mut self.buffer)?;
            self.is_exhausted = added < REFILL_BYTES;
        }
        Ok(&self.buffer[self.used..])
    }

    fn advance(&mut self, bytes: usize) {
        self.used += bytes;
        self.offset += bytes as u64;
    }
}
