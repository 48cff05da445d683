//! One round. Games are on disk as they end and all else when the round does, so a kill costs at most its
//! training and its matches.

use std::{
    fs,
    ops::ControlFlow::{self, Break, Continue},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use anyhow::{Context, Result, ensure};
use plumb_board::random::Random;
use plumb_eval::{
    EvalKind,
    nnue::{Network, Sight},
};

use super::{
    Args, Recipe,
    folder::Folder,
    pacer::Pacer,
    progress::{Progress, Round},
    window::{Window, count_games},
};
use crate::{
    arena::{openings::random_for, statistics::Pentanomial},
    data::{self, Appender},
    duel::Duel,
    save,
    selfplay::{fresh_seed, game},
    tables::Tables,
    teacher::{self, NodeLimit, Teacher, load_net},
    train::{Dataset, Model, Settings, Trainer},
    yardstick::Yardstick,
};

/// With fewer positions than this the learning rate is lower, by the root of the share. A net knows far
/// more than a small window can teach it again, and large steps would trade that for the window's noise.
const LARGE_WINDOW: f32 = 50e6;

pub struct Learner<'a> {
    folder: &'a Folder,
    recipe: &'a Recipe,
    pacer: Pacer<'a>,
    threads: usize,
    tables: Option<Arc<Tables>>,
    yardstick: Yardstick,
    start: Arc<Network>,
    best: Arc<Network>,
    /// With a large window training goes on from here, promoted or not, since a short match often errs.
    student: Model,
    seed: u64,
}

impl<'a> Learner<'a> {
    pub fn open(folder: &'a Folder, args: &'a Args) -> Result<Self> {
        let (recipe, tables) = (&args.recipe, args.resources.tables()?);
        let progress = Progress::load(folder)?.map_or_else(|| begin(folder, recipe), Ok)?;
        let (start, best) = (load_net(&folder.start_net())?, load_net(&folder.best_net())?);
        let student = load_student(folder)?.unwrap_or_else(|| Model::from(&*best));
        let seed = recipe.seed.unwrap_or_else(fresh_seed);
        let student = student.widened(recipe.width, Sight::Pieces, seed).context("--width")?;
        let (round, hours) = (progress.rounds.len() + 1, progress.cpu_hours);
        let state = if folder.is_paused() { "paused until `learn --resume`" } else { "starting" };
        folder.log(&format!("{state} in round {round}, after {hours:.2} CPU hours, with seed {seed}"));
        let (pacer, threads) = (Pacer::new(folder, progress, args.hours)?, args.resources.threads());
        Ok(Self {
            folder,
            recipe,
            pacer,
            threads,
            tables,
            yardstick: Yardstick::load(None)?,
            start,
            best,
            student,
            seed,
        })
    }

    /// Breaks if the time ran out first.
    pub fn run_round(&mut self) -> Result<ControlFlow<()>> {
        let number = self.pacer.save(None)?.rounds.len() as u64 + 1;
        let mut seeds = random_for(self.seed, number);
        let ended = self.play_train_and_judge([(); 4].map(|()| seeds.next_u64()))?;
        let progress = self.pacer.save(ended.clone())?;
        let Some(round) = ended else { return Ok(Break(())) };
        save(&self.folder.plot(), progress.plot()?)?;
        self.folder.log(&describe(number, progress.cpu_hours, &round));
        let window = Window(self.folder);
        window.admit(&self.folder.new_games())?;
        window.trim(u64::from(self.recipe.disk) << 20)?;
        Ok(Continue(()))
    }

    fn play_train_and_judge(&mut self, seeds: [u64; 4]) -> Result<Option<Round>> {
        let games = Appender::open(&self.folder.new_games())?;
        self.self_play(&games, seeds[0])?;
        if self.pacer.is_out_of_time() {
            return Ok(None);
        }
        let (mut trainer, window) = self.train(seeds[1])?;
        let candidate = Arc::new(trainer.model.quantise()?);
        let [loss, best_loss] = [&candidate, &self.best].map(|net| self.yardstick.errors(net).loss());
        let against_best = self.duel(&candidate, &self.best, &games, seeds[2])?;
        let against_start = deserves_promotion(against_best, loss < best_loss)
            .then(|| self.duel(&candidate, &self.start, &games, seeds[3]))
            .transpose()?;
        if self.pacer.is_out_of_time() {
            return Ok(None);
        }
        save(&self.folder.student(), trainer.checkpoint()?)?;
        self.student = trainer.model;
        if against_start.is_some() {
            save(&self.folder.best_net(), candidate.to_bytes())?;
            self.best = candidate;
        }
        Ok(Some(Round { cpu_hours: 0.0, window, loss, against_best, against_start }))
    }

    fn self_play(&self, games: &Appender, seed: u64) -> Result<()> {
        let (path, recipe) = (self.folder.new_games(), self.recipe);
        // A file that a kill left with only part of one game counts as empty.
        let begun =
            AtomicU64::new(if data::holds_games(&path) { count_games(&path).unwrap_or(0) } else { 0 });
        let teacher = |_| {
            Teacher::new(
                EvalKind::Nnue(self.best.clone()),
                NodeLimit::Soft(recipe.nodes),
                self.tables.clone(),
            )
            .map(|teacher| teacher.deepening_beyond(recipe.deepen))
        };
        teacher::employ((0..self.threads).map(teacher).collect::<Result<_>>()?, |teacher| {
            while self.pacer.goes_on()?
                && let number = begun.fetch_add(1, Relaxed)
                && number < recipe.games
            {
                games.append(&game::self_play(
                    teacher,
                    recipe.stride.into(),
                    &mut random_for(seed, number),
                ))?;
            }
            Ok(())
        })
    }

    /// One pass of the student over the window, and the window's size.
    fn train(&self, seed: u64) -> Result<(Trainer, usize)> {
        let (window, recipe) = (Window(self.folder), self.recipe);
        window.admit_dropped_files()?;
        let mut settings = Settings {
            epochs: 1,
            weight_decay: 0.0,
            smoothing: 0.0,
            result_weight: recipe.result_weight,
            lambda: recipe.lambda,
            validation: 0.0,
            positions: Some(recipe.window),
            seed,
            ..Settings::default()
        };
        let dataset = Dataset::load(&window.files()?, &settings)?;
        let positions = dataset.training.len();
        settings.learning_rate = recipe.learning_rate * (positions as f32 / LARGE_WINDOW).min(1.0).sqrt();
        // A student would learn a small window by heart, seeing it round after round. While the window holds
        // every game so far, nothing is lost by starting again from the first net.
        let holds_all = positions < recipe.window.get() && !window.has_lost_games()?;
        let student = match holds_all && (positions as f32) < LARGE_WINDOW {
            true => Model::from(&*self.start).grown(self.student.shape, Random::new(!seed)),
            false => self.student.clone(),
        };
        let mut trainer = Trainer::new(settings, student);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        pool.install(|| trainer.run_epoch(&dataset, |_| self.pacer.wait_while_paused()));
        Ok((trainer, positions))
    }

    /// A match's games have scores like any others, so they join the window.
    fn duel(
        &self,
        challenger: &Arc<Network>,
        holder: &Arc<Network>,
        games: &Appender,
        seed: u64,
    ) -> Result<Pentanomial> {
        let Recipe { pairs, match_nodes: nodes, .. } = *self.recipe;
        let duel = Duel { pairs, nodes, seed, threads: self.threads, tables: self.tables.clone() };
        duel.play(challenger, holder, |record| games.append(record).and_then(|()| self.pacer.goes_on()))
    }
}

fn begin(folder: &Folder, recipe: &Recipe) -> Result<Progress> {
    let start = recipe.start.as_deref().map_or_else(|| Ok(Network::built_in()), load_net)?.to_bytes();
    for path in [folder.start_net(), folder.best_net()] {
        let is_free = !path.exists() || fs::read(&path).is_ok_and(|bytes| bytes == start);
        ensure!(
            is_free,
            "a new run would replace {}; move it away, and name it with --start",
            path.display()
        );
        save(&path, &start)?;
    }
    let progress = Progress::new();
    progress.save(folder)?;
    Ok(progress)
}

fn load_student(folder: &Folder) -> Result<Option<Model>> {
    let path = folder.student();
    let load = || anyhow::Ok(Trainer::from_checkpoint(&fs::read(&path)?)?.model);
    let student = path.exists().then(load).transpose();
    student.with_context(|| format!("cannot read {}; delete it to go on from the best net", path.display()))
}

/// A short match cannot see a few Elo, so a net that fits the yardstick better is promoted unless it clearly
/// loses. But the yardstick flatters nets like the one that scored it, so any other need only win.
fn deserves_promotion(against_best: Pentanomial, has_lower_loss: bool) -> bool {
    against_best
        .estimate()
        .is_some_and(|estimate| estimate.elo > 0.0 || has_lower_loss && estimate.interval[1] > 0.0)
}

fn describe(number: u64, cpu_hours: f64, round: &Round) -> String {
    let result =
        |pairs: Pentanomial| pairs.estimate().map(|estimate| estimate.to_string()).unwrap_or_default();
    let verdict = match round.against_start {
        Some(pairs) => format!("promoted; against the first {}", result(pairs)),
        None => "not promoted".to_owned(),
    };
    format!(
        "round {number}, {cpu_hours:.2} CPU hours: {} positions, loss {:.6}; against the best {}; {verdict}",
        round.window,
        round.loss,
        result(round.against_best)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_yardstick_decides_only_a_narrow_loss() {
        let verdicts = |pairs| [false, true].map(|lower| deserves_promotion(Pentanomial(pairs), lower));
        assert_eq!(verdicts([10, 42, 100, 40, 10]), [false, true]);
        assert_eq!(verdicts([10, 40, 100, 42, 10]), [true, true]);
        assert_eq!(verdicts([5, 20, 100, 60, 15]), [true, true]);
        assert_eq!(verdicts([15, 60, 100, 20, 5]), [false, false]);
        assert_eq!(verdicts([0; 5]), [false, false]);
    }
}
