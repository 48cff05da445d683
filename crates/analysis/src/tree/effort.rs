//! How much work lies below a move.

use super::{Graph, graph::Choice};

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub positions: u64,
    pub nodes: u64,
    pub has_bans: bool,
}

impl Effort {
    fn plus(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            nodes: self.nodes.saturating_add(other.nodes),
            has_bans: self.has_bans || other.has_bans,
        }
    }
}

/// Each node's own effort and its children, packed tight, since each of the root's moves may walk them all.
pub struct Efforts {
    own: Vec<Effort>,
    children: Vec<usize>,
    /// Where each node's children start, and then where the last node's end.
    starts: Vec<usize>,
}

impl Efforts {
    pub fn of(graph: &Graph) -> Self {
        let mut efforts = Self { own: Vec::new(), children: Vec::new(), starts: vec![0] };
        for node in &graph.nodes {
            let (nodes, has_bans) = (node.effort(), !node.banned.is_empty());
            let is_searched = nodes > 0 || node.entry.is_some_and(|entry| entry.searches().next().is_some());
            efforts.own.push(Effort { positions: is_searched.into(), nodes, has_bans });
            for &choice in &node.choices {
                if let Choice::Expanded(_, child) = choice {
                    efforts.children.push(child);
                }
            }
            efforts.starts.push(efforts.children.len());
        }
        efforts
    }

    pub fn total(&self) -> Effort {
        self.own.iter().copied().fold(Effort::default(), Effort::plus)
    }

    pub fn below(&self, choice: Choice) -> Effort {
        let mut open = match choice {
            Choice::Expanded(_, child) => vec![child],
            Choice::Leaf(evidence) => return Effort { nodes: evidence.effort, ..Effort::default() },
            Choice::Ending(_) | Choice::Rest => return Effort::default(),
        };
        let (mut effort, mut is_seen) = (Effort::default(), vec![false; self.own.len()]);
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                effort = effort.plus(self.own[node]);
                open.extend(&self.children[self.starts[node]..self.starts[node + 1]]);
            }
        }
        effort
    }
}
