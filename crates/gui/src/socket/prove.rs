//! `prove`: looking for a mate, and keeping its proof for the client to walk.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use plumb_engine::memory;
use plumb_search::prover::{Findings, Proof, ProofError, Prover, StopCondition};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    job::{Answer, Job},
    settings::{self, Settings},
};
use crate::{
    app::App,
    error::{Result, invalid},
    limits::{MATE_MOVES, within},
    wire::{self, PositionJson},
};

const DEFAULT_TIME_MS: u64 = 30_000;
const BETWEEN_NEWS: Duration = Duration::from_millis(200);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prove {
    position: PositionJson,
    max_moves: Option<u64>,
    time_ms: Option<u64>,
    settings: Settings,
}

impl Prove {
    pub fn run(self, app: &App, job: &Job) -> Result<Answer> {
        let (reached, started) = (self.position.read()?, Instant::now());
        let max_moves = within("max_moves", self.max_moves.unwrap_or(MATE_MOVES), 1..=MATE_MOVES)? as u8;
        let deadline = Some(started + settings::time("time_ms", self.time_ms.unwrap_or(DEFAULT_TIME_MS))?);
        self.settings.check()?;
        let megabytes = self.settings.hash_mb;
        let fits = u32::try_from(megabytes).is_ok_and(memory::has_room_for);
        let prover = fits.then(|| Prover::new(reached.game.position().clone(), megabytes as usize).ok());
        let prover = prover
            .flatten()
            .ok_or_else(|| invalid(format!("there are not {megabytes} MB of memory free")))?;

        let (running, ended) = mpsc::channel::<()>();
        let proof = thread::scope(|scope| {
            let prover = &prover;
            scope.spawn(move || {
                while ended.recv_timeout(BETWEEN_NEWS) == Err(RecvTimeoutError::Timeout) {
                    job.send(("proving", progress(&prover.findings(), started)));
                }
            });
            let _running = running;
            prover.run(
                max_moves,
                self.settings.threads as usize,
                StopCondition { control: &job.stops.first, deadline },
            );
            write_out(prover, job)
        });

        let findings = prover.findings();
        let result = match findings.mate {
            Some(_) => "mate",
            None if findings.none_within >= max_moves => "no-mate",
            None => "unknown",
        };
        let id = proof.map(|proof| app.keep_proof(proof, reached.variant)).transpose()?;
        let verdict = json!({ "result": result, "shortest": findings.is_shortest(), "proof": id });
        Ok(("proved", wire::merge(verdict, progress(&findings, started))))
    }
}

fn write_out(prover: &Prover, job: &Job) -> Option<Proof> {
    let proof = prover.proof(StopCondition { control: &job.stops.second, deadline: None });
    if matches!(proof, Err(ProofError::TooLarge)) {
        job.notice("the mate is certain, but its proof is too large to keep; try a larger hash");
    }
    proof.ok()
}

fn progress(findings: &Findings, started: Instant) -> Value {
    json!({
        "mate": findings.mate.map(|mate| mate.moves),
        "none_within": findings.none_within,
        "nodes": findings.nodes,
        "time_ms": started.elapsed().as_millis() as u64,
    })
}
