//! `plumb analyse`: live lines for a position or a queue of them, saved as it goes.

pub mod json;
mod printer;
pub mod queue;
mod session;
mod source;
mod state;

use std::{
    path::PathBuf,
    process::ExitCode,
    sync::{Arc, mpsc},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use clap::error::ErrorKind;
use plumb_board::{Move, Position};
use plumb_engine::{Engine, Event, Limits, MAX_DEPTH, SavedRequest, memory};
use plumb_formats::{path::expand_home, san, text};
use printer::Style;
use queue::Queue;
use session::Session;
use state::{Saved, State};

use crate::{input, interrupt::Interrupts, solve};

const DEFAULT_SAVE_PERIOD: Duration = Duration::from_secs(60);
const DEFAULT_HASH_MB: u32 = 256;

#[derive(clap::Args)]
#[command(
    after_help = "Without --depth, --seconds or --nodes, it runs until Ctrl-C. Scores are White's view.\n\
    The exit status is 3 if a line of a queue was skipped."
)]
pub struct Args {
    #[command(flatten)]
    source: source::Source,
    /// Stop at this depth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Stop after this long, counting this run alone
    #[arg(long, value_name = "S", value_parser = solve::seconds)]
    seconds: Option<Duration>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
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
    /// The only moves to choose from, as in --only Nf3,e4; may be repeated
    #[arg(long, value_name = "MOVES")]
    only: Vec<String>,
    /// Positions of a queue to analyse side by side, each with its own threads and hash table
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "state")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1024))]
    jobs: u32,
    /// Print one line of JSON for each update
    #[arg(long)]
    json: bool,
    /// Print only each position's result
    #[arg(long = "final")]
    is_final_only: bool,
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

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let state_path = args.state.as_deref().map(expand_home);
    let source = args.source.saved_analysis(state_path.as_deref()).map(Saved::read).transpose()?;
    let repeated = source.as_ref().map(|source| &source.request);
    let mut queue = args.source.read(repeated)?;
    args.restrict(&mut queue, repeated)?;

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
    let (megabytes, interrupts) = (args.megabytes(saved.as_ref()), Interrupts::catch()?);
    let session = || args.session(lines, megabytes, &interrupts);
    if args.jobs > 1 && queue.is_a_file() {
        let mut sessions = (0..args.jobs).map(|_| session()).collect::<anyhow::Result<Vec<_>>>()?;
        session::work_side_by_side(&mut sessions, &mut queue)?;
    } else {
        let mut session = Session { state, ..session()? };
        saved
            .iter()
            .try_for_each(|saved| interrupts.while_idle(|| saved.resume(&mut session.engine, &mut queue)))?;
        session.work(&mut queue)?;
    }
    queue.check_for_positions()?;
    Ok(input::exit_status(queue.skipped))
}

impl Args {
    /// A smaller table than the saved one would lose entries.
    fn megabytes(&self, saved: Option<&Saved>) -> u32 {
        let saved =
            saved.map(|saved| saved.request.hash_megabytes).filter(|&size| memory::has_room_for(size));
        self.hash.unwrap_or(DEFAULT_HASH_MB.max(saved.unwrap_or(0)))
    }

    fn session(&self, lines: u32, megabytes: u32, interrupts: &Arc<Interrupts>) -> anyhow::Result<Session> {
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
        let limits = self.depth.into_iter().fold(Limits::default(), Limits::depth);
        let limits = self.seconds.into_iter().fold(limits, Limits::move_time);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        let style =
            Style { is_json: self.json, is_final_only: self.is_final_only, net: engine.evaluation_id() };
        Ok(Session { engine, events, limits, style, state: None, interrupts: Arc::clone(interrupts) })
    }

    /// Applies the flags that are for one position. Without them, a search that is `repeated` keeps its moves.
    fn restrict(&self, queue: &mut Queue, repeated: Option<&SavedRequest>) -> anyhow::Result<()> {
        let is_endless = self.depth.is_none() && self.seconds.is_none() && self.nodes.is_none();
        let names_moves = !self.exclude.is_empty() || !self.only.is_empty();
        if (is_endless || names_moves) && queue.peek(1)?.is_some() {
            ensure!(!is_endless, "a queue needs --depth or --seconds, or --nodes");
            bail!("--exclude and --only are for one position, not a queue");
        }
        let is_restricted = names_moves || repeated.is_some();
        let Some(task) = is_restricted.then(|| queue.peek(0)).transpose()?.flatten() else { return Ok(()) };
        let position = task.game.position();
        let only = match repeated.filter(|_| !names_moves) {
            Some(request) => request.root_moves.clone(),
            None => read_moves(&self.only, position, "analyse only")?,
        };
        task.excluded.extend(read_moves(&self.exclude, position, "exclude")?);
        task.excluded
            .extend(position.legal_moves().into_iter().filter(|mv| !only.is_empty() && !only.contains(mv)));
        ensure!(!task.allowed().is_empty(), "--exclude leaves no move to analyse");
        Ok(())
    }
}

fn read_moves(lists: &[String], position: &Position, purpose: &str) -> anyhow::Result<Vec<Move>> {
    let words = lists.iter().flat_map(|list| list.split([',', ' '])).filter(|word| !word.is_empty());
    let read = |word: &str| {
        let mv = position.parse_move(word).or_else(|_| san::parse(position, word));
        mv.with_context(|| format!("cannot {purpose} '{}'", text::excerpt(word)))
    };
    words.map(read).collect()
}
