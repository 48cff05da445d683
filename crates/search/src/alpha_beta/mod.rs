//! One thread's recursive search. All that it knows of clocks, reports and other threads is a [`Monitor`].
//!
//! | file | techniques |
//! |---|---|
//! | `aspiration` | Aspiration windows |
//! | `root` | The root node |
//! | `node` | Negamax alpha-beta: the steps of every other node |
//! | `rules` | Draws, mate distance pruning, tablebase probes |
//! | `tt` | Transposition table probes, cutoffs and stores |
//! | `static_eval` | The static evaluation, its correction, and improving |
//! | `pruning` | Reverse futility, null move, late move, futility, history and SEE pruning |
//! | `move_loop` | Principal variation search |
//! | `movepick`, `move_list` | Move ordering |
//! | `extensions` | Singular and check extensions, multi-cut |
//! | `reductions` | Late move reductions |
//! | `history_updates` | Killers, and updates to every history table |
//! | `quiescence` | Quiescence search |
//! | `stack` | The search stack, making moves, the principal variation |
//! | `policy` | The switch that turns all pruning and reductions off |

mod aspiration;
mod extensions;
mod history_updates;
mod monitor;
mod move_list;
mod move_loop;
mod movepick;
mod node;
mod policy;
mod pruning;
mod quiescence;
mod reductions;
mod root;
mod root_moves;
mod rules;
mod stack;
mod static_eval;
mod tt;

pub use monitor::{Monitor, Searched, Stopped};
use plumb_board::{Game, Move};
use plumb_eval::{EvalKind, Evaluator};
pub use policy::Policy;
pub use root_moves::RootMoves;

use crate::{
    Request, Skill, Tablebase,
    history::{CorrectionHistory, History, boxed_array},
    transposition::TranspositionTable,
    units::{Depth, Ply},
};
use monitor::Counter;
use move_list::MoveStack;
use reductions::Logarithms;
use stack::Frame;

/// What one thread keeps from search to search.
pub struct ThreadData {
    evaluator: Evaluator,
    history: History,
    correction_history: CorrectionHistory,
    moves: MoveStack,
    /// The triangular PV table: for each ply, the best line found from there.
    pv_table: Box<[Vec<Move>; Ply::SLOTS]>,
    logarithms: Logarithms,
}

impl ThreadData {
    pub fn new(evaluation: &EvalKind) -> Self {
        Self {
            evaluator: Evaluator::new(evaluation),
            history: History::new(),
            correction_history: CorrectionHistory::new(),
            moves: MoveStack::default(),
            pv_table: boxed_array(Vec::new()),
            logarithms: Logarithms::new(),
        }
    }
}

/// One thread's place in the tree, during one search.
pub struct AlphaBeta<'a> {
    pub policy: Policy,
    /// The depth of the running iteration.
    pub root_depth: Depth,
    game: &'a Game,
    tablebase: Option<&'a dyn Tablebase>,
    skill: Skill,
    tt: &'a TranspositionTable,
    data: &'a mut ThreadData,
    monitor: &'a dyn Monitor,
    counter: Counter,
    selective_depth: Ply,
    ply: Ply,
    stack: [Frame; Ply::SLOTS],
    /// The keys of the positions before the current one, in the game and then in the search.
    keys: Vec<u64>,
    /// Null move pruning is off before this ply, while a null move is being verified.
    nmp_min_ply: Ply,
    /// How far up the stack the draws below the current node have reached; see `rules`.
    earliest_draw_cause: i32,
}

impl<'a> AlphaBeta<'a> {
    pub fn new(
        request: &Request<'a>,
        tt: &'a TranspositionTable,
        data: &'a mut ThreadData,
        policy: Policy,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let &Request { game, tablebase, skill, .. } = request;
        data.evaluator.reset(game.position());
        data.history.age();
        data.moves.top = 0;
        Self {
            policy,
            root_depth: Depth::HORIZON,
            game,
            tablebase,
            skill,
            tt,
            data,
            monitor,
            counter: Counter::new(),
            selective_depth: Ply::ROOT,
            ply: Ply::ROOT,
            stack: Frame::fresh_stack(game),
            keys: game.repeatable_keys().to_vec(),
            nmp_min_ply: Ply::ROOT,
            earliest_draw_cause: i32::MAX,
        }
    }
}
