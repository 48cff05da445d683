//! The way out to the host, which the input thread and the search thread share.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
    sync::{Arc, Mutex, OnceLock},
};

use plumb_board::{Position, Variant};
use plumb_formats::path::expand_home;
use plumb_search::{Control, lock};

use super::render::InfoFormatter;
use crate::Event;

/// A longer notice would only be echoing a runaway line of input.
const MAX_NOTICE_CHARS: usize = 1000;

#[derive(Clone)]
pub struct Output {
    channel: Arc<Mutex<Channel>>,
    /// Set once a write has failed.
    closed: Arc<OnceLock<()>>,
}

struct Channel {
    host: Box<dyn Write + Send>,
    log: Option<File>,
    formatter: InfoFormatter,
    /// Stops the latest search.
    search: Arc<Control>,
}

impl Output {
    pub fn new(host: impl Write + Send + 'static) -> Self {
        let formatter = InfoFormatter::new(Variant::Standard, false, Position::default());
        let channel = Channel { host: Box::new(host), log: None, formatter, search: Arc::default() };
        Self { channel: Arc::new(Mutex::new(channel)), closed: Arc::default() }
    }

    /// Sends whole lines, and stops the search if nobody reads them any more.
    pub fn send(&self, lines: &str) {
        let mut channel = lock(&self.channel);
        channel.log("<<", lines);
        let sent =
            channel.host.write_all(format!("{lines}\n").as_bytes()).and_then(|()| channel.host.flush());
        if sent.is_err_and(|cause| cause.kind() != io::ErrorKind::WouldBlock) {
            channel.search.stop();
            self.closed.get_or_init(|| ());
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed.get().is_some()
    }

    pub fn wait_until_closed(&self) {
        self.closed.wait();
    }

    /// Notices quote the user's text, which must not be able to start a line of its own.
    pub fn notice(&self, text: &str) {
        let is_break = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
        let text: String = text
            .chars()
            .take(MAX_NOTICE_CHARS)
            .map(|letter| if is_break(letter) { ' ' } else { letter })
            .collect();
        self.send(&format!("info string {text}"));
    }

    pub fn event(&self, event: &Event) {
        if let Event::Notice(text) = event {
            return self.notice(text);
        }
        let lines = lock(&self.channel).formatter.event(event);
        if !lines.is_empty() {
            self.send(&lines.join("\n"));
        }
    }

    pub fn begin_search(&self, formatter: InfoFormatter, search: Arc<Control>) {
        let mut channel = lock(&self.channel);
        (channel.formatter, channel.search) = (formatter, search);
    }

    pub fn log_input(&self, line: &str) {
        lock(&self.channel).log(">>", line);
    }

    /// Appends to this file from now on, or stops logging if the path is empty.
    pub fn log_to(&self, path: &Path) -> io::Result<()> {
        lock(&self.channel).log = (path != "")
            .then(|| File::options().append(true).create(true).open(expand_home(path)))
            .transpose()?;
        Ok(())
    }
}

impl Channel {
    /// A full disk must not cost a game, so a log that cannot be written is given up with a notice.
    fn log(&mut self, direction: &str, lines: &str) {
        let Some(log) = &mut self.log else { return };
        let text: String = lines.lines().map(|line| format!("{direction} {line}\n")).collect();
        if let Err(cause) = log.write_all(text.as_bytes()) {
            self.log = None;
            writeln!(self.host, "info string cannot write the Debug Log File: {cause}").ok();
        }
    }
}
