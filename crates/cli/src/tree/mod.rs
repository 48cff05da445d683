//! `plumb tree`: an analysis tree in a file.

mod export;
mod grow;
mod marks;
mod queue;
mod show;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use plumb_analysis::tree::Mark;
use plumb_board::{Game, Variant};
use plumb_formats::{epd, path::expand_home};
use plumb_library::TreeFile;

use crate::input;

#[derive(clap::Args)]
#[command(after_help = "Scores are White's view. Several commands may use one file at once.")]
pub struct Args {
    /// The tree, which is made if there is none
    file: PathBuf,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Search the lines that could change the root's choice
    Grow(grow::Args),
    /// List the root's moves with their backed-up scores
    Show(show::Args),
    /// Write PGN with variations, or a Polyglot book
    Export(export::Args),
    /// Move the root on by the moves that were played
    Advance(marks::Advance),
    /// Have moves searched, and lift a pin or a ban from them
    Add(marks::Lines),
    /// Have moves grown as if they were the best
    Pin(marks::Lines),
    /// Have moves neither searched nor counted
    Ban(marks::Lines),
    /// Add the moves and variations of games
    Seed(marks::Seed),
    /// Write the open leaves as a queue for `plumb analyse`
    Queue(queue::Write),
    /// Take in the results of `plumb analyse --json`
    Merge(queue::Merge),
}

pub fn run(args: Args) -> Result<ExitCode> {
    let path = &expand_home(&args.file);
    let skipped = match args.action {
        Action::Grow(args) => args.run(path).map(|()| 0),
        Action::Show(args) => args.run(path).map(|()| 0),
        Action::Export(args) => args.run(path).map(|()| 0),
        Action::Advance(args) => args.run(path).map(|()| 0),
        Action::Add(args) => args.run(path, Mark::Added).map(|()| 0),
        Action::Pin(args) => args.run(path, Mark::Pinned).map(|()| 0),
        Action::Ban(args) => args.run(path, Mark::Banned).map(|()| 0),
        Action::Seed(args) => args.run(path),
        Action::Queue(args) => args.run(path).map(|()| 0),
        Action::Merge(args) => args.run(path),
    };
    skipped.map(input::exit_status)
}

#[derive(clap::Args)]
struct RootArgs {
    /// A FEN or `startpos`, perhaps with `moves ...`, in quotes [default: the tree's root]
    #[arg(long, value_name = "FEN")]
    root: Option<String>,
}

impl RootArgs {
    /// Opens the tree, which must exist if it is only to be read. A bad root is refused before a file is made.
    fn open(&self, path: &Path, access: Access) -> Result<(&'static TreeFile, Game)> {
        let given = self.root.as_deref().map(input::game).transpose()?;
        let file = open(path, access)?;
        let root = given.map(|(game, _)| game).or(file.root()?).unwrap_or_default();
        Ok((file, root))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Existing,
    Create,
}

/// The tree lives as long as the command, and to free a large one piece by piece would only delay its end.
fn open(path: &Path, access: Access) -> Result<&'static TreeFile> {
    ensure!(
        access == Access::Create || path.exists(),
        "there is no tree {}; `grow` makes one",
        path.display()
    );
    Ok(Box::leak(Box::new(TreeFile::open(path)?)))
}

fn variant_of(root: &Game) -> Variant {
    epd::read_fen(&root.start().shredder_fen()).map_or(Variant::Chess960, |(_, variant)| variant)
}

fn print(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Such as "1 move" or "2 moves".
fn count(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {}", if number == 1 { one } else { many })
}
