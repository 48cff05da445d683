//! A UCI engine that is set up for play, lives from game to game and is restarted when it fails.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use plumb_board::Variant;

use super::{
    fault::Fault,
    process::Process,
    protocol::{Offer, Opinion},
    spec::{EngineSpec, Setting},
};

pub struct Player {
    /// The name that the engine gives itself.
    pub name: String,
    spec: EngineSpec,
    variant: Variant,
    timeout: Duration,
    offers: Vec<Offer>,
    process: Process,
}

/// The answer to `go`.
pub struct Answer {
    pub move_text: String,
    pub opinion: Option<Opinion>,
    pub time: Duration,
}

impl Player {
    /// `timeout` is how long the engine may take over anything that is not on a clock.
    pub fn start(spec: &EngineSpec, variant: Variant, timeout: Duration) -> Result<Self> {
        let start = || {
            let process = Process::start(spec).context("cannot start it")?;
            let name = spec.program.clone();
            Self { name, spec: spec.clone(), variant, timeout, offers: Vec::new(), process }.greet()
        };
        start().with_context(|| format!("engine '{}'", spec.text))
    }

    fn greet(mut self) -> Result<Self> {
        let greeting =
            self.lines_before("uci", "uciok").map_err(|fault| anyhow!("it {fault} before 'uciok'"))?;
        self.offers = greeting.iter().filter_map(|line| Offer::parse(line)).collect();
        if let Some(name) = greeting.iter().find_map(|line| line.strip_prefix("id name ")) {
            self.name = name.trim().to_owned();
        }
        let mut settings = self.spec.settings.clone();
        if self.variant == Variant::Chess960 {
            settings.push(("UCI_Chess960".to_owned(), "true".to_owned()));
        }
        let commands = self.commands_to_set(&settings)?;
        self.ask(&commands).map_err(|fault| anyhow!("it {fault} while its options were set"))?;
        Ok(self)
    }

    pub fn restart(&mut self) -> Result<()> {
        *self = Self::start(&self.spec, self.variant, self.timeout)?;
        Ok(())
    }

    /// The `setoption` lines for these settings, each of which the engine must offer.
    pub fn commands_to_set(&self, settings: &[Setting]) -> Result<Vec<String>> {
        let command = |(name, value): &Setting| {
            let offer = self.offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name));
            let offer = offer.with_context(|| {
                let names: Vec<&str> = self.offers.iter().map(|offer| offer.name.as_str()).collect();
                format!("it has no option '{name}'; it offers {names:?}")
            })?;
            Ok(format!("setoption name {} value {}", offer.name, offer.accept(value)?))
        };
        settings.iter().map(command).collect()
    }

    /// Sends commands, waits until the engine has dealt with them, and gives what it printed.
    pub fn ask(&mut self, commands: &[String]) -> Result<Vec<String>, Fault> {
        let lines: Vec<&str> = commands.iter().map(String::as_str).chain(["isready"]).collect();
        self.lines_before(&lines.join("\n"), "readyok")
    }

    fn lines_before(&mut self, commands: &str, last_word: &str) -> Result<Vec<String>, Fault> {
        const MOST_LINES: usize = 10_000;
        let mut lines = Vec::new();
        self.process.send(commands)?;
        self.process.expect(last_word, self.timeout, |line| {
            if lines.len() < MOST_LINES {
                lines.push(line);
            }
        })?;
        Ok(lines)
    }

    /// Sends `position` and `go` lines. An answer may come later than `allowed`: the caller judges that.
    pub fn think(&mut self, commands: &str, allowed: Option<Duration>) -> Result<Answer, Fault> {
        let began = Instant::now();
        self.process.send(commands)?;
        let line = match self.process.expect("bestmove", allowed.unwrap_or(self.timeout), drop) {
            // An engine that still obeys `stop` is late rather than hung, and can play the next game.
            Err(Fault::Hang) if allowed.is_some() => {
                self.process.send("stop")?;
                self.process.expect("bestmove", self.timeout, drop)?
            }
            other => other?,
        };
        Ok(Answer {
            move_text: line.text.split_ascii_whitespace().nth(1).unwrap_or_default().to_owned(),
            opinion: line.opinion,
            time: line.arrived.saturating_duration_since(began),
        })
    }
}
