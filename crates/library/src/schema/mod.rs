//! Recognising a library, and bringing it up to date. Nothing is written until it has passed every check.

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

/// The step from version `n` to the next is at index `n`. A step that has been released never changes.
const MIGRATIONS: &[&str] = &[include_str!("1.sql"), include_str!("2.sql"), STEP_3];
const STEP_3: &str = concat!(include_str!("3-documents.sql"), "");
pub const VERSION: usize = MIGRATIONS.len();
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Plmb");

/// Why a file is refused, as the rest of a sentence that starts with its name.
pub struct Refusal(pub String);

impl From<rusqlite::Error> for Refusal {
    fn from(cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(&cause.to_string()),
            _ => Self(format!("cannot be used: {cause}")),
        }
    }
}

fn damaged(how: &str) -> Refusal {
    let how = how.lines().find(|line| !line.starts_with("***")).unwrap_or(how);
    Refusal(format!("is damaged ({how}); restore it from a backup, or move it away to start a new library"))
}

pub fn prepare(connection: &mut Connection) -> Result<(), Refusal> {
    let reading = connection.transaction()?;
    let found = check(&reading)?;
    reading.finish()?;
    if found < VERSION {
        // Another server may be starting too, so the version is read again under the write lock.
        let writing = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        MIGRATIONS[known_version(&writing)?..].iter().try_for_each(|step| writing.execute_batch(step))?;
        writing.pragma_update(None, "application_id", APPLICATION_ID)?;
        writing.pragma_update(None, "user_version", VERSION)?;
        writing.commit()?;
    }
    Ok(())
}

/// An empty file has version 0.
pub fn known_version(connection: &Connection) -> Result<usize, Refusal> {
    let pragma = |name: &str| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    match (pragma("application_id")?, pragma("user_version")?) {
        (0, 0) if definitions(connection)?.is_empty() => Ok(0),
        (APPLICATION_ID, version @ 1..) if version as usize <= VERSION => Ok(version as usize),
        (APPLICATION_ID, version @ 1..) => Err(Refusal(format!(
            "is from a newer Plumb: it has version {version}, and this one knows up to {VERSION}"
        ))),
        _ => Err(Refusal("is not a library of Plumb's".to_owned())),
    }
}

fn check(connection: &Connection) -> Result<usize, Refusal> {
    let version = known_version(connection)?;
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(damaged(&verdict));
    }
    let model = Connection::open_in_memory()?;
    MIGRATIONS[..version].iter().try_for_each(|step| model.execute_batch(step))?;
    let found = definitions(connection)?;
    match definitions(&model)?.into_iter().find(|wanted| !found.contains(wanted)) {
        Some((name, _)) => Err(damaged(&format!("{name} is missing or changed"))),
        None => Ok(version),
    }
}

/// Each table, view and index, with its columns.
fn definitions(connection: &Connection) -> rusqlite::Result<Vec<(String, Option<String>)>> {
    let sql =
        "SELECT s.name, (SELECT group_concat(c.name) FROM pragma_table_info(s.name) c) FROM sqlite_schema s";
    connection.prepare(sql)?.query_map([], |row| row.try_into())?.collect()
}
