//! `plumb play`: serves the board, and opens it in the browser.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    thread,
};

use anyhow::bail;
use plumb_gui::{Server, page};

use crate::library::FolderArgs;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "N", help = format!(
        "The port to listen on; 0 picks a free one [default: {}, or a free one]", plumb_gui::DEFAULT_PORT
    ))]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    folder: FolderArgs,
    /// The analysis tree that remembers searches [default: analysis.tree in that folder]
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(lack) = page::lack() {
        bail!("this plumb was built without its page: {lack}");
    }
    let data_dir = args.folder.path()?;
    let server = Server::bind_with_tree(args.port, &data_dir, args.tree.as_deref())?;
    let url = server.url();
    writeln!(io::stdout(), "{url}")?;
    writeln!(io::stderr(), "Games are kept in {}. Ctrl-C ends the server.", data_dir.display()).ok();
    if !args.no_open {
        // Some openers return only when the browser closes.
        thread::spawn(move || {
            if open::that(&url).is_err() {
                writeln!(io::stderr(), "No browser could be started; open {url} in yours.").ok();
            }
        });
    }
    server.run()?;
    Ok(ExitCode::SUCCESS)
}
