//! Recognising a library, and bringing it up to date. Nothing is written until it has passed every check.

mod convert;

use std::path::Path;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use crate::Error;

enum Action {
    Sql(&'static str),
    /// It moves data, and changes no table. It is given the library's folder.
    Convert(fn(&Connection, &Path) -> crate::Result<()>),
}

/// The step from version `n` to the next is at index `n`. A step that has been released never changes.
const MIGRATIONS: &[&[Action]] = &[
    &[Action::Sql(include_str!("1.sql"))],
    &[Action::Sql(include_str!("2.sql"))],
    &[
        Action::Sql(include_str!("3-documents.sql")),
        Action::Sql(include_str!("3-games.sql")),
        Action::Convert(convert::convert_games),
        Action::Sql(include_str!("3-cleanup.sql")),
    ],
];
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

impl From<Error> for Refusal {
    fn from(cause: Error) -> Self {
        match cause {
            Error::Database(cause) => cause.into(),
            cause => Self(format!("cannot be brought up to date: {cause}")),
        }
    }
}

fn damaged(how: &str) -> Refusal {
    let how = how.lines().find(|line| !line.starts_with("***")).unwrap_or(how);
    Refusal(format!("is damaged ({how}); restore it from a backup, or move it away to start a new library"))
}

pub fn prepare(connection: &mut Connection, folder: &Path) -> Result<(), Refusal> {
    let reading = connection.transaction()?;
    let found = known_version(&reading)?;
    if found < VERSION {
        check_pages(&reading)?;
    }
    check_definitions(&reading, found)?;
    reading.finish()?;
    if found < VERSION {
        // Another program may be starting too, so the version is read again under the write lock.
        let writing = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for action in MIGRATIONS[known_version(&writing)?..].iter().copied().flatten() {
            match action {
                Action::Sql(sql) => writing.execute_batch(sql)?,
                Action::Convert(convert) => convert(&writing, folder)?,
            }
        }
        writing.pragma_update(None, "application_id", APPLICATION_ID)?;
        writing.pragma_update(None, "user_version", VERSION)?;
        writing.commit()?;
        // Without room for this the file stays larger, and new games fill its free pages.
        _ = connection.execute_batch("VACUUM");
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

pub fn check_pages(connection: &Connection) -> Result<(), Refusal> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(damaged(&verdict)) }
}

fn check_definitions(connection: &Connection, version: usize) -> Result<(), Refusal> {
    let model = Connection::open_in_memory()?;
    for action in MIGRATIONS[..version].iter().copied().flatten() {
        if let Action::Sql(sql) = action {
            model.execute_batch(sql)?;
        }
    }
    let found = definitions(connection)?;
    match definitions(&model)?.into_iter().find(|wanted| !found.contains(wanted)) {
        Some((name, _)) => Err(damaged(&format!("{name} is missing or changed"))),
        None => Ok(()),
    }
}

/// Each table, view and index, with its columns.
fn definitions(connection: &Connection) -> rusqlite::Result<Vec<(String, Option<String>)>> {
    let sql =
        "SELECT s.name, (SELECT group_concat(c.name) FROM pragma_table_info(s.name) c) FROM sqlite_schema s";
    connection.prepare(sql)?.query_map([], |row| row.try_into())?.collect()
}
