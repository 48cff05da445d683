//! The way out to the host, which the input thread and the search thread share.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
    sync::{Arc, Mutex},
};

use plumb_board::{Position, Variant};
use plumb_search::lock;

use super::render::Style;
use crate::Event;

/// A longer notice would only be echoing a runaway line of input.
const MAX_NOTICE_CHARS: usize = 1000;

#[derive(Clone)]
pub struct Output(Arc<Mutex<Channel>>);

struct Channel {
    host: Box<dyn Write + Send>,
    log: Option<File>,
    style: Style,
}

impl Output {
    pub fn new(host: impl Write + Send + 'static) -> Self {
        let style = Style::new(Variant::Standard, false, Position::default());
        Self(Arc::new(Mutex::new(Channel { host: Box::new(host), log: None, style })))
    }

    /// Sends whole lines, and tells whether the host is still there. One that has gone also closes our
    /// input, so most callers need not care.
    pub fn send(&self, lines: &str) -> bool {
        let mut channel = lock(&self.0);
        channel.log("<<", lines);
        channel.host.write_all(format!("{lines}\n").as_bytes()).and_then(|()| channel.host.flush()).is_ok()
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
        let lines = lock(&self.0).style.event(event);
        if !lines.is_empty() {
            self.send(&lines.join("\n"));
        }
    }

    pub fn set_style(&self, style: Style) {
        lock(&self.0).style = style;
    }

    pub fn log_input(&self, line: &str) {
        lock(&self.0).log(">>", line);
    }

    /// Appends to this file from now on, or stops logging if the path is empty.
    pub fn log_to(&self, path: &Path) -> io::Result<()> {
        lock(&self.0).log =
            (path != "").then(|| File::options().append(true).create(true).open(path)).transpose()?;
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
