//! Lazy SMP: every thread searches the same root, and they help each other through the hash table.

use std::thread;

use plumb_eval::Evaluation;

use crate::{
    Bound, Control, Line, OutOfMemory, Report, Request,
    policy::Policy,
    table::Table,
    tree::{Memory, Observer, Shared, Worker},
};

/// The state that lasts from one search to the next.
pub struct Searcher {
    table: Table,
    /// One for each thread that has searched.
    memories: Vec<Memory>,
    threads: usize,
    full_depth_threads: usize,
    evaluation: Evaluation,
}

impl Searcher {
    /// Enough stack for the longest line, also in an unoptimised build.
    pub const STACK_BYTES: usize = 8 << 20;

    /// One thread, with next to no hash table until [`Self::resize_hash`].
    pub fn new(evaluation: Evaluation) -> Self {
        Self { table: Table::new(), memories: Vec::new(), threads: 1, full_depth_threads: 0, evaluation }
    }

    pub fn resize_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        self.table.resize(megabytes)
    }

    /// Of `threads` in all, the last `full_depth` skip nothing.
    pub fn set_threads(&mut self, threads: usize, full_depth: usize) {
        self.threads = threads.max(1);
        self.full_depth_threads = full_depth.min(self.threads);
        self.memories.truncate(self.threads);
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// The thousandths of the hash table that the last search wrote.
    pub fn hash_full(&self) -> u32 {
        self.table.fullness()
    }

    /// Forgets all that the old evaluation taught.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluation = evaluation;
        self.clear();
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear(self.threads);
        self.memories.clear();
    }

    /// Searches on the calling thread and its helpers until a limit is met or `control` stops it.
    pub fn search(&mut self, request: &Request, control: &Control, observer: Option<Observer>) -> Report {
        self.table.begin_search();
        self.memories.resize_with(self.threads, || Memory::new(&self.evaluation));
        let shared = Shared::new(request, control, &self.table);
        let selective_threads = self.threads - self.full_depth_threads;
        let policy =
            |index: usize| if index < selective_threads { Policy::Selective } else { Policy::FullDepth };

        let (own_memory, other_memories) = self.memories.split_at_mut(1);
        let mut leader = Worker::leader(&shared, &mut own_memory[0], policy(0), observer);
        let lines = thread::scope(|scope| {
            let shared = &shared;
            let start = |(index, memory): (usize, _)| {
                let work = move || (policy(index), Worker::helper(shared, memory, policy(index)).run());
                // If the system has no more threads to give, the search makes do with those it has.
                thread::Builder::new().stack_size(Self::STACK_BYTES).spawn_scoped(scope, work).ok()
            };
            let helpers: Vec<_> = (1..).zip(other_memories).filter_map(start).collect();
            let own_lines = leader.run();
            shared.finish();
            helpers.into_iter().filter_map(|helper| helper.join().ok()).fold(
                own_lines,
                |best, (policy, lines)| {
                    if overrules(&lines, policy, &best, request) { lines } else { best }
                },
            )
        });
        leader.conclude(lines)
    }
}

/// A helper has the last word when it knows a faster win, or has seen deeper and found more.
fn overrules(lines: &[Line], policy: Policy, best: &[Line], request: &Request) -> bool {
    let ([line], [best]) = (lines, best) else { return false };
    let sees_further = policy.may_skip() && line.depth > best.depth && request.limits.depth.is_none();
    line.bound == Bound::Exact
        && line.score > best.score
        && (line.score.is_win() || sees_further && !best.score.is_decided())
}
