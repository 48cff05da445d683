//! Lazy SMP: every thread searches the same root, and they help each other through the hash table.

use std::thread;

use plumb_eval::EvalKind;

use crate::{
    Bound, Control, Line, OutOfMemory, Report, Request,
    audit::{Auditor, Seat},
    policy::Policy,
    table::SharedTranspositionTable,
    tree::{Memory, Observer, Shared, Worker},
};

/// The state that lasts from one search to the next.
pub struct Searcher {
    table: SharedTranspositionTable,
    /// One for each thread.
    memories: Vec<Memory>,
    full_depth_threads: usize,
    evaluation: EvalKind,
}

impl Searcher {
    /// Enough stack for the longest line, also in an unoptimised build.
    pub const STACK_BYTES: usize = 8 << 20;

    /// One thread, with next to no hash table until [`Self::resize_hash`].
    pub fn new(evaluation: EvalKind) -> Self {
        let memories = vec![Memory::new(&evaluation)];
        Self { table: SharedTranspositionTable::new(), memories, full_depth_threads: 0, evaluation }
    }

    pub fn resize_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        self.table.write().resize(megabytes)
    }

    pub fn table(&self) -> &SharedTranspositionTable {
        &self.table
    }

    /// Of `threads` in all, the last `full_depth` check what the others skip.
    pub fn set_threads(&mut self, threads: usize, full_depth: usize) {
        self.full_depth_threads = full_depth;
        self.memories.resize_with(threads.max(1), || Memory::new(&self.evaluation));
    }

    pub fn evaluation(&self) -> &EvalKind {
        &self.evaluation
    }

    /// The thousandths of the hash table that the last search wrote.
    pub fn hash_full(&self) -> u32 {
        self.table.read().fullness()
    }

    /// Forgets all that the old evaluation taught.
    pub fn set_evaluation(&mut self, evaluation: EvalKind) {
        self.evaluation = evaluation;
        self.clear();
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.write().clear(self.memories.len());
        self.memories.fill_with(|| Memory::new(&self.evaluation));
    }

    /// Searches on the calling thread and its helpers until a limit is met or `control` stops it.
    pub fn search(&mut self, request: &Request, control: &Control, observer: Option<Observer>) -> Report {
        self.table.write().begin_search(request.resume.is_some());
        let (table, threads) = (self.table.read(), self.memories.len());
        // With no selective search there is nothing to audit, and all threads simply deepen in full.
        let (policy, auditors) = match self.full_depth_threads < threads {
            true => (Policy::Selective, self.full_depth_threads),
            false => (Policy::FullDepth, 0),
        };
        let shared = Shared::new(request, control, &table, self.evaluation.wdl_model(), auditors > 0);

        let (own_memory, other_memories) = self.memories.split_at_mut(1);
        let mut leader = Worker::leader(&shared, &mut own_memory[0], policy, observer);
        let lines = thread::scope(|scope| {
            let shared = &shared;
            let start = |(index, memory): (usize, _)| {
                let work = move || {
                    let mut worker = Worker::helper(shared, memory, policy, index);
                    let Some(index) = index.checked_sub(threads - auditors) else { return worker.run() };
                    Auditor::new(worker, shared, Seat { index, of: auditors }).run();
                    Vec::new()
                };
                // If the system has no more threads to give, the search makes do with those it has.
                thread::Builder::new().stack_size(Self::STACK_BYTES).spawn_scoped(scope, work).ok()
            };
            let helpers: Vec<_> = (1..).zip(other_memories).filter_map(start).collect();
            let own_lines = leader.run();
            shared.finish();
            let findings = helpers.into_iter().filter_map(|helper| helper.join().ok());
            findings.fold(own_lines, |lines, finding| consult(lines, finding, policy, request))
        });
        let lines = leader.hear_last_words(lines);
        leader.conclude(lines)
    }
}

/// A helper has the last word when it knows a faster win, or has seen deeper and found more.
fn consult(mut lines: Vec<Line>, helpers: Vec<Line>, policy: Policy, request: &Request) -> Vec<Line> {
    let (Some(best), Some(line)) = (lines.first(), helpers.into_iter().next()) else { return lines };
    // Scores of different depths would not rank several lines fairly, nor honour a depth limit.
    let may_go_deeper = policy.may_skip() && request.lines <= 1 && request.limits.depth.is_none();
    let sees_further = may_go_deeper && line.depth > best.depth && !best.score.is_decided();
    if line.bound == Bound::Exact && line.score > best.score && (line.score.is_win() || sees_further) {
        lines.retain(|kept| kept.moves[0] != line.moves[0]);
        lines.insert(0, line);
        lines.truncate(request.lines.max(1));
    }
    lines
}
