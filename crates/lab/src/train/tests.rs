use clap::Parser;
use plumb_board::{Position, Square};
use plumb_eval::{
    SCORE_PER_LOGIT,
    nnue::{Network, Shape, Sight},
};
use tempfile::TempDir;

use super::{
    gradient::{Pass, Worker},
    lanes::LANES,
    model::WEIGHT_LIMIT,
    samples::Sample,
    *,
};
use crate::data::{Appender, tests::random_games};

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    args: Args,
}

/// A folder with a file of random games that are scored by material.
struct Bench(TempDir);

impl Bench {
    fn new(games: usize) -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        let appender = Appender::open(Path::new(&bench.path("a.games"))).unwrap();
        random_games(1, games).iter().for_each(|game| appender.append(game).unwrap());
        bench
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn args(&self, output: &str, flags: &str) -> Args {
        let start = ["train".to_owned(), self.path("a.games"), "-o".to_owned(), self.path(output)];
        Command::parse_from(start.into_iter().chain(flags.split_whitespace().map(String::from))).args
    }

    fn prepare(&self, output: &str, flags: &str) -> (Trainer, Dataset) {
        let args = self.args(output, flags);
        (args.trainer().unwrap(), Dataset::load(&args.data, &args.settings).unwrap())
    }

    fn failure(&self, output: &str, flags: &str) -> String {
        format!("{:#}", run(self.args(output, flags)).unwrap_err())
    }
}

fn positions(seed: u64, games: usize) -> Vec<Position> {
    random_games(seed, games).iter().flat_map(|game| game.positions().map(|(position, _)| position)).collect()
}

#[test]
fn gradients_agree_with_finite_differences() {
    const NUDGE: f32 = 2e-3;
    let mut random = Random::new(1);
    let samples: Vec<_> =
        positions(1, 1).iter().step_by(15).filter_map(|position| Sample::new(position, 0.9)).collect();
    // One width for each size of tile.
    let shape = |width, sight, is_deep| Shape::new(width, 4, sight).unwrap().deep_if(is_deep).unwrap();
    for shape in [
        shape(32, Sight::Pieces, false),
        shape(64, Sight::Relations, false),
        shape(256, Sight::Pieces, false),
        shape(64, Sight::Counts, false),
        shape(128, Sight::Counts, true),
    ] {
        let (width, sight, mut model) = (shape.width(), shape.sight(), Model::random(shape, Random::new(2)));
        // Larger sums, so that both ends of the clipping are reached. A count would carry a nudge across them.
        let scale = if sight == Sight::Counts { 1.0 } else { 4.0 };
        model.inputs.iter_mut().for_each(|vector| *vector = *vector * scale);
        for vector in &mut model.counts {
            vector.0 = [(); _].map(|()| 0.004 * random.fraction() as f32 - 0.002);
        }
        let mut worker = Worker::new(&model);
        worker.differentiate(&model, &[&samples]);

        let (mut checked, mut disagreed, outputs) = (0, 0, model.families().len() - 1);
        for (family, (slopes, _)) in worker.gradient.families().into_iter().enumerate() {
            let is_used = |&index: &usize| slopes[index] != lanes::Lanes::ZERO;
            // Three shares no factor with the length of a row, so each part of a row still gets its turn.
            let stride = if width > 32 && family < outputs - 1 { 3 } else { 1 };
            let used: Vec<_> = (0..slopes.len()).filter(is_used).step_by(stride).collect();
            // Lane 0 of a bucket's last vector is its bias.
            for (&index, lane) in used.iter().flat_map(|index| [(index, 0), (index, random.below(LANES))]) {
                let mut loss_after = |change: f32| {
                    model.families()[family].0[index].0[lane] += change;
                    mean_loss(&model, &samples).unwrap() * samples.len() as f64
                };
                let (above, below, _) = (loss_after(NUDGE), loss_after(-2.0 * NUDGE), loss_after(NUDGE));
                let (numeric, analytic) = ((above - below) as f32 / (2.0 * NUDGE), slopes[index].0[lane]);
                let agrees = (numeric - analytic).abs() < 1e-4 + 0.01 * analytic.abs();
                // The activation has a corner at 1, across which a difference is not a slope.
                let has_corner = family < outputs || shape.is_deep();
                assert!(agrees || has_corner, "output {index}: {numeric} against {analytic}");
                checked += usize::from(analytic.abs() > 1e-3);
                disagreed += usize::from(!agrees);
            }
        }
        assert!(checked > 100 && disagreed * 50 < checked, "{disagreed} of {checked} at width {width}");
    }
}

#[test]
fn each_gradient_of_a_tail_agrees_with_its_finite_difference() {
    const NUDGE: f32 = 1e-3;
    let samples = [Sample::new(&positions(1, 1)[20], 0.9).unwrap()];
    let shape = Shape::new(64, 1, Sight::Counts).unwrap().deep_if(true).unwrap();
    let mut model = Model::random(shape, Random::new(2));
    let mut worker = Worker::new(&model);
    worker.differentiate(&model, &[&samples]);
    let slopes: Vec<f32> = worker.gradient.tails()[0].floats().collect();
    for (index, &analytic) in slopes.iter().enumerate() {
        let mut loss_after = |change: f32| {
            model.bucket_mut(0).1[index / LANES].0[index % LANES] += change;
            mean_loss(&model, &samples).unwrap() as f32
        };
        let (above, below, _) = (loss_after(NUDGE), loss_after(-2.0 * NUDGE), loss_after(NUDGE));
        let numeric = (above - below) / (2.0 * NUDGE);
        assert!((numeric - analytic).abs() < 1e-4, "{index}: {numeric} against {analytic}");
    }
    assert!(slopes.iter().filter(|slope| slope.abs() > 1e-3).count() > 300);
}

#[test]
fn training_learns_material_and_the_quantised_net_agrees_with_the_float_one() {
    let (mut trainer, dataset) = Bench::new(400)
        .prepare("a.net", "--width 32 --relations --epochs 3 --batch 256 --result-weight 0 --validation 0.1");
    let before = mean_loss(&trainer.model, &dataset.validation).unwrap();
    while !trainer.is_finished() {
        trainer.run_epoch(&dataset, |_| {});
    }
    let after = trainer.history[2].validation.unwrap();
    assert!(after < before / 20.0, "{before} fell only to {after}");

    let network = trainer.model.quantise().unwrap();
    let rounded = Model::from(&network);
    assert_eq!(rounded.quantise().unwrap(), network);
    let (positions, mut total_error) = (positions(9, 10), 0.0);
    for position in &positions {
        let sample = Sample::new(position, 0.0).unwrap();
        let error = |model| {
            let score = Pass::<1>::new(model).forward(&sample) * SCORE_PER_LOGIT as f32;
            (score - network.evaluate(position) as f32).abs()
        };
        assert!(error(&rounded) < 1.01, "{position}");
        total_error += error(&trainer.model);
    }
    assert!(total_error / (positions.len() as f32) < 8.0, "{total_error} over {}", positions.len());
}

#[test]
fn the_trainer_sees_the_counts_that_the_engine_does() {
    let (mut trainer, dataset) =
        Bench::new(60).prepare("a.net", "--width 32 --counts --epochs 1 --batch 256");
    trainer.run_epoch(&dataset, |_| {});
    // Sums without the spare bit, which the engine drops.
    let mut parameters = trainer.model.quantise().unwrap().parameters();
    parameters.input_weights.iter_mut().chain(&mut parameters.hidden_biases).for_each(|weight| *weight &= !1);
    parameters.count_weights.iter_mut().for_each(|weight| *weight &= !1);
    assert!(parameters.count_weights.chunks(32).filter(|row| row != &[0; 32]).count() > 120);
    let network = Network::new(&parameters).unwrap();
    let model = Model::from(&network);
    for position in positions(9, 10) {
        let score = Pass::<1>::new(&model).forward(&Sample::new(&position, 0.0).unwrap());
        assert!(
            (score * SCORE_PER_LOGIT as f32 - network.evaluate(&position) as f32).abs() < 1.01,
            "{position}"
        );
    }
}

#[test]
fn a_deep_net_learns_and_the_engine_plays_what_it_learned() {
    let (mut trainer, dataset) = Bench::new(150)
        .prepare("a.net", "--width 64 --deep --epochs 2 --batch 128 --result-weight 0 --validation 0.1");
    let before = mean_loss(&trainer.model, &dataset.validation).unwrap();
    trainer.run_epoch(&dataset, |_| {});
    let mut trainer = Trainer::from_checkpoint(&trainer.checkpoint().unwrap()).unwrap();
    let after = trainer.run_epoch(&dataset, |_| {}).validation.unwrap();
    assert!(after < before / 10.0, "{before} fell only to {after}");

    let network = trainer.model.quantise().unwrap();
    let rounded = Model::from(&network);
    assert_eq!(rounded.quantise().unwrap(), network);
    assert!(trainer.model.as_played().inputs == rounded.inputs);
    let wider = rounded.widened(Some(192), Sight::Pieces, 1).unwrap().quantise().unwrap();
    let (positions, mut total_error) = (positions(9, 5), 0.0);
    for position in &positions {
        let score = Pass::<1>::new(&rounded).forward(&Sample::new(position, 0.0).unwrap());
        total_error += (score * SCORE_PER_LOGIT as f32 - network.evaluate(position) as f32).abs();
        assert_eq!(wider.evaluate(position), network.evaluate(position));
    }
    // The engine rounds the pairwise products, and the trainer does not.
    assert!(total_error / (positions.len() as f32) < 8.0, "{total_error} over {}", positions.len());
}

#[test]
fn wild_steps_leave_a_deep_net_that_fits_its_bytes() {
    let (mut trainer, dataset) = Bench::new(20)
        .prepare("a.net", "--width 64 --deep --batch 64 --learning-rate 1 --weight-decay 0 --smoothing 0");
    trainer.run_epoch(&dataset, |_| {});
    let parameters = trainer.model.quantise().unwrap().parameters();
    assert_eq!(
        [parameters.input_weights.iter().max(), parameters.output_weights.iter().max()],
        [Some(&127); 2]
    );
}

#[test]
fn targets_lean_towards_later_scores_and_the_result() {
    let mut game = random_games(1, 1).remove(0);
    game.plies.truncate(2);
    (game.plies[0].score, game.plies[1].score, game.outcome) = (0, 0, data::Outcome::WhiteWins);
    let targets = |lambda, result_weight| {
        samples::targets(&game, &Settings { lambda, result_weight, ..Settings::default() })
    };
    assert_eq!(targets(0.0, 0.0), [0.5, 0.5]);
    assert_eq!(targets(0.0, 0.5), [0.75, 0.25]);
    assert_eq!(targets(0.5, 0.0), [0.625, 0.25]);
    assert_eq!(targets(1.0, 0.0), [1.0, 0.0]);
}

#[test]
fn wild_steps_leave_weights_that_the_engine_can_hold() {
    let (mut trainer, dataset) = Bench::new(20)
        .prepare("a.net", "--width 32 --counts --batch 1 --learning-rate 1 --weight-decay 0 --smoothing 0");
    trainer.run_epoch(&dataset, |_| {});
    let largest = trainer.model.vectors().flat_map(|vector| vector.0).map(f32::abs).fold(0.0, f32::max);
    assert_eq!(largest, WEIGHT_LIMIT);
    let weights = trainer.model.quantise().unwrap().parameters().count_weights;
    assert_eq!([weights.iter().min(), weights.iter().max()], [Some(&-127), Some(&127)]);
}

#[test]
fn smoothing_spreads_a_weight_over_the_board_and_not_round_its_edge() {
    let mut weights = vec![lanes::Lanes::ZERO; 2 * Square::ALL.len()];
    weights[2 * Square::H4.index()].0[0] = 1.0;
    optimiser::smooth(&mut weights, 2, 0.01);
    let percent = |square: Square| (100.0 * weights[2 * square.index()].0[0]).round();
    let squares = [Square::H4, Square::G4, Square::H3, Square::H5, Square::A5];
    assert_eq!(squares.map(percent), [97.0, 1.0, 1.0, 1.0, 0.0]);
}

#[test]
fn whole_games_are_held_out_even_when_they_occur_twice() {
    let bench = Bench::new(40);
    let (args, games) = (bench.args("a.net", "--validation 0.3 --result-weight 1"), random_games(1, 40));
    let load = |paths: &[PathBuf]| Dataset::load(paths, &args.settings).unwrap();
    let (once, twice) = (load(&args.data), load(&[&args.data[..], &args.data].concat()));
    assert!(!once.validation.is_empty());
    assert_eq!(twice.validation.len(), 2 * once.validation.len());

    // Held-out samples keep their order, so they must be some of the games, end to end.
    let describe = |sample: &Sample| {
        let mut rows = samples::Rows::default();
        sample.list_rows(Sight::Counts, &mut rows);
        (rows, sample.target)
    };
    let held_out: Vec<_> = once.validation.iter().map(describe).collect();
    let rest = games.iter().fold(&held_out[..], |rest, game| {
        let sample =
            |(position, _): (Position, _)| Sample::new(&position, game.outcome.points(position.turn()));
        let samples: Vec<_> =
            game.quiet_positions().filter_map(sample).map(|sample| describe(&sample)).collect();
        rest.strip_prefix(&samples[..]).unwrap_or(rest)
    });
    assert!(rest.is_empty());

    let (_, capped) = bench.prepare("a.net", "--positions 500");
    assert_eq!(capped.training.len() + capped.validation.len(), 500);
}

#[test]
fn a_resumed_run_gives_the_same_net_as_an_unbroken_one() {
    let (bench, flags) = (Bench::new(30), "--width 32 --epochs 3 --batch 256 --threads 2 --validation 0.2");
    run(bench.args("whole.net", flags)).unwrap();

    let (mut trainer, dataset) = bench.prepare("broken.net", flags);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| trainer.run_epoch(&dataset, |_| {}));
    let checkpoint = bench.path("broken.net.checkpoint");
    fs::write(&checkpoint, trainer.checkpoint().unwrap()).unwrap();

    assert!(bench.failure("broken.net", flags).contains("add --resume"));
    let changed = format!("{flags} --resume --learning-rate 0.5");
    assert!(bench.failure("broken.net", &changed).contains("made with --learning-rate 0.0"));
    run(bench.args("broken.net", &format!("{flags} --resume"))).unwrap();
    assert!(!Path::new(&checkpoint).exists());
    let read = |name| fs::read(bench.path(name)).unwrap();
    assert!(read("whole.net") == read("broken.net"));
    assert_eq!(String::from_utf8(read("broken.net.svg")).unwrap().matches("<circle").count(), 6);
}

#[test]
fn a_warm_start_begins_with_the_given_net() {
    let bench = Bench::new(5);
    run(bench.args("first.net", "--width 64 --buckets 3 --epochs 1")).unwrap();
    let mut args = bench.args("second.net", "--epochs 1 --learning-rate 0");
    args.warm_start = Some(bench.path("first.net").into());
    run(args).unwrap();
    let load = |name| Network::load(Path::new(&bench.path(name))).unwrap();
    assert_eq!(load("first.net"), load("second.net"));

    let warm = format!("--epochs 1 --learning-rate 0 --warm-start {}", bench.path("first.net"));
    run(bench.args("grown.net", &format!("{warm} --widen 160 --counts"))).unwrap();
    let (first, grown) = (load("first.net"), load("grown.net"));
    assert_eq!(grown.shape(), Shape::new(160, 3, Sight::Counts).unwrap());
    assert!(positions(2, 1).iter().all(|position| grown.evaluate(position) == first.evaluate(position)));
    assert!(
        bench.failure("narrow.net", &format!("{warm} --widen 32")).contains("less than the net's width, 64")
    );
}

#[test]
fn mistakes_are_named_before_any_training() {
    let bench = Bench::new(5);
    assert!(bench.failure("a.games", "").contains("would be lost"));
    assert!(bench.failure("absent/a.net", "").contains("cannot write"));
    assert!(bench.failure("a.net", "--width 100").contains("multiple of 32"));
    assert!(bench.failure("a.net", "--width 96 --deep").contains("multiple of 64"));
    assert!(bench.failure("a.net", "--validation 1").contains("no quiet position"));
    assert!(bench.failure("a.net", "--resume").contains("cannot resume"));
    for flag in ["--learning-rate=NaN", "--result-weight=2", "--epochs=0", "--batch=0", "--threads=0"] {
        assert!(Command::try_parse_from(["train", "a.games", "-o", "a.net", flag]).is_err(), "{flag}");
    }
}

#[test]
fn version_1_checkpoints_are_read_and_damaged_ones_refused() {
    let header = concat!(
        r#"{"settings":{"width":32,"buckets":1,"epochs":2,"batch":64,"learning-rate":0.5,"weight-decay":0.0,"#,
        r#""smoothing":1.0,"result-weight":0.25,"validation":0.0,"positions":null,"seed":1},"steps":7,"#,
        r#""history":[{"training":0.125,"validation":null}]}"#,
    );
    let (weights, shared) = (768 + 1 + 3, 12 + 1 + 3);
    let mut bytes = [b"PLUMBCKP\x01\0\0\0", header.as_bytes(), b"\n"].concat();
    bytes.extend((0..32 * (weights + 2 * (weights + shared))).flat_map(|index| (index as f32).to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

    let mut trainer = Trainer::from_checkpoint(&bytes).unwrap();
    assert_eq!((trainer.optimiser.steps, trainer.history.len()), (7, 1));
    assert_eq!(trainer.model.hidden_biases[0].0[1], 768.0 * 32.0 + 1.0);
    let floats =
        |bytes: &[u8]| bytes[bytes.iter().position(|&byte| byte == b'\n').unwrap()..bytes.len() - 4].to_vec();
    assert!(floats(&trainer.checkpoint().unwrap()) == floats(&bytes));
    assert!(!trainer.settings.relations);
    for (place, reason) in
        [(0, "not a Plumb checkpoint"), (8, "version 3"), (20, "damaged"), (999, "damaged")]
    {
        let mut changed = bytes.clone();
        changed[place] ^= 2;
        assert!(Trainer::from_checkpoint(&changed).err().unwrap().to_string().contains(reason));
        assert!(Trainer::from_checkpoint(&bytes[..place]).is_err());
    }
}
