//! Judge every move of the games in a PGN file.

mod engines;
pub mod progress;
mod summary;

use std::{
    io::{self, ErrorKind, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, bail, ensure};
pub use engines::EngineArgs;
use indicatif::ProgressBar;
use plumb_analysis::{
    json::to_line,
    repertoire::Repertoire,
    review::{Event, GameReviewJson, OtherEvals, Review, Scope, SkippedGameJson},
};
use plumb_formats::{
    pgn::{BadGame, Game},
    shard::Shard,
};

use crate::{
    content::Content,
    input,
    output::{self, Output},
};

#[derive(clap::Args)]
#[command(after_help = "Each position gets 100000 nodes unless --nodes or --seconds is given.\n\
    The exit status is 3 if a game, or part of one, was skipped.")]
pub struct Args {
    /// A PGN file, or - for standard input
    games: PathBuf,
    /// Write the games with evaluations, explanations and better lines; - is standard output
    #[arg(short, long, value_name = "OUT.pgn")]
    output: Option<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Judge the moves of variations too
    #[arg(long)]
    variations: bool,
    /// Say who left these prepared lines, and where
    #[arg(long, value_name = "FILE.pgn")]
    repertoire: Option<PathBuf>,
    /// Drop the [%eval] of other programs, which is otherwise kept as text
    #[arg(long, requires = "output")]
    replace_evals: bool,
    /// Review every Nth game, starting with game I
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    engines: EngineArgs,
    #[command(flatten)]
    text: input::TextArgs,
}

impl Args {
    fn scope(&self) -> Scope {
        if self.variations { Scope::AllLines } else { Scope::MainLine }
    }
}

/// A game that cannot be read is an error here, since every game that follows it would seem to have left.
pub fn read_repertoire(
    path: Option<&Path>,
    games: &Path,
    text: input::TextArgs,
) -> anyhow::Result<Repertoire> {
    let mut repertoire = Repertoire::default();
    let Some(path) = path else { return Ok(repertoire) };
    let share_input = [path, games].into_iter().all(input::is_standard_stream);
    ensure!(!share_input, "the games and the repertoire cannot share standard input");
    for game in text.games(path)? {
        repertoire
            .add(game.with_context(|| input::cannot_read(path))?.with_context(|| input::cannot_read(path))?);
    }
    ensure!(!repertoire.is_empty(), "{} has no moves", input::name(path));
    Ok(repertoire)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut report = Report::new(&args)?;
    let games = (1..).zip(args.text.games(&args.games)?);
    let share = games.filter(|(number, game)| args.shard.contains(*number) || game.is_err());
    let mut reviewer = args.engines.reviewer()?.covering(args.scope());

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
    repertoire: Repertoire,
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
        let repertoire = read_repertoire(args.repertoire.as_deref(), &args.games, args.text)?;
        let others = Vec::from_iter(args.repertoire.as_deref());
        let file = path.map(|path| Output::create(path, Content::Games, &others)).transpose()?;
        let (shard, scope) = (args.shard, args.scope());
        let size =
            move |number, game: &Game| if shard.contains(number) { scope.position_count(game) } else { 0 };
        let bar = progress::start(&args.games, size);
        Ok(Self {
            args,
            repertoire,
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
        let departure = self.repertoire.departure(&game);
        if self.args.json {
            let json = GameReviewJson::new(number, &game, review).with_fault(fault);
            self.print(&format!("{}\n", to_line(&json.with_departure(departure.as_ref()))))?;
        } else if self.args.output.is_none() || self.file.is_some() {
            self.print(&summary::of(number, &game, review, departure.as_ref()))?;
        }
        if self.args.output.is_none() {
            return Ok(());
        }
        let other_evals = if self.args.replace_evals { OtherEvals::Replace } else { OtherEvals::KeepAsText };
        review.annotate_with(&mut game, other_evals, departure.as_ref());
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
