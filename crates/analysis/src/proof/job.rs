//! The prove job: look for a mate, shorten it, and build its proof.

use std::{
    error::Error,
    fmt,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use plumb_board::Position;
use plumb_engine::{
    Control,
    prover::{self, Findings, Proof, ProofError, StopCondition},
};
use serde::Serialize;
use ts_rs::TS;

const PROGRESS_PERIOD: Duration = Duration::from_millis(200);

pub struct ProveJob<'a> {
    pub position: &'a Position,
    /// Only a mate in at most this many moves is wanted.
    pub max_moves: u8,
    /// How long to search. Building the proof comes on top.
    pub time: Duration,
    pub threads: usize,
    pub megabytes: u32,
    pub wants_proof: bool,
    /// Ends the search early. A mate found by then still gets its proof.
    pub stop_search: &'a Control,
    /// Gives up building the proof.
    pub stop_proof: &'a Control,
}

/// What has been shown so far.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub findings: Findings,
    pub elapsed: Duration,
}

pub struct Proved {
    pub verdict: Verdict,
    pub progress: Progress,
    /// None without a mate, or if no proof was wanted.
    pub proof: Option<Result<Proof, ProofError>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Mate,
    /// Shown by exhaustive search, within the job's `max_moves`.
    NoMate,
    Unknown,
}

/// So many megabytes could not be had.
#[derive(Clone, Copy, Debug)]
pub struct NoMemory(pub(crate) u32);

impl ProveJob<'_> {
    /// `report` hears a few times a second how it goes.
    pub fn run(&self, report: impl Fn(Progress) + Send) -> Result<Proved, NoMemory> {
        let started = Instant::now();
        let prover =
            prover::with_memory(self.position.clone(), self.megabytes).ok_or(NoMemory(self.megabytes))?;
        let deadline = Instant::now().checked_add(self.time);
        let progress = || Progress { findings: prover.findings(), elapsed: started.elapsed() };

        let (running, ended) = mpsc::channel::<()>();
        let proof = thread::scope(|scope| {
            let _running = running;
            scope.spawn(move || {
                while ended.recv_timeout(PROGRESS_PERIOD) == Err(RecvTimeoutError::Timeout) {
                    report(progress());
                }
            });
            let found = prover.run(
                self.max_moves,
                self.threads,
                StopCondition { control: self.stop_search, deadline },
            );
            (self.wants_proof && found.mate.is_some())
                .then(|| prover.proof(StopCondition { control: self.stop_proof, deadline: None }))
        });

        // Building the proof may have shortened the mate.
        let progress = progress();
        let verdict = match progress.findings.mate {
            Some(_) => Verdict::Mate,
            None if progress.findings.none_within >= self.max_moves => Verdict::NoMate,
            None => Verdict::Unknown,
        };
        Ok(Proved { verdict, progress, proof })
    }
}

impl fmt::Display for NoMemory {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "there are not {} MB of memory free", self.0)
    }
}

impl Error for NoMemory {}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_search_that_is_stopped_after_a_mate_still_gets_its_proof() {
        let (stop_search, seen) = (Control::default(), Mutex::new(None));
        // The mate in 7 is all checks and is found at once. Ruling out one in 6 takes billions of nodes, so the
        // stop comes first on any machine.
        let lasker_thomas = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ";
        let job = ProveJob {
            position: &lasker_thomas.parse().unwrap(),
            max_moves: prover::MAX_MOVES,
            time: Duration::MAX,
            threads: 1,
            megabytes: 16,
            wants_proof: true,
            stop_search: &stop_search,
            stop_proof: &Control::default(),
        };
        let proved = job.run(|progress| {
            if let Some(mate) = progress.findings.mate {
                *seen.lock().unwrap() = Some(mate);
                stop_search.stop();
            }
        });
        let Proved { verdict, progress, proof } = proved.unwrap();
        assert_eq!((verdict, progress.findings.is_shortest()), (Verdict::Mate, false));
        assert!(progress.findings.mate.unwrap().moves <= seen.lock().unwrap().unwrap().moves);
        let mut epd = Vec::new();
        crate::proof::write_epd(&proof.unwrap().unwrap(), &mut epd).unwrap();
        crate::proof::verify(epd.as_slice()).unwrap();
    }
}
