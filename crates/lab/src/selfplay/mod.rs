//! `plumb-lab selfplay`: Plumb plays itself, and each game goes to the data file as it ends.

pub mod game;
pub mod starts;

use std::{
    hash::{BuildHasher, RandomState},
    num::NonZeroUsize,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Instant, SystemTime},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use plumb_formats::shard::Shard;

use crate::{
    arena::openings::random_for,
    data::Appender,
    teacher::{self, TeacherArgs},
    train::number_up_to,
};

#[derive(clap::Args)]
pub struct Args {
    /// The data file to append to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Games to play, in all shards together [default: until stopped]
    #[arg(long)]
    games: Option<u64>,
    /// Start no game after this long
    #[arg(long)]
    seconds: Option<u64>,
    /// The same seed gives the same games [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Play only every Nth game, starting with game I
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Play up to this many quiet positions of each search's line before searching again
    #[arg(long, value_name = "N", default_value_t = NonZeroUsize::MIN)]
    stride: NonZeroUsize,
    /// Search again more deeply where a search and the static score differ by this many expected points
    #[arg(long, value_name = "POINTS", default_value_t = 1.0, value_parser = number_up_to::<1>)]
    deepen: f32,
    #[command(flatten)]
    teacher: TeacherArgs,
}

pub fn run(args: Args) -> Result<()> {
    let teachers =
        args.teacher.teachers()?.into_iter().map(|teacher| teacher.deepening_beyond(args.deepen)).collect();
    let file = Appender::open(&args.output)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let [begun, games, positions, quiet] = [0; 4].map(AtomicU64::new);
    let (started, progress) = (Instant::now(), ProgressBar::no_length());
    progress.set_style(ProgressStyle::with_template("{elapsed_precise} {human_pos} positions, {per_sec}")?);

    teacher::employ(teachers, |teacher| {
        loop {
            let number = args.shard.number(begun.fetch_add(1, Relaxed));
            let out_of_time = args.seconds.is_some_and(|seconds| started.elapsed().as_secs() >= seconds);
            if out_of_time || args.games.is_some_and(|games| number > games) {
                return Ok(());
            }
            let record = game::self_play(teacher, args.stride.get(), &mut random_for(seed, number));
            file.append(&record)?;
            games.fetch_add(1, Relaxed);
            positions.fetch_add(record.plies.len() as u64, Relaxed);
            quiet.fetch_add(record.quiet_positions().count() as u64, Relaxed);
            progress.inc(record.plies.len() as u64);
        }
    })?;
    progress.finish_and_clear();
    let [games, positions, quiet] = [games, positions, quiet].map(AtomicU64::into_inner);
    let seconds = started.elapsed().as_secs_f64();
    crate::say(&format!(
        "{games} games, {positions} positions ({quiet} quiet) in {seconds:.0} s, seed {seed}"
    ));
    Ok(())
}

/// A seed that no other run has had.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}
