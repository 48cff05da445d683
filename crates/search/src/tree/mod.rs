//! One thread's walk through the game tree.
//!
//! | file | its part of the walk |
//! |---|---|
//! | `deepen` | Iterative deepening and aspiration windows |
//! | `root` | The root's moves |
//! | `node` | Alpha-beta: what happens at every other node |
//! | `rules` | Draws, mate distances and tablebases |
//! | `recall` | The hash table and the evaluation |
//! | `prune` | Giving up a whole node, or one of its moves |
//! | `moves` | The loop over a node's moves |
//! | `depths` | Extending and reducing a move |
//! | `lessons` | What the histories learn from a node |
//! | `quiescence` | Captures beyond the horizon |
//! | `path` | Stepping down and up |
//! | `watch` | Limits |
//! | `reports` | What the observer hears |
//! | `mate_search` | A search for a mate in N |
//! | `unpruned`, `second_look` | An auditor's two searches |
//! | `news` | Taking up an auditor's finds |

mod deepen;
mod depths;
mod lessons;
mod mate_search;
mod moves;
mod news;
mod node;
mod path;
mod prune;
mod quiescence;
mod recall;
mod reports;
mod root;
mod rules;
mod second_look;
mod unpruned;
mod watch;

use plumb_board::Move;
use plumb_eval::{EvalKind, Evaluator};
pub use reports::Observer;
pub use rules::FIFTY_MOVES;
pub use second_look::SecondLook;
pub use watch::Shared;

use crate::{
    Score, Skill,
    correction::Corrections,
    history::History,
    policy::Policy,
    shortlist::MoveStack,
    table::Table,
    units::{Depth, Ply},
};
use path::Frame;
use root::Root;
use watch::Watch;

/// The search was told to end. It unwinds the whole tree, so no half-searched score is ever used.
#[derive(Debug)]
struct Stopped;

type Searched<T = Score> = Result<T, Stopped>;

/// What one thread keeps from search to search.
pub struct Memory {
    evaluator: Evaluator,
    history: History,
    corrections: Corrections,
    moves: MoveStack,
    /// For each ply, the best line found from there.
    variations: Box<[Vec<Move>; Ply::SLOTS]>,
    logarithms: depths::Logarithms,
}

impl Memory {
    pub fn new(evaluation: &EvalKind) -> Self {
        Self {
            evaluator: Evaluator::new(evaluation),
            history: History::new(),
            corrections: Corrections::new(),
            moves: MoveStack::default(),
            variations: crate::history::table(Vec::new()),
            logarithms: depths::Logarithms::new(),
        }
    }
}

/// One thread during one search.
pub struct Worker<'a> {
    shared: &'a Shared<'a>,
    table: &'a Table,
    memory: &'a mut Memory,
    /// The thread's number; the leader's is 0.
    index: usize,
    policy: Policy,
    skill: Skill,
    watch: Watch<'a>,
    root: Root,
    /// The best score at each depth that is complete.
    trend: Vec<Score>,
    /// Whether the last complete depth looked like a fortress.
    saw_no_progress: bool,
    /// For how many depths the best move has stayed the same.
    stable_depths: i32,
    /// After starting over, the clock is not asked until this depth is back.
    depth_to_regain: u32,
    /// The depth of the running iteration.
    iteration: Depth,
    ply: Ply,
    frames: [Frame; Ply::SLOTS],
    /// The keys of the positions before the current one, in the game and then on the path.
    keys: Vec<u64>,
    /// Null moves are off before this ply, while one is being verified.
    first_ply_for_null_moves: Ply,
    /// How far up the path the draws below the current node have reached; see `rules`.
    earliest_draw_cause: i32,
}

impl<'a> Worker<'a> {
    /// The thread that keeps the time and reports.
    pub fn leader(
        shared: &'a Shared<'a>,
        memory: &'a mut Memory,
        policy: Policy,
        observer: Option<Observer<'a>>,
    ) -> Self {
        let mut leader = Self::helper(shared, memory, policy, 0);
        leader.watch.observer = observer;
        leader
    }

    /// A thread that searches until the leader is done.
    pub fn helper(shared: &'a Shared<'a>, memory: &'a mut Memory, policy: Policy, index: usize) -> Self {
        let request = shared.request;
        memory.evaluator.reset(request.game.position());
        memory.history.fade();
        memory.moves.top = 0;
        Self {
            shared,
            table: shared.table,
            memory,
            index,
            policy,
            skill: request.skill,
            watch: Watch::default(),
            root: Root::new(&request.root_moves),
            trend: request.resume.map(|report| report.trend.clone()).unwrap_or_default(),
            saw_no_progress: false,
            stable_depths: 0,
            depth_to_regain: 0,
            iteration: Depth::HORIZON,
            ply: Ply::ROOT,
            frames: Frame::fresh_path(request.game),
            keys: request.game.repeatable_keys().to_vec(),
            first_ply_for_null_moves: Ply::ROOT,
            earliest_draw_cause: i32::MAX,
        }
    }
}
