//! The ways in which an engine forfeits a game, and their counts.

use std::{fmt, time::Duration};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Crash,
    Hang,
    IllegalMove(String),
    LostClock { late_by: Duration },
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash => write!(out, "crashed"),
            Self::Hang => write!(out, "stopped answering"),
            Self::IllegalMove(text) => write!(out, "played the illegal move '{text:.20}'"),
            Self::LostClock { late_by } => {
                write!(out, "lost on time, at least {} ms late", late_by.as_millis())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct FaultCounts {
    pub crashes: u32,
    pub hangs: u32,
    pub illegal_moves: u32,
    pub lost_clocks: u32,
}

impl FaultCounts {
    pub fn add(&mut self, fault: &Fault) {
        let count = match fault {
            Fault::Crash => &mut self.crashes,
            Fault::Hang => &mut self.hangs,
            Fault::IllegalMove(_) => &mut self.illegal_moves,
            Fault::LostClock { .. } => &mut self.lost_clocks,
        };
        *count = count.saturating_add(1);
    }

    pub fn total(&self) -> u64 {
        [self.crashes, self.hangs, self.illegal_moves, self.lost_clocks].into_iter().map(u64::from).sum()
    }
}

impl fmt::Display for FaultCounts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { crashes, hangs, illegal_moves, lost_clocks } = self;
        write!(
            out,
            "crashes {crashes}, hangs {hangs}, illegal moves {illegal_moves}, lost clocks {lost_clocks}"
        )
    }
}
