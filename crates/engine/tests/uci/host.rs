//! A host that talks to the adapter through pipes.

use std::io::{BufRead, BufReader, Lines, PipeReader, PipeWriter, Write};

pub struct Host {
    commands: PipeWriter,
    replies: Lines<BufReader<PipeReader>>,
}

impl Host {
    pub fn new() -> Self {
        let ((input, commands), (replies, output)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        std::thread::spawn(move || plumb_engine::uci::run(BufReader::new(input), output).unwrap());
        Self { commands, replies: BufReader::new(replies).lines() }
    }

    /// Sends commands, and returns the lines up to and including the first that starts with `last`.
    pub fn until(&mut self, commands: impl AsRef<[u8]>, last: &str) -> Vec<String> {
        self.commands.write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines.push(self.replies.next().expect("the engine has ended").unwrap());
        }
        lines
    }

    /// All that the commands make the engine say, but for what a search says later.
    pub fn ask(&mut self, commands: impl AsRef<[u8]>) -> String {
        let lines = self.until([commands.as_ref(), b"\nisready"].concat(), "readyok");
        lines[..lines.len() - 1].join("\n")
    }

    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> String {
        self.ask(format!("setoption name {name} value {value}"))
    }

    /// The best move, and the line before it.
    pub fn search(&mut self, position: &str, limits: &str) -> (String, String) {
        let mut lines = self.until(format!("position {position}\ngo {limits}"), "bestmove");
        (field(&lines.pop().unwrap(), "bestmove"), lines.pop().unwrap())
    }
}

/// The word after `name`.
pub fn field(line: &str, name: &str) -> String {
    line.split(' ')
        .skip_while(|word| *word != name)
        .nth(1)
        .unwrap_or_else(|| panic!("no {name} in {line}"))
        .to_owned()
}
