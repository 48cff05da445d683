//! Score stored games again with a newer evaluation. Moves and outcomes stay as they are.

use std::{
    collections::HashMap,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use plumb_board::Game;
use plumb_formats::shard::Shard;

use crate::{
    data::{self, Appender, Record},
    teacher::{self, Teacher, TeacherArgs},
};

#[derive(clap::Args)]
pub struct Args {
    /// Files of self-play games
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The data file to append to. Games that it already holds are skipped, so a stopped run can go on
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Score only every Nth game, starting with game I
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    teacher: TeacherArgs,
}

#[derive(Default)]
struct Tally {
    sent: u64,
    already_done: u64,
}

pub fn run(args: Args) -> Result<()> {
    args.check_inputs()?;
    let teachers = args.teacher.teachers()?;
    let file = Appender::open(&args.output)?;
    let finished = finished_games(&args.output)?;
    let progress = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{elapsed_precise} {human_pos} positions scored")?);

    let (sender, receiver) = mpsc::sync_channel(teachers.len());
    let Tally { sent, already_done } = thread::scope(|scope| {
        let reader = thread::Builder::new().spawn_scoped(scope, || args.send_games(finished, sender))?;
        // Owned here so that an early return drops it, which stops the reader.
        let receiver = Mutex::new(receiver);
        teacher::employ(teachers, |teacher| {
            while let Some(mut record) = receiver.lock().ok().and_then(|games| games.recv().ok()) {
                rescore(&mut record, teacher)?;
                file.append(&record)?;
                progress.inc(record.plies.len() as u64);
            }
            Ok(())
        })?;
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    let (positions, output) = (progress.position(), args.output.display());
    progress.finish_and_clear();
    let summary =
        format!("{sent} games, {positions} positions; {already_done} games were already in {output}");
    Ok(writeln!(io::stdout(), "{summary}")?)
}

impl Args {
    /// Catches a mistyped name now, not after hours of work on the files before it.
    fn check_inputs(&self) -> Result<()> {
        let output = fs::canonicalize(&self.output).ok();
        for path in &self.data {
            fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
            let is_output = output.is_some() && fs::canonicalize(path).ok() == output;
            ensure!(!is_output, "{} is both an input and the output", path.display());
        }
        Ok(())
    }

    /// Sends the shard's games, but for the finished ones.
    fn send_games(&self, mut finished: HashMap<u64, u64>, sender: mpsc::SyncSender<Record>) -> Result<Tally> {
        let (mut tally, mut number) = (Tally::default(), 0);
        data::read(&self.data, |record| {
            number += 1;
            if !self.shard.contains(number) {
                return Ok(());
            }
            if let Some(copies @ 1..) = finished.get_mut(&record.fingerprint()) {
                *copies -= 1;
                tally.already_done += 1;
                return Ok(());
            }
            tally.sent += 1;
            Ok(sender.send(record)?)
        })?;
        Ok(tally)
    }
}

/// How many copies of each game the output holds, by fingerprint.
fn finished_games(output: &Path) -> Result<HashMap<u64, u64>> {
    let mut finished = HashMap::new();
    if data::holds_games(output) {
        data::read(&[output.to_owned()], |record| {
            *finished.entry(record.fingerprint()).or_default() += 1;
            Ok(())
        })?;
    }
    Ok(finished)
}

fn rescore(record: &mut Record, teacher: &mut Teacher) -> Result<()> {
    teacher.new_game();
    let mut game = Game::new(record.start.clone());
    for ply in &mut record.plies {
        ply.score = teacher.judge(&game).context("the search found no move in a stored position")?.score;
        game.play(ply.mv)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::data::{Outcome, Ply, tests::read_all};

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        args: Args,
    }

    fn relabel(input: &Path, output: &Path, shard: &str) -> Result<()> {
        let (input, output) = (input.to_str().unwrap(), output.to_str().unwrap());
        let flags = ["--classical", "--nodes", "300", "--threads", "2", "--shard", shard];
        run(Command::parse_from([&["relabel", input, "-o", output][..], &flags].concat()).args)
    }

    /// A game whose scores are all zero.
    fn unscored(moves: &str) -> Record {
        let mut game = Game::default();
        moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        let plies = game.moves().iter().map(|&mv| Ply { mv, score: 0 }).collect();
        Record { start: game.start().clone(), plies, outcome: Outcome::BlackWins }
    }

    #[test]
    fn scores_are_replaced_and_a_second_run_does_only_what_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let (input, output) = (folder.path().join("old.games"), folder.path().join("new.games"));
        let (mate, blunder) = (unscored("f2f3 e7e5 g2g4 d8h4"), unscored("e2e4 g8f6 d1h5 f6h5 d2d4"));
        for game in [&mate, &blunder, &mate] {
            Appender::open(&input).unwrap().append(game).unwrap();
        }
        relabel(&input, &output, "1/3").unwrap();
        let first = read_all(&output);
        assert_eq!(first.len(), 1);
        assert_eq!((first[0].fingerprint(), first[0].outcome), (mate.fingerprint(), mate.outcome));
        assert!(first[0].plies[3].score >= data::DECIDED_SCORE as i16);

        relabel(&input, &output, "1/1").unwrap();
        let (mates, others): (Vec<_>, Vec<_>) =
            read_all(&output).into_iter().partition(|game| *game == first[0]);
        assert_eq!((mates.len(), others.len()), (2, 1));
        assert!(others[0].plies[3].score > 400 && others[0].plies[4].score < -400, "{others:?}");

        assert!(
            relabel(&input, &input, "1/1").unwrap_err().to_string().contains("both an input and the output")
        );
        assert!(relabel(&folder.path().join("absent"), &output, "1/1").is_err());
    }
}
