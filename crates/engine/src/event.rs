//! What comes out of an engine.

use std::{ops::Neg, time::Duration};

use plumb_board::{Move, Position};
use plumb_eval::wdl::WdlModel;
use plumb_search::Fortress;

/// A tablebase win counts down from here with its distance, and no evaluation comes near it.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;
const MAX_CENTIPAWNS: i32 = 19_000;
/// What the side that cannot get into a fortress is shown to have.
const FORTRESS_CENTIPAWNS: i32 = 30;
const CERTAIN_DRAW: Wdl = Wdl { wins: 0, draws: 1000, losses: 0 };

/// What an engine reports.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The best lines so far.
    Progress(Analysis),
    /// A long search has turned to another root move.
    #[non_exhaustive]
    CurrentMove {
        /// The move.
        mv: Move,
        /// Its place in the order, from 1.
        number: usize,
        /// The depth of the running iteration.
        depth: u32,
    },
    /// A full-depth thread has found something that the others had not.
    Find(Find),
    /// A remark for the user, such as a damaged tablebase file.
    Notice(String),
    /// The result. Each search ends with exactly one.
    Finished(Analysis),
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. Empty when there is no legal move.
    pub lines: Vec<Line>,
    /// Moves made by all threads, in quiescence too.
    pub nodes: u64,
    /// Positions found in tablebases.
    pub tablebase_hits: u64,
    /// Thousandths of the transposition table that this search has written.
    pub hash_full: u32,
    /// Time since the search was started.
    pub elapsed: Duration,
    /// The depth to which all lines have been searched. One that is being deepened may show more.
    pub completed_depth: u32,
    /// The depth to which nothing was skipped; 0 without full-depth threads.
    pub verified_depth: u32,
    /// The score claims a win for one side, but deeper searches come no nearer to it. Only a suspicion.
    pub suspects_fortress: bool,
    /// Set when no sacrifice or pawn break gets into the suspected fortress either. The lines' scores are
    /// then brought near to a draw, and this is what the best one was before.
    pub score_without_fortress: Option<Score>,
}

/// What a full-depth thread has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Find {
    /// What the moves show.
    pub kind: FindKind,
    /// At least one move. A mate comes with its whole line.
    pub moves: Vec<Move>,
    /// For the side to move. A better move scores at least this.
    pub score: Score,
}

/// The kinds of [`Find`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindKind {
    /// The side to move forces mate.
    Mate,
    /// The first move, which the search meant to play, gets mated.
    MateAgainst,
    /// The first move had been passed over, and has taken the place of the search's choice.
    BetterMove,
}

/// A move with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// At least one move. With a mate score, the line runs to the mate.
    pub moves: Vec<Move>,
    /// For the side to move.
    pub score: Score,
    /// Whether the true score may lie beyond `score`.
    pub bound: Bound,
    /// What the score means in games.
    pub wdl: Wdl,
    /// The depth searched, in plies; 0 for a move that was not searched, such as one from the book,
    /// whose score then means nothing.
    pub depth: u32,
    /// The longest line looked at, in plies.
    pub selective_depth: u32,
}

/// How good a position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Scaled so that 100 is an even chance to win. A tablebase win is 20,000 less its distance in plies.
    Centipawns(i32),
    /// An established mate in this many moves; negative when being mated.
    Mate(i32),
}

/// Where the true score lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// At the score.
    Exact,
    /// At or above it.
    Lower,
    /// At or below it.
    Upper,
}

/// The results to expect in a thousand games of Plumb against itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    /// Games won by the side to move.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

impl Analysis {
    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }

    pub(crate) fn new(
        report: plumb_search::Report,
        hash_full: u32,
        root: &Position,
        model: &WdlModel,
    ) -> Self {
        let claimed = report.trend.last().copied().filter(|_| report.fortress == Fortress::Holds);
        let convert = |mut line: plumb_search::Line| {
            if let Some(claimed) = claimed {
                line.score = within_a_fortress(line.score, claimed, model.centipawns(claimed.0, root));
            }
            let is_known_draw = report.known_draws.contains(&line.moves[0]);
            let line = Line::new(line, root, model);
            Line { wdl: if is_known_draw { CERTAIN_DRAW } else { line.wdl }, ..line }
        };
        let lines = report.lines.into_iter().map(convert).collect();
        Self {
            lines,
            nodes: report.nodes,
            tablebase_hits: report.tablebase_hits,
            hash_full,
            elapsed: report.elapsed,
            completed_depth: report.trend.len() as u32,
            verified_depth: report.verified_depth,
            suspects_fortress: report.fortress != Fortress::Unsuspected,
            score_without_fortress: claimed.map(|claimed| Score::new(claimed, root, model)),
        }
    }
}

/// Takes from the leader's scores the part of `claimed` that the fortress makes worthless. A line that gives
/// the fortress up stays that much worse than the others.
fn within_a_fortress(
    score: plumb_search::Score,
    claimed: plumb_search::Score,
    centipawns: i32,
) -> plumb_search::Score {
    let leader = claimed.0.signum();
    if score.is_decided() || score.0.signum() != leader {
        return score;
    }
    let worthless =
        claimed.0.abs() - claimed.0.abs() * FORTRESS_CENTIPAWNS / centipawns.abs().max(FORTRESS_CENTIPAWNS);
    plumb_search::Score(leader * (score.0.abs() - worthless).max(0))
}

impl Score {
    fn new(score: plumb_search::Score, root: &Position, model: &WdlModel) -> Self {
        match (score.moves_to_mate(), score.plies_to_tablebase()) {
            (Some(moves), _) => Self::Mate(moves),
            (_, Some(plies)) => Self::Centipawns((TABLEBASE_CENTIPAWNS - plies) * score.0.signum()),
            _ => Self::Centipawns(model.centipawns(score.0, root).clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)),
        }
    }
}

impl Find {
    pub(crate) fn new(find: plumb_search::Find, root: &Position, model: &WdlModel) -> Self {
        let Line { moves, score, .. } = Line::new(find.line, root, model);
        let kind = match find.kind {
            plumb_search::FindKind::Mate => FindKind::Mate,
            plumb_search::FindKind::MateAgainst => FindKind::MateAgainst,
            plumb_search::FindKind::BetterMove => FindKind::BetterMove,
        };
        Self { kind, moves, score }
    }
}

impl Line {
    pub(crate) fn unsearched(mv: Move) -> Self {
        let (score, wdl) = (Score::Centipawns(0), CERTAIN_DRAW);
        Self { moves: vec![mv], score, bound: Bound::Exact, wdl, depth: 0, selective_depth: 0 }
    }

    fn new(line: plumb_search::Line, root: &Position, model: &WdlModel) -> Self {
        let bound = match line.bound {
            plumb_search::Bound::Exact => Bound::Exact,
            plumb_search::Bound::Lower => Bound::Lower,
            plumb_search::Bound::Upper => Bound::Upper,
        };
        let [wins, draws, losses] = model.per_mille(line.score.0, root);
        let wdl = Wdl { wins, draws, losses };
        Self {
            moves: line.moves,
            score: Score::new(line.score, root, model),
            bound,
            wdl,
            depth: line.depth,
            selective_depth: line.selective_depth,
        }
    }
}

/// The same score, as the other side sees it.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}
