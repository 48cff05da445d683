//! What the user tells a tree: moves to add, pin or ban, games to seed it with, and the moves that were played.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use plumb_analysis::{
    json::LineJson,
    tree::{Mark, Record, Store},
};
use plumb_board::{Game, Move, Position};
use plumb_formats::{pasted, pgn, text};
use plumb_library::TreeFile;

use super::{Access, RootArgs, count, open, print};
use crate::{input, score};

/// Games are written in batches of about so many moves.
const BATCH: usize = 50_000;

#[derive(clap::Args)]
pub struct Lines {
    /// A move or a line from the root, in SAN or UCI, with commas between several: e4,d4 or e4 c5 Nf3
    #[arg(required = true)]
    moves: Vec<String>,
    #[command(flatten)]
    root: RootArgs,
}

#[derive(clap::Args)]
pub struct Advance {
    /// The moves, in SAN or UCI
    #[arg(required = true)]
    moves: Vec<String>,
}

#[derive(clap::Args)]
pub struct Seed {
    /// PGN files, or - for standard input
    #[arg(value_name = "GAMES.pgn", required = true)]
    games: Vec<PathBuf>,
    /// How many plies of each game to take [default: all]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    #[command(flatten)]
    text: input::TextArgs,
}

impl Lines {
    pub fn run(self, path: &Path, mark: Mark) -> Result<()> {
        let (file, root) = self.root.open(path, Access::Create)?;
        let (start, text) = (root.position(), self.moves.join(" "));
        let read = |line: &str| {
            read_line(start, line)
                .context("a line's moves follow each other; put commas between alternatives")
        };
        let lines =
            text.split(',').filter(|line| !line.trim().is_empty()).map(read).collect::<Result<Vec<_>>>()?;
        let records: Vec<_> =
            lines.iter().flat_map(|line| Record::of_marked_line(start, line, mark)).collect();
        ensure!(!records.is_empty(), "no move is named");
        ensure!(
            !file.read(|tree| tree.would_ban_every_move(&records))?,
            "a position must keep a move that is not banned"
        );
        file.suggest_root(&root)?;
        file.add(records)?;
        let lines: Vec<_> =
            lines.iter().map(|line| score::numbered(start, &LineJson::new(start, line).san)).collect();
        let done = match mark {
            Mark::Added => "Added",
            Mark::Pinned => "Pinned",
            Mark::Banned => "Banned the last move of",
        };
        print(&format!("{done} {}", lines.join(", ")))
    }
}

fn read_line(start: &Position, text: &str) -> Result<Vec<Move>> {
    let mut game = Game::new(start.clone());
    pasted::play(&mut game, text).map_err(|cause| anyhow!(text::printable(&cause)))?;
    Ok(game.moves().to_vec())
}

impl Advance {
    pub fn run(self, path: &Path) -> Result<()> {
        let file = open(path, Access::Existing)?;
        let mut root = file.root()?.unwrap_or_default();
        read_line(root.position(), &self.moves.join(" "))?.into_iter().try_for_each(|mv| root.play(mv))?;
        file.set_root(&root)?;
        print(&format!("The root is now {}", root.position()))
    }
}

#[derive(Default)]
struct Tally {
    games: u64,
    moves: usize,
    skipped: u64,
}

impl Seed {
    /// Returns how many games were skipped, in whole or in part.
    pub fn run(self, path: &Path) -> Result<u64> {
        let readers = self.games.iter().map(|games| self.text.games(games)).collect::<Result<Vec<_>>>()?;
        let (file, mut tally) = (open(path, Access::Create)?, Tally::default());
        for (source, games) in self.games.iter().zip(readers) {
            self.add_games(file, source, games, &mut tally)?;
        }
        ensure!(tally.games > 0, "there is no game to seed the tree with");
        let (moves, games) =
            (count(tally.moves, "new move", "new moves"), count(tally.games, "game", "games"));
        print(&format!("Added {moves} from {games}"))?;
        Ok(tally.skipped)
    }

    fn add_games(
        &self,
        file: &TreeFile,
        source: &Path,
        games: pgn::Reader<input::Stream>,
        tally: &mut Tally,
    ) -> Result<()> {
        let mut records = Vec::new();
        for (number, game) in (1..).zip(games) {
            let (game, fault) = match game.with_context(|| input::cannot_read(source))? {
                Ok(game) => (Some(game), None),
                Err(mut bad) => (bad.salvaged.take().map(|game| *game), Some(bad)),
            };
            tally.skipped += u64::from(fault.is_some());
            let Some(game) = game else {
                fault.inspect(|bad| input::warn(source, &format!("skipped {bad}")));
                continue;
            };
            input::warn_about_game(source, number, &game, fault.as_ref());
            if tally.games == 0 {
                file.suggest_root(&game.start().clone().into())?;
            }
            tally.games += 1;
            records.extend(Record::of_game(&game, self.plies.unwrap_or(usize::MAX)));
            if records.len() >= BATCH {
                tally.moves += file.add(std::mem::take(&mut records))?;
            }
        }
        tally.moves += file.add(records)?;
        Ok(())
    }
}
