//! Live progress on standard error: a bar on a terminal, and a plain line now and then in a log.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{game::PlayedGame, runner::Pairing};

const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(20);

pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    /// Counts pairs, of which `done` were played in an earlier run.
    pub fn new(done: u64, total: Option<u64>) -> Self {
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{wide_bar} {pos}/{len} pairs, {eta} left\n{msg}"),
            None => (ProgressBar::no_length(), "{pos} pairs in {elapsed}\n{msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style).with_position(done).with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        Self { bar, last_line: Instant::now() }
    }

    pub fn advance(&mut self, standing: String) {
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.elapsed() >= BETWEEN_PLAIN_LINES {
            self.last_line = Instant::now();
            let total = self.bar.length().map_or(String::new(), |total| format!("/{total}"));
            self.note(&format!("{}{total} pairs: {standing}", self.bar.position()));
        }
        self.bar.set_message(standing);
    }

    /// Prints a line that stays.
    pub fn note(&self, line: &str) {
        // Games go on even if nobody reads about them.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }

    pub fn note_faults(&self, pairing: &Pairing, games: &[PlayedGame; 2], names: [&str; 2]) {
        for played in games {
            if let Some((engine, fault)) = played.fault() {
                let (round, position) = (pairing.round(played), played.game.position());
                self.note(&format!("game {round}: {} {fault} in {position}", names[engine]));
            }
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
