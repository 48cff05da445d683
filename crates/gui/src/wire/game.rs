//! A game as a flat list of nodes, which no depth of variations can make too deep for a JSON parser.

use std::mem;

use plumb_analysis::json::san;
use plumb_board::{Color, Position};
use plumb_formats::{
    pgn::{self, Game, Node, Outcome, Reader},
    text,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{VariantName, parse_fen, position::parse_move, uci};
use crate::error::{Result, invalid};

const START_TAGS: [&str; 3] = ["FEN", "SetUp", "Variant"];

#[derive(Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct GameJson {
    tags: Vec<(String, String)>,
    #[ts(as = "String")]
    result: Option<String>,
    #[ts(as = "VariantName")]
    variant: Option<VariantName>,
    #[ts(as = "String")]
    fen: Option<String>,
    nodes: Vec<NodeJson>,
    #[ts(as = "Option<_>", optional)]
    text_before: String,
    #[ts(as = "Option<_>", optional)]
    text_after: String,
}

#[derive(Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
struct NodeJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    parent: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    uci: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    san: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    nags: Vec<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    comments_before: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    comments_after: Vec<String>,
}

impl GameJson {
    pub fn new(game: &Game) -> Self {
        let mut nodes = Vec::new();
        let mut pending = vec![(Game::ROOT, None, game.start().clone())];
        while let Some((id, parent, before)) = pending.pop() {
            let node = &game[id];
            let after = if parent.is_some() { pgn::play(&before, node.mv()) } else { before.clone() };
            pending
                .extend(node.children().iter().rev().map(|&child| (child, Some(nodes.len()), after.clone())));
            nodes.push(NodeJson::new(node, parent, &before));
        }
        Self {
            tags: game.tags.clone(),
            result: Some(game.result.as_str().to_owned()),
            variant: Some(game.variant().into()),
            fen: Some(game.start().fen()),
            nodes,
            text_before: game.text_before.clone(),
            text_after: game.text_after.clone(),
        }
    }

    /// The game as its own PGN reads back. So whatever passes here can be stored, exported and imported.
    pub fn read(self) -> Result<Game> {
        let (start, variant) = parse_fen(self.fen.as_deref(), self.variant)?;
        let mut game = Game::new(start, variant);
        set_tags(&mut game, self.tags)?;
        game.set_result(outcome(self.result.as_deref().unwrap_or("*"))?);
        add_nodes(&mut game, self.nodes)?;
        (game.text_before, game.text_after) = (self.text_before, self.text_after);

        let refusal = |cause: String| invalid(format!("the game cannot be written as PGN: {cause}"));
        let again = read_pgn(&game.to_string()).map_err(refusal)?;
        let is_same = again.start() == game.start() && again.main_line().count() == game.main_line().count();
        if is_same { Ok(again) } else { Err(refusal("its text reads as moves or tags".to_owned())) }
    }
}

/// The one game in a text.
fn read_pgn(text: &str) -> Result<Game, String> {
    let mut games = Reader::new(text.as_bytes());
    match (games.next(), games.next()) {
        (Some(Ok(Ok(game))), None) => Ok(game),
        (Some(Ok(Err(bad))), _) => Err(bad.cause),
        (Some(Err(cause)), _) => Err(cause.to_string()),
        _ => Err("its tags or the text around it do not make exactly one game".to_owned()),
    }
}

fn outcome(text: &str) -> Result<Outcome> {
    let all = [Outcome::Win(Color::White), Outcome::Win(Color::Black), Outcome::Draw, Outcome::Unknown];
    let found = all.into_iter().find(|outcome| outcome.as_str() == text);
    found.ok_or_else(|| {
        invalid(format!("result must be 1-0, 0-1, 1/2-1/2 or *, not '{}'", text::excerpt(text)))
    })
}

/// Tags that describe another start are dropped, and the writer then adds true ones.
fn set_tags(game: &mut Game, mut tags: Vec<(String, String)>) -> Result<()> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || "_+#=:-".contains(letter))
    };
    if let Some((name, _)) = tags.iter().find(|(name, _)| !is_name(name)) {
        return Err(invalid(format!("'{}' cannot be the name of a tag", text::excerpt(name))));
    }
    let is_about_start =
        |tag: &(String, String)| START_TAGS.iter().any(|name| tag.0.eq_ignore_ascii_case(name));
    let mut probe = Game::default();
    probe.tags = tags.iter().filter(|tag| is_about_start(tag)).cloned().collect();
    let agrees = |told: Game| told.start() == game.start() && told.variant() == game.variant();
    if !read_pgn(&probe.to_string()).is_ok_and(agrees) {
        tags.retain(|tag| !is_about_start(tag));
    }
    game.tags = tags;
    Ok(())
}

fn add_nodes(game: &mut Game, nodes: Vec<NodeJson>) -> Result<()> {
    if nodes.len() > pgn::MAX_MOVES + 1 {
        return Err(invalid(format!("the game and its variations have more than {} moves", pgn::MAX_MOVES)));
    }
    let mut added: Vec<(pgn::NodeId, Position)> = Vec::new();
    for (index, mut json) in nodes.into_iter().enumerate() {
        let fault = |cause: &str| invalid(format!("node {index}: {cause}"));
        let (id, position) = match (index, json.parent.and_then(|parent| added.get(parent)), &json.uci) {
            (0, _, None) if json.parent.is_none() => (Game::ROOT, game.start().clone()),
            (0, ..) => return Err(fault("the first node is the root, without a parent or a move")),
            (_, Some((parent, before)), Some(text)) => {
                let mv = parse_move(before, text).map_err(|cause| fault(&cause.to_string()))?;
                (game.add(*parent, mv), pgn::play(before, mv))
            }
            _ => return Err(fault("it needs a move, and an earlier node as its parent")),
        };
        if id == Game::ROOT {
            json.comments = [&mut json.comments_before, &mut json.comments, &mut json.comments_after]
                .map(mem::take)
                .concat();
        }
        json.annotate(&mut game[id]);
        added.push((id, position));
    }
    Ok(())
}

impl NodeJson {
    fn new(node: &Node, parent: Option<usize>, before: &Position) -> Self {
        Self {
            parent,
            uci: parent.map(|_| uci(node.mv())),
            san: parent.map(|_| san(before, node.mv())),
            nags: node.nags.clone(),
            comments: node.comments.clone(),
            comments_before: node.comments_before.clone(),
            comments_after: node.comments_after_variation.clone(),
        }
    }

    fn annotate(self, node: &mut Node) {
        node.nags = self.nags;
        node.comments = self.comments;
        node.comments_before = self.comments_before;
        node.comments_after_variation = self.comments_after;
    }
}
