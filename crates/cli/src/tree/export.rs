//! `plumb tree FILE export`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use plumb_analysis::tree::{Extent, Graph, Store};
use plumb_formats::{pgn, polyglot};

use super::{Access, RootArgs, count, print, variant_of};
use crate::{content::Content, input, output::Output};

/// A book is for playing from, so it leaves out what is clearly worse.
const BOOK_MARGIN: u32 = 25;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// [default: book if the file's name ends in .bin, and else pgn]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    root: RootArgs,
    /// How many plies from the root to write
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=1000))]
    plies: u16,
    /// Leave out moves that are worse than the best by more centipawns [default: none, or 25 in a book]
    #[arg(long, value_name = "CP")]
    margin: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Pgn,
    Book,
}

impl Args {
    pub fn run(self, path: &Path) -> Result<()> {
        let (file, root) = self.root.open(path, Access::Existing)?;
        let is_named_as_book = self.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("bin"));
        let is_book = self.format.map_or(is_named_as_book, |format| format == Format::Book);
        let mut output =
            Output::create(&self.output, if is_book { Content::Book } else { Content::Games }, &[path])?;
        let margin = self.margin.unwrap_or(if is_book { BOOK_MARGIN } else { u32::MAX });
        let extent = Extent { plies: self.plies.into(), margin };
        let (bytes, moves) = file.read(|tree| {
            let graph = Graph::new(tree, &root);
            if is_book {
                let book = graph.to_book(extent);
                let moves = book.len() / polyglot::ENTRY_SIZE;
                return (book, moves);
            }
            let game = graph.to_pgn(variant_of(&root), extent);
            (game.to_string().into_bytes(), count_moves(&game))
        })?;
        ensure!(moves > 0, "there is nothing to export: no move of the root has a score");
        output.write_all(&bytes)?;
        let written = output.commit()?;
        if !is_book && bytes.len() > pgn::MAX_BYTES {
            input::warn(&written, "few programs read a game this long; --plies and --margin make it shorter");
        }
        print(&format!("{}: {}", written.display(), count(moves, "move", "moves")))
    }
}

fn count_moves(game: &pgn::Game) -> usize {
    let (mut count, mut open) = (0, vec![pgn::Game::ROOT]);
    while let Some(node) = open.pop() {
        count += game[node].children().len();
        open.extend(game[node].children());
    }
    count
}
