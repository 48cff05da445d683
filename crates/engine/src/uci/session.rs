//! Carrying out commands. The search has a thread of its own, so this one is always free to answer.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    path::Path,
    sync::Arc,
    time::Duration,
};

use plumb_board::{Game, Variant};
use plumb_search::Control;

use super::{
    command::Command,
    go,
    output::Output,
    render::{self, InfoFormatter},
    tunables,
};
use crate::{Engine, bench, openings::Openings};

const HELP: &str = "Plumb is a chess engine that speaks UCI. Try 'position startpos moves e2e4', then 'go depth 15' \
                    or 'd'. 'quit' leaves, and 'plumb --help' lists the other tools.";

const NO_POSITION: &str = "there is no position, since the last one was refused";

pub struct Session {
    engine: Engine,
    output: Output,
    /// None after a refused position, so that no move is made in one that the host did not mean.
    game: Option<Game>,
    /// Options that came during a search, and wait for its end.
    postponed: Vec<(String, String)>,
    /// Whether a game or an option is new since the last `go`.
    is_first_search: bool,
}

impl Session {
    pub fn new(output: Output) -> Self {
        let events = output.clone();
        let engine = Engine::with_listener(move |event| events.event(&event));
        Self { engine, output, game: Some(Game::default()), postponed: Vec::new(), is_first_search: true }
    }

    /// Breaks on `quit`, and once the output is closed.
    pub fn handle(&mut self, line: &str) -> ControlFlow<()> {
        self.output.log_input(line);
        if !self.engine.is_searching() {
            self.set_postponed_options();
        }
        match Command::parse_first_known(line, self.variant()) {
            Ok(Command::Quit) => return Break(()),
            command => {
                if let Err(cause) = command.and_then(|command| self.execute(command)) {
                    self.output.notice(&cause);
                }
            }
        }
        if self.output.is_closed() { Break(()) } else { Continue(()) }
    }

    pub fn wait(&mut self) {
        self.engine.wait();
    }

    /// The lost line may have been a position, so the old one no longer counts.
    pub fn refuse_long_line(&mut self) {
        self.game = None;
        self.output.notice(&format!("a line of more than {} bytes was ignored", super::MAX_LINE_BYTES));
    }

    fn execute(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Uci => self.output.send(&render::identity()),
            Command::IsReady => self.output.send("readyok"),
            Command::NewGame => {
                self.engine.new_game();
                self.is_first_search = true;
            }
            Command::SetOption { name, value } => self.set_option(name, value)?,
            Command::Position(game) => {
                self.game = None;
                self.game = Some(*game?);
            }
            Command::Go(limits) => self.go(limits),
            Command::Perft(depth) => self.perft(depth)?,
            Command::Stop => self.stop(),
            Command::PonderHit => self.engine.ponder_hit(),
            Command::Display => self.output.send(&render::diagram(self.game()?.position())),
            Command::Evaluate => self.evaluate()?,
            Command::Bench(depth) => self.bench(depth.unwrap_or(bench::DEFAULT_DEPTH)),
            Command::GenerateFens { count, seed, book } => self.generate_fens(count, seed, book)?,
            Command::Tunables => self.output.send(&tunables::listing()?),
            Command::Help => self.output.notice(HELP),
            Command::Unknown(name, _) => return Err(format!("unknown command '{name}'; try 'help'")),
            Command::Nothing | Command::Quit => {}
        }
        Ok(())
    }

    fn variant(&self) -> Variant {
        if self.engine.options().chess960 { Variant::Chess960 } else { Variant::Standard }
    }

    fn game(&self) -> Result<&Game, String> {
        self.game.as_ref().ok_or_else(|| NO_POSITION.to_owned())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        if let Some(outcome) = self.engine.set_option_at_once(name, value) {
            return outcome.map_err(|cause| cause.to_string());
        }
        if self.engine.is_searching() {
            self.postponed.push((name.to_owned(), value.to_owned()));
            return Err(format!("'{name}' will be set when this search ends"));
        }
        if let Some(outcome) = tunables::set(name, value) {
            return outcome;
        }
        self.is_first_search = true;
        let old_log = self.engine.options().debug_log_file.clone();
        self.engine.set_option(name, value).map_err(|cause| cause.to_string())?;
        let log = self.engine.options().debug_log_file.clone();
        if log != old_log
            && let Err(cause) = self.output.log_to(&log)
        {
            self.engine.configure(|options| options.debug_log_file = old_log).ok();
            return Err(format!("cannot open the Debug Log File {}: {cause}", log.display()));
        }
        Ok(())
    }

    fn set_postponed_options(&mut self) {
        for (name, value) in std::mem::take(&mut self.postponed) {
            if let Err(cause) = self.set_option(&name, &value) {
                self.output.notice(&cause);
            }
        }
    }

    /// Waits for `bestmove`, so that whatever the host sends next finds the engine idle.
    fn stop(&mut self) {
        self.engine.stop();
        self.engine.wait();
        self.set_postponed_options();
    }

    fn go(&mut self, text: &str) {
        self.stop();
        let Some(game) = &self.game else {
            self.output.notice(NO_POSITION);
            self.output.send(render::NO_MOVE);
            return;
        };
        // Most hosts show an `info string` only if it comes during a search.
        if std::mem::take(&mut self.is_first_search) {
            self.engine.repeat_tablebase_faults();
        }
        let overhead = Duration::from_millis(self.engine.options().move_overhead_ms.into());
        let (limits, warnings) = go::parse(text, game.position(), overhead);
        warnings.iter().for_each(|warning| self.output.notice(warning));
        let shows_wdl = self.engine.options().show_wdl;
        let formatter = InfoFormatter::new(self.variant(), shows_wdl, game.position().clone());
        let control = Arc::new(Control::new(limits.ponder));
        self.output.begin_search(formatter, Arc::clone(&control));
        self.engine.start_under(control, game, &limits);
    }

    fn evaluate(&mut self) -> Result<(), String> {
        if self.engine.is_searching() {
            return Err("'eval' cannot be answered during a search".to_owned());
        }
        let position = self.game()?.position().clone();
        self.output.send(&render::evaluation(&position, self.engine.evaluate(&position)));
        Ok(())
    }

    fn perft(&self, depth: u8) -> Result<(), String> {
        let position = self.game()?.position();
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().take_while(|_| depth > 0 && !self.output.is_closed()) {
            let lines = position.play(mv).perft(depth - 1);
            self.output.send(&format!("{}: {lines}", mv.uci(self.variant())));
            total += lines;
        }
        self.output.send(&format!("\nNodes searched: {total}"));
        Ok(())
    }

    /// Runs on an engine of its own, so that no option can change the count.
    fn bench(&self, depth: u32) {
        self.output.send(&bench::run(&mut Engine::new(), depth, |_, _| {}).to_string());
    }

    fn generate_fens(&self, count: u64, seed: u64, book: Option<&Path>) -> Result<(), String> {
        let mut openings = Openings::new(seed, book)?;
        for _ in (0..count).take_while(|_| !self.output.is_closed()) {
            self.output.send(&format!("info string genfens {}", openings.next()));
        }
        Ok(())
    }
}
