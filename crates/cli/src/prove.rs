//! `plumb prove`: looks for a forced mate, shortens it, and writes out its proof.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};
use indicatif::ProgressBar;
use plumb_analysis::proof;
use plumb_board::{Position, Variant};
use plumb_formats::{atomic::AtomicFile, san};
use plumb_search::{
    Control,
    prover::{Findings, MAX_MOVES, Proof, ProofError, Prover, StopCondition},
};
use serde_json::json;

use crate::{input, solve::seconds};

const PROGRESS_PERIOD: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: input::PositionArgs,
    /// Look only for a mate in at most N moves [default: any mate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_MOVES)))]
    mate: Option<u8>,
    /// How long to look for a mate, and then for a shorter one
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// Threads that work together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The memory to work in
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    hash: u32,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the whole proof, for `plumb verify` or any other checker
    #[arg(long, value_name = "FILE.epd")]
    proof: Option<PathBuf>,
    /// Write the proof's main lines
    #[arg(long, value_name = "FILE.pgn")]
    pgn: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (position, variant) = args.position.read()?;
    // A path that cannot be written is better found now than after the search.
    for path in args.proof.iter().chain(&args.pgn) {
        AtomicFile::create(path).with_context(|| cannot_write(path))?;
    }
    let fits = plumb_engine::memory::has_room_for(args.hash);
    let prover = fits.then(|| Prover::new(position.clone(), args.hash as usize).ok()).flatten();
    let prover = prover.ok_or_else(|| anyhow!("there is not enough memory for --hash {}", args.hash))?;

    let control = Control::default();
    let found = search(
        &prover,
        &args,
        StopCondition { control: &control, deadline: Instant::now().checked_add(args.seconds) },
    );
    let wants_proof = found.mate.is_some() && (args.proof.is_some() || args.pgn.is_some());
    let proof = wants_proof.then(|| prover.proof(StopCondition { control: &control, deadline: None }));

    let findings = prover.findings();
    let text = if args.json { as_json(&findings, &args, variant) } else { describe(&findings, &position) };
    writeln!(io::stdout(), "{text}")?;
    match proof {
        Some(Ok(proof)) => write_files(&proof, &args, variant)?,
        Some(Err(ProofError::TooLarge)) => {
            bail!("the proof does not fit in --hash {}; no file was written", args.hash)
        }
        Some(Err(cause)) => bail!("the proof could not be rebuilt ({cause:?}); no file was written"),
        None => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the prover, and meanwhile shows its findings on a terminal.
fn search(prover: &Prover, args: &Args, stop: StopCondition) -> Findings {
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            while ended.recv_timeout(PROGRESS_PERIOD) == Err(RecvTimeoutError::Timeout) {
                let (Findings { mate, none_within, nodes }, seconds) =
                    (prover.findings(), spinner.elapsed().as_secs());
                let mate = mate.map_or("no mate yet".to_owned(), |mate| format!("mate in {}", mate.moves));
                spinner.set_message(format!("{seconds} s, {nodes} nodes: {mate}, none in {none_within}"));
            }
            spinner.finish_and_clear();
        });
        let findings = prover.run(args.mate.unwrap_or(MAX_MOVES), args.threads.into(), stop);
        drop(running);
        findings
    })
}

fn as_json(findings: &Findings, args: &Args, variant: Variant) -> String {
    let mut object = match findings.mate {
        Some(mate) => {
            json!({"result": "mate", "moves": mate.moves, "best": mate.first.uci(variant), "shortest": findings.is_shortest()})
        }
        None if findings.none_within >= args.mate.unwrap_or(MAX_MOVES) => json!({"result": "no-mate"}),
        None => json!({"result": "unknown"}),
    };
    object["none_within"] = findings.none_within.into();
    object["nodes"] = findings.nodes.into();
    object.to_string()
}

fn describe(findings: &Findings, position: &Position) -> String {
    let (attacker, none_within) = (position.turn(), findings.none_within);
    let Some(mate) = findings.mate else {
        return format!(
            "{attacker} has no mate in {none_within} or fewer. Nothing is known about longer ones."
        );
    };
    let claim =
        format!("{attacker} mates in {}, starting with {}.", mate.moves, san::write(position, mate.first));
    match findings.is_shortest() {
        true => format!("{claim} That is the shortest mate."),
        false => format!("{claim} A shorter mate may exist, but none in {none_within} or fewer."),
    }
}

fn write_files(proof: &Proof, args: &Args, variant: Variant) -> anyhow::Result<()> {
    let write = |path: &Path, fill: &dyn Fn(&mut AtomicFile) -> io::Result<()>| {
        let mut file = AtomicFile::create(path)?;
        fill(&mut file).and_then(|()| file.commit())
    };
    if let Some(path) = &args.proof {
        write(path, &|file| proof::write_epd(proof, file)).with_context(|| cannot_write(path))?;
    }
    if let Some(path) = &args.pgn {
        write(path, &|file| write!(file, "{}", proof::main_lines(proof, variant)))
            .with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
