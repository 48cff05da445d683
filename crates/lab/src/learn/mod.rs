//! `plumb-lab learn`: self-play, training, a match and promotion, round after round.
//! `docs/internals/training.md` gives the recipe and its reasons.

mod folder;
mod pacer;
mod progress;
mod round;
mod window;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result};
use clap::value_parser;

use self::{folder::Folder, round::Learner};
use crate::{
    save, say,
    teacher::{Resources, load_net, node_count},
    train::number_up_to,
};

#[derive(clap::Args)]
pub struct Args {
    /// The run's folder. An empty one starts from the built-in net, and a used one goes on
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    /// Stop after this many hours [default: never]
    #[arg(long, value_name = "H", value_parser = hours)]
    hours: Option<Duration>,
    /// Stop after this many more rounds [default: never]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// Make the run in DIR wait, leaving the cores idle
    #[arg(long, group = "errand")]
    pause: bool,
    /// Let a paused run go on
    #[arg(long, group = "errand")]
    resume: bool,
    /// Copy the run's best net to this file
    #[arg(long, group = "errand", value_name = "NET", num_args = 0..=1, default_missing_value = "crates/eval/plumb.net")]
    install: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    recipe: Recipe,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Recipe")]
struct Recipe {
    /// Start an empty DIR from this net [default: the built-in one]
    #[arg(long, value_name = "NET")]
    start: Option<PathBuf>,
    /// Games of self-play in a round
    #[arg(long, value_name = "N", default_value_t = 60_000, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Nodes for each search of self-play, after which no new iteration starts
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = node_count())]
    nodes: u64,
    /// Quiet positions of each search's line to play before searching again
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..))]
    stride: u8,
    /// Search again more deeply where a search and the static score differ by this many expected points
    #[arg(long, value_name = "POINTS", default_value_t = 0.15, value_parser = number_up_to::<1>)]
    deepen: f32,
    /// Train on the newest N quiet positions. Each takes 32 bytes of memory
    #[arg(long, value_name = "N", default_value = "100000000")]
    window: std::num::NonZeroUsize,
    /// Delete the oldest games beyond this many megabytes
    #[arg(long, value_name = "MB", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    disk: u32,
    /// Add neurons to the net in training, up to this width
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// The first steps' size in a round, once the window is large
    #[arg(long, value_name = "RATE", default_value_t = 0.0004, value_parser = number_up_to::<1>)]
    learning_rate: f32,
    /// The share of the target that is the game's result
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = number_up_to::<1>)]
    result_weight: f32,
    /// TD(λ): how much of each score is replaced by the next ply's
    #[arg(long, value_name = "SHARE", default_value_t = 0.7, value_parser = number_up_to::<1>)]
    lambda: f32,
    /// Pairs of games in a match
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    pairs: u64,
    /// Nodes a move in a match
    #[arg(long, value_name = "N", default_value_t = 2500, value_parser = node_count())]
    match_nodes: u64,
    /// Decides the games. Machines that share their games need different ones [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn hours(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().map(|hours| hours * 3600.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number from 0 up")
}

pub fn run(args: Args) -> Result<()> {
    let folder = Folder::at(&args.dir);
    if let Some(target) = &args.install {
        folder.expect_a_run()?;
        let best = load_net(&folder.best_net())?;
        if target.exists() {
            load_net(target).context("only a net may be replaced")?;
        }
        save(target, best.to_bytes())?;
        say(&format!("installed {} as {}", folder.best_net().display(), target.display()));
    } else if args.pause || args.resume {
        folder.expect_a_run()?;
        folder.set_paused(args.pause)?;
    } else {
        let _lock = folder.lock()?;
        let mut learner = Learner::open(&folder, &args)?;
        for _ in 0..args.rounds.unwrap_or(u64::MAX) {
            if learner.run_round()?.is_break() {
                break;
            }
        }
    }
    Ok(())
}
