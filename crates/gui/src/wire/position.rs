//! Positions, moves and lines.

use plumb_board::{Game, Move, Position, Variant};
use plumb_formats::{epd, pgn, san};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Result, invalid};

const NULL_MOVE: &str = "0000";

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VariantName {
    Standard,
    Chess960,
}

impl From<Variant> for VariantName {
    fn from(variant: Variant) -> Self {
        if variant == Variant::Standard { Self::Standard } else { Self::Chess960 }
    }
}

/// Without a variant, the FEN's castling rights tell which it is.
pub fn parse_fen(fen: Option<&str>, variant: Option<VariantName>) -> Result<(Position, Variant)> {
    let variant = variant.map(|name| match name {
        VariantName::Standard => Variant::Standard,
        VariantName::Chess960 => Variant::Chess960,
    });
    match (fen, variant) {
        (None, _) => Ok((Position::default(), variant.unwrap_or(Variant::Standard))),
        (Some(fen), None) => epd::read_fen(fen).map_err(invalid),
        (Some(fen), Some(variant)) => Ok((Position::from_fen(fen, variant).map_err(invalid)?, variant)),
    }
}

/// Castling is always king to rook, which is the one form that serves both variants.
pub fn uci(mv: Option<Move>) -> String {
    mv.map_or_else(|| NULL_MOVE.to_owned(), |mv| mv.uci(Variant::Chess960))
}

pub(super) fn written(position: &Position, mv: Option<Move>) -> String {
    mv.map_or_else(|| "--".to_owned(), |mv| san::write(position, mv))
}

pub(super) fn parse_move(position: &Position, text: &str) -> Result<Option<Move>> {
    match text {
        NULL_MOVE if position.in_check() => Err(invalid("a null move is played in check")),
        NULL_MOVE => Ok(None),
        _ => position.parse_move(text).map(Some).map_err(invalid),
    }
}

pub fn move_json(position: &Position, mv: Move) -> Value {
    json!({ "uci": uci(Some(mv)), "san": san::write(position, mv) })
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PositionJson {
    fen: Option<String>,
    variant: Option<VariantName>,
    moves: Vec<String>,
}

/// A position that a client has named, with the way to it.
pub struct Reached {
    /// Starts anew after a null move, across which nothing repeats.
    pub game: Game,
    pub variant: Variant,
    /// Every position on the way, with the first and the last.
    pub path: Vec<Position>,
    /// The request with nothing left out.
    pub json: PositionJson,
}

impl PositionJson {
    pub fn read(&self) -> Result<Reached> {
        if self.moves.len() > pgn::MAX_PLIES {
            return Err(invalid(format!("the game is longer than {} plies", pgn::MAX_PLIES)));
        }
        let (start, variant) = parse_fen(self.fen.as_deref(), self.variant)?;
        let mut json = Self { fen: Some(start.fen()), variant: Some(variant.into()), moves: Vec::new() };
        let (mut game, mut path) = (Game::new(start.clone()), vec![start]);
        for text in &self.moves {
            let mv = parse_move(game.position(), text)?;
            match mv {
                Some(mv) => game.play(mv).map_err(invalid)?,
                None => game = Game::new(pgn::play(game.position(), None)),
            }
            json.moves.push(uci(mv));
            path.push(game.position().clone());
        }
        Ok(Reached { game, variant, path, json })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct LineJson {
    uci: Vec<String>,
    san: Vec<String>,
}

impl LineJson {
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        let (mut line, mut position) = (Self::default(), start.clone());
        for &mv in moves {
            line.uci.push(uci(Some(mv)));
            line.san.push(san::write(&position, mv));
            position = position.play(mv);
        }
        line
    }

    pub(super) fn read(&self, start: &Position) -> Result<Vec<Move>> {
        let mut position = start.clone();
        let play = |text: &String| position.parse_move(text).inspect(|&mv| position = position.play(mv));
        self.uci.iter().map(play).collect::<Result<_, _>>().map_err(invalid)
    }
}
