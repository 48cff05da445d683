//! `plumb library search` and `export`.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use plumb_analysis::{json::to_line, openings::Opening, review::Accuracy};
use plumb_formats::text::printable;
use plumb_library::{Date, Ending, Filter, Library, Order, Side, Summary};
use serde::Serialize;

use super::{games, progress_bar};
use crate::{content::Content, input, output::Output};

#[derive(clap::Args)]
struct FilterArgs {
    /// Words in the players' names, the event or the opening
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Words in White's or Black's name
    #[arg(long, value_name = "TEXT")]
    player: Option<String>,
    /// The player's side
    #[arg(long, value_name = "white|black", requires = "player", alias = "colour")]
    color: Option<Side>,
    /// Words in the event's name
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// Words in the opening's name, or its ECO code
    #[arg(long, value_name = "TEXT")]
    opening: Option<String>,
    /// 1-0, 0-1, draw or *; or the player's win or loss
    #[arg(long)]
    result: Option<Ending>,
    /// The first year, month or day, as in 1960.03
    #[arg(long, value_name = "DATE")]
    from: Option<Date>,
    /// The last year, month or day
    #[arg(long, value_name = "DATE")]
    to: Option<Date>,
    /// Both players are rated at least this
    #[arg(long, value_name = "N")]
    min_elo: Option<u16>,
    /// Both players are rated at most this
    #[arg(long, value_name = "N")]
    max_elo: Option<u16>,
    /// Games with a review, or without one
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    reviewed: Option<bool>,
    /// A position anywhere on the main line
    #[arg(long)]
    fen: Option<String>,
    /// These games
    #[arg(long, value_name = "1,2,3", value_delimiter = ',')]
    ids: Option<Vec<i64>>,
}

impl FilterArgs {
    fn read(self) -> anyhow::Result<Filter> {
        Ok(Filter {
            player: self.player.unwrap_or_default(),
            event: self.event.unwrap_or_default(),
            opening: self.opening.unwrap_or_default(),
            anywhere: self.words.join(" "),
            side: self.color,
            result: self.result,
            from: self.from,
            to: self.to,
            min_elo: self.min_elo,
            max_elo: self.max_elo,
            reviewed: self.reviewed,
            position: self.fen.as_deref().map(input::position).transpose()?.map(|(position, _)| position),
            ids: self.ids.map(FromIterator::from_iter),
        })
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: FilterArgs,
    /// white, black, event, opening, result, date, plies, elo, accuracy or updated; after a - the highest first
    #[arg(long, value_name = "COLUMN", default_value = "-updated", allow_hyphen_values = true)]
    sort: Order,
    /// The most games to list
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "The exit status is 3 if a damaged game was left out.")]
pub struct ExportArgs {
    #[command(flatten)]
    filter: FilterArgs,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT.pgn")]
    output: Option<PathBuf>,
    /// Write each game's review into it
    #[arg(long)]
    annotated: bool,
}

#[derive(Serialize)]
struct GameJson<'a> {
    id: i64,
    white: &'a str,
    black: &'a str,
    white_elo: Option<u16>,
    black_elo: Option<u16>,
    event: &'a str,
    date: &'a str,
    result: &'a str,
    plies: u16,
    opening: Option<Opening>,
    accuracy: Option<Accuracy>,
    ply: Option<u16>,
    damaged: bool,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<ExitCode> {
    let found = library.list(&args.filter.read()?, args.sort, 0, args.limit)?;
    let mut out = io::stdout().lock();
    for game in &found.games {
        writeln!(out, "{}", if args.json { as_json(game) } else { as_row(game) })?;
    }
    let rest = if found.games.len() < found.total { "; --limit lists more" } else { "" };
    let total = format!("{} found{rest}", games(found.total as u64));
    if args.json { writeln!(io::stderr(), "{total}") } else { writeln!(out, "{total}") }?;
    Ok(ExitCode::SUCCESS)
}

fn as_row(game: &Summary) -> String {
    let Summary { id, white, black, event, date, .. } = game;
    let remark = match game.ply {
        _ if game.is_damaged => "damaged".to_owned(),
        Some(ply) => format!("at ply {ply}"),
        None => game.opening.map(|Opening { eco, name }| format!("{eco} {name}")).unwrap_or_default(),
    };
    let result = game.result.as_str();
    printable(
        format!("{id:>7}  {white:<20.20} {black:<20.20} {result:<7} {date:<10.10}  {event:<20.20} {remark}")
            .trim_end(),
    )
}

fn as_json(game: &Summary) -> String {
    to_line(&GameJson {
        id: game.id,
        white: &game.white,
        black: &game.black,
        white_elo: game.elos[0],
        black_elo: game.elos[1],
        event: &game.event,
        date: &game.date,
        result: game.result.as_str(),
        plies: game.plies,
        opening: game.opening,
        accuracy: game.accuracy,
        ply: game.ply,
        damaged: game.is_damaged,
    })
}

pub fn export(args: ExportArgs, library: &Library) -> anyhow::Result<ExitCode> {
    let path = args.output.filter(|path| !input::is_standard_stream(path));
    let mut file = path.map(|path| Output::create(&path, Content::Games, &[])).transpose()?;
    let chunks = library.chunks(&args.filter.read()?)?;
    let bar =
        if file.is_some() { progress_bar(chunks.len() as u64) } else { indicatif::ProgressBar::hidden() };
    let (mut written, mut damaged) = (0, 0);
    for ids in bar.wrap_iter(chunks.iter()) {
        let part = library.export(ids, args.annotated)?;
        match &mut file {
            Some(file) => file.write_all(part.pgn.as_bytes())?,
            None => io::stdout().write_all(part.pgn.as_bytes())?,
        }
        for id in &part.damaged {
            bar.suspend(|| _ = writeln!(io::stderr(), "game {id} is damaged, and was left out"));
        }
        (written, damaged) = (written + part.games, damaged + part.damaged.len() as u64);
    }
    bar.finish_and_clear();
    file.map(Output::commit).transpose()?;
    _ = writeln!(io::stderr(), "Exported {}.", games(written));
    Ok(input::exit_status(damaged))
}
