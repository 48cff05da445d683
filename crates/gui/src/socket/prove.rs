//! `prove`: looking for a mate, and keeping its proof for the client to walk.

use plumb_analysis::proof::{Progress, ProveJob, Proved, Verdict};
use plumb_engine::prover::ProofError;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    job::Job,
    message::Message,
    settings::{self, Settings},
};
use crate::{
    app::App,
    error::{Result, invalid},
    limits::{MATE_MOVES, within},
    wire::PositionJson,
};

const DEFAULT_TIME_MS: u64 = 30_000;

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "ProveRequest")]
pub struct Prove {
    position: PositionJson,
    max_moves: Option<u64>,
    time_ms: Option<u64>,
    settings: Settings,
}

#[derive(Serialize, TS)]
pub struct ProverProgress {
    mate: Option<u8>,
    none_within: u8,
    nodes: u64,
    time_ms: u64,
}

#[derive(Serialize, TS)]
#[ts(rename = "Proved")]
pub struct ProvedJson {
    result: Verdict,
    shortest: bool,
    proof: Option<i64>,
    #[serde(flatten)]
    progress: ProverProgress,
}

impl Prove {
    pub fn run(self, app: &App, job: &Job) -> Result<Message> {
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
            proving.run(|progress| job.send(Message::Proving(progress.into()))).map_err(invalid)?;
        if matches!(proof, Some(Err(ProofError::TooLarge))) {
            job.notice("the mate is certain, but its proof is too large to keep; try a larger hash");
        }
        let proof = proof.and_then(|proof| proof.ok());
        let id = proof.map(|proof| app.keep_proof(proof, reached.variant)).transpose()?;
        let shortest = progress.findings.is_shortest();
        Ok(Message::Proved(ProvedJson { result: verdict, shortest, proof: id, progress: progress.into() }))
    }
}

impl From<Progress> for ProverProgress {
    fn from(Progress { findings, elapsed }: Progress) -> Self {
        Self {
            mate: findings.mate.map(|mate| mate.moves),
            none_within: findings.none_within,
            nodes: findings.nodes,
            time_ms: elapsed.as_millis() as u64,
        }
    }
}
