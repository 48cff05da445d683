//! What became of a file's games.

use serde::{Deserialize, Serialize};

/// Of faults, and of warnings.
pub const MOST_LISTED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportTally {
    /// All that were read, sound or not.
    pub games: u64,
    pub imported: u64,
    /// Games that the library had.
    pub duplicates: u64,
    /// Those of the duplicates that added something to the library's copy, or mended it.
    pub merged: u64,
    pub first_new: Option<i64>,
    /// The id of the file's first game, whether it was new or not.
    pub first_game: Option<i64>,
    pub faults: Faults,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Faults {
    pub failed: u64,
    /// Those of the failed games whose sound moves were kept.
    pub salvaged: u64,
    pub errors: Vec<Fault>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// Its place in the file, from 1.
    pub game: u64,
    pub line: u64,
    pub message: String,
}

impl Faults {
    /// `fault` is a line of the file, and what is wrong there.
    pub fn note(&mut self, game: u64, fault: Option<(u64, String)>, is_kept: bool, warnings: &[String]) {
        let listed = warnings.iter().take(MOST_LISTED.saturating_sub(self.warnings.len()));
        self.warnings.extend(listed.map(|doubt| format!("game {game}, {doubt}")));
        let Some((line, message)) = fault else { return };
        self.failed += 1;
        self.salvaged += u64::from(is_kept);
        if self.errors.len() < MOST_LISTED {
            self.errors.push(Fault { game, line, message });
        }
    }
}
