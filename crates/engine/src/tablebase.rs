//! Syzygy tablebases, as the options let a search use them: DTZ ranking at the root, and WDL probes below it.

use plumb_board::{Game, Move, Position};
use plumb_formats::syzygy::{RankedMove, Tablebases, Wdl};
use plumb_search::{RootMove, Tablebase, TablebaseWdl};

use crate::Options;

pub struct TablebaseProber<'a> {
    tables: &'a Tablebases,
    options: &'a Options,
    most_pieces: usize,
}

/// The root's moves, ranked by the tables.
pub struct RootRanking {
    pub moves: Vec<RootMove>,
    /// Whether any choice among the best ranked makes progress. Probing inside the search would then
    /// only hide the differences between them.
    pub ensures_progress: bool,
}

impl<'a> TablebaseProber<'a> {
    pub fn new(tables: &'a Tablebases, options: &'a Options) -> Option<Self> {
        let most_pieces = tables.max_pieces().min(options.syzygy_probe_limit as usize);
        (most_pieces > 0).then_some(Self { tables, options, most_pieces })
    }

    pub fn rank(&self, game: &Game, allowed: &[Move]) -> Option<RootRanking> {
        if game.position().occupied().len() > self.most_pieces {
            return None;
        }
        let mut ranked = self.tables.rank_moves(game, self.options.syzygy_fifty_move_rule)?;
        ranked.retain(|ranked| allowed.contains(&ranked.mv));
        let root_move = |ranked: &RankedMove| RootMove {
            mv: ranked.mv,
            rank: ranked.rank,
            wdl: Some(self.under_the_rules(ranked.wdl)),
        };
        Some(RootRanking {
            moves: ranked.iter().map(root_move).collect(),
            ensures_progress: ranked.iter().all(|ranked| ranked.dtz.is_some()),
        })
    }

    fn under_the_rules(&self, wdl: Wdl) -> TablebaseWdl {
        match wdl {
            Wdl::CursedWin | Wdl::BlessedLoss if self.options.syzygy_fifty_move_rule => TablebaseWdl::Draw,
            Wdl::Win | Wdl::CursedWin => TablebaseWdl::Win,
            Wdl::Draw => TablebaseWdl::Draw,
            Wdl::Loss | Wdl::BlessedLoss => TablebaseWdl::Loss,
        }
    }
}

impl Tablebase for TablebaseProber<'_> {
    /// The largest tables are the likeliest to be read from disk, so only they wait for a depth.
    fn probe(&self, position: &Position, depth: i32) -> Option<TablebaseWdl> {
        let pieces = position.occupied().len() + usize::from(depth < self.options.syzygy_probe_depth as i32);
        (pieces <= self.most_pieces)
            .then(|| self.tables.wdl(position))
            .flatten()
            .map(|wdl| self.under_the_rules(wdl))
    }
}
