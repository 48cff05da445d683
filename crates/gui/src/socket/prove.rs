//! `prove`: looking for a mate, and keeping its proof for the client to walk.

use plumb_analysis::proof::{Progress, ProveJob, Proved};
use plumb_engine::prover::ProofError;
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
        let reached = self.position.read()?;
        let max_moves = within("max_moves", self.max_moves.unwrap_or(MATE_MOVES), 1..=MATE_MOVES)? as u8;
        let time = settings::time("time_ms", self.time_ms.unwrap_or(DEFAULT_TIME_MS))?;
        let options = self.settings.options()?;
        let proving = ProveJob {
            position: reached.game.position(),
            max_moves,
            time,
            threads: options.threads as usize,
            megabytes: options.hash_megabytes,
            wants_proof: true,
            stop_search: &job.stops.first,
            stop_proof: &job.stops.second,
        };
        let Proved { verdict, progress, proof } =
            proving.run(|progress| job.send(("proving", progress_json(progress)))).map_err(invalid)?;
        if matches!(proof, Some(Err(ProofError::TooLarge))) {
            job.notice("the mate is certain, but its proof is too large to keep; try a larger hash");
        }
        let proof = proof.and_then(|proof| proof.ok());
        let id = proof.map(|proof| app.keep_proof(proof, reached.variant)).transpose()?;
        let result = json!({ "result": verdict, "shortest": progress.findings.is_shortest(), "proof": id });
        Ok(("proved", wire::merge(result, progress_json(progress))))
    }
}

fn progress_json(Progress { findings, elapsed }: Progress) -> Value {
    json!({
        "mate": findings.mate.map(|mate| mate.moves),
        "none_within": findings.none_within,
        "nodes": findings.nodes,
        "time_ms": elapsed.as_millis() as u64,
    })
}
