//! All of a game but its main line, as bytes: the tags, the variations and the annotations.

use plumb_board::{Color, Move, Variant};
use plumb_formats::pgn::{Game, Node, NodeId, Outcome};
use serde::{Deserialize, Serialize};

use crate::{line, seal};

/// Stored by their places, which therefore never change.
const OUTCOMES: [Outcome; 4] =
    [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black), Outcome::Unknown];
#[rustfmt::skip]
const COMMON_TAGS: [&str; 32] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "UTCDate", "UTCTime", "WhiteElo", "BlackElo",
    "WhiteRatingDiff", "BlackRatingDiff", "ECO", "Opening", "TimeControl", "Termination", "Variation",
    "WhiteTitle", "BlackTitle", "WhiteFideId", "BlackFideId", "EventDate", "EventType", "PlyCount", "Annotator",
    "Source", "SetUp", "FEN", "Variant", "GameId", "Link",
];

pub fn outcome_code(outcome: Outcome) -> u8 {
    OUTCOMES.iter().position(|&known| known == outcome).unwrap_or_default() as u8
}

pub fn outcome_of(code: u8) -> Outcome {
    OUTCOMES[usize::from(code) % OUTCOMES.len()]
}

/// Nodes are numbered from the root along the main line, and then as `side_moves` lists them.
#[derive(Serialize, Deserialize)]
struct Body<'a> {
    #[serde(borrow)]
    tags: Vec<(TagName<'a>, &'a str)>,
    outcome: u8,
    is_chess960: bool,
    text_before: &'a str,
    text_after: &'a str,
    /// Each with its parent.
    side_moves: Vec<(usize, u16)>,
    notes: Vec<Notes<'a>>,
}

#[derive(Serialize, Deserialize)]
enum TagName<'a> {
    Common(u8),
    Other(&'a str),
}

#[derive(Serialize, Deserialize)]
struct Notes<'a> {
    node: usize,
    nags: Vec<u16>,
    /// Before the move, after it, and after its variation.
    #[serde(borrow)]
    comments: [Vec<&'a str>; 3],
}

impl<'a> Notes<'a> {
    fn of(number: usize, node: &'a Node) -> Option<Self> {
        let lists = [&node.comments_before, &node.comments, &node.comments_after_variation];
        let has_any = !node.nags.is_empty() || lists.iter().any(|list| !list.is_empty());
        let borrow = |list: &'a Vec<String>| list.iter().map(String::as_str).collect();
        has_any.then(|| Self { node: number, nags: node.nags.clone(), comments: lists.map(borrow) })
    }

    fn write_to(self, node: &mut Node) {
        node.nags = self.nags;
        [node.comments_before, node.comments, node.comments_after_variation] =
            self.comments.map(|list| list.into_iter().map(str::to_owned).collect());
    }
}

pub fn encode(game: &Game) -> Vec<u8> {
    let mut nodes: Vec<NodeId> = game.line_from(Game::ROOT).collect();
    let (main_line, mut side_moves, mut notes, mut number) = (nodes.len(), Vec::new(), Vec::new(), 0);
    while let Some(&id) = nodes.get(number) {
        notes.extend(Notes::of(number, &game[id]));
        for &child in game[id].children().iter().skip(usize::from(number < main_line)) {
            side_moves.push((number, line::move_bits(game[child].mv())));
            nodes.push(child);
        }
        number += 1;
    }
    let tags = game.tags.iter().map(|(name, value)| {
        let place = COMMON_TAGS.iter().position(|common| common == name);
        (place.map_or(TagName::Other(name), |place| TagName::Common(place as u8)), value.as_str())
    });
    seal::encode(&Body {
        tags: tags.collect(),
        outcome: outcome_code(game.result),
        is_chess960: game.variant() == Variant::Chess960,
        text_before: &game.text_before,
        text_after: &game.text_after,
        side_moves,
        notes,
    })
}

pub fn decode(line: &[u8], body: &[u8]) -> Option<Game> {
    let (body, (start, moves)): (Body, _) = (postcard::from_bytes(body).ok()?, line::decode(line)?);
    let mut game = Game::new(start, if body.is_chess960 { Variant::Chess960 } else { Variant::Standard });
    for (name, value) in body.tags {
        let name = match name {
            TagName::Common(place) => COMMON_TAGS.get(usize::from(place))?,
            TagName::Other(name) => name,
        };
        game.tags.push((name.to_owned(), value.to_owned()));
    }
    game.result = outcome_of(body.outcome);
    (game.text_before, game.text_after) = (body.text_before.to_owned(), body.text_after.to_owned());
    let mut nodes = vec![Game::ROOT];
    let side_moves = body.side_moves.into_iter().map(|(parent, bits)| (parent, Move::from_bits(bits)));
    for (parent, mv) in moves.enumerate().chain(side_moves) {
        nodes.push(game.add(*nodes.get(parent)?, mv));
    }
    for notes in body.notes {
        let id = *nodes.get(notes.node)?;
        notes.write_to(&mut game[id]);
    }
    Some(game)
}
