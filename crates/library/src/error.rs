//! Why the library did not do something.

use std::{fmt, io, path::PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    /// There is no such thing, such as a "game", with this id.
    NotFound(&'static str, i64),
    /// The game is no longer at the revision that a change was made from.
    Conflict {
        id: i64,
        revision: i64,
        stale: i64,
    },
    /// A filter no longer finds as many games as it did.
    OtherTotal {
        found: usize,
        expected: usize,
    },
    /// A request that cannot be met as it stands.
    Invalid(String),
    /// Something stored, such as "game 7", no longer reads as it was written.
    Damaged(String),
    /// The file is no library that this Plumb can use. The text says why, and names it.
    Refused(String),
    File(PathBuf, io::Error),
    Database(rusqlite::Error),
}

impl Error {
    /// Whether stored bytes are at fault, and not the disk or the request.
    pub fn is_damage(&self) -> bool {
        match self {
            Self::Database(cause) => cause.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseCorrupt),
            other => matches!(other, Self::Damaged(_)),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(kind, id) => write!(out, "there is no {kind} {id}"),
            Self::Conflict { id, revision, stale } => {
                write!(out, "game {id} has been changed elsewhere: it is at revision {revision}, not {stale}")
            }
            Self::OtherTotal { found, expected } => {
                write!(out, "the search now finds {found} games, not {expected}; none was deleted")
            }
            Self::Invalid(why) | Self::Refused(why) => out.write_str(why),
            Self::Damaged(what) => write!(out, "{what} is damaged"),
            Self::File(path, cause) => write!(out, "cannot use {}: {cause}", path.display()),
            Self::Database(cause) => write!(out, "the library cannot be used: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
