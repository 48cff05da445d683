//! The library: one SQLite file, which `docs/internals/formats.md` describes.
//!
//! Each change is one transaction, so a killed server loses only what it had not confirmed, and several
//! servers can share the file.

mod analyses;
mod entry;
mod games;
mod import;
mod positions;
mod reviews;
mod schema;
mod search;

use std::{
    fs,
    path::{self, Path, PathBuf},
    sync::Mutex,
    time::{Duration, SystemTime},
};

pub use import::Imported;
use plumb_engine::lock;
use rusqlite::{Connection, TransactionBehavior};
use schema::Refusal;
pub use search::Filter;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Result, failed};

const FILE_NAME: &str = "library.sqlite";
/// How long to wait for another server to finish its transaction.
const PATIENCE: Duration = Duration::from_secs(30);
const CACHE_KIB: i32 = 64 << 10;

pub struct Store {
    folder: PathBuf,
    connection: Mutex<Connection>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let folder =
            path::absolute(folder)
                .and_then(|folder| fs::create_dir_all(&folder).map(|()| folder))
                .map_err(|cause| failed(format!("cannot use the folder {}: {cause}", folder.display())))?;
        let file = folder.join(FILE_NAME);
        let connection = connect(&file)
            .map_err(|Refusal(why)| failed(format!("{} {why}. It has not been changed.", file.display())))?;
        Ok(Self { folder, connection: Mutex::new(connection) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn preferences(&self) -> Result<Value> {
        self.read(|db| {
            decode(&db.query_row("SELECT preferences FROM settings", [], |row| row.get::<_, String>(0))?)
        })
    }

    pub fn set_preferences(&self, preferences: &Value) -> Result<()> {
        self.write(|db| Ok(_ = db.execute("UPDATE settings SET preferences = ?", [preferences.to_string()])?))
    }

    /// Proofs end with the server, but a page that outlives it must not get another proof by an old id.
    pub fn next_proof_id(&self) -> Result<i64> {
        let sql = "UPDATE settings SET last_proof = last_proof + 1 RETURNING last_proof";
        self.write(|db| Ok(db.query_row(sql, [], |row| row.get(0))?))
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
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
        schema::known_version(&transaction).map_err(|Refusal(why)| failed(format!("the library {why}")))?;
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

fn decode<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| failed(format!("the library holds damaged JSON: {cause}")))
}

fn encode(value: &impl serde::Serialize) -> String {
    plumb_analysis::json::to_line(value)
}

pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64)
}
