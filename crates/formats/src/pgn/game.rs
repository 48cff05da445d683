//! A game as a tree of annotated moves. The nodes lie in one list, so nothing recurses, not even `drop`.

use std::{
    iter,
    ops::{Index, IndexMut},
};

use plumb_board::{Color, Move, Position, Variant};

use super::ending;

/// A game with all that its file said about it. `Display` writes it as PGN, ending in a blank line.
#[derive(Clone, Debug)]
pub struct Game {
    /// Names and values, in order. Without a `FEN` tag, the writer adds those that describe the start.
    pub tags: Vec<(String, String)>,
    /// The mark after the moves; where that is missing or `*`, the `Result` tag.
    pub result: Outcome,
    /// Text before the first game of a file, as it stood.
    pub text_before: String,
    /// Comments and other text between the result and the next game, as they stood.
    pub text_after: String,
    /// Where the file could be read in two ways, and which was taken. They are not written.
    pub warnings: Vec<String>,
    pub(super) start: Position,
    pub(super) variant: Variant,
    nodes: Vec<Node>,
}

/// A node's place in its game. It stays valid whatever is added or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// A move and its annotations. The root has no move, and holds the comments before the first one.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u16>,
    pub comments: Vec<String>,
    /// Comments that open the variation which this move starts.
    pub comments_before: Vec<String>,
    /// Comments after the closing bracket of the variation which this move starts.
    pub comments_after_variation: Vec<String>,
    mv: Option<Move>,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Win(Color),
    Draw,
    #[default]
    Unknown,
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl Node {
    /// The move, or `None` for a null move and for the root.
    pub fn mv(&self) -> Option<Move> {
        self.mv
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The move that continues the line, and then its alternatives.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

/// The position after a node's move, which may be a null move.
pub fn play(position: &Position, mv: Option<Move>) -> Position {
    match mv {
        Some(mv) => position.play(mv),
        None => position.pass().unwrap_or_else(|| position.clone()),
    }
}

impl Game {
    pub const ROOT: NodeId = NodeId(0);

    /// A game without tags or moves.
    pub fn new(start: Position, variant: Variant) -> Self {
        Self {
            tags: Vec::new(),
            result: Outcome::Unknown,
            text_before: String::new(),
            text_after: String::new(),
            warnings: Vec::new(),
            start,
            variant,
            nodes: vec![Node::default()],
        }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The value of the first tag with this name, in either case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.find_tag(name).map(|index| self.tags[index].1.as_str())
    }

    /// Changes a tag in its place, or adds it last.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.find_tag(name) {
            Some(index) => self.tags[index].1 = value.to_string(),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }

    fn find_tag(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    /// Sets both the `Result` tag and the mark after the moves.
    pub fn set_result(&mut self, result: Outcome) {
        self.result = result;
        // The tag of a forfeit says more than the mark can.
        if self.tag("Result").and_then(ending::forfeit).is_none_or(|(forfeit, _)| forfeit != result) {
            self.set_tag("Result", result.as_str());
        }
    }

    /// Puts the Seven Tag Roster first and in its order, with the standard's marks for what is unknown.
    pub fn add_standard_tags(&mut self) {
        let names = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
        let defaults = ["?", "?", "????.??.??", "?", "?", "?", self.result.as_str()];
        for (place, (name, default)) in iter::zip(names, defaults).enumerate() {
            let value = self.find_tag(name).map_or(default.to_owned(), |index| self.tags.remove(index).1);
            self.tags.insert(place, (name.to_owned(), value));
        }
    }

    /// Adds a legal move after `parent`, or a null move out of check. The first one added there continues
    /// the line, and later ones start variations.
    pub fn add(&mut self, parent: NodeId, mv: Option<Move>) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node { mv, parent: Some(parent), ..Node::default() });
        self[parent].children.push(id);
        id
    }

    /// Takes a move, and all that follows it, out of the game.
    pub fn remove(&mut self, id: NodeId) {
        if let Some(parent) = self[id].parent {
            self[parent].children.retain(|&child| child != id);
        }
    }

    /// The moves that were played.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(Self::ROOT).skip(1)
    }

    /// A node and those that continue its line.
    pub fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(first), |&id| self[id].children.first().copied())
    }

    /// The first move of each variation, at any depth.
    pub fn variations(&self) -> Vec<NodeId> {
        let (mut starts, mut next) = (vec![Self::ROOT], 0);
        while let Some(&start) = starts.get(next) {
            starts.extend(self.line_from(start).flat_map(|id| self[id].children.iter().skip(1)));
            next += 1;
        }
        starts.split_off(1)
    }

    /// The moves from the start up to a node, and that one.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let back: Vec<NodeId> = iter::successors(Some(id), |&id| self[id].parent).collect();
        back.into_iter().rev().skip(1).collect()
    }

    /// The position after a node's move, found by playing from the start.
    pub fn position_at(&self, id: NodeId) -> Position {
        self.path_to(id).into_iter().fold(self.start.clone(), |position, id| play(&position, self[id].mv))
    }

    /// How many moves were ever added.
    pub(super) fn size(&self) -> usize {
        self.nodes.len() - 1
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default(), Variant::Standard)
    }
}

/// Games are equal when they say the same, in whatever order their moves were added. Warnings do not count.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        fn heading(game: &Game) -> impl PartialEq {
            (&game.tags, game.result, &game.text_before, &game.text_after, &game.start, game.variant)
        }
        fn content(node: &Node) -> impl PartialEq {
            let comments = [&node.comments_before, &node.comments, &node.comments_after_variation];
            (node.mv, &node.nags, comments, node.children.len())
        }
        let mut pairs = vec![(Self::ROOT, Self::ROOT)];
        while let Some((ours, theirs)) = pairs.pop() {
            if content(&self[ours]) != content(&other[theirs]) {
                return false;
            }
            pairs.extend(iter::zip(self[ours].children.clone(), other[theirs].children.clone()));
        }
        heading(self) == heading(other)
    }
}

impl Index<NodeId> for Game {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Game {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
