//! Opening the file, and transactions on it.

use std::{
    fs,
    path::{self, Path, PathBuf},
    sync::{Mutex, MutexGuard},
    time::{Duration, SystemTime},
};

use plumb_engine::lock;
use rusqlite::{Connection, TransactionBehavior};

use crate::{
    Error, Result,
    catalogue::Catalogue,
    schema::{self, Refusal},
};

const FILE_NAME: &str = "library.sqlite";
/// How long to wait for another program to finish its transaction.
const PATIENCE: Duration = Duration::from_secs(30);
const CACHE_KIB: i32 = 64 << 10;
/// Checking the pages of a larger file would hold up the start.
const CHECKED_AT_START: u64 = 64 << 20;

pub struct Library {
    folder: PathBuf,
    connection: Mutex<Connection>,
    /// Locked only while the connection is.
    catalogue: Mutex<Catalogue>,
}

impl Library {
    /// Makes the folder and the library if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = path::absolute(folder)
            .and_then(|folder| fs::create_dir_all(&folder).map(|()| folder))
            .map_err(|cause| Error::File(folder.to_owned(), cause))?;
        let file = folder.join(FILE_NAME);
        let connection = connect(&file, &folder).map_err(|why| refusal(&file, why))?;
        Ok(Self { folder, connection: Mutex::new(connection), catalogue: Mutex::default() })
    }

    /// Whether a folder has a library.
    pub fn exists(folder: &Path) -> bool {
        folder.join(FILE_NAME).exists()
    }

    /// Refuses a file whose pages are damaged, since writing would spread that. A large one is taken on trust.
    pub fn check_at_start(&self) -> Result<()> {
        let file = self.folder.join(FILE_NAME);
        if fs::metadata(&file).is_ok_and(|found| found.len() > CHECKED_AT_START) {
            return Ok(());
        }
        schema::check_pages(&lock(&self.connection)).map_err(|why| refusal(&file, why))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    pub(crate) fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    /// As the transaction of `db` found the library. Call it before that changes anything.
    pub(crate) fn catalogue(&self, db: &Connection) -> Result<MutexGuard<'_, Catalogue>> {
        let mut catalogue = lock(&self.catalogue);
        catalogue.refresh(db).map(|()| catalogue)
    }

    fn transact<T>(
        &self,
        kind: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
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

fn refusal(file: &Path, Refusal(why): Refusal) -> Error {
    Error::Refused(format!("{} {why}. It has not been changed.", file.display()))
}

fn connect(file: &Path, folder: &Path) -> Result<Connection, Refusal> {
    // SQLite would take a file of one byte for an empty one.
    if fs::metadata(file).is_ok_and(|found| found.len() == 1) {
        return Err(Refusal("is damaged (it is cut short)".to_owned()));
    }
    let mut connection = Connection::open(file)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(64);
    // Only the tables of old versions have any, and they would slow down dropping those.
    connection.pragma_update(None, "foreign_keys", false)?;
    connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
    schema::prepare(&mut connection, folder)?;
    Ok(connection)
}

/// In milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64)
}
