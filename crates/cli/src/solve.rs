//! Run an EPD test suite.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Mutex,
    time::Duration,
};

use anyhow::{Context, ensure};
use plumb_analysis::{
    json::{ScoreJson, to_line},
    solve::{Attempt, Problem},
};
use plumb_engine::{Engine, Event, Limits};
use plumb_formats::{epd::BadLine, san, shard::Shard, text};
use serde::Serialize;

use crate::{input, score};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = "Each position gets 1 second unless --nodes or --seconds is given.\n\
    The exit status is 3 if a line was skipped.")]
pub struct Args {
    /// An EPD file with bm, am or dm on each line, or - for standard input
    suite: PathBuf,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    /// Threads that search each position together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Solve every Nth position, starting with position I
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    text: input::TextArgs,
}

/// How each position is searched, in `solve` and in `review`.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// Nodes to search in each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Seconds to search each position
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Set a UCI option, as in --option Hash=256; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

impl SearchArgs {
    pub fn limits_or(&self, default: Limits) -> Limits {
        if self.nodes.is_none() && self.seconds.is_none() {
            return default;
        }
        let limits = self.nodes.into_iter().fold(Limits::default(), Limits::nodes);
        self.seconds.into_iter().fold(limits, Limits::move_time)
    }

    pub fn engine(&self, threads: u16) -> anyhow::Result<Engine> {
        let mut engine = Engine::with_listener(show_notice);
        engine.configure(|options| options.threads = threads.into())?;
        set_options(&mut engine, &self.options).map(|()| engine)
    }
}

/// Applies each `--option NAME=VALUE`.
pub fn set_options(engine: &mut Engine, options: &[String]) -> anyhow::Result<()> {
    for option in options {
        let (name, value) =
            option.split_once('=').with_context(|| format!("'{option}' is not NAME=VALUE"))?;
        engine.set_option(name.trim(), value.trim())?;
    }
    ensure!(!engine.options().own_book, "OwnBook cannot be used here: a book's moves have no score");
    Ok(())
}

/// Shows each remark once, however many engines make it.
pub fn show_notice(event: Event) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if let Event::Notice(remark) = event
        && SHOWN.lock().is_ok_and(|mut shown| shown.insert(remark.clone()))
    {
        _ = writeln!(io::stderr(), "{remark}");
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be a number from 0.001 to 1000000")
}

#[derive(Default)]
struct Tally {
    solved: u64,
    tried: u64,
    skipped: u64,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut tally = Tally::default();
    let mut records = args.text.positions(&args.suite)?.peekable();
    ensure!(records.peek().is_some(), "{} has no position to solve", input::name(&args.suite));
    let mut engine = args.search.engine(args.threads)?;
    let limits = args.search.limits_or(Limits::default().move_time(DEFAULT_TIME));
    let print = |line: String| writeln!(io::stdout(), "{line}").context("cannot write to standard output");
    for (number, record) in (1..).zip(records) {
        let record = record.with_context(|| input::cannot_read(&args.suite))?;
        if !args.shard.contains(number) {
            continue;
        }
        record.iter().for_each(|record| input::warn_about_record(&args.suite, record));
        let problem = record.and_then(|record| Problem::new(&record));
        match problem.and_then(|problem| Ok((problem.attempt(&mut engine, &limits)?, problem))) {
            Ok((attempt, problem)) => {
                tally.tried += 1;
                tally.solved += u64::from(attempt.is_solved);
                print(if args.json {
                    to_line(&AttemptJson::new(&problem, &attempt))
                } else {
                    to_text(&problem, &attempt)
                })?;
            }
            Err(bad) => {
                tally.skipped += 1;
                input::warn(&args.suite, &format!("skipped {bad}"));
                args.json.then(|| print(to_line(&SkippedLineJson::from(bad)))).transpose()?;
            }
        }
    }
    let skipped = if tally.skipped == 0 { String::new() } else { format!("; skipped {}", tally.skipped) };
    if !args.json {
        print(format!("Solved {} of {}{skipped}", tally.solved, tally.tried))?;
    }
    Ok(input::exit_status(tally.skipped))
}

fn to_text(problem: &Problem, attempt: &Attempt) -> String {
    let score = score::text(attempt.score);
    let line = format!(
        "{:>5}  {}  {:<7} {score:>7}  {:<16} {}",
        problem.line,
        if attempt.is_solved { "solved" } else { "missed" },
        san::write(&problem.position, attempt.mv),
        problem.goal(),
        text::excerpt(problem.id.as_deref().unwrap_or("")),
    );
    line.trim_end().to_owned()
}

#[derive(Serialize)]
struct AttemptJson<'a> {
    line: u64,
    id: Option<&'a str>,
    goal: String,
    solved: bool,
    san: String,
    score: ScoreJson,
    nodes: u64,
    seconds: f64,
    warnings: &'a [String],
}

impl<'a> AttemptJson<'a> {
    fn new(problem: &'a Problem, attempt: &Attempt) -> Self {
        Self {
            line: problem.line,
            id: problem.id.as_deref(),
            goal: problem.goal(),
            solved: attempt.is_solved,
            san: san::write(&problem.position, attempt.mv),
            score: attempt.score.into(),
            nodes: attempt.analysis.nodes,
            seconds: attempt.analysis.elapsed.as_millis() as f64 / 1000.0,
            warnings: &problem.warnings,
        }
    }
}

#[derive(Serialize)]
pub struct SkippedLineJson {
    line: u64,
    error: String,
}

impl From<BadLine> for SkippedLineJson {
    fn from(BadLine { line, cause }: BadLine) -> Self {
        Self { line, error: cause }
    }
}
