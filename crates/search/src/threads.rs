//! Lazy SMP: every thread searches the same root, and they help each other through the transposition table.

use std::{thread, time::Duration};

use plumb_eval::EvalKind;

use crate::{
    Bound, Control, FindKind, Line, OutOfMemory, Report, Request,
    alpha_beta::{Policy, ThreadData},
    audit::{self, Blackboard, MateHunt, WorkShare},
    deepening::{self, Deepening, DeepeningMonitor, Observer, Reporter},
    prover::{KeptProof, ProverPool},
    shared::SharedState,
    transposition::{SharedTranspositionTable, TranspositionTable},
};

/// The prover's table takes a quarter as much as the transposition table, within these bounds. A short
/// search gets only what it can fill, since clearing it takes time.
const PROVER_BYTES: [usize; 2] = [16 << 20, 128 << 20];
const PROVER_BYTES_PER_MILLISECOND: usize = 16 << 10;
const PROVER_BYTES_PER_NODE: usize = 16;

/// The state that lasts from one search to the next.
pub struct Searcher {
    tt: SharedTranspositionTable,
    /// The main thread's, and then each helper's.
    threads: Vec<ThreadData>,
    full_depth_threads: usize,
    evaluation: EvalKind,
    proof: Option<KeptProof>,
}

impl Searcher {
    /// The stack that a thread needs to call [`Self::search`].
    pub const STACK_BYTES: usize = crate::STACK_BYTES;

    /// One thread, with next to no transposition table until [`Self::resize_hash`].
    pub fn new(evaluation: EvalKind) -> Self {
        let threads = vec![ThreadData::new(&evaluation)];
        Self { tt: SharedTranspositionTable::new(), threads, full_depth_threads: 0, evaluation, proof: None }
    }

    pub fn resize_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        self.tt.write().resize(megabytes)
    }

    pub fn table(&self) -> &SharedTranspositionTable {
        &self.tt
    }

    /// Of `threads` in all, the last `full_depth` check what the others skip.
    pub fn set_threads(&mut self, threads: usize, full_depth: usize) {
        self.full_depth_threads = full_depth;
        self.threads.resize_with(threads.max(1), || ThreadData::new(&self.evaluation));
    }

    pub fn evaluation(&self) -> &EvalKind {
        &self.evaluation
    }

    /// The thousandths of the transposition table that the last search wrote.
    pub fn hash_full(&self) -> u32 {
        self.tt.read().hashfull()
    }

    /// Forgets all that the old evaluation taught.
    pub fn set_evaluation(&mut self, evaluation: EvalKind) {
        self.evaluation = evaluation;
        self.clear();
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.tt.write().clear(self.threads.len());
        self.proof = None;
        self.threads.fill_with(|| ThreadData::new(&self.evaluation));
    }

    /// Searches on the calling thread and its helpers until a limit is met or `control` stops it.
    pub fn search(&mut self, request: &Request, control: &Control, observer: Option<Observer>) -> Report {
        self.tt.write().begin_search(request.resume.is_some());
        let (tt, threads) = (self.tt.read(), self.threads.len());
        // With no selective search there is nothing to audit, and all threads simply deepen in full.
        let (policy, auditors) = match self.full_depth_threads < threads {
            true => (Policy::Selective, self.full_depth_threads),
            false => (Policy::FullDepth, 0),
        };
        let hard_limit = deepening::hard_limit(&request.limits);
        let shared = &SharedState::new(request, control, &tt, self.evaluation.wdl_model(), hard_limit);
        let provers = &ProverPool::new(request, prover_bytes(&tt, hard_limit, request.limits.nodes));
        let blackboard = &Blackboard::default();
        blackboard.raise_verified_depth(request.resume.map_or(0, |report| report.verified_depth));
        if let Some(line) = self.proof.as_ref().and_then(|proof| proof.line_for(request)) {
            blackboard.post(FindKind::Mate, line);
        }
        let hunt = |index: usize| {
            MateHunt::new(shared, blackboard, provers, index, auditors).filter(|_| policy.may_skip())
        };

        let run_helper = |index: usize, data: &mut ThreadData| match index.checked_sub(threads - auditors) {
            Some(index) => {
                audit::run(shared, blackboard, provers, data, WorkShare { index, of: auditors });
                Vec::new()
            }
            None => {
                let monitor =
                    DeepeningMonitor::new(Reporter::new(shared, blackboard, None, false), hunt(index));
                Deepening::new(&monitor, provers, data, policy, index).run()
            }
        };
        let (main_data, helper_data) = self.threads.split_at_mut(1);
        let monitor =
            DeepeningMonitor::new(Reporter::new(shared, blackboard, observer, auditors > 0), hunt(0));
        let mut main = Deepening::new(&monitor, provers, &mut main_data[0], policy, 0);
        let lines = thread::scope(|scope| {
            // If the system has no more threads to give, the search makes do with those it has.
            let start = |(index, data)| {
                let builder = thread::Builder::new().stack_size(Self::STACK_BYTES);
                builder.spawn_scoped(scope, move || run_helper(index, data)).ok()
            };
            let helpers: Vec<_> = (1..).zip(helper_data).filter_map(start).collect();
            let main_lines = main.run();
            shared.finish();
            let results = helpers.into_iter().filter_map(|helper| helper.join().ok());
            results.fold(main_lines, |lines, helper| select_best_thread(lines, helper, policy, request))
        });
        let report = main.conclude(lines);
        if let Some(proof) = report.lines.first().and_then(|best| provers.take_proof_of(best.moves[0])) {
            self.proof = Some(proof);
        }
        report
    }
}

/// Best thread selection, where other engines vote: a helper overrules the main thread when it knows a
/// faster win, or has seen deeper and found more.
fn select_best_thread(
    mut lines: Vec<Line>,
    helper: Vec<Line>,
    policy: Policy,
    request: &Request,
) -> Vec<Line> {
    let (Some(best), Some(line)) = (lines.first(), helper.into_iter().next()) else { return lines };
    let sees_further =
        policy.may_skip() && request.takes_any_depth() && line.depth > best.depth && !best.score.is_decided();
    if line.bound == Bound::Exact && line.score > best.score && (line.score.is_win() || sees_further) {
        lines.retain(|kept| kept.moves[0] != line.moves[0]);
        lines.insert(0, line);
        lines.truncate(request.lines.max(1));
    }
    lines
}

fn prover_bytes(tt: &TranspositionTable, hard_limit: Option<Duration>, nodes: Option<u64>) -> usize {
    let fillable = |limit: Option<u128>, bytes_each: usize| {
        limit
            .and_then(|limit| usize::try_from(limit).ok())
            .unwrap_or(usize::MAX)
            .max(1)
            .saturating_mul(bytes_each)
    };
    let in_time = fillable(hard_limit.map(|limit| limit.as_millis()), PROVER_BYTES_PER_MILLISECOND);
    let in_nodes = fillable(nodes.map(u128::from), PROVER_BYTES_PER_NODE);
    (tt.bytes() / 4).clamp(PROVER_BYTES[0], PROVER_BYTES[1]).min(in_time).min(in_nodes)
}
