//! Testing a direct mate exhaustively: its keys, threats, variations, duals, tries and set play.

mod job;
mod layout;
mod pgn;
mod play;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub use job::ProblemJob;
pub use play::{Attack, NamedMove, Variation};
pub use plumb_engine::prover::MAX_MOVES;
use serde::Serialize;
use ts_rs::TS;

/// All that was found. `Display` writes it as problemists do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Solution {
    /// The stipulation.
    pub mate: u8,
    pub verdict: Soundness,
    /// The first moves of `solutions`, in UCI notation.
    pub keys: Vec<String>,
    /// Every key that mates in this many moves or fewer is listed.
    pub keys_within: u8,
    pub duals: usize,
    /// Neither `timed_out` nor `abridged`.
    pub complete: bool,
    pub timed_out: bool,
    /// Some play was too long to list to its mates.
    pub abridged: bool,
    pub nodes: u64,
    /// The shortest first.
    pub solutions: Vec<Attack>,
    /// What would follow if the defender were to move.
    pub set_play: Vec<Variation>,
    pub tries: Vec<Attack>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Soundness {
    /// There is one key, and it needs all the moves.
    Sound,
    /// There is more than one key.
    Cooked,
    /// The one key that was found mates sooner than stipulated.
    Short,
    NoSolution,
    /// Time ran out first.
    #[default]
    Unknown,
}

impl Solution {
    /// The verdict in a sentence or two, with whatever is missing from the answer.
    pub fn summary(&self) -> String {
        let (keys, mate) = (self.solutions.len(), self.mate);
        let short = self.solutions.iter().filter(|key| key.mate < mate).count();
        let verdict = match (self.verdict, self.duals) {
            (Soundness::Sound, 0) if self.complete => "Sound: one key, and no duals.".to_owned(),
            (Soundness::Sound, 0) => "Sound: one key.".to_owned(),
            (Soundness::Sound, 1) => "Sound: one key, but a variation has a dual.".to_owned(),
            (Soundness::Sound, duals) => format!("Sound: one key, but {duals} variations have duals."),
            (Soundness::Cooked, _) if short > 0 => format!("Cooked: {keys} keys, {short} of them short."),
            (Soundness::Cooked, _) => format!("Cooked: {keys} keys."),
            (Soundness::Short, _) => format!("Short solution: mate in {}.", self.solutions[0].mate),
            (Soundness::NoSolution, _) => format!("No solution in {mate}."),
            (Soundness::Unknown, _) if keys > 0 => "Undecided: one key so far.".to_owned(),
            (Soundness::Unknown, _) => "Undecided: no key so far.".to_owned(),
        };
        let gap = if self.keys_within < mate {
            format!(" Time ran out: keys that take more than {} moves may be missing.", self.keys_within)
        } else if self.timed_out {
            " Time ran out: no key is missing, but variations, set play and tries may be.".to_owned()
        } else if self.abridged {
            " The play is too long to list in full, so some lines stop before their mates.".to_owned()
        } else {
            String::new()
        };
        verdict + &gap
    }
}
