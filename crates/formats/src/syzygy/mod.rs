//! Syzygy endgame tablebases of up to seven pieces.
//!
//! WDL tables give a position's result. DTZ tables give the distance to zeroing: the plies until the
//! next capture, pawn move or mate, which is what the winner must keep short to beat the fifty-move rule.

mod catalogue;
mod material;
mod ranking;
#[cfg(test)]
mod tests;

use std::{
    env,
    ops::Neg,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::Arc,
};

use plumb_board::Position;
use shakmaty::Chess;
use shakmaty_syzygy::{Metric, ProbeError, SyzygyError, Tablebase};

pub use self::ranking::RankedMove;
use self::{
    catalogue::{Catalogue, REFUSED, is_system_error},
    material::Material,
};
use crate::{convert, path::expand_home};

/// Open files that the rest of the program may need beside the tables.
const SPARE_FILE_HANDLES: u64 = 1024;

/// A result for the side to move, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss = -2,
    /// A loss that the fifty-move rule turns into a draw.
    BlessedLoss,
    Draw,
    /// A win that the fifty-move rule turns into a draw.
    CursedWin,
    Win,
}

impl Wdl {
    fn from_number(number: i32) -> Self {
        [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win][(number + 2) as usize]
    }

    fn sign(self) -> i32 {
        (self as i32).signum()
    }
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::from_number(-(self as i32))
    }
}

/// The tables found in some folders. Any number of threads may probe them at once.
pub struct Tablebases {
    prober: Tablebase<Chess>,
    catalogue: Arc<Catalogue>,
    max_pieces: usize,
}

/// Splits at `;` everywhere, and also at `:` where that is the system's separator. Each may be in quotes.
fn folders(paths: &str) -> impl Iterator<Item = PathBuf> {
    let folders = paths.split(';').flat_map(|part| env::split_paths(part.trim()));
    folders
        .map(|folder| expand_home(Path::new(folder.to_string_lossy().trim().trim_matches('"'))))
        .filter(|folder| !folder.as_os_str().is_empty())
}

impl Tablebases {
    /// The warnings name each folder or file that cannot be used. The rest work without them.
    pub fn open(paths: &str) -> (Self, Vec<String>) {
        let catalogue = Arc::new(Catalogue::scan(folders(paths)));
        let mut prober = Tablebase::with_filesystem(catalogue.clone());
        for metric in [Metric::Wdl, Metric::Dtz] {
            for (material, path) in catalogue.files(metric) {
                if let Err(cause) = prober.add_file(path) {
                    catalogue.suspend(material, metric, cause);
                }
            }
        }
        let max_pieces =
            catalogue.files(Metric::Wdl).map(|(material, _)| material.pieces()).max().unwrap_or(0);
        let warnings = catalogue.take_warnings();
        let tables = Self { prober, catalogue, max_pieces };
        // Each large table stays open, and a full set has more than most systems allow at first.
        let files = (tables.wdl_tables() + tables.dtz_tables()) as u64;
        if files > 0 {
            rlimit::increase_nofile_limit(files + SPARE_FILE_HANDLES).ok();
        }
        (tables, warnings)
    }

    /// Gives another chance to the tables that the system could not read: it may have had no file handle
    /// left, or a disk may have been away.
    pub fn retry_unreadable(&self) {
        self.catalogue.lift_suspensions();
    }

    /// The most pieces, kings included, in any WDL table. It is 0 without tables.
    #[inline]
    pub fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    pub fn wdl_tables(&self) -> usize {
        self.catalogue.files(Metric::Wdl).count()
    }

    pub fn dtz_tables(&self) -> usize {
        self.catalogue.files(Metric::Dtz).count()
    }

    /// The tables that probes have found missing, unreadable or damaged since the last call. None is named twice.
    pub fn take_warnings(&self) -> Vec<String> {
        self.catalogue.take_warnings()
    }

    /// The result as if the half-move counter were 0. There is none with castling rights, with too many
    /// pieces, or if a table that it needs is missing or damaged.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        let wdl = self.probe(position, Metric::Wdl, Tablebase::probe_wdl_after_zeroing)?;
        Some(Wdl::from_number(wdl as i32))
    }

    /// The distance to zeroing in plies: positive when winning, negative when losing, 0 in a draw, and
    /// beyond 100 if cursed or blessed. The tables may round it down by one.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        Some(self.probe(position, Metric::Dtz, Tablebase::probe_dtz)?.ignore_rounding().0)
    }

    fn probe<T>(
        &self,
        position: &Position,
        metric: Metric,
        read: impl Fn(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        if position.occupied().len() > self.max_pieces || position.castling_rooks().any() {
            return None;
        }
        let material = Material::of(position);
        if self.catalogue.is_unusable(material, Metric::Wdl) {
            return None;
        }
        let position = convert::position(position)?;
        // The prober checks most of what it reads, but some damage makes it index out of bounds.
        match panic::catch_unwind(AssertUnwindSafe(|| read(&self.prober, &position))) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(error)) => self.record_failure(&error),
            Err(_) => {
                self.catalogue.give_up(material, metric, "it, or a table that it leads to, cannot be decoded")
            }
        }
        None
    }

    fn record_failure(&self, error: &SyzygyError) {
        let (metric, material, cause) = match error {
            SyzygyError::MissingTable { metric, material } => (metric, material, None),
            SyzygyError::ProbeFailed { metric, material, error } => (metric, material, Some(&**error)),
            SyzygyError::Castling | SyzygyError::TooManyPieces => return,
        };
        let Some(material) = Material::from_name(&material.to_string()) else { return };
        match cause {
            Some(ProbeError::Read { error }) if is_system_error(error) => {
                self.catalogue.suspend(material, *metric, error);
            }
            // Another thread has just suspended it.
            Some(ProbeError::Read { error }) if error.kind() == REFUSED => {}
            Some(ProbeError::Read { error }) => self.catalogue.give_up(material, *metric, error),
            _ => self.catalogue.give_up(material, *metric, "it cannot be decoded"),
        }
    }
}
