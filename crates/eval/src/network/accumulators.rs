//! The hidden layer's sums along the line that a search is following.
//!
//! A move changes few inputs, so a position's sums follow from those of any position near it, by the
//! squares on which their planes differ. Nothing is done until a score is asked for.

use std::sync::Arc;

use plumb_board::{Bitboard, Color, Position, Square};

use super::{
    ALL_PLANES, Input, Network, Planes, View,
    kernel::{Block, InstructionSet, Job, Kernel},
    layers::Layers,
};

/// Each king may stand on either half of the board.
const MIRRORINGS: usize = 4;
const MOST_CHANGES: usize = (ALL_PLANES * Square::ALL.len()).next_power_of_two();

/// Scores the positions of a search. Tell it of moves made and taken back, so that it knows which
/// earlier position is the nearest.
#[derive(Clone)]
pub struct Accumulators {
    network: Arc<Network>,
    instructions: InstructionSet,
    line: Line,
}

#[derive(Clone)]
struct Line {
    /// The current ply's stage.
    top: usize,
    /// The last position that each mirroring was entered with, and then a stage for each ply.
    stages: Vec<Stage>,
    /// For each stage, a row for White and a row for Black.
    sums: Vec<Block>,
    changes: Box<[Changes; 2]>,
}

/// The position to which a pair of sums belongs.
#[derive(Clone, Copy)]
struct Stage {
    planes: Planes,
    mirroring: usize,
    /// Whether it lies on the current line.
    is_fresh: bool,
}

/// Room for the inputs that have gone on, or off, between two positions.
type Changes = [Input; MOST_CHANGES];

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_instructions(network, InstructionSet::best())
    }

    pub(super) fn with_instructions(network: Arc<Network>, instructions: InstructionSet) -> Self {
        let empty =
            |index: usize| Stage { planes: Planes::EMPTY, mirroring: index % MIRRORINGS, is_fresh: true };
        let line = Line {
            top: MIRRORINGS,
            stages: (0..=MIRRORINGS).map(empty).collect(),
            sums: network.hidden_biases.repeat(2 * (MIRRORINGS + 1)),
            changes: Box::new([[Input::default(); _]; 2]),
        };
        Self { network, instructions, line }
    }

    /// Makes `position` the root.
    pub fn reset(&mut self, position: &Position) {
        self.line.top = MIRRORINGS;
        // Every line starts from the root's sums, whether or not the search wants its score.
        self.evaluate(position);
    }

    /// Notes that a move was made.
    #[inline(always)]
    pub fn push(&mut self) {
        self.line.top += 1;
        match self.line.stages.get_mut(self.line.top) {
            Some(stage) => stage.is_fresh = false,
            None => self.line.lengthen(),
        }
    }

    /// Notes that the last move was taken back.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.line.top = (self.line.top - 1).max(MIRRORINGS);
    }

    /// The score for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.instructions.run(Evaluation { accumulators: self, position })
    }
}

struct Evaluation<'a> {
    accumulators: &'a mut Accumulators,
    position: &'a Position,
}

impl Job for Evaluation<'_> {
    /// Each usual width gets its own copy of the code, with the loops unrolled.
    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> i32 {
        let (Accumulators { network, line, .. }, position) = (self.accumulators, self.position);
        let planes = network.planes(position, Bitboard::FULL);
        match network.width() {
            128 => line.evaluate::<4>(Layers::new(network, kernel, 128), position, &planes),
            256 => line.evaluate::<4>(Layers::new(network, kernel, 256), position, &planes),
            width if width % 128 == 0 => {
                line.evaluate::<4>(Layers::new(network, kernel, width), position, &planes)
            }
            width => line.evaluate::<1>(Layers::new(network, kernel, width), position, &planes),
        }
    }
}

impl Line {
    #[cold]
    fn lengthen(&mut self) {
        self.sums.extend_from_within(..self.sums.len() / self.stages.len());
        self.stages.push(Stage { is_fresh: false, ..self.stages[0] });
    }

    #[inline(always)]
    fn evaluate<const TILE: usize>(
        &mut self,
        layers: Layers<impl Kernel>,
        position: &Position,
        planes: &Planes,
    ) -> i32 {
        let views = [View::of(position, Color::White), View::of(position, Color::Black)];
        let mirroring = 2 * usize::from(views[0].is_mirrored()) + usize::from(views[1].is_mirrored());
        let (base, top, pair) = (self.nearest(mirroring), self.top, 2 * layers.blocks);
        let (on, off) = list_changes(&mut self.changes, &self.stages[base].planes, planes);
        layers.advance::<TILE>(&mut self.sums, [base * pair, top * pair], views, on, off);
        self.stages[top] = Stage { planes: *planes, mirroring, is_fresh: true };
        if base < MIRRORINGS {
            self.stages[base] = self.stages[top];
            self.sums.copy_within(top * pair..(top + 1) * pair, base * pair);
        }
        let (white, black) = self.sums[top * pair..].split_at(layers.blocks);
        let [ours, theirs] = [[white, black], [black, white]][position.turn()];
        layers.score(ours, theirs, position.occupied().len())
    }

    /// The last stage of the line that has sums. If a king has crossed the middle since, which mirrors
    /// all of its side's inputs, the last such crossing is a better start.
    #[inline(always)]
    fn nearest(&self, mirroring: usize) -> usize {
        let last = self.stages[..=self.top].iter().rposition(|stage| stage.is_fresh);
        last.filter(|&index| self.stages[index].mirroring == mirroring).unwrap_or(mirroring)
    }
}

#[inline(always)]
fn list_changes<'a>(
    [on, off]: &'a mut [Changes; 2],
    before: &Planes,
    after: &Planes,
) -> (&'a [Input], &'a [Input]) {
    let (mut on_count, mut off_count) = (0, 0);
    for plane in before.differing_from(after) {
        let (mut gained, mut lost) = (after.0[plane] & !before.0[plane], before.0[plane] & !after.0[plane]);
        // Nearly always one round is enough, so the CPU predicts this loop.
        loop {
            on_count += take_one(&mut gained, plane, &mut on[on_count % MOST_CHANGES]);
            off_count += take_one(&mut lost, plane, &mut off[off_count % MOST_CHANGES]);
            if (gained | lost).is_empty() {
                break;
            }
        }
    }
    (&on[..on_count], &off[..off_count])
}

/// Moves a square from the set to the slot without a branch, and tells whether there was one.
#[inline(always)]
fn take_one(squares: &mut Bitboard, plane: usize, slot: &mut Input) -> usize {
    let count = usize::from(squares.any());
    *slot = Input::new(plane, Square::ALL[squares.0.trailing_zeros() as usize % Square::ALL.len()]);
    squares.0 &= squares.0.wrapping_sub(1);
    count
}
