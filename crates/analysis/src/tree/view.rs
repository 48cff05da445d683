//! The root's moves with their backed-up scores, as the command line and the page show them.

use plumb_board::{Move, Variant};
use serde::Serialize;
use ts_rs::TS;

use super::{
    Graph, Mark, Value,
    effort::{Effort, Efforts},
    evidence::Evidence,
    graph::{Choice, ROOT},
    record::legal_length,
};
use crate::json::{LineJson, MoveJson, ScoreJson};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TreeView {
    pub fen: String,
    /// The searched positions that the root leads to, itself included, and the nodes spent on them.
    pub positions: u64,
    pub nodes: u64,
    /// Best first.
    pub moves: Vec<Candidate>,
    /// Moves that were added, and have no score yet.
    pub waiting: Vec<MoveJson>,
    pub banned: Vec<MoveJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "TreeMove")]
pub struct Candidate {
    pub uci: String,
    pub san: String,
    /// Backed up, in White's view.
    pub score: ScoreJson,
    /// Whether the score is a mate that no ban has helped.
    pub proved: bool,
    /// The plies of the line that lie in the tree, and the depth of the search at its end.
    pub depth: u32,
    /// The depth to which nothing was skipped after this move.
    pub verified_depth: u32,
    /// The effort below this move. A position that several moves lead to counts for each.
    pub positions: u64,
    pub nodes: u64,
    /// The fingerprint of the evaluation that gave the score; none for a score that the rules gave.
    pub net: Option<String>,
    pub pinned: bool,
    pub line: LineJson,
}

/// A principal variation, and the search at its end if there is one.
pub(super) struct Variation<'t> {
    pub moves: Vec<Move>,
    depth: u32,
    source: Option<Evidence<'t>>,
}

impl<'t> Graph<'t> {
    /// `variant` says how castling is written.
    pub fn view(&self, variant: Variant) -> TreeView {
        let (root, efforts) = (&self.nodes[ROOT], Efforts::of(self));
        let effort = efforts.total();
        let named = |mv: Move| MoveJson { uci: mv.uci(variant), ..MoveJson::new(&root.position, mv) };
        let waiting = self.waiting.iter().filter(|&&(node, mv)| node == ROOT && !root.knows(mv));
        let ranked = self.ranked_moves(self.place_of(ROOT)).into_iter();
        TreeView {
            fen: root.position.to_string(),
            positions: effort.positions,
            nodes: effort.nodes,
            moves: ranked
                .map(|(mv, choice, value)| {
                    self.candidate((mv, choice, value), efforts.below(choice), variant)
                })
                .collect(),
            waiting: waiting.map(|&(_, mv)| named(mv)).collect(),
            banned: root.banned.iter().copied().map(named).collect(),
        }
    }

    fn candidate(
        &self,
        (mv, choice, value): (Move, Choice<'t>, Value),
        effort: Effort,
        variant: Variant,
    ) -> Candidate {
        let (root, variation) = (&self.nodes[ROOT], self.variation(choice));
        let line = LineJson::in_variant(&root.position, &variation.moves, variant);
        Candidate {
            uci: mv.uci(variant),
            san: MoveJson::new(&root.position, mv).san,
            score: ScoreJson::new(value.into(), root.position.turn()),
            proved: value.is_mate() && !effort.has_bans,
            depth: variation.depth,
            verified_depth: self.verified_depth(mv, choice),
            positions: effort.positions,
            nodes: effort.nodes,
            net: variation.source.map(|evidence| format!("{:08x}", evidence.search.net)),
            pinned: root.mark(mv) == Some(Mark::Pinned),
            line,
        }
    }

    /// Best play after one of the root's choices. It ends where it would repeat.
    pub(super) fn variation(&self, mut choice: Choice<'t>) -> Variation<'t> {
        let (mut place, mut moves, mut path) = (self.place_of(ROOT), Vec::new(), Vec::new());
        while let Choice::Expanded(mv, child) = choice {
            place = self.step(place, child);
            match self.ranked_moves(place).first().filter(|_| !path.contains(&child)) {
                Some(&(_, best, _)) => {
                    choice = best;
                    moves.push(mv);
                    path.push(child);
                }
                None => break,
            }
        }
        let plies = moves.len() as u32;
        let Choice::Leaf(evidence) = choice else {
            moves.extend(choice.mv());
            return Variation { depth: moves.len() as u32, moves, source: None };
        };
        moves.extend(&evidence.line()[..legal_length(&self.nodes[place.node].position, evidence.line())]);
        Variation { moves, depth: plies.saturating_add(evidence.depth()), source: Some(evidence) }
    }

    fn verified_depth(&self, mv: Move, choice: Choice) -> u32 {
        let at_the_root =
            self.nodes[ROOT].evidence.iter().filter(|evidence| !evidence.excluded().contains(&mv));
        let after_it = match choice {
            Choice::Expanded(_, child) => self.nodes[child].evidence.first(),
            _ => None,
        };
        let after_it =
            after_it.filter(|evidence| evidence.excluded().is_empty() && evidence.verified_depth() > 0);
        let after_it = after_it.map(|evidence| evidence.verified_depth().saturating_add(1));
        at_the_root.map(|evidence| evidence.verified_depth()).chain(after_it).max().unwrap_or(0)
    }
}
