//! The yardstick: frozen positions with the scores of a search far deeper than self-play's.
//!
//! A validation loss compares a net with a shallow search that used the net, and so rewards it for staying
//! as it is. A deep search owes much less to the net that it ran on.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::{Result, ensure};
use plumb_board::{Game, Position};
use plumb_eval::nnue::Network;

use crate::{
    arena::openings::random_for,
    data::{self, Appender, Outcome, Record},
    selfplay::game,
    teacher::{self, NodeLimit, Teacher, TeacherArgs},
};

/// The games that supply the positions are cheap ones.
const GAME_NODES: u64 = 600;
/// A game's positions are much alike, so only one in this many is taken.
const TAKEN_ONE_IN: usize = 30;

pub struct Yardstick {
    /// Each position, with the points that the deep search expects for the side to move.
    positions: Vec<(Position, f64)>,
}

/// A net's squared error in expected points on each position.
pub struct Errors(Vec<f64>);

fn expected_points(score: f64) -> f64 {
    data::expected_points(score as f32).into()
}

impl Yardstick {
    /// The positions of a file of games, or the built-in ones.
    pub fn load(path: Option<&PathBuf>) -> Result<Self> {
        let mut positions = Vec::new();
        let add = |record: Record| {
            let labelled = record.quiet_positions();
            positions.extend(labelled.map(|(position, ply)| (position, expected_points(ply.score.into()))));
            Ok(())
        };
        match path {
            Some(path) => data::read(std::slice::from_ref(path), add)?,
            None => data::read_from(&include_bytes!("../yardstick.games")[..], "the yardstick", add)?,
        }
        ensure!(!positions.is_empty(), "the yardstick has no quiet position");
        Ok(Self { positions })
    }

    /// A net's scores count at the scale that suits them best, since scale alone changes no choice of move.
    pub fn errors(&self, net: &Network) -> Errors {
        let scores: Vec<f64> =
            self.positions.iter().map(|(position, _)| net.evaluate(position).into()).collect();
        let errors_at = |scale: f64| {
            let pairs = scores.iter().zip(&self.positions);
            Errors(
                pairs.map(|(score, (_, target))| (expected_points(scale * score) - target).powi(2)).collect(),
            )
        };
        // Ternary search.
        let (mut low, mut high) = (0.25, 4.0);
        while high - low > 0.002 {
            let third = (high - low) / 3.0;
            match errors_at(low + third).loss() < errors_at(high - third).loss() {
                true => high -= third,
                false => low += third,
            }
        }
        errors_at(low)
    }
}

impl Errors {
    pub fn loss(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// The change in loss from `base` in percent, and the half-width of its 95% interval.
    pub fn change_from(&self, base: &Self) -> (f64, f64) {
        let (change, count) = (self.loss() - base.loss(), self.0.len() as f64);
        let squares: f64 = self.0.iter().zip(&base.0).map(|(own, base)| (own - base - change).powi(2)).sum();
        let margin = crate::arena::statistics::Z_95 * squares.sqrt() / count;
        (100.0 * change / base.loss(), 100.0 * margin / base.loss())
    }
}

#[derive(clap::Args)]
#[command(mut_arg("nodes", |nodes| nodes.default_value("50000")))]
pub struct Args {
    /// The file to append to. Each position is stored as a game of one move
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Games to take positions from; each gives two or three
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// The same seed gives the same positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    teacher: TeacherArgs,
}

pub fn run(args: Args) -> Result<()> {
    let pair = |judge: Teacher| Ok((judge.with_limit(NodeLimit::Soft(GAME_NODES))?, judge));
    let workers = args.teacher.teachers()?.into_iter().map(pair).collect::<Result<_>>()?;
    let (file, begun, kept) = (Appender::open(&args.output)?, AtomicU64::new(0), AtomicU64::new(0));
    teacher::employ(workers, |(player, judge): &mut (Teacher, Teacher)| {
        while let number = begun.fetch_add(1, Relaxed)
            && number < args.games
        {
            // Not the seeds of self-play, whose games a net might be trained on.
            let mut random = random_for(!args.seed, number);
            let game = game::self_play(player, 1, &mut random);
            for (position, _) in game.quiet_positions().filter(|_| random.below(TAKEN_ONE_IN) == 0) {
                // A net does not see the fifty-move count.
                let mut setup = position.setup();
                (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
                let start = setup.position()?;
                judge.new_game();
                if let Some(ply) = judge.judge(&Game::new(start.clone()))
                    && data::is_quiet(&start, ply)
                {
                    file.append(&Record { start, plies: vec![ply], outcome: Outcome::Draw })?;
                    kept.fetch_add(1, Relaxed);
                }
            }
        }
        Ok(())
    })?;
    crate::say(&format!("added {} positions to {}", kept.into_inner(), args.output.display()));
    Ok(())
}
