//! `plumb library`: the board's games, from the command line. A server may be using them meanwhile.

mod check;
mod import;
mod search;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use plumb_library::Library;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    folder: FolderArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add the games of PGN files, plain or packed, without doubling any
    Import(import::Args),
    /// Write all games, or those that a search finds, as PGN
    Export(search::ExportArgs),
    /// List the games that a search finds
    Search(search::Args),
    /// Read everything, and name all that is damaged
    Check(check::Args),
}

#[derive(clap::Args)]
pub struct FolderArgs {
    /// Where games and analyses are kept [default: `plumb` in your system's folder for data]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

impl FolderArgs {
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let folder = self.data_dir.clone().or_else(|| Some(dirs::data_local_dir()?.join("plumb")));
        folder.context("there is no home folder to keep games in; give --data-dir")
    }

    /// A mistyped folder must not pass for an empty library.
    fn existing_library(&self) -> anyhow::Result<Library> {
        let folder = self.path()?;
        ensure!(Library::exists(&folder), "there is no library in {}", folder.display());
        Ok(Library::open(&folder)?)
    }
}

pub fn run(Args { command, folder }: Args) -> anyhow::Result<ExitCode> {
    match command {
        Command::Import(args) => import::run(args, &folder.path()?),
        Command::Export(args) => search::export(args, &folder.existing_library()?),
        Command::Search(args) => search::run(args, &folder.existing_library()?),
        Command::Check(args) => check::run(args, &folder.existing_library()?),
    }
}

fn games(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

fn progress_bar(length: u64) -> ProgressBar {
    let template = if length > 0 { "{bar:30} {percent}% {msg}" } else { "{spinner} {msg}" };
    ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(template).expect("the template is sound"))
}
