//! Train a network on self-play games. `docs/internals/network.md` explains the method.

mod checkpoint;
mod gradient;
mod heads;
mod lanes;
mod model;
mod optimiser;
mod samples;
mod settings;
#[cfg(test)]
mod tests;
mod trainer;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use plumb_board::random::Random;
use plumb_formats::atomic::AtomicFile;

use self::{gradient::mean_loss, trainer::Losses};
pub use self::{
    model::Model,
    samples::Dataset,
    settings::{Settings, number_up_to},
    trainer::Trainer,
};
use crate::{
    data,
    plot::{Chart, Curve},
    save, say,
    teacher::load_net,
};

#[derive(clap::Args)]
pub struct Args {
    /// Files of self-play games
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the network
    #[arg(short, long, value_name = "NET")]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
    /// Start from this network's weights, width, buckets and layers
    #[arg(long, value_name = "NET", conflicts_with_all = ["width", "buckets", "deep"])]
    warm_start: Option<PathBuf>,
    /// Add neurons to the warm start, up to this width
    #[arg(long, value_name = "N", requires = "warm_start")]
    widen: Option<usize>,
    /// Go on from NET.checkpoint, which an interrupted run of the same command left
    #[arg(long)]
    resume: bool,
    /// Where to draw the loss [default: NET.svg]
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
    /// Threads to train on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.check_outputs()?;
    let mut trainer = args.trainer()?;
    let dataset = Dataset::load(&args.data, &trainer.settings)?;
    let (training, validation) = (dataset.training.len(), dataset.validation.len());
    say(&format!("{} games: {training} positions to train on, {validation} held out", dataset.games));

    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build()?;
    pool.install(|| {
        train(&mut trainer, &dataset, &args)?;
        let network = trainer.model.quantise()?;
        save(&args.output, network.to_bytes())?;
        let loss = loss_text(mean_loss(&Model::from(&network), &dataset.validation));
        say(&format!("wrote {}: validation loss {loss} with rounded weights", args.output.display()));
        let checkpoint = args.checkpoint();
        fs::remove_file(&checkpoint).with_context(|| format!("cannot remove {}", checkpoint.display()))
    })
}

fn train(trainer: &mut Trainer, dataset: &Dataset, args: &Args) -> anyhow::Result<()> {
    let (positions, epochs) = (dataset.training.len(), trainer.settings.epochs);
    let remaining = u64::from(epochs).saturating_sub(trainer.history.len() as u64);
    let bar = ProgressBar::new(remaining * positions as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?);
    while !trainer.is_finished() {
        let started = Instant::now();
        let losses = trainer.run_epoch(dataset, |samples| bar.inc(samples as u64));
        let speed = positions as f64 / started.elapsed().as_secs_f64();
        save(&args.checkpoint(), trainer.checkpoint()?)?;
        save(&args.plot(), plot(&trainer.history)?)?;
        let line = format!(
            "epoch {}/{epochs}: {positions} positions, {speed:.0} positions/s, training loss {}, validation loss {}",
            trainer.history.len(),
            loss_text(Some(losses.training)),
            loss_text(losses.validation),
        );
        bar.suspend(|| say(&line));
    }
    bar.finish_and_clear();
    Ok(())
}

impl Args {
    fn checkpoint(&self) -> PathBuf {
        self.output.with_added_extension("checkpoint")
    }

    fn plot(&self) -> PathBuf {
        self.plot.clone().unwrap_or_else(|| self.output.with_added_extension("svg"))
    }

    /// Finds out now, not after the last epoch, whether the results can be written.
    fn check_outputs(&self) -> anyhow::Result<()> {
        for path in [&self.output, &self.plot()] {
            ensure!(
                !data::holds_games(path),
                "{} holds self-play games, which would be lost",
                path.display()
            );
            AtomicFile::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn trainer(&self) -> anyhow::Result<Trainer> {
        let (fresh, checkpoint) = (self.fresh_trainer()?, self.checkpoint());
        if self.resume {
            return resume(&checkpoint, &fresh.settings)
                .with_context(|| format!("cannot resume from {}", checkpoint.display()));
        }
        ensure!(
            !checkpoint.exists(),
            "{} is left from an unfinished run: add --resume, or delete it",
            checkpoint.display()
        );
        Ok(fresh)
    }

    fn fresh_trainer(&self) -> anyhow::Result<Trainer> {
        let (seed, sight) = (self.settings.seed, self.settings.sight());
        let model = match &self.warm_start {
            Some(path) => {
                Model::from(&*load_net(path)?).widened(self.widen, sight, seed).context("--widen")?
            }
            None => Model::random(self.settings.shape()?, Random::new(!seed)),
        };
        Ok(Trainer::new(self.settings.clone(), model))
    }
}

fn resume(checkpoint: &Path, settings: &Settings) -> anyhow::Result<Trainer> {
    let trainer = Trainer::from_checkpoint(&fs::read(checkpoint)?)?;
    match trainer.settings.difference(settings) {
        Some((flag, serde_json::Value::Null)) => bail!("it was made without --{flag}"),
        Some((flag, value)) => bail!("it was made with --{flag} {value}"),
        None => Ok(trainer),
    }
}

fn plot(history: &[Losses]) -> anyhow::Result<String> {
    let curve = |name, loss: fn(&Losses) -> Option<f64>| {
        let points = (1..).zip(history).filter_map(|(epoch, losses)| Some((f64::from(epoch), loss(losses)?)));
        Curve { name, points: points.collect() }
    };
    let curves = vec![
        curve("training", |losses| Some(losses.training)),
        curve("validation", |losses| losses.validation),
    ];
    Chart { title: "Mean squared error in expected points", x_label: "epoch", curves, intervals: Vec::new() }
        .svg()
}

fn loss_text(loss: Option<f64>) -> String {
    loss.map_or("unknown".to_owned(), |loss| format!("{loss:.6}"))
}
