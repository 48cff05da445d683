//! `plumb library import`.

use std::{
    fs,
    io::{self, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::bail;
use plumb_analysis::json::to_line;
use plumb_library::{Fault, Faults, ImportTally, Job, JobState, Library, Progress, Task};
use serde::Serialize;

use super::{games, progress_bar};
use crate::{input, interrupt::Interrupts};

#[derive(clap::Args)]
#[command(
    after_help = "An import that was stopped or killed can be run again: it adds only what is missing.\n\
    The exit status is 3 if a game, or part of one, was skipped."
)]
pub struct Args {
    /// PGN files, which may be packed as zip, zst, gz or bz2; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    text: input::TextArgs,
}

#[derive(Serialize)]
struct TallyJson<'a> {
    file: &'a str,
    imported: u64,
    duplicates: u64,
    merged: u64,
    failed: u64,
    salvaged: u64,
}

pub fn run(args: Args, folder: &Path) -> anyhow::Result<ExitCode> {
    let (interrupts, mut failed) = (Interrupts::catch()?, 0);
    // Opening a pipe twice would lose its writer.
    args.files.iter().filter(|path| !path.exists()).try_for_each(|path| input::open(path).map(drop))?;
    let library = Library::open(folder)?;
    library.check_at_start()?;
    library.mark_interrupted_jobs()?;
    for path in &args.files {
        let Job { name, state, problem, progress, .. } = import(&library, path, &args, &interrupts)?;
        let tally = progress.import;
        warn_about(path, &tally.faults);
        let summary =
            if args.json { as_json(&name, &tally) } else { format!("{name}: {}", describe(&tally)) };
        writeln!(io::stdout(), "{summary}")?;
        match (state, problem) {
            (JobState::Done, _) => failed += tally.faults.failed,
            (_, Some(problem)) => bail!("{name}: {problem}"),
            _ => bail!("{name}: stopped after {}; import it again to add the rest", games(tally.games)),
        }
    }
    Ok(input::exit_status(failed))
}

fn import(library: &Library, path: &Path, args: &Args, interrupts: &Interrupts) -> anyhow::Result<Job> {
    let (input, bytes) = (input::open(path)?, fs::metadata(path).map_or(0, |found| found.len()));
    let claim = library.start_job(&input::name(path), Task::Import, bytes, library.new_job_file()?)?;
    let bar = progress_bar(bytes);
    let watch = |progress: &Progress| {
        bar.set_position(progress.done);
        bar.set_message(games(progress.import.games));
        if interrupts.first.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let job = library.import(claim, input, args.text.encoding, watch);
    bar.finish_and_clear();
    let job = job?;
    // The user has been told here, and the board need not say it again.
    _ = library.dismiss_job(job.id);
    Ok(job)
}

fn warn_about(path: &Path, faults: &Faults) {
    faults.warnings.iter().for_each(|doubt| input::warn(path, doubt));
    for Fault { game, line, message } in &faults.errors {
        input::warn(path, &format!("game {game}, line {line}: {message}"));
    }
    if let more @ 1.. = faults.failed - faults.errors.len() as u64 {
        input::warn(path, &format!("and {more} more faults"));
    }
}

fn describe(tally: &ImportTally) -> String {
    let Faults { failed, salvaged, .. } = tally.faults;
    let rest = [
        (tally.duplicates, "already in the library"),
        (tally.merged, "of those with new notes"),
        (salvaged, "kept only up to a fault"),
        (failed - salvaged, "unreadable"),
    ];
    let rest =
        rest.into_iter().filter(|&(count, _)| count > 0).map(|(count, what)| format!(", {count} {what}"));
    format!("imported {}{}", games(tally.imported), rest.collect::<String>())
}

fn as_json(file: &str, tally: &ImportTally) -> String {
    let ImportTally { imported, duplicates, merged, faults: Faults { failed, salvaged, .. }, .. } = *tally;
    to_line(&TallyJson { file, imported, duplicates, merged, failed, salvaged })
}
