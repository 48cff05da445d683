//! The tree as one root sees it. A move is *expanded* when the position after it has been searched, by
//! whatever path, so transpositions meet by themselves.

use plumb_board::{Color, Game, Move, Position, Role};

use super::{
    Mark, Tree, Value,
    entry::Entry,
    evidence::{Evidence, Inheritance},
    minimax::{Edge, FIFTY_MOVES, Minimax, Vertex},
    record::repeated_positions,
};

pub(super) const ROOT: usize = 0;

pub struct Graph<'t> {
    pub(super) tree: &'t Tree,
    /// The nearest to the root first. They match the vertices of `minimax`.
    pub(super) nodes: Vec<Node<'t>>,
    pub(super) minimax: Minimax,
    /// Marked moves, each with its node, that lead to a position without a search.
    pub(super) waiting: Vec<(usize, Move)>,
}

pub(super) struct Node<'t> {
    /// With the counters of the shortest path to it.
    pub position: Position,
    /// The node and the move before it on that path.
    pub via: Option<(usize, Move)>,
    pub entry: Option<&'t Entry>,
    pub evidence: Vec<Evidence<'t>>,
    /// They match the edges of the node's vertex.
    pub choices: Vec<Choice<'t>>,
    pub banned: Vec<Move>,
    /// Whether some moves have no score, and no search shows that they are worse than a leaf.
    pub is_rest_open: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Choice<'t> {
    Expanded(Move, usize),
    /// A search's best move, with that search's score.
    Leaf(Evidence<'t>),
    /// A move that ends the game or repeats.
    Ending(Move),
    /// The moves that are still open, at the most that earlier searches allow them.
    Rest,
}

impl Choice<'_> {
    pub fn mv(self) -> Option<Move> {
        match self {
            Self::Expanded(mv, _) | Self::Ending(mv) => Some(mv),
            Self::Leaf(evidence) => Some(evidence.best_move()),
            Self::Rest => None,
        }
    }
}

/// A node on some path, with the plies that the fifty-move rule leaves there.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub node: usize,
    plies_left: u32,
}

impl<'t> Graph<'t> {
    /// The root is the game's last position. To return to it is a draw, as it is to one that has stood twice.
    pub fn new(tree: &'t Tree, game: &Game) -> Self {
        let root = game.position();
        let mut linker = Linker {
            tree,
            inheritance: Inheritance::of(tree, root),
            drawn: repeated_positions(game).iter().chain([root]).map(Position::key).collect(),
            node_of_entry: vec![None; tree.entries.len()],
            nodes: Vec::with_capacity(tree.entries.len() + 1),
            waiting: Vec::new(),
        };
        linker.add_node(root.clone(), None, tree.entry(root));
        let mut vertices = Vec::new();
        while vertices.len() < linker.nodes.len() {
            vertices.push(linker.link(vertices.len()));
        }
        Self { tree, nodes: linker.nodes, minimax: Minimax::new(vertices), waiting: linker.waiting }
    }

    pub fn root(&self) -> &Position {
        &self.nodes[ROOT].position
    }

    /// Where the shortest path reaches a node. At the root, play goes on even if a draw could be claimed.
    pub(super) fn place_of(&self, node: usize) -> Place {
        let plies_left = FIFTY_MOVES.saturating_sub(self.nodes[node].position.halfmove_clock());
        Place { node, plies_left: plies_left.max((node == ROOT).into()) }
    }

    pub(super) fn step(&self, from: Place, child: usize) -> Place {
        Place { node: child, plies_left: self.minimax.plies_left_at(child, from.node, from.plies_left) }
    }

    /// The choices with their backed-up values, best first.
    pub(super) fn ranking(&self, place: Place) -> Vec<(Choice<'t>, Value)> {
        let ranking = self.minimax.ranking(place.node, place.plies_left);
        ranking.into_iter().map(|(index, value)| (self.nodes[place.node].choices[index], value)).collect()
    }

    /// The same without [`Choice::Rest`].
    pub(super) fn ranked_moves(&self, place: Place) -> Vec<(Move, Choice<'t>, Value)> {
        self.ranking(place)
            .into_iter()
            .filter_map(|(choice, value)| Some((choice.mv()?, choice, value)))
            .collect()
    }
}

impl Node<'_> {
    pub fn mark(&self, mv: Move) -> Option<Mark> {
        self.entry?.mark(mv)
    }

    /// Whether the move has a score of its own, or needs none.
    pub fn knows(&self, mv: Move) -> bool {
        self.banned.contains(&mv) || self.choices.iter().any(|choice| choice.mv() == Some(mv))
    }

    /// The searches that saw every move which has no score of its own.
    pub fn covering(&self) -> impl Iterator<Item = Evidence<'_>> {
        self.evidence.iter().copied().filter(|evidence| evidence.excluded().iter().all(|&mv| self.knows(mv)))
    }

    /// The leaves that stand for the moves without a score, since their searches saw those too.
    pub fn sentinels(&self) -> impl Iterator<Item = Move> {
        let is_leaf = |mv: &Move| {
            self.choices.iter().any(|choice| matches!(choice, Choice::Leaf(leaf) if leaf.best_move() == *mv))
        };
        self.covering().map(Evidence::best_move).filter(is_leaf)
    }

    pub fn has_moves_without_a_score(&self) -> bool {
        let scored = self.choices.iter().filter(|choice| choice.mv().is_some()).count();
        scored + self.banned.len() < self.position.legal_move_count()
    }

    pub fn effort(&self) -> u64 {
        self.evidence.iter().fold(0, |sum, evidence| sum.saturating_add(evidence.effort))
    }
}

/// Finds the nodes breadth first.
struct Linker<'t> {
    tree: &'t Tree,
    inheritance: Inheritance<'t>,
    drawn: Vec<u64>,
    node_of_entry: Vec<Option<usize>>,
    nodes: Vec<Node<'t>>,
    waiting: Vec<(usize, Move)>,
}

impl<'t> Linker<'t> {
    fn add_node(
        &mut self,
        position: Position,
        via: Option<(usize, Move)>,
        entry: Option<&'t Entry>,
    ) -> usize {
        let (evidence, choices, banned) =
            (self.inheritance.evidence(&position, entry), Vec::new(), Vec::new());
        self.nodes.push(Node { position, via, entry, evidence, choices, banned, is_rest_open: false });
        self.nodes.len() - 1
    }

    fn link(&mut self, index: usize) -> Vertex {
        let position = self.nodes[index].position.clone();
        let mut options = Vec::new();
        let named: Vec<Move> =
            self.nodes[index].evidence.iter().map(|evidence| evidence.best_move()).collect();
        for mv in position.legal_moves() {
            match self.nodes[index].mark(mv) {
                Some(Mark::Banned) => self.nodes[index].banned.push(mv),
                None if !named.contains(&mv) && !self.is_known(key_after(&position, mv)) => {}
                mark => options.extend(self.option(index, &position, mv, mark.is_some())),
            }
        }
        let node = &mut self.nodes[index];
        // Among equal scores, the engine's own choice comes first.
        let named_by =
            |mv: Option<Move>| node.evidence.iter().position(|evidence| Some(evidence.best_move()) == mv);
        options.sort_by_key(|(choice, _)| named_by(choice.mv()).unwrap_or(usize::MAX));
        let mut edges: Vec<Edge>;
        (node.choices, edges) = options.into_iter().unzip();

        node.is_rest_open = node.sentinels().next().is_none() && node.has_moves_without_a_score();
        // That one move mates says nothing of the others.
        let ceilings = node.covering().filter(|evidence| node.is_rest_open && !evidence.value().mates());
        if let Some(ceiling) = ceilings.min_by_key(|evidence| evidence.value()).map(|it| leaf(it, &position))
        {
            node.choices.push(Choice::Rest);
            edges.push(ceiling);
        }
        Vertex { stage: stage(&position), edges }
    }

    fn is_known(&self, key: u64) -> bool {
        self.tree.by_key.contains_key(&key) || self.drawn.contains(&key)
    }

    /// What a move counts as, if it has a score of its own.
    fn option(
        &mut self,
        index: usize,
        position: &Position,
        mv: Move,
        is_marked: bool,
    ) -> Option<(Choice<'t>, Edge)> {
        let evidence = self.nodes[index].evidence.iter().copied();
        let named = evidence.clone().filter(|it| it.best_move() == mv).max_by_key(|it| it.authority());
        let as_leaf =
            named.map(|named| (Choice::Leaf(named), capped_leaf(named, evidence.clone(), position)));
        let child = position.play(mv);
        let ending = |value: Value| Some((Choice::Ending(mv), Edge::Leaf { value, plies_needed: 1 }));
        let is_lost =
            |it: Evidence| it.value().is_mated() && !it.excluded().contains(&mv) && it.is_final(position);
        if self.drawn.contains(&child.key()) {
            return ending(Value::DRAW);
        } else if named.is_some_and(|evidence| evidence.is_final(position)) {
            return as_leaf;
        } else if evidence.clone().any(is_lost) {
            return None;
        } else if (is_marked || named.is_some())
            && (child.legal_move_count() == 0 || child.has_insufficient_material())
        {
            return ending(if child.is_checkmate() { Value::MATE_IN_ONE } else { Value::DRAW });
        }
        match self.tree.by_key.get(&child.key()) {
            Some(&(entry, summary)) if summary.is_searched => {
                let node = self.node_for(entry, child, (index, mv));
                return Some((Choice::Expanded(mv, node), Edge::Branch(node)));
            }
            // Its own marked moves wait too.
            Some(&(entry, _)) if is_marked => _ = self.node_for(entry, child, (index, mv)),
            _ => {}
        }
        self.waiting.extend(is_marked.then_some((index, mv)));
        as_leaf
    }

    fn node_for(&mut self, entry: usize, position: Position, via: (usize, Move)) -> usize {
        let known = self.node_of_entry[entry];
        let node =
            known.unwrap_or_else(|| self.add_node(position, Some(via), Some(&self.tree.entries[entry])));
        self.node_of_entry[entry] = Some(node);
        node
    }
}

/// Every legal move of every position is looked up, so most must not need to be played.
fn key_after(position: &Position, mv: Move) -> u64 {
    let (from, to, us) = (mv.from(), mv.to(), position.turn());
    let rooks = position.castling_rooks();
    let may_change_rights = position.en_passant().is_some()
        || (position.by_role(Role::Pawn).contains(from) && from.distance(to) == 2)
        || (rooks.any() && (from == position.king(us) || rooks.contains(from) || rooks.contains(to)));
    if may_change_rights || mv.promotion().is_some() {
        position.play(mv).key()
    } else {
        position.likely_key_after(mv)
    }
}

fn leaf(evidence: Evidence, position: &Position) -> Edge {
    Edge::Leaf { value: evidence.value(), plies_needed: evidence.plies_needed(position) }
}

/// A move is worth no more than the one that a clearly deeper search preferred to it.
fn capped_leaf<'t>(
    named: Evidence<'t>,
    others: impl Iterator<Item = Evidence<'t>>,
    position: &Position,
) -> Edge {
    let caps = others.filter(|other| other.caps(named));
    leaf(caps.min_by_key(|cap| cap.value()).unwrap_or(named), position)
}

/// Counts the pieces, and the steps that the pawns have yet to make.
fn stage(position: &Position) -> u32 {
    let steps = |color: Color| {
        let pawns = position.pieces(color, Role::Pawn).into_iter();
        pawns.map(|pawn| 7 - pawn.rank().seen_by(color).index()).sum::<usize>()
    };
    (position.occupied().len() + steps(Color::White) + steps(Color::Black)) as u32
}

#[cfg(test)]
mod tests {
    use plumb_board::random::Random;

    use super::*;

    #[test]
    fn the_shortcuts_agree_with_playing_the_move() {
        let mut random = Random::new(5);
        for number in 0..960 {
            let game = Game::random(&Position::chess960(number).unwrap(), random.below(120), &mut random);
            for mv in game.position().legal_moves() {
                let child = game.position().play(mv);
                assert_eq!(key_after(game.position(), mv), child.key());
                assert_eq!(stage(&child) < stage(game.position()), child.halfmove_clock() == 0);
            }
        }
    }
}
