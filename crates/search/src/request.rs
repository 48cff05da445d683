//! What a search is asked to do.

use std::time::{Duration, Instant};

use plumb_board::{Game, Move, Position};

use crate::{Report, Score, Skill, units::Ply};

pub struct Request<'a> {
    pub game: &'a Game,
    /// The legal moves to choose from.
    pub root_moves: Vec<RootMove>,
    /// MultiPV: how many of the best moves get a line and an exact score.
    pub lines: usize,
    pub limits: Limits,
    pub tablebase: Option<&'a dyn Tablebase>,
    pub skill: Skill,
    /// Where an earlier search of the same request stood, if this one is to go on from there.
    pub resume: Option<&'a Report>,
    /// When the time limits began to run.
    pub started: Instant,
}

impl<'a> Request<'a> {
    /// A search for the best of all moves, at full strength, starting now.
    pub fn new(game: &'a Game, limits: Limits) -> Self {
        let root_moves = game.position().legal_moves().into_iter().map(RootMove::from).collect();
        Self {
            game,
            root_moves,
            lines: 1,
            limits,
            tablebase: None,
            skill: Skill::default(),
            resume: None,
            started: Instant::now(),
        }
    }

    /// Skill levels and the short searches of self-play are meant to see only so much.
    pub(crate) fn is_at_full_strength(&self) -> bool {
        self.skill == Skill::default() && self.limits.soft_nodes.is_none()
    }

    /// The root moves, but for those that tablebases say do not win.
    pub(crate) fn moves_that_may_win(&self) -> Vec<Move> {
        let may_win = |root_move: &&RootMove| root_move.wdl.is_none_or(|wdl| wdl == TablebaseWdl::Win);
        self.root_moves.iter().filter(may_win).map(|root_move| root_move.mv).collect()
    }

    /// Whether a deeper line from another thread may be the answer. Scores of different depths would not
    /// rank several lines fairly, nor honour a depth limit.
    pub(crate) fn takes_any_depth(&self) -> bool {
        self.lines <= 1 && self.limits.depth.is_none()
    }
}

/// The search ends at the first limit that it meets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No new iteration starts after this many nodes, so none is left half done.
    pub soft_nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Ends on finding a mate in at most this many moves, or on showing that there is none.
    pub mate: Option<u32>,
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until more time is added; none in sudden death.
    pub moves_to_go: Option<u32>,
    /// What each move loses on its way to the clock.
    pub overhead: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub mv: Move,
    /// A move is chosen only when none of a higher rank is left. Tablebases rank the moves.
    pub rank: i32,
    /// The move's known result, which is reported in place of any evaluation.
    pub wdl: Option<TablebaseWdl>,
}

impl From<Move> for RootMove {
    fn from(mv: Move) -> Self {
        Self { mv, rank: 0, wdl: None }
    }
}

/// Win, draw or loss (WDL): the result of a position under perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TablebaseWdl {
    Win,
    Draw,
    Loss,
}

impl TablebaseWdl {
    pub(crate) fn score_at(self, ply: Ply) -> Score {
        match self {
            Self::Win => Score::tablebase_win_at(ply),
            Self::Draw => Score::DRAW,
            Self::Loss => -Score::tablebase_win_at(ply),
        }
    }
}

/// Endgame tablebases, however they are stored.
pub trait Tablebase: Sync {
    /// The result of a position just after a capture or pawn move, if it is known and worth looking
    /// up with `depth` plies left to search.
    fn probe(&self, position: &Position, depth: i32) -> Option<TablebaseWdl>;
}
