//! Judge every move of the games in a PGN file.

mod progress;
mod summary;

use std::{
    io::{self, ErrorKind, Write},
    num::NonZero,
    ops::ControlFlow,
    path::PathBuf,
    process::ExitCode,
    thread,
};

use anyhow::{Context, bail, ensure};
use indicatif::ProgressBar;
use plumb_analysis::{
    json::to_line,
    review::{Event, GameReviewJson, Review, Reviewer, SkippedGameJson},
};
use plumb_engine::Limits;
use plumb_formats::{
    pgn::{BadGame, Game},
    shard::Shard,
};

use crate::{
    content::Content,
    input,
    output::{self, Output},
    solve::SearchArgs,
};

const DEFAULT_NODES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Each position gets 100000 nodes unless --nodes or --seconds is given.\n\
    The exit status is 3 if a game, or part of one, was skipped.")]
pub struct Args {
    /// A PGN file, or - for standard input
    games: PathBuf,
    /// Write the games with evaluations, glyphs and better lines; - is standard output
    #[arg(short, long, value_name = "OUT.pgn")]
    output: Option<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Review every Nth game, starting with game I
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    text: input::TextArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut report = Report::new(&args)?;
    let games = (1..).zip(args.text.games(&args.games)?);
    let share = games.filter(|(number, game)| args.shard.contains(*number) || game.is_err());
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let engines = (0..args.threads.map_or_else(cores, usize::from)).map(|_| args.search.engine(1));
    let limits = args.search.limits_or(Limits::default().nodes(DEFAULT_NODES));
    let mut reviewer = Reviewer::new(engines.collect::<anyhow::Result<_>>()?, limits);

    let flow = reviewer.review_all(share, |event| match report.take(event) {
        Ok(()) if report.is_wanted() => ControlFlow::Continue(()),
        stopped => ControlFlow::Break(stopped),
    });
    report.bar.finish_and_clear();
    flow.break_value().transpose()?;
    report.finish()
}

struct Report<'a> {
    args: &'a Args,
    file: Option<Output>,
    replaces_input: bool,
    is_stdout_open: bool,
    bar: ProgressBar,
    reviewed: u64,
    read_in_part: u64,
    skipped: u64,
}

impl<'a> Report<'a> {
    fn new(args: &'a Args) -> anyhow::Result<Self> {
        let path = args.output.as_deref().filter(|path| !input::is_standard_stream(path));
        ensure!(!args.json || path == args.output.as_deref(), "--json and -o - cannot share standard output");
        let replaces_input = path.is_some_and(|path| output::is_same_file(&args.games, path));
        let takes_all = args.shard.contains(1) && args.shard.contains(2);
        ensure!(
            takes_all || !replaces_input,
            "a shard cannot replace its input: the other games would be lost"
        );
        let file = path.map(|path| Output::create(path, Content::Games, &[])).transpose()?;
        let bar = progress::start(&args.games, args.shard);
        Ok(Self {
            args,
            file,
            replaces_input,
            is_stdout_open: true,
            bar,
            reviewed: 0,
            read_in_part: 0,
            skipped: 0,
        })
    }

    /// Whether anything would come of going on. A file is finished even if nobody reads the summary.
    fn is_wanted(&self) -> bool {
        self.is_stdout_open || self.file.is_some()
    }

    fn take(&mut self, event: Event) -> anyhow::Result<()> {
        match event {
            Event::Searched(positions) => self.bar.inc(positions as u64),
            Event::Reviewed { number, game, review, fault } => {
                self.reviewed(number, *game, &review, fault.as_ref())?
            }
            Event::Skipped(bad) => self.skipped(&bad)?,
            Event::Failed(error) => return Err(error).context(input::cannot_read(&self.args.games)),
        }
        Ok(())
    }

    fn reviewed(
        &mut self,
        number: u64,
        mut game: Game,
        review: &Review,
        fault: Option<&BadGame>,
    ) -> anyhow::Result<()> {
        self.reviewed += 1;
        self.read_in_part += u64::from(fault.is_some());
        self.bar.suspend(|| input::warn_about_game(&self.args.games, number, &game, fault));
        if self.args.json {
            self.print(&format!(
                "{}\n",
                to_line(&GameReviewJson::new(number, &game, review).with_fault(fault))
            ))?;
        } else if self.args.output.is_none() || self.file.is_some() {
            self.print(&summary::of(number, &game, review))?;
        }
        review.annotate(&mut game);
        self.save(&game.to_string())
    }

    fn skipped(&mut self, bad: &BadGame) -> anyhow::Result<()> {
        self.skipped += 1;
        self.warn(&format!("skipped {bad}"));
        if self.args.json {
            self.print(&format!("{}\n", to_line(&SkippedGameJson::from(bad))))?;
        }
        match &bad.text {
            Some(text) => self.save(&format!("{}\n\n", text.trim()))?,
            None if self.replaces_input => {
                bail!("game {} is too large to copy, so the file is left as it was", bad.number)
            }
            None if self.args.output.is_some() => {
                self.warn(&format!("game {} is too large to copy", bad.number))
            }
            None => {}
        }
        Ok(())
    }

    fn save(&mut self, pgn: &str) -> anyhow::Result<()> {
        match &mut self.file {
            Some(file) => Ok(file.write_all(pgn.as_bytes())?),
            None if self.args.output.is_some() => self.print(pgn),
            None => Ok(()),
        }
    }

    fn print(&mut self, text: &str) -> anyhow::Result<()> {
        match self.bar.suspend(|| io::stdout().write_all(text.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_stdout_open = false,
            printed => printed.context("cannot write to standard output")?,
        }
        Ok(())
    }

    fn warn(&self, message: &str) {
        self.bar.suspend(|| input::warn(&self.args.games, message));
    }

    fn finish(self) -> anyhow::Result<ExitCode> {
        match (self.reviewed, self.skipped) {
            (0, 0) => self.warn("there are no games to review"),
            (_, 0) => {}
            (reviewed, skipped) => self.warn(&format!("{reviewed} reviewed, {skipped} skipped")),
        }
        self.file.map(Output::commit).transpose()?;
        Ok(input::exit_status(self.skipped + self.read_in_part))
    }
}
