//! The motifs, under the names of Lichess's puzzle themes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Those that say most about a combination come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Motif {
    BackRankMate,
    SmotheredMate,
    Mate,
    HangingPiece,
    Fork,
    Skewer,
    DoubleCheck,
    DiscoveredAttack,
    TrappedPiece,
    CapturingDefender,
    Pin,
    Deflection,
    Attraction,
    Promotion,
    Sacrifice,
}

impl Motif {
    /// As a player would say it.
    pub fn name(self) -> &'static str {
        match self {
            Self::BackRankMate => "back-rank mate",
            Self::SmotheredMate => "smothered mate",
            Self::Mate => "mate",
            Self::HangingPiece => "hanging piece",
            Self::Fork => "fork",
            Self::Skewer => "skewer",
            Self::DoubleCheck => "double check",
            Self::DiscoveredAttack => "discovered attack",
            Self::TrappedPiece => "trapped piece",
            Self::CapturingDefender => "removal of the defender",
            Self::Pin => "pin",
            Self::Deflection => "deflection",
            Self::Attraction => "decoy",
            Self::Promotion => "promotion",
            Self::Sacrifice => "sacrifice",
        }
    }
}
