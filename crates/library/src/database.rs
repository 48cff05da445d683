//! Opening the file, and transactions on it.

use std::{
    fs,
    path::{self, Path, PathBuf},
    sync::Mutex,
    time::{Duration, SystemTime},
};

use plumb_engine::lock;
use rusqlite::{Connection, TransactionBehavior};

use crate::{
    Error, Result,
    schema::{self, Refusal},
};

const FILE_NAME: &str = "library.sqlite";
/// How long to wait for another program to finish its transaction.
const PATIENCE: Duration = Duration::from_secs(30);
const CACHE_KIB: i32 = 64 << 10;

pub struct Library {
    folder: PathBuf,
    connection: Mutex<Connection>,
}

impl Library {
    /// Makes the folder and the library if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = path::absolute(folder)
            .and_then(|folder| fs::create_dir_all(&folder).map(|()| folder))
            .map_err(|cause| Error::File(folder.to_owned(), cause))?;
        let file = folder.join(FILE_NAME);
        let connection = connect(&file).map_err(|Refusal(why)| {
            Error::Refused(format!("{} {why}. It has not been changed.", file.display()))
        })?;
        Ok(Self { folder, connection: Mutex::new(connection) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    pub fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    pub fn transact<T, E: From<Error> + From<rusqlite::Error>>(
        &self,
        kind: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        // A panic leaves nothing half changed: a transaction rolls back as it unwinds.
        let mut connection = lock(&self.connection);
        let transaction = connection.transaction_with_behavior(kind)?;
        // A newer Plumb may have migrated the file under this one.
        schema::known_version(&transaction)
            .map_err(|Refusal(why)| Error::Refused(format!("the library {why}")))?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

fn connect(file: &Path) -> Result<Connection, Refusal> {
    // SQLite would take a file of one byte for an empty one.
    if fs::metadata(file).is_ok_and(|found| found.len() == 1) {
        return Err(Refusal("is damaged (it is cut short)".to_owned()));
    }
    let mut connection = Connection::open(file)?;
    connection.busy_timeout(PATIENCE)?;
    schema::prepare(&mut connection)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
    Ok(connection)
}

/// In milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64)
}
