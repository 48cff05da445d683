//! `plumb analyse`: live lines for a position or a queue of them, saved as it goes.

mod display;
mod queue;
mod state;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use anyhow::{Context, ensure};
use display::Display;
use plumb_board::{Move, Position};
use plumb_engine::{Engine, Event, Limits};
use plumb_formats::{san, text};
use queue::{Queue, Task};
use state::State;

use crate::{input, solve};

/// How long a signal or a due save may wait.
const POLL_PERIOD: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(after_help = "Without --depth or --seconds, it runs until Ctrl-C. Scores are White's view.\n\
    The exit status is 3 if a line of a queue was skipped.")]
pub struct Args {
    #[command(flatten)]
    source: queue::Source,
    /// Stop at this depth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(plumb_search::MAX_DEPTH)))]
    depth: Option<u32>,
    /// Stop after this long, counting this run alone
    #[arg(long, value_name = "S", value_parser = solve::seconds)]
    seconds: Option<Duration>,
    /// How many of the best moves get a line
    #[arg(long, value_name = "N", default_value_t = 1)]
    lines: u32,
    /// Threads that search together
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: u32,
    /// How many of those threads check what the others skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    full_depth_threads: u32,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = 256)]
    hash: u32,
    /// Moves to leave out, as in --exclude Nf3,e4; may be repeated
    #[arg(long, value_name = "MOVES")]
    exclude: Vec<String>,
    /// Print one line of JSON for each update
    #[arg(long)]
    json: bool,
    /// Save to this file as the analysis goes and when it ends, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Seconds between saves
    #[arg(long, value_name = "S", default_value = "60", value_parser = solve::seconds, requires = "state")]
    save_every: Duration,
    /// Set a UCI option, as in --option SyzygyPath=tables; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

struct Analyst {
    engine: Engine,
    events: Receiver<Event>,
    state: Option<State>,
    is_interrupted: Arc<AtomicBool>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Queue { tasks, skipped } = args.source.read()?;
    if tasks.len() > 1 {
        ensure!(args.depth.is_some() || args.seconds.is_some(), "a queue needs --depth or --seconds");
        ensure!(args.exclude.is_empty(), "--exclude is for one position, not a queue");
    }
    let limits = args.limits(tasks[0].game.position())?;
    let mut analyst = Analyst::new(&args)?;
    let first = match &analyst.state {
        Some(state) => state.resume(&mut analyst.engine, &tasks)?,
        None => 0,
    };
    for task in &tasks[first..] {
        analyst.analyse(task, &limits, Display::new(task, args.json))?;
        if analyst.is_interrupted.load(Relaxed) {
            break;
        }
        analyst.engine.new_game();
    }
    Ok(input::exit_status(skipped))
}

impl Args {
    fn limits(&self, position: &Position) -> anyhow::Result<Limits> {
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
            return Ok(limits);
        }
        let allowed: Vec<Move> =
            position.legal_moves().into_iter().filter(|mv| !excluded.contains(mv)).collect();
        ensure!(!allowed.is_empty(), "--exclude leaves no move to analyse");
        Ok(limits.among(allowed))
    }
}

impl Analyst {
    fn new(args: &Args) -> anyhow::Result<Self> {
        let (sender, events) = mpsc::channel();
        let mut engine = Engine::with_listener(move |event| match event {
            Event::Notice(_) => solve::show_notice(event),
            _ => _ = sender.send(event),
        });
        engine.configure(|options| {
            (options.threads, options.full_depth_threads) = (args.threads, args.full_depth_threads);
            (options.lines, options.hash_megabytes) = (args.lines, args.hash);
        })?;
        solve::set_options(&mut engine, &args.options)?;
        let state = args.state.clone().map(|path| State::new(path, args.save_every));
        Ok(Self { engine, events, state, is_interrupted: catch_signals()? })
    }

    /// Whatever ends the search, a reader that has gone away included, the state is saved.
    fn analyse(&mut self, task: &Task, limits: &Limits, mut display: Display) -> anyhow::Result<()> {
        let mut shown = show(display.heading());
        self.engine.start(&task.game, limits);
        loop {
            if shown.is_err() || self.is_interrupted.load(Relaxed) {
                self.engine.stop();
            }
            let event = self.events.recv_timeout(POLL_PERIOD).ok();
            shown = shown.and_then(|()| show(event.as_ref().and_then(|event| display.event(event))));
            match (event, &mut self.state) {
                (Some(Event::Finished(_)), _) => break,
                (_, Some(state)) => state.save_if_due(&self.engine),
                (_, None) => {}
            }
        }
        self.state.iter().try_for_each(|state| state.save(&self.engine))?;
        Ok(shown?)
    }
}

fn show(text: Option<String>) -> io::Result<()> {
    text.map_or(Ok(()), |text| writeln!(io::stdout(), "{text}"))
}

/// The first signal asks for an orderly end. A second Ctrl-C ends the program at once.
fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    use signal_hook::{consts, flag};

    let is_interrupted = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(consts::SIGINT, Arc::clone(&is_interrupted))?;
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register(signal, Arc::clone(&is_interrupted))?;
    }
    Ok(is_interrupted)
}
