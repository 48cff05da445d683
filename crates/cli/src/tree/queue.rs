//! Growing on many machines: the open leaves go out as EPD, and `analyse`'s records come back.

use std::{
    io::{self, Write as _},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use plumb_analysis::{
    json::{FindKindJson, LineJson},
    tree::{Graph, Record, Search, Store, Task},
};
use plumb_board::{Move, Position};
use plumb_formats::{epd, san, text};
use plumb_library::TreeFile;
use serde::Deserialize;
use serde_json::Value;

use super::{Access, RootArgs, count, grow::WidthArgs, open, print};
use crate::{
    analyse::{
        json::{Conclusion, ScoredLine, SearchedLine},
        queue::EXCLUDE,
    },
    content::Content,
    input,
    output::Output,
};

/// Results are written in batches of about so many records.
const BATCH: usize = 50_000;

#[derive(clap::Args)]
#[command(after_help = "--root moves the tree's root.")]
pub struct Write {
    /// The EPD file to write [default: standard output]
    #[arg(short, long, value_name = "QUEUE.epd")]
    output: Option<PathBuf>,
    /// The most searches to write, the most urgent first
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[command(flatten)]
    root: RootArgs,
    #[command(flatten)]
    width: WidthArgs,
}

#[derive(clap::Args)]
#[command(
    after_help = "The order does not matter, and a result that is in the tree already changes nothing."
)]
pub struct Merge {
    /// Files of JSON lines, or - for standard input
    #[arg(value_name = "RESULTS.jsonl", required = true)]
    results: Vec<PathBuf>,
}

impl Write {
    pub fn run(self, path: &Path) -> Result<()> {
        let target = self.output.as_deref().filter(|target| !input::is_standard_stream(target));
        let output = target.map(|target| Output::create(target, Content::Positions, &[path])).transpose()?;
        let (file, root) = self.root.open(path, Access::Create)?;
        let lines: Vec<String> = file.read(|tree| {
            Graph::new(tree, &root)
                .plan(self.width.centipawns, None)
                .take(self.count as usize)
                .map(epd_line)
                .collect()
        })?;
        ensure!(
            !lines.is_empty(),
            "the queue is empty: no search is left that could change the root's choice"
        );
        file.set_root(&root)?;
        let Some(mut output) = output else { return Ok(io::stdout().write_all(lines.concat().as_bytes())?) };
        output.write_all(lines.concat().as_bytes())?;
        print(&format!("{}: {}", output.commit()?.display(), count(lines.len(), "search", "searches")))
    }
}

fn epd_line(Task { position, excluded, .. }: Task) -> String {
    let fen = position.fen();
    let mut line = fen.split(' ').take(4).collect::<Vec<_>>().join(" ");
    if !excluded.is_empty() {
        let names: Vec<String> = excluded.iter().map(|&mv| san::write(&position, mv)).collect();
        line += &format!(" {EXCLUDE} {};", names.join(" "));
    }
    line + "\n"
}

#[derive(Default)]
struct Tally {
    results: u64,
    new_lines: usize,
    skipped: u64,
}

impl Merge {
    /// Returns how many lines were skipped.
    pub fn run(self, path: &Path) -> Result<u64> {
        let (file, mut tally) = (open(path, Access::Create)?, Tally::default());
        self.results.iter().try_for_each(|source| merge(file, source, &mut tally))?;
        let (results, new_lines) =
            (count(tally.results, "result", "results"), count(tally.new_lines, "was", "were"));
        print(&format!("Merged {results}; of their lines, {new_lines} new"))?;
        Ok(tally.skipped)
    }
}

fn merge(file: &TreeFile, source: &Path, tally: &mut Tally) -> Result<()> {
    let mut records = Vec::new();
    for (number, line) in (1..).zip(text::lines(input::open(source)?, &["jsonl", "json"])) {
        match read_result(&line.with_context(|| input::cannot_read(source))?) {
            Ok(found) => {
                tally.results += u64::from(!found.is_empty());
                records.extend(found);
            }
            Err(cause) => {
                tally.skipped += 1;
                input::warn(
                    source,
                    &format!("skipped line {number}: {}", text::printable(&format!("{cause:#}"))),
                );
            }
        }
        if records.len() >= BATCH {
            tally.new_lines += file.add(std::mem::take(&mut records))?;
        }
    }
    tally.new_lines += file.add(records)?;
    Ok(())
}

#[derive(Deserialize)]
struct ResultJson {
    fen: String,
    depth: u32,
    verified_depth: u32,
    nodes: u64,
    lines: Vec<SearchedLine>,
    #[serde(flatten)]
    conclusion: Conclusion,
}

/// Empty for a line that holds no search's result, such as an update on the way to one.
fn read_result(line: &str) -> Result<Vec<Record>> {
    const NO_RECORD: &str = "it is no record of `plumb analyse --json`";
    if line.trim().is_empty() {
        return Ok(Vec::new());
    }
    let record: Value = serde_json::from_str(line.trim_start_matches('\u{feff}')).context(NO_RECORD)?;
    match record["final"].as_bool() {
        None => bail!("{NO_RECORD}, or it is from an older Plumb"),
        Some(true) if record.get("error").or(record.get("ending")).is_none() => {
            serde_json::from_value::<ResultJson>(record).context(NO_RECORD)?.records()
        }
        Some(_) => Ok(Vec::new()),
    }
}

impl ResultJson {
    fn records(self) -> Result<Vec<Record>> {
        let Conclusion { excluded, path_dependent, net, finds } = &self.conclusion;
        ensure!(!path_dependent, "its score rests on repetitions or the fifty-move count of its own game");
        let (position, net) =
            (epd::read_fen(&self.fen)?.0, u32::from_str_radix(net, 16).context("its net is no number")?);
        let excluded =
            excluded.iter().map(|text| position.parse_move(text)).collect::<Result<Vec<_>, _>>()?;
        let search = |SearchedLine { line, wdl, .. }: &SearchedLine| {
            let games = [wdl.white, wdl.draw, wdl.black].map(u64::from).iter().sum::<u64>();
            ensure!(games == 1000, "its wdl does not add up to 1000");
            Ok(Search {
                history: String::new(),
                excluded: excluded.clone(),
                line: read_line(&position, line)?,
                value: line.score.for_side(position.turn()).into(),
                wdl: wdl.for_side(position.turn()),
                depth: self.depth,
                verified_depth: self.verified_depth,
                nodes: self.nodes.min(i64::MAX as u64) / self.lines.len() as u64,
                net,
            })
        };
        let searches =
            self.lines.iter().take_while(|line| line.depth > 0).map(search).collect::<Result<Vec<_>>>()?;
        let mut records = Record::of_lines(&position, searches);
        for find in finds {
            let proved = (find.kind != FindKindJson::BetterMove)
                .then(|| find.line.score.for_side(position.turn()).into());
            records.extend(Record::of_found_line(
                &position,
                String::new(),
                &read_line(&position, &find.line)?,
                proved,
                net,
            ));
        }
        Ok(records)
    }
}

fn read_line(position: &Position, line: &ScoredLine) -> Result<Vec<Move>> {
    let moves = LineJson { uci: line.pv.clone(), san: Vec::new() }.read(position);
    moves.filter(|moves| !moves.is_empty()).context("a line of it is empty, or not legal")
}
