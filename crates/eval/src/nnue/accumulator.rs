//! Accumulators: the hidden layer's sums, for each ply of the line that a search is following.
//!
//! A move changes few features, so a position's sums follow from those of any position near it, by the
//! squares on which their planes differ. Updates are lazy: nothing is done until a score is asked for.

use std::sync::Arc;

use plumb_board::{Bitboard, Color, Position};

use super::{
    Inputs, Network, Perspective,
    changes::ChangeList,
    kernel::{Block, InstructionSet, Job, Kernel},
    layers::Layers,
};

/// Each king may stand on either half of the board.
const MIRRORINGS: usize = 4;

/// Scores the positions of a search. Tell it of moves made and taken back, so that it knows which
/// earlier position is the nearest.
#[derive(Clone)]
pub struct AccumulatorStack {
    network: Arc<Network>,
    instructions: InstructionSet,
    stack: Stack,
}

#[derive(Clone)]
struct Stack {
    /// The current ply's entry.
    top: usize,
    /// First the refresh cache ("Finny table"): the last position that each mirroring was entered with.
    /// Then an entry for each ply.
    entries: Vec<Entry>,
    /// For each entry, a row for White and a row for Black.
    sums: Vec<Block>,
    changes: Box<ChangeList>,
}

/// The position to which a pair of sums belongs.
#[derive(Clone, Copy)]
struct Entry {
    inputs: Inputs,
    mirroring: usize,
    /// Whether its sums are those of the current line.
    is_computed: bool,
}

impl AccumulatorStack {
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_instructions(network, InstructionSet::best())
    }

    pub(super) fn with_instructions(network: Arc<Network>, instructions: InstructionSet) -> Self {
        let empty =
            |index: usize| Entry { inputs: Inputs::NONE, mirroring: index % MIRRORINGS, is_computed: true };
        let stack = Stack {
            top: MIRRORINGS,
            entries: (0..=MIRRORINGS).map(empty).collect(),
            sums: network.hidden_biases.repeat(2 * (MIRRORINGS + 1)),
            changes: Box::new(ChangeList::new(network.shape)),
        };
        Self { network, instructions, stack }
    }

    /// Makes `position` the root.
    pub fn reset(&mut self, position: &Position) {
        self.stack.top = MIRRORINGS;
        // Every line starts from the root's sums, whether or not the search wants its score.
        self.evaluate(position);
    }

    /// Notes that a move was made.
    #[inline(always)]
    pub fn push(&mut self) {
        self.stack.top += 1;
        match self.stack.entries.get_mut(self.stack.top) {
            Some(entry) => entry.is_computed = false,
            None => self.stack.lengthen(),
        }
    }

    /// Notes that the last move was taken back.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.stack.top = (self.stack.top - 1).max(MIRRORINGS);
    }

    /// The score for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.instructions.run(Inference { accumulators: self, position })
    }
}

struct Inference<'a> {
    accumulators: &'a mut AccumulatorStack,
    position: &'a Position,
}

impl Job for Inference<'_> {
    /// Each usual width gets its own copy of the code, with the loops unrolled.
    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> i32 {
        let (AccumulatorStack { network, stack, .. }, position) = (self.accumulators, self.position);
        stack.entries[stack.top].inputs.look_at(position, Bitboard::FULL, network.shape.sight());
        match network.width() {
            256 => stack.evaluate(Layers::new(network, kernel, 256), position),
            512 => stack.evaluate(Layers::new(network, kernel, 512), position),
            width => stack.evaluate(Layers::new(network, kernel, width), position),
        }
    }
}

impl Stack {
    #[cold]
    fn lengthen(&mut self) {
        self.sums.extend_from_within(..self.sums.len() / self.entries.len());
        self.entries.push(Entry { is_computed: false, ..self.entries[0] });
    }

    #[inline(always)]
    fn evaluate(&mut self, layers: Layers<impl Kernel>, position: &Position) -> i32 {
        let perspectives = [Perspective::of(position, Color::White), Perspective::of(position, Color::Black)];
        let mirroring =
            2 * usize::from(perspectives[0].is_mirrored()) + usize::from(perspectives[1].is_mirrored());
        let (base, top, pair) = (self.nearest(mirroring), self.top, 2 * layers.blocks);
        let changes = self.changes.between(&self.entries[base].inputs, &self.entries[top].inputs);
        layers.update_accumulators(&mut self.sums, [base * pair, top * pair], changes);
        (self.entries[top].mirroring, self.entries[top].is_computed) = (mirroring, true);
        if base < MIRRORINGS {
            self.entries[base] = self.entries[top];
            self.sums.copy_within(top * pair..(top + 1) * pair, base * pair);
        }
        layers.score(&self.sums[top * pair..], position.turn(), position.occupied().len())
    }

    /// The last earlier entry of the line that has sums. If a king has crossed the middle since, which mirrors
    /// all of its side's features, the last such crossing is a better start.
    #[inline(always)]
    fn nearest(&self, mirroring: usize) -> usize {
        let last = self.entries[..self.top].iter().rposition(|entry| entry.is_computed);
        last.filter(|&index| self.entries[index].mirroring == mirroring).unwrap_or(mirroring)
    }
}
