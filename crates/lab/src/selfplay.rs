//! `plumb-lab selfplay`: Plumb plays itself, and each game goes to the data file as it ends.

use std::{
    io::Write,
    num::NonZeroUsize,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Instant, SystemTime},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use plumb_board::{Color, Ending, Game, Position, random::Random};
use plumb_formats::shard::Shard;

use crate::{
    data::{Appender, Outcome, Ply, Record},
    teacher::{self, Teacher, TeacherArgs},
};

/// Openings have this many random plies, or one more, so that both sides get to start.
const RANDOM_PLIES: usize = 8;
/// An opening that scores more than this is already decided, and is drawn again.
const MOST_LOPSIDED_OPENING: i16 = 700;
/// One game in this many starts from Chess960, which shows the net kings and rooks on new squares.
const CHESS960_ONE_IN: usize = 16;
/// One game in this many is played to its end, so that the net also learns to finish.
const UNADJUDICATED_ONE_IN: usize = 12;
const WON_SCORE: i16 = 1400;
const WON_PLIES: usize = 4;
const DRAWN_SCORE: i16 = 25;
const DRAWN_PLIES: usize = 10;
const EARLIEST_DRAW_PLY: usize = 70;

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
    /// The same seed gives the same games [default: from the time of day]
    #[arg(long)]
    seed: Option<u64>,
    /// Play only every Nth game, starting with game I
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Play up to this many plies of each search's line before searching again
    #[arg(long, value_name = "PLIES", default_value_t = NonZeroUsize::MIN)]
    stride: NonZeroUsize,
    #[command(flatten)]
    teacher: TeacherArgs,
}

pub fn run(args: Args) -> Result<()> {
    let teachers = args.teacher.teachers()?;
    let file = Appender::open(&args.output)?;
    let seed =
        args.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
    let (begun, games, positions) = (AtomicU64::new(0), AtomicU64::new(0), AtomicU64::new(0));
    let (started, progress) = (Instant::now(), ProgressBar::no_length());
    progress.set_style(ProgressStyle::with_template("{elapsed_precise} {human_pos} positions, {per_sec}")?);

    teacher::employ(teachers, |teacher| {
        loop {
            let number = args.shard.number(begun.fetch_add(1, Relaxed));
            let out_of_time = args.seconds.is_some_and(|seconds| started.elapsed().as_secs() >= seconds);
            if out_of_time || args.games.is_some_and(|games| number > games) {
                return Ok(());
            }
            let record = play_game(
                teacher,
                args.stride.get(),
                &mut Random::new(Random::new(seed).next_u64() ^ number),
            );
            file.append(&record)?;
            games.fetch_add(1, Relaxed);
            positions.fetch_add(record.plies.len() as u64, Relaxed);
            progress.inc(record.plies.len() as u64);
        }
    })?;
    progress.finish_and_clear();
    let (games, positions, seconds) =
        (games.into_inner(), positions.into_inner(), started.elapsed().as_secs_f64());
    Ok(writeln!(std::io::stdout(), "{games} games, {positions} positions in {seconds:.0} s, seed {seed}")?)
}

fn play_game(teacher: &mut Teacher, stride: usize, random: &mut Random) -> Record {
    teacher.new_game();
    let start = playable_opening(teacher, random);
    let adjudicates = random.below(UNADJUDICATED_ONE_IN) != 0;
    let (mut game, mut plies) = (Game::new(start.clone()), Vec::new());
    let winner = loop {
        match (game.ending(), adjudicate(&plies, !game.position().turn())) {
            (Some(Ending::Checkmate { winner }), _) => break Some(winner),
            (Some(_), _) => break None,
            (None, Some(winner)) if adjudicates => break winner,
            (None, _) => {
                let line = teacher.expected_plies(&game).take(stride);
                plies.extend(line.take_while(|ply| game.ending().is_none() && game.play(ply.mv).is_ok()));
            }
        }
    };
    Record {
        start,
        plies,
        outcome: winner.map_or(Outcome::Draw, |winner| [Outcome::WhiteWins, Outcome::BlackWins][winner]),
    }
}

fn playable_opening(teacher: &mut Teacher, random: &mut Random) -> Position {
    loop {
        let shuffled = Position::chess960(random.below(960)).filter(|_| random.below(CHESS960_ONE_IN) == 0);
        let game = Game::random(&shuffled.unwrap_or_default(), RANDOM_PLIES + random.below(2), random);
        if teacher.judge(&game).is_some_and(|ply| ply.score.abs() <= MOST_LOPSIDED_OPENING) {
            return game.position().clone();
        }
    }
}

/// The winner, or none for a draw, once both sides' scores have agreed on it for some moves.
fn adjudicate(plies: &[Ply], last_mover: Color) -> Option<Option<Color>> {
    let last = |count: usize, holds: fn(i16) -> bool| {
        let last_movers_scores =
            plies.iter().rev().zip([1, -1].into_iter().cycle()).map(|(ply, sign)| sign * ply.score);
        plies.len() >= count && last_movers_scores.take(count).all(holds)
    };
    if last(WON_PLIES, |score| score >= WON_SCORE) {
        Some(Some(last_mover))
    } else if last(WON_PLIES, |score| score <= -WON_SCORE) {
        Some(Some(!last_mover))
    } else {
        (plies.len() >= EARLIEST_DRAW_PLY && last(DRAWN_PLIES, |score| score.abs() <= DRAWN_SCORE))
            .then_some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stride_plays_on_along_the_line_with_its_score() {
        let mut teacher = Teacher::new(plumb_eval::EvalKind::default(), 1000).unwrap();
        let mut opening = |stride| play_game(&mut teacher, stride, &mut Random::new(4)).plies[..2].to_vec();
        let (searched, followed) = (opening(1), opening(2));
        assert_eq!(followed[0], searched[0]);
        assert_eq!(followed[1].score, -followed[0].score);
        assert_ne!(followed[1].score, searched[1].score);
    }

    #[test]
    fn adjudication_needs_both_sides_to_agree() {
        let mv = Position::default().legal_moves()[0];
        let verdict = |scores: &[i16]| {
            adjudicate(&scores.iter().map(|&score| Ply { mv, score }).collect::<Vec<_>>(), Color::Black)
        };
        assert_eq!(verdict(&[-1500, 1500, -1500, 1500]), Some(Some(Color::Black)));
        assert_eq!(verdict(&[1500, -1500, 1500, -1500]), Some(Some(Color::White)));
        assert_eq!(verdict(&[1500, 1500, 1500, 1500]), None);
        assert_eq!(verdict(&[0; EARLIEST_DRAW_PLY - 1]), None);
        assert_eq!(verdict(&[0; EARLIEST_DRAW_PLY]), Some(None));
    }
}
