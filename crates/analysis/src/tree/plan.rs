//! Drop-out expansion: what to search next.
//!
//! A line costs the centipawns that its moves give away, and the width for each ply. The cheapest is grown
//! first. Only one side's alternatives can change the root's choice: the opponent's below the best move, and
//! the mover's below the others. So what the other side gives away costs more.

use std::{
    collections::{BTreeMap, HashSet},
    mem,
};

use plumb_board::{Color, Move, Position};

use super::{
    Graph, Mark, Value,
    entry::Entry,
    graph::{Choice, Node, Place, ROOT},
    record::{bare, sort_moves},
};

pub const DEFAULT_WIDTH: u32 = 10;
pub const MOST_WIDTH: u32 = 10_000;
/// What a centipawn costs when it is given away at the root, by the side that could change the root's choice,
/// and by the other.
const AT_THE_ROOT: f64 = 0.5;
const BY_THE_CHALLENGER: f64 = 1.0;
const BY_THE_OTHER_SIDE: f64 = 3.0;
/// Each place down a position's ranking costs so many plies, or a drawn position would grow only in breadth.
const PLIES_FOR_A_RANK: f64 = 0.5;
/// To search a position's unexpanded moves again with twice the nodes costs so many plies. Without that, a
/// move that the first search passed over would never be seen.
const PLIES_FOR_A_DOUBLING: f64 = 2.0;

/// One search to be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// Without counters, so that the result holds on any path.
    pub position: Position,
    pub excluded: Vec<Move>,
    /// `None` for a question that is new, which takes the usual number.
    pub nodes: Option<u64>,
}

pub(super) type TaskId = (u64, Vec<Move>, Option<u64>);

impl Task {
    fn new(position: &Position, mut excluded: Vec<Move>, nodes: Option<u64>) -> Self {
        sort_moves(&mut excluded);
        Self { position: bare(position), excluded, nodes }
    }

    pub(super) fn id(&self) -> TaskId {
        (self.position.key(), self.excluded.clone(), self.nodes)
    }
}

enum Step {
    /// With the side whose alternatives could change the root's choice; none at the root.
    Visit(Place, Option<Color>),
    /// Search the position after a node's move.
    Expand(usize, Move),
    /// Search a node's moves that have no score.
    SearchRest(usize),
    /// Search a node's moves that are not expanded, with so many nodes.
    Deepen(usize, u64),
}

impl Graph<'_> {
    /// The searches that are worth making, the most urgent first. Moves that were added take turns with the
    /// best lines. With the `usual_nodes` of a search, old questions are asked again with more.
    pub fn plan(&self, width: u32, usual_nodes: Option<u64>) -> impl Iterator<Item = Task> {
        let mut best = Planner::new(self, width, usual_nodes);
        let mut added =
            self.waiting.iter().map(|&(node, mv)| self.first_search(&self.nodes[node].position.play(mv)));
        let root = self.nodes[ROOT]
            .entry
            .is_none_or(|entry| !entry.is_searched())
            .then(|| self.first_search(self.root()));
        let mut is_turn_of_added = false;
        let turns = std::iter::from_fn(move || {
            is_turn_of_added = !is_turn_of_added;
            if is_turn_of_added {
                added.next().or_else(|| best.next())
            } else {
                best.next().or_else(|| added.next())
            }
        });
        let mut planned = HashSet::new();
        let has_moves = |task: &Task| task.excluded.len() < task.position.legal_move_count();
        root.into_iter().chain(turns).filter(move |task| has_moves(task) && planned.insert(task.id()))
    }

    fn first_search(&self, position: &Position) -> Task {
        let is_banned = |&mv: &Move| self.tree.mark(position, mv) == Some(Mark::Banned);
        Task::new(position, position.legal_moves().into_iter().filter(is_banned).collect(), None)
    }
}

/// Dijkstra's algorithm over the lines, which stops at each search that it meets.
struct Planner<'g, 't> {
    graph: &'g Graph<'t>,
    width: f64,
    usual_nodes: Option<u64>,
    /// By cost in hundredths of a centipawn, and then in the order of coming.
    open: BTreeMap<(u64, usize), Step>,
    steps_made: usize,
    /// For each node and challenger.
    is_visited: Vec<[bool; 2]>,
}

impl<'g, 't> Planner<'g, 't> {
    fn new(graph: &'g Graph<'t>, width: u32, usual_nodes: Option<u64>) -> Self {
        let is_visited = vec![[false; 2]; graph.nodes.len()];
        let mut planner = Self {
            graph,
            width: width.into(),
            usual_nodes,
            open: BTreeMap::new(),
            steps_made: 0,
            is_visited,
        };
        planner.offer(0.0, Step::Visit(graph.place_of(ROOT), None));
        planner
    }

    fn offer(&mut self, cost: f64, step: Step) {
        self.steps_made += 1;
        self.open.insert(((cost * 100.0).round() as u64, self.steps_made), step);
    }

    fn visit(&mut self, cost: f64, place: Place, challenger: Option<Color>) {
        let (node, ranking) = (&self.graph.nodes[place.node], self.graph.ranking(place));
        let Some(&(_, best)) = ranking.first().filter(|(_, best)| !best.is_mate()) else { return };
        let turn = node.position.turn();
        let weight = challenger
            .map_or(AT_THE_ROOT, |side| if side == turn { BY_THE_CHALLENGER } else { BY_THE_OTHER_SIDE });
        for (rank, &(choice, value)) in ranking.iter().enumerate().filter(|(_, (_, value))| !value.is_mate())
        {
            let is_pinned = choice.mv().is_some_and(|mv| node.mark(mv) == Some(Mark::Pinned));
            let given_away = weight * loss(best, value) + rank as f64 * PLIES_FOR_A_RANK * self.width;
            let challenger = challenger.unwrap_or(if rank == 0 { !turn } else { turn });
            self.offer_choice(cost + if is_pinned { 0.0 } else { given_away }, place, choice, challenger);
        }
        if node.is_rest_open && ranking.iter().all(|(choice, _)| choice.mv().is_some()) {
            self.offer(cost, Step::SearchRest(place.node));
        }
        self.offer_deepening(cost, place.node, challenger.is_none_or(|side| side == turn));
    }

    fn offer_choice(&mut self, cost: f64, place: Place, choice: Choice, challenger: Color) {
        let deeper = cost + self.width;
        match choice {
            Choice::Expanded(_, child) => {
                self.offer(deeper, Step::Visit(self.graph.step(place, child), Some(challenger)))
            }
            Choice::Leaf(evidence) => {
                let (node, mv) = (&self.graph.nodes[place.node], evidence.best_move());
                self.offer(deeper, Step::Expand(place.node, mv));
                // Once it is expanded, another leaf must stand for the rest.
                if node.sentinels().all(|sentinel| sentinel == mv) {
                    self.offer(deeper, Step::SearchRest(place.node));
                }
            }
            Choice::Rest => self.offer(cost, Step::SearchRest(place.node)),
            Choice::Ending(_) => {}
        }
    }

    fn offer_deepening(&mut self, cost: f64, index: usize, is_challenger: bool) {
        let node = &self.graph.nodes[index];
        let Some(usual) = self.usual_nodes.filter(|_| node.entry.is_some_and(Entry::is_searched)) else {
            return;
        };
        let effort = node.covering().map(|evidence| evidence.effort).max().unwrap_or(0);
        let nodes = effort.saturating_mul(2).max(usual);
        let doublings = (nodes as f64 / usual as f64).log2() + if is_challenger { 0.0 } else { 1.0 };
        // A width of 0 must not make this free, or nothing else would ever be searched.
        self.offer(cost + doublings * PLIES_FOR_A_DOUBLING * self.width.max(1.0), Step::Deepen(index, nodes));
    }
}

impl Iterator for Planner<'_, '_> {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        loop {
            let ((cost, _), step) = self.open.pop_first()?;
            let nodes = &self.graph.nodes;
            match step {
                Step::Visit(place, challenger) => {
                    if challenger
                        .is_none_or(|side| !mem::replace(&mut self.is_visited[place.node][side], true))
                    {
                        self.visit(cost as f64 / 100.0, place, challenger);
                    }
                }
                Step::Expand(node, mv) => {
                    return Some(self.graph.first_search(&nodes[node].position.play(mv)));
                }
                Step::SearchRest(node) => return Some(search_without(&nodes[node], |_| true, None)),
                Step::Deepen(node, count) => {
                    let is_settled =
                        |choice: Choice| !matches!(choice, Choice::Leaf(leaf) if !leaf.value().is_mate());
                    return Some(search_without(&nodes[node], is_settled, Some(count)));
                }
            }
        }
    }
}

/// A search of a node's moves but for those that are banned, and the choices that `is_left_out`.
fn search_without(node: &Node, is_left_out: impl Fn(Choice) -> bool, nodes: Option<u64>) -> Task {
    let choices = node.choices.iter().filter(|&&choice| is_left_out(choice));
    Task::new(
        &node.position,
        choices.filter_map(|choice| choice.mv()).chain(node.banned.iter().copied()).collect(),
        nodes,
    )
}

/// The centipawns between two values. Far from equality they matter less, as they do to the result.
fn loss(best: Value, value: Value) -> f64 {
    const KNEE: f64 = 300.0;
    let weighed = |value: Value| KNEE * (f64::from(value.0) / KNEE).asinh();
    weighed(best) - weighed(value)
}
