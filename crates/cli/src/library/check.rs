//! `plumb library check`.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use plumb_formats::text::printable;
use plumb_library::{Damage, Job, Library, Task};

use super::{games, progress_bar};

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if anything is damaged.")]
pub struct Args {
    /// Delete the damaged games and reviews, and rebuild the index
    #[arg(long)]
    repair: bool,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<ExitCode> {
    let say = |line: String| writeln!(io::stdout(), "{}", printable(&line));
    let mut found = check(library)?;
    found.iter().try_for_each(|damage| say(damage.to_string()))?;
    if args.repair && !found.is_empty() {
        library.repair(&found)?;
        found = check(library)?;
        found.iter().try_for_each(|damage| say(format!("after the repair, {damage}")))?;
    }
    library.stranded_jobs()?.iter().filter_map(unfinished_import).try_for_each(say)?;
    say(match found.iter().any(|damage| matches!(damage, Damage::File(_))) {
        _ if found.is_empty() => format!("The library has {}, and is sound.", games(library.count()? as u64)),
        true if args.repair => {
            "Restore a backup, or export the games and import them into a new library.".to_owned()
        }
        _ => "--repair deletes damaged games and reviews, and rebuilds the index.".to_owned(),
    })?;
    Ok(if found.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check(library: &Library) -> anyhow::Result<Vec<Damage>> {
    let bar = progress_bar(1);
    let found = library.check(|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    Ok(found?)
}

fn unfinished_import(job: &Job) -> Option<String> {
    let remedy = match job.task {
        Task::Import => "import it again to add the rest",
        Task::ImportCopy { .. } => "`plumb play` will go on with it",
        Task::Review => return None,
    };
    Some(format!(
        "the import of {} was cut short after {}; {remedy}",
        job.name,
        games(job.progress.import.games)
    ))
}
