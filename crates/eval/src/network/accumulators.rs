//! The hidden layer's sums along the line that a search is following.
//!
//! A move changes at most four inputs, so a ply's sums follow from those of the ply before. Many
//! positions are never evaluated, so a move is only noted, and the work waits until a score is asked for.

use std::sync::Arc;

use plumb_board::{Color, PieceChanges, Position, Role};

use super::{
    Input, Network, View,
    inputs::KINGSIDE,
    kernel::{Block, InstructionSet, Job, Kernel},
    layers::Layers,
};

/// Scores the positions of a search. Tell it of every move made and taken back, but not of null moves.
#[derive(Clone)]
pub struct Accumulators {
    network: Arc<Network>,
    instructions: InstructionSet,
    line: Line,
}

#[derive(Clone)]
struct Line {
    ply: usize,
    /// For each ply, the move that led to it.
    steps: Vec<Step>,
    /// For each ply, a row for White and a row for Black.
    sums: Vec<Block>,
    /// For each side, with its king on the queenside and on the kingside.
    snapshots: Box<[[Snapshot; 2]; 2]>,
}

#[derive(Clone, Copy)]
struct Step {
    lifted: [Input; 2],
    placed: [Input; 2],
    status: [Status; 2],
}

/// How one side's sums stand at one ply.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Ready,
    /// They follow from the ply before.
    Pending,
    /// The king crossed the middle, which mirrors every input, so the ply before is no help.
    Detached,
}

/// The last position whose sums were rebuilt in one view. The next is seldom many moves away.
#[derive(Clone)]
struct Snapshot {
    position: Position,
    sums: Vec<Block>,
}

impl Accumulators {
    /// Call [`Self::reset`] before the first move.
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_instructions(network, InstructionSet::best())
    }

    pub(super) fn with_instructions(network: Arc<Network>, instructions: InstructionSet) -> Self {
        let snapshots = Color::ALL
            .map(|side| [false, true].map(|mirrored| Snapshot::new(&network, View::new(side, mirrored))));
        let sums = network.hidden_biases.repeat(Color::ALL.len());
        let line = Line { ply: 0, steps: vec![Step::ROOT], sums, snapshots: Box::new(snapshots) };
        Self { network, instructions, line }
    }

    /// Makes `position` the root.
    pub fn reset(&mut self, position: &Position) {
        self.line.ply = 0;
        self.line.steps[0] = Step::ROOT;
        // Every line starts from the root's sums, whether or not the search wants its score.
        self.evaluate(position);
    }

    /// Notes a move.
    #[inline(always)]
    pub fn push(&mut self, changes: PieceChanges) {
        self.line.ply += 1;
        match self.line.steps.get_mut(self.line.ply) {
            Some(step) => *step = Step::new(changes),
            None => self.line.lengthen(changes),
        }
    }

    /// Takes back the last move.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.line.ply = self.line.ply.saturating_sub(1);
    }

    /// The score for the side to move in `position`, which must be where the pushed moves lead.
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
        let Accumulators { network, line, .. } = self.accumulators;
        match network.width() {
            64 => line.evaluate(Layers::new(network, kernel, 64), self.position),
            128 => line.evaluate(Layers::new(network, kernel, 128), self.position),
            256 => line.evaluate(Layers::new(network, kernel, 256), self.position),
            width => line.evaluate(Layers::new(network, kernel, width), self.position),
        }
    }
}

impl Line {
    #[cold]
    fn lengthen(&mut self, changes: PieceChanges) {
        self.sums.extend_from_within(..self.sums.len() / self.steps.len());
        self.steps.push(Step::new(changes));
    }

    #[inline(always)]
    fn evaluate(&mut self, layers: Layers<impl Kernel>, position: &Position) -> i32 {
        if !self.take_one_step(layers, position) {
            self.catch_up(layers, position, Color::White);
            self.catch_up(layers, position, Color::Black);
        }
        let ours = &self.sums[row(self.ply, position.turn()) * layers.blocks..];
        let theirs = &self.sums[row(self.ply, !position.turn()) * layers.blocks..];
        layers.score(ours, theirs, position.occupied().len())
    }

    /// The usual case, without the loops: both sides are just one move behind. Says whether they were.
    #[inline(always)]
    fn take_one_step(&mut self, layers: Layers<impl Kernel>, position: &Position) -> bool {
        let [.., previous, step] = &mut self.steps[..=self.ply] else { return false };
        if previous.status != [Status::Ready; 2] || step.status != [Status::Pending; 2] {
            return false;
        }
        let rows = &mut self.sums[row(self.ply - 1, Color::White) * layers.blocks..][..4 * layers.blocks];
        step.apply(layers, rows, Color::White, View::of(position, Color::White));
        step.apply(layers, &mut rows[layers.blocks..], Color::Black, View::of(position, Color::Black));
        true
    }

    /// Brings one side's sums up to the current ply.
    #[inline(always)]
    fn catch_up(&mut self, layers: Layers<impl Kernel>, position: &Position, side: Color) {
        let (view, top) = (View::of(position, side), self.ply);
        let steps = &mut self.steps[..=top];
        let mut ply = top;
        while steps[ply].status[side] == Status::Pending {
            ply -= 1;
        }
        if steps[ply].status[side] == Status::Detached {
            let snapshot = &mut self.snapshots[side][usize::from(view.is_mirrored())];
            snapshot.move_to(layers, position, view);
            self.sums[row(top, side) * layers.blocks..][..layers.blocks]
                .copy_from_slice(&snapshot.sums[..layers.blocks]);
            steps[top].status[side] = Status::Ready;
            return;
        }
        while ply < top {
            steps[ply + 1].apply(layers, &mut self.sums[row(ply, side) * layers.blocks..], side, view);
            ply += 1;
        }
    }
}

#[inline(always)]
fn row(ply: usize, side: Color) -> usize {
    ply * Color::ALL.len() + side.index()
}

impl Step {
    const ROOT: Self =
        Self { lifted: [Input::NONE; 2], placed: [Input::NONE; 2], status: [Status::Detached; 2] };

    #[inline(always)]
    fn new(changes: PieceChanges) -> Self {
        let PieceChanges { lifted: (piece, from), placed: (becomes, to), also_lifted, also_placed } = changes;
        let crosses = (piece.role() == Role::King) & (KINGSIDE.contains(from) != KINGSIDE.contains(to));
        let status =
            |side| if crosses & (piece.color() == side) { Status::Detached } else { Status::Pending };
        Self {
            lifted: [Input::new(piece, from), Input::optional(also_lifted)],
            placed: [Input::new(becomes, to), Input::optional(also_placed)],
            status: [status(Color::White), status(Color::Black)],
        }
    }

    /// Fills in one side's sums after this move. `rows` begin with its sums before the move.
    #[inline(always)]
    fn apply(&mut self, layers: Layers<impl Kernel>, rows: &mut [Block], side: Color, view: View) {
        let (before, after) = rows.split_at_mut(Color::ALL.len() * layers.blocks);
        let [mover, rook] = self.placed;
        layers.advance(before, after, view, self.lifted, mover);
        if rook.is_some() {
            layers.exchange(after, view, Input::NONE, rook);
        }
        self.status[side] = Status::Ready;
    }
}

impl Snapshot {
    fn new(network: &Network, view: View) -> Self {
        let position = Position::default();
        Self { sums: network.accumulate(&position, position.occupied(), view), position }
    }

    /// Updates the sums for just the squares on which the two positions differ.
    #[inline(always)]
    fn move_to(&mut self, layers: Layers<impl Kernel>, position: &Position, view: View) {
        let mut changed = self.position.by_color(Color::White) ^ position.by_color(Color::White);
        for role in Role::ALL {
            changed |= self.position.by_role(role) ^ position.by_role(role);
        }
        for square in changed {
            let (old, new) = (Input::at(&self.position, square), Input::at(position, square));
            layers.exchange(&mut self.sums, view, old, new);
        }
        self.position.clone_from(position);
    }
}
