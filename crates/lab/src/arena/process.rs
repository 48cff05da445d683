//! A child process that is spoken to in lines, and never waited for without a deadline.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::{fault::Fault, protocol::Opinion, spec::EngineSpec};

/// These two bound the memory that an engine which never stops printing can take.
const LONGEST_LINE: u64 = 1 << 16;
const UNREAD_LINES: usize = 256;

const TIME_TO_QUIT: Duration = Duration::from_millis(500);

/// Where Debian installs engines. It is not on every user's search path.
const GAMES_FOLDER: &str = "/usr/games";

/// A line other than `info`.
pub struct Line {
    pub text: String,
    /// Taken by the reading thread, so that the referee's delays are not on the engine's clock.
    pub arrived: Instant,
    /// The last one printed since the previous `bestmove`.
    pub opinion: Option<Opinion>,
}

pub struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<Line>,
}

impl Process {
    pub fn start(spec: &EngineSpec) -> io::Result<Self> {
        let spawn = |program: &Path| {
            Command::new(program).args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        };
        let mut child = spawn(Path::new(&spec.program)).or_else(|error| {
            let is_bare_name = !spec.program.contains(std::path::is_separator);
            let game = Path::new(GAMES_FOLDER).join(&spec.program);
            if is_bare_name && error.kind() == io::ErrorKind::NotFound { spawn(&game) } else { Err(error) }
        })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both ends are piped");
        let (sender, lines) = mpsc::sync_channel(UNREAD_LINES);
        let process = Self { child, input, lines };
        thread::Builder::new().spawn(move || forward_lines(output, &sender))?;
        Ok(process)
    }

    /// Sends one or more lines in a single write.
    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| Fault::Crash)
    }

    /// Waits for a line that starts with `word`, and shows the lines before it to `other`.
    pub fn expect(
        &mut self,
        word: &str,
        limit: Duration,
        mut other: impl FnMut(String),
    ) -> Result<Line, Fault> {
        let deadline = Instant::now() + limit;
        loop {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if line.text.split_ascii_whitespace().next() == Some(word) => return Ok(line),
                Ok(line) if line.arrived <= deadline => other(line.text),
                Ok(_) | Err(RecvTimeoutError::Timeout) => return Err(Fault::Hang),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Nothing answers `quit`: this waits for the output to close.
        let _ = self.send("quit").and_then(|()| self.expect("quit", TIME_TO_QUIT, drop));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Digests `info` lines here, so that the referee's thread wakes only once a move.
fn forward_lines(output: ChildStdout, sender: &SyncSender<Line>) {
    let mut output = BufReader::new(output);
    let (mut bytes, mut opinion) = (Vec::new(), None);
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
        let text = String::from_utf8_lossy(bytes.trim_ascii());
        if text.starts_with("info") {
            opinion = Opinion::parse(&text).or(opinion);
        } else {
            let opinion = opinion.take_if(|_| text.starts_with("bestmove"));
            let text = text.replace(char::is_control, " ");
            if sender.send(Line { text, arrived: Instant::now(), opinion }).is_err() {
                return;
            }
        }
        bytes.clear();
    }
}
