//! Positions, and the moves that lead to them.

use plumb_analysis::json::{NULL_MOVE, uci};
use plumb_board::{Game, Move, Position, Variant};
use plumb_formats::{epd, pgn};
use plumb_library::AnalysedPosition;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Result, invalid};

#[derive(Clone, Copy, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "Variant")]
pub enum VariantName {
    #[default]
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

pub(super) fn parse_move(position: &Position, text: &str) -> Result<Option<Move>> {
    match text {
        NULL_MOVE if position.in_check() => Err(invalid("a null move is played in check")),
        NULL_MOVE => Ok(None),
        _ => position.parse_move(text).map(Some).map_err(invalid),
    }
}

/// A request may leave out any field.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "Position")]
pub struct PositionJson {
    #[ts(as = "String")]
    fen: Option<String>,
    #[ts(as = "VariantName")]
    variant: Option<VariantName>,
    moves: Vec<String>,
}

impl From<AnalysedPosition> for PositionJson {
    fn from(AnalysedPosition { fen, variant, moves }: AnalysedPosition) -> Self {
        let variant = if variant == "chess960" { VariantName::Chess960 } else { VariantName::Standard };
        Self { fen: Some(fen), variant: Some(variant), moves }
    }
}

impl From<PositionJson> for AnalysedPosition {
    fn from(PositionJson { fen, variant, moves }: PositionJson) -> Self {
        let variant = if matches!(variant, Some(VariantName::Chess960)) { "chess960" } else { "standard" };
        Self { fen: fen.unwrap_or_else(|| Position::default().fen()), variant: variant.to_owned(), moves }
    }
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
