//! Syzygy tablebases as a source of facts for training games.

use anyhow::{Result, ensure};
use plumb_board::{Move, Position};
use plumb_formats::syzygy::{Tablebases, Wdl};
use plumb_search::{Score, Tablebase, TablebaseWdl};

/// The least score of a position that the tables call won: 97% of the points.
const WON: i32 = 1050;

pub struct Tables(Tablebases);

impl Tables {
    pub fn open(folders: &str) -> Result<Self> {
        let (tables, warnings) = Tablebases::open(folders);
        ensure!(warnings.is_empty(), "--syzygy: {}", warnings.join("; "));
        ensure!(tables.max_pieces() > 0, "--syzygy: there are no tables in {folders}");
        Ok(Self(tables))
    }

    /// The result for the side to move, under the fifty-move rule with a fresh count.
    pub fn verdict(&self, position: &Position) -> Option<TablebaseWdl> {
        self.0.wdl(position).map(|wdl| match wdl {
            Wdl::Win => TablebaseWdl::Win,
            Wdl::Loss => TablebaseWdl::Loss,
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => TablebaseWdl::Draw,
        })
    }

    /// Whether a move gives away part of the `verdict` that its position has.
    pub fn is_mistake(&self, position: &Position, verdict: TablebaseWdl, mv: Move) -> bool {
        matches!(
            (verdict, self.verdict(&position.play(mv))),
            (TablebaseWdl::Win, Some(TablebaseWdl::Draw | TablebaseWdl::Win))
                | (TablebaseWdl::Draw, Some(TablebaseWdl::Win))
        )
    }
}

impl Tablebase for Tables {
    fn probe(&self, position: &Position, _depth: i32) -> Option<TablebaseWdl> {
        self.verdict(position)
    }
}

/// A search's score as a label, given the tables' verdict on its root if they have one. A win that the
/// search met in the tables becomes an ordinary score: left out as mates are, only the draws would be learned.
pub fn label(score: Score, verdict: Option<TablebaseWdl>) -> i16 {
    let score = if score.plies_to_tablebase().is_some() { WON * score.0.signum() } else { score.0 };
    (match verdict {
        Some(TablebaseWdl::Win) => score.max(WON),
        Some(TablebaseWdl::Draw) => 0,
        Some(TablebaseWdl::Loss) => score.min(-WON),
        None => score,
    }) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_overrules_only_the_scores_that_contradict_it() {
        assert_eq!(label(Score(700), Some(TablebaseWdl::Draw)), 0);
        assert_eq!(label(Score(130), Some(TablebaseWdl::Win)), 1050);
        assert_eq!(label(Score(1800), Some(TablebaseWdl::Win)), 1800);
        assert_eq!(label(Score(40), Some(TablebaseWdl::Loss)), -1050);
        assert_eq!(label(Score(-30_996), None), -1050);
        assert_eq!(label(Score(31_995), None), 31_995);
    }
}
