//! `plumb analyse`: live lines for a position or a queue of them, saved as it goes.

mod json;
mod printer;
mod queue;
mod source;
mod state;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use clap::error::ErrorKind;
use plumb_board::{Move, Position};
use plumb_engine::{Engine, Event, Limits, MAX_DEPTH, SavedRequest, memory};
use plumb_formats::{path::expand_home, san, text};
use printer::Printer;
use queue::Task;
use state::{Saved, State};

use crate::{input, interrupt::Interrupts, solve};

/// How long a signal or a due save may wait.
const POLL_PERIOD: Duration = Duration::from_millis(20);
const DEFAULT_SAVE_PERIOD: Duration = Duration::from_secs(60);
const DEFAULT_HASH_MB: u32 = 256;

#[derive(clap::Args)]
#[command(after_help = "Without --depth or --seconds, it runs until Ctrl-C. Scores are White's view.\n\
    The exit status is 3 if a line of a queue was skipped.")]
pub struct Args {
    #[command(flatten)]
    source: source::Source,
    /// Stop at this depth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Stop after this long, counting this run alone
    #[arg(long, value_name = "S", value_parser = solve::seconds)]
    seconds: Option<Duration>,
    /// How many of the best moves get a line [default: 1, or as saved if no position is given]
    #[arg(long, value_name = "N")]
    lines: Option<u32>,
    /// Threads that search together
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: u32,
    /// How many of those threads check what the others skip [default: 1, if there are two or more]
    #[arg(long, value_name = "N")]
    full_depth_threads: Option<u32>,
    /// The size of the hash table [default: 256, or as saved if that is more]
    #[arg(long, value_name = "MB")]
    hash: Option<u32>,
    /// Moves to leave out, as in --exclude Nf3,e4; may be repeated
    #[arg(long, value_name = "MOVES")]
    exclude: Vec<String>,
    /// Print one line of JSON for each update
    #[arg(long)]
    json: bool,
    /// Save to this file as the analysis goes and when it ends, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Seconds between saves [default: 60]
    #[arg(long, value_name = "S", value_parser = solve::seconds)]
    save_every: Option<Duration>,
    /// Set a UCI option, as in --option SyzygyPath=tables; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

struct Session {
    engine: Engine,
    events: Receiver<Event>,
    state: Option<State>,
    interrupts: Arc<Interrupts>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let state_path = args.state.as_deref().map(expand_home);
    let source = args.source.saved_analysis(state_path.as_deref()).map(Saved::read).transpose()?;
    let repeated = source.as_ref().map(|source| &source.request);
    let mut queue = args.source.read(repeated)?;
    let is_endless = args.depth.is_none() && args.seconds.is_none();
    if (is_endless || !args.exclude.is_empty()) && queue.peek(1)?.is_some() {
        ensure!(!is_endless, "a queue needs --depth or --seconds");
        bail!("--exclude is for one position, not a queue");
    }
    let limits = args.limits(queue.peek(0)?.context("there is no position")?.game.position(), repeated)?;

    let source_path = source.as_ref().map(|source| source.path);
    let state_path = state_path.as_deref().or(source_path);
    if state_path.is_none() && args.save_every.is_some() {
        clap::Error::raw(ErrorKind::MissingRequiredArgument, "--save-every needs --state <FILE>\n").exit();
    }
    let (period, input) =
        (args.save_every.unwrap_or(DEFAULT_SAVE_PERIOD), args.source.file().filter(|_| source.is_none()));
    let state = state_path.map(|path| State::create(path, period, input)).transpose()?;
    let saved = state_path.filter(|path| path.exists()).or(source_path).map(Saved::read).transpose()?;

    let lines = args.lines.or(repeated.map(|request| request.lines)).unwrap_or(1);
    let (mut engine, events) = args.engine(lines, args.megabytes(saved.as_ref()))?;
    saved.iter().try_for_each(|saved| saved.resume(&mut engine, &mut queue))?;
    let mut session = Session { engine, events, state, interrupts: Interrupts::catch()? };
    while let Some(task) = session.interrupts.while_idle(|| queue.take())? {
        session.analyse(&task, &limits, Printer::new(&task, args.json))?;
        if session.interrupts.first.is_stopped() {
            break;
        }
        session.engine.new_game();
    }
    Ok(input::exit_status(queue.skipped))
}

impl Args {
    /// A smaller table than the saved one would lose entries.
    fn megabytes(&self, saved: Option<&Saved>) -> u32 {
        let saved =
            saved.map(|saved| saved.request.hash_megabytes).filter(|&size| memory::has_room_for(size));
        self.hash.unwrap_or(DEFAULT_HASH_MB.max(saved.unwrap_or(0)))
    }

    fn engine(&self, lines: u32, megabytes: u32) -> anyhow::Result<(Engine, Receiver<Event>)> {
        let (sender, events) = mpsc::channel();
        let mut engine = Engine::with_listener(move |event| match event {
            Event::Notice(_) => solve::show_notice(event),
            _ => _ = sender.send(event),
        });
        engine.configure(|options| {
            options.threads = self.threads;
            options.full_depth_threads = self.full_depth_threads.unwrap_or((self.threads > 1).into());
            (options.lines, options.hash_megabytes) = (lines, megabytes);
        })?;
        solve::set_options(&mut engine, &self.options)?;
        Ok((engine, events))
    }

    /// Without `--exclude`, a search that is `repeated` keeps its moves.
    fn limits(&self, position: &Position, repeated: Option<&SavedRequest>) -> anyhow::Result<Limits> {
        let limits = self.depth.into_iter().fold(Limits::default(), Limits::depth);
        let limits = self.seconds.into_iter().fold(limits, Limits::move_time);
        let words =
            self.exclude.iter().flat_map(|list| list.split([',', ' '])).filter(|word| !word.is_empty());
        let read = |word: &str| {
            let mv = position.parse_move(word).or_else(|_| san::parse(position, word));
            mv.with_context(|| format!("cannot exclude '{}'", text::excerpt(word)))
        };
        let excluded = words.map(read).collect::<anyhow::Result<Vec<Move>>>()?;
        if excluded.is_empty() {
            return Ok(limits.among(repeated.into_iter().flat_map(|request| request.root_moves.clone())));
        }
        let allowed: Vec<Move> =
            position.legal_moves().into_iter().filter(|mv| !excluded.contains(mv)).collect();
        ensure!(!allowed.is_empty(), "--exclude leaves no move to analyse");
        Ok(limits.among(allowed))
    }
}

impl Session {
    /// Whatever ends the search, a reader that has gone away included, the state is saved.
    fn analyse(&mut self, task: &Task, limits: &Limits, mut printer: Printer) -> anyhow::Result<()> {
        let mut shown = show(printer.heading());
        self.engine.start(&task.game, limits);
        loop {
            if shown.is_err() || self.interrupts.first.is_stopped() {
                self.engine.stop();
            }
            let event = self.events.recv_timeout(POLL_PERIOD).ok();
            shown = shown.and_then(|()| show(event.as_ref().and_then(|event| printer.event(event))));
            if matches!(event, Some(Event::Finished(_))) {
                break;
            }
            // A disk that is full now may not be in a minute, so the analysis goes on.
            if self.state.as_ref().is_some_and(State::is_due)
                && let Err(cause) = self.save(task)
            {
                _ = writeln!(io::stderr(), "warning: {cause}");
            }
        }
        self.save(task)?;
        Ok(shown?)
    }

    fn save(&mut self, task: &Task) -> anyhow::Result<()> {
        let save = |state: &mut State| self.interrupts.while_writing(|| state.save(&self.engine, task));
        self.state.as_mut().map_or(Ok(()), save)
    }
}

fn show(text: Option<String>) -> io::Result<()> {
    text.map_or(Ok(()), |text| writeln!(io::stdout(), "{text}"))
}
