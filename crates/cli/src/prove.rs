//! `plumb prove`: looks for a forced mate, shortens it, and writes out its proof.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, anyhow};
use indicatif::ProgressBar;
use plumb_analysis::{
    json::to_line,
    proof::{self, Progress, ProveJob, Proved, Verdict},
};
use plumb_board::{Position, Variant};
use plumb_engine::prover::{Findings, MAX_MOVES, Proof, ProofError};
use plumb_formats::san;
use serde::Serialize;

use crate::{content::Content, input, interrupt::Interrupts, output::Output, solve::seconds};

#[derive(clap::Args)]
#[command(after_help = "Ctrl-C ends the search, and a mate found by then is printed and written.\n\
    A second Ctrl-C gives up writing its proof.")]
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
    /// Write a line of the proof for each different mate
    #[arg(long, value_name = "FILE.pgn")]
    pgn: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (position, variant) = args.position.read()?;
    let interrupts = Interrupts::catch()?;
    let files = Files::create(&args)?;
    let job = ProveJob {
        position: &position,
        max_moves: args.mate.unwrap_or(MAX_MOVES),
        time: args.seconds,
        threads: args.threads.into(),
        megabytes: args.hash,
        wants_proof: args.proof.is_some() || args.pgn.is_some(),
        stop_search: &interrupts.first,
        stop_proof: &interrupts.second,
    };
    let spinner = ProgressBar::new_spinner();
    let proved = job.run(|progress| spinner.set_message(progress_text(progress)));
    spinner.finish_and_clear();
    let Proved { verdict, progress: Progress { findings, .. }, proof } =
        proved.context("--hash is too large")?;

    // The files and the output are each tried, whatever becomes of the other.
    let written = interrupts.while_writing(move || match proof {
        Some(Ok(proof)) => files.write(&proof, variant),
        Some(Err(cause)) => Err(anyhow!("{}; no file was written", why_there_is_no_proof(cause, args.hash))),
        None => Ok(()),
    });
    let text = if args.json { as_json(verdict, &findings, variant) } else { describe(&findings, &position) };
    let printed = writeln!(io::stdout(), "{text}");
    written?;
    printed?;
    Ok(ExitCode::SUCCESS)
}

fn progress_text(Progress { findings: Findings { mate, none_within, nodes }, elapsed }: Progress) -> String {
    let mate = mate.map_or("no mate yet".to_owned(), |mate| format!("mate in {}", mate.moves));
    format!("{} s, {nodes} nodes: {mate}, none in {none_within}", elapsed.as_secs())
}

fn why_there_is_no_proof(cause: ProofError, megabytes: u32) -> String {
    match cause {
        ProofError::TooLarge => format!("the proof does not fit in --hash {megabytes}"),
        ProofError::Interrupted => "the proof was given up".to_owned(),
        ProofError::NoMate => "the proof could not be rebuilt".to_owned(),
    }
}

#[derive(Serialize)]
struct ProvedJson {
    result: Verdict,
    #[serde(flatten)]
    mate: Option<MateJson>,
    none_within: u8,
    nodes: u64,
}

#[derive(Serialize)]
struct MateJson {
    moves: u8,
    best: String,
    shortest: bool,
}

fn as_json(result: Verdict, findings: &Findings, variant: Variant) -> String {
    let shortest = findings.is_shortest();
    let mate =
        findings.mate.map(|mate| MateJson { moves: mate.moves, best: mate.first.uci(variant), shortest });
    to_line(&ProvedJson { result, mate, none_within: findings.none_within, nodes: findings.nodes })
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

/// Opened before the search, so that a refusal costs nothing.
struct Files {
    epd: Option<Output>,
    pgn: Option<Output>,
}

impl Files {
    fn create(args: &Args) -> anyhow::Result<Self> {
        let create = |path: &Option<PathBuf>, content: Content, other: &Option<PathBuf>| {
            path.as_ref().map(|path| Output::create(path, content, other.as_deref().as_slice())).transpose()
        };
        Ok(Self {
            epd: create(&args.proof, Content::Positions, &args.pgn)?,
            pgn: create(&args.pgn, Content::Games, &args.proof)?,
        })
    }

    fn write(self, proof: &Proof, variant: Variant) -> anyhow::Result<()> {
        let fill = |file: Option<Output>, write: &dyn Fn(&mut Output) -> io::Result<()>| {
            let Some(mut file) = file else { return Ok(()) };
            write(&mut file)?;
            file.commit().map(drop)
        };
        let epd = fill(self.epd, &|file| proof::write_epd(proof, file));
        epd.and(fill(self.pgn, &|file| write!(file, "{}", proof::main_lines(proof, variant))))
    }
}
