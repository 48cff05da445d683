//! `plumb report`: what one player keeps getting wrong, and exercises to mend it.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, bail};
use plumb_analysis::{
    exercises::Exercises,
    json::to_line,
    report::{Player, Reporter},
    review::{Event, Review, Scope},
};
use plumb_formats::{
    pgn::{BadGame, Game},
    text,
};

use crate::{
    content::Content,
    input,
    output::Output,
    review::{EngineArgs, progress, read_repertoire},
};

const NAMES_SUGGESTED: usize = 5;

#[derive(clap::Args)]
#[command(
    after_help = "Games that `plumb review` has annotated are not searched again. The others get 100000 \
    nodes a position unless --nodes or --seconds is given.\n\
    The exit status is 3 if a game, or part of one, was skipped."
)]
pub struct Args {
    /// A PGN file, or - for standard input
    games: PathBuf,
    /// Whose games to take, as in their White or Black tag
    #[arg(long, value_name = "NAME")]
    player: String,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the report as a page, with plots and diagrams
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
    /// Write the faults that have one clear answer, for a Lichess study
    #[arg(long, value_name = "OUT.pgn")]
    exercises: Option<PathBuf>,
    /// Say who left these prepared lines, and where
    #[arg(long, value_name = "FILE.pgn")]
    repertoire: Option<PathBuf>,
    /// Search games that are annotated already, too
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    engines: EngineArgs,
    #[command(flatten)]
    text: input::TextArgs,
}

impl Args {
    /// `other` is the command's other output.
    fn create(
        &self,
        path: &Option<PathBuf>,
        content: Content,
        other: &Option<PathBuf>,
    ) -> anyhow::Result<Option<Output>> {
        let others = [&self.games].into_iter().chain(&self.repertoire).chain(other);
        let others: Vec<&Path> = others.map(PathBuf::as_path).collect();
        path.as_ref().map(|path| Output::create(path, content, &others)).transpose()
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let html = args.create(&args.html, Content::Text, &args.exercises)?;
    let study = args.create(&args.exercises, Content::Games, &args.html)?;
    let player = Player::new(&args.player);
    let repertoire = read_repertoire(args.repertoire.as_deref(), &args.games, args.text)?;
    let (mut reporter, mut exercises) =
        (Reporter::new(player.clone(), repertoire), Exercises::of(player.clone()));
    let skipped = review_games(&args, &player, |id, game, review| {
        reporter.add(id, game, review);
        exercises.add(id, game, review);
    })?;

    let report = reporter.finish();
    save(html, || report.to_html())?;
    match args.exercises.as_ref() {
        Some(path) if exercises.all.is_empty() => {
            input::warn(path, "not written: no fault has one clear answer")
        }
        _ => save(study, || exercises.to_pgn())?,
    }
    match args.json {
        true => writeln!(io::stdout(), "{}", to_line(&report))?,
        false => write!(io::stdout(), "{report}")?,
    }
    Ok(input::exit_status(skipped))
}

fn save(file: Option<Output>, text: impl Fn() -> String) -> anyhow::Result<()> {
    let Some(mut file) = file else { return Ok(()) };
    file.write_all(text().as_bytes())?;
    file.commit().map(drop)
}

/// Returns how many games were skipped, in whole or part.
fn review_games(
    args: &Args,
    player: &Player,
    mut take: impl FnMut(i64, &Game, &Review),
) -> anyhow::Result<u64> {
    let (path, scope) = (&args.games, if args.again { Scope::MainLine } else { Scope::Unreviewed });
    let (mut names, mut reviewed, mut skipped) = (BTreeMap::new(), 0, 0);
    let games = (1..).zip(args.text.games(path)?).filter(|(_, game)| {
        let Some(game) = game.as_ref().ok().and_then(readable_part) else { return true };
        let named = ["White", "Black"].into_iter().filter_map(|tag| game.tag(tag));
        named.for_each(|name| *names.entry(name.to_owned()).or_insert(0) += 1);
        player.side_in(game).is_some()
    });
    let counted = player.clone();
    let bar =
        progress::start(path, move |_, game| counted.side_in(game).map_or(0, |_| scope.position_count(game)));
    let flow = args.engines.reviewer()?.covering(scope).review_all(games, |event| {
        match event {
            Event::Searched(positions) => bar.inc(positions as u64),
            Event::Reviewed { number, game, review, fault } => {
                bar.suspend(|| input::warn_about_game(path, number, &game, fault.as_ref()));
                (reviewed, skipped) = (reviewed + 1, skipped + u64::from(fault.is_some()));
                take(number as i64, &game, &review);
            }
            Event::Skipped(bad) => {
                bar.suspend(|| input::warn(path, &format!("skipped {bad}")));
                skipped += 1;
            }
            Event::Failed(error) => return ControlFlow::Break(error),
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    flow.break_value().map_or(Ok(()), Err).with_context(|| input::cannot_read(path))?;
    if reviewed == 0 {
        bail!(
            "{} has no game by {}{}",
            input::name(path),
            text::excerpt(&player.name),
            suggestions(player, names)
        );
    }
    Ok(skipped)
}

fn readable_part(game: &Result<Game, BadGame>) -> Option<&Game> {
    game.as_ref().map_or_else(|bad| bad.salvaged.as_deref(), Some)
}

/// Names that contain the one asked for, then those with most games.
fn suggestions(player: &Player, names: BTreeMap<String, u64>) -> String {
    let (wanted, mut names) = (player.name.to_lowercase(), Vec::from_iter(names));
    names.sort_by_cached_key(|(name, games)| {
        (!name.to_lowercase().contains(&wanted), std::cmp::Reverse(*games))
    });
    let names = names
        .iter()
        .take(NAMES_SUGGESTED)
        .map(|(name, games)| format!("\"{}\" ({games})", text::excerpt(name)));
    let names = names.collect::<Vec<_>>().join(", ");
    if names.is_empty() { names } else { format!(". Its players include {names}") }
}
