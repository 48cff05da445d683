//! Minimax on a graph with transpositions and cycles.
//!
//! A position's value depends on its path in two ways, and one number settles both: the plies that the
//! fifty-move rule leaves. With none left it is a draw, and each further ply follows from the one before, as
//! in retrograde analysis. So a score must come from a leaf that can be forced, and no cycle can hold one up.
//! Repetitions need no rule of their own: a side that can force a leaf can do so without repeating, and for
//! the other side, repeating for ever is that same draw.

use std::cmp::Reverse;

use super::Value;

pub const FIFTY_MOVES: u32 = 100;

pub struct Vertex {
    /// Falls with each capture and pawn move, and with no other. So every cycle lies within one stage.
    pub stage: u32,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub enum Edge {
    /// A move to another vertex.
    Branch(usize),
    /// A move with a value of its own. It is a draw with fewer plies left than it needs.
    Leaf { value: Value, plies_needed: u32 },
}

/// A value, and the fewest plies left at which it holds.
#[derive(Clone, Copy, Debug)]
struct Step {
    value: Value,
    from: u32,
}

const DRAW: Step = Step { value: Value::DRAW, from: 0 };

pub struct Minimax {
    pub vertices: Vec<Vertex>,
    /// Each vertex's value as a step function of the plies left. It starts as a draw.
    steps: Vec<Vec<Step>>,
}

impl Minimax {
    pub fn new(vertices: Vec<Vertex>) -> Self {
        let mut minimax = Self { steps: vec![Vec::new(); vertices.len()], vertices };
        let parents = minimax.parents_within_stages();
        let mut order: Vec<usize> = (0..parents.len()).collect();
        order.sort_by_key(|&vertex| minimax.vertices[vertex].stage);
        let stages: Vec<_> =
            order.chunk_by(|&a, &b| minimax.vertices[a].stage == minimax.vertices[b].stage).collect();
        stages.into_iter().for_each(|stage| minimax.solve(stage, &parents));
        minimax
    }

    fn parents_within_stages(&self) -> Vec<Vec<usize>> {
        let mut parents = vec![Vec::new(); self.vertices.len()];
        for (parent, vertex) in self.vertices.iter().enumerate() {
            for &edge in &vertex.edges {
                if let Edge::Branch(child) = edge
                    && self.vertices[child].stage == vertex.stage
                {
                    parents[child].push(parent);
                }
            }
        }
        parents
    }

    /// A vertex is looked at again only when one of its edges changes, which few do after the first plies.
    fn solve(&mut self, stage: &[usize], parents: &[Vec<usize>]) {
        let mut due = vec![Vec::new(); FIFTY_MOVES as usize + 2];
        due[1].extend(stage);
        for &vertex in stage {
            for &edge in &self.vertices[vertex].edges {
                if let Edge::Leaf { plies_needed: plies @ 2..=FIFTY_MOVES, .. } = edge {
                    due[plies as usize].push(vertex);
                }
            }
        }
        for plies_left in 1..=FIFTY_MOVES {
            for vertex in std::mem::take(&mut due[plies_left as usize]) {
                let values =
                    self.vertices[vertex].edges.iter().map(|&edge| self.edge(vertex, edge, plies_left).value);
                let value = values.max().unwrap_or(Value::DRAW);
                if value != self.value(vertex, plies_left) {
                    self.steps[vertex].push(Step { value, from: plies_left });
                    due[plies_left as usize + 1].extend(&parents[vertex]);
                }
            }
        }
    }

    pub fn value(&self, vertex: usize, plies_left: u32) -> Value {
        self.step(vertex, plies_left).value
    }

    /// The plies left after a move from `vertex` to `child`.
    pub fn plies_left_at(&self, child: usize, vertex: usize, plies_left: u32) -> u32 {
        let is_quiet = self.vertices[child].stage == self.vertices[vertex].stage;
        if is_quiet { plies_left.saturating_sub(1) } else { FIFTY_MOVES }
    }

    /// The indices and values of a vertex's edges, best first; none once the fifty moves are up. Of equal
    /// edges, the better side takes the one that makes progress soonest, so that its line cannot go in a circle.
    pub fn ranking(&self, vertex: usize, plies_left: u32) -> Vec<(usize, Value)> {
        let edges = self.vertices[vertex].edges.iter().filter(|_| plies_left > 0);
        let mut steps: Vec<_> = edges.map(|&edge| self.edge(vertex, edge, plies_left)).enumerate().collect();
        steps.sort_by_key(|(_, step)| (Reverse(step.value), (step.value > Value::DRAW).then_some(step.from)));
        steps.into_iter().map(|(index, step)| (index, step.value)).collect()
    }

    fn step(&self, vertex: usize, plies_left: u32) -> Step {
        self.steps[vertex].iter().rev().find(|step| step.from <= plies_left).copied().unwrap_or(DRAW)
    }

    fn edge(&self, vertex: usize, edge: Edge, plies_left: u32) -> Step {
        match edge {
            Edge::Leaf { value, plies_needed } if plies_needed <= plies_left => {
                Step { value, from: plies_needed }
            }
            Edge::Leaf { .. } => DRAW,
            Edge::Branch(child) => {
                let left = self.plies_left_at(child, vertex, plies_left);
                let Step { value, from } = self.step(child, left);
                Step { value: value.one_ply_earlier(), from: if left < plies_left { from + 1 } else { 1 } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use plumb_board::random::Random;

    use super::*;

    /// Minimax as the rules state it: every path is walked, and ends when it repeats or runs out of plies.
    fn plain_minimax(vertices: &[Vertex], vertex: usize, plies_left: u32, path: &mut Vec<usize>) -> Value {
        if path.contains(&vertex) || plies_left == 0 {
            return Value::DRAW;
        }
        path.push(vertex);
        let values = vertices[vertex].edges.iter().map(|&edge| match edge {
            Edge::Leaf { value, plies_needed } => {
                if plies_needed <= plies_left {
                    value
                } else {
                    Value::DRAW
                }
            }
            Edge::Branch(child) => {
                let left = if vertices[child].stage < vertices[vertex].stage { 100 } else { plies_left - 1 };
                plain_minimax(vertices, child, left, path).one_ply_earlier()
            }
        });
        let value = values.max().unwrap_or(Value::DRAW);
        path.pop();
        value
    }

    /// White moves at the even vertices and Black at the odd ones.
    fn random_graph(random: &mut Random) -> Vec<Vertex> {
        let (size, stages) = (2 + random.below(13), 1 + random.below(3));
        let stage: Vec<u32> = (0..size).map(|_| random.below(stages) as u32).collect();
        let vertex = |index: usize| {
            let children: Vec<usize> =
                (0..size).filter(|&child| (child + index) % 2 == 1 && stage[child] <= stage[index]).collect();
            let mut edges: Vec<Edge> = (0..random.below(4))
                .filter_map(|_| random.pick(&children).copied().map(Edge::Branch))
                .collect();
            if edges.is_empty() || random.below(3) > 0 {
                let mate = [31_999, 31_995, -31_998, -31_992][random.below(4)];
                let value = Value(if random.below(5) == 0 { mate } else { random.below(9) as i32 - 5 });
                edges.push(Edge::Leaf { value, plies_needed: 1 + random.below(4) as u32 });
            }
            Vertex { stage: stage[index], edges }
        };
        (0..size).map(vertex).collect()
    }

    #[test]
    fn backed_up_values_are_those_of_plain_minimax() {
        let (mut random, mut changed_by_the_clock) = (Random::new(19), 0);
        for _ in 0..1500 {
            let minimax = Minimax::new(random_graph(&mut random));
            for root in 0..minimax.vertices.len() {
                for plies_left in [1, 2, 3, 5, 8, 100] {
                    let expected = plain_minimax(&minimax.vertices, root, plies_left, &mut Vec::new());
                    assert_eq!(minimax.value(root, plies_left), expected);
                }
                changed_by_the_clock += usize::from(minimax.value(root, 5) != minimax.value(root, 100));
            }
        }
        assert!(changed_by_the_clock > 100, "{changed_by_the_clock}");
    }

    #[test]
    fn the_best_line_reaches_the_leaf_that_gave_the_value() {
        let mut random = Random::new(20);
        for _ in 0..3000 {
            let minimax = Minimax::new(random_graph(&mut random));
            let (mut path, mut plies_left) = (vec![0], 100);
            while let Some(&vertex) = path.last().filter(|_| minimax.value(0, 100) != Value::DRAW) {
                match minimax.vertices[vertex].edges[minimax.ranking(vertex, plies_left)[0].0] {
                    Edge::Branch(child) => {
                        assert!(!path.contains(&child), "{path:?} goes round to {child}");
                        plies_left = minimax.plies_left_at(child, vertex, plies_left);
                        path.push(child);
                    }
                    Edge::Leaf { value, .. } => {
                        assert_eq!(value, minimax.value(0, 100).later(path.len() - 1));
                        break;
                    }
                }
            }
        }
    }
}
