//! An analysis tree's file: a log of its records in SQLite, which is read into memory.
//!
//! Rows are only ever added. So several programs can share the file, each catching up on what the others
//! wrote, and the tree of any earlier time can be had again.

mod packing;
mod rows;

use std::{
    fs,
    path::{self, Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use plumb_analysis::tree::{Record, Store, Tree};
use plumb_board::Game;
use plumb_engine::lock;
use rows::Item;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::{Error, Result};

const VERSION: i32 = 1;
const APPLICATION_ID: [u8; 4] = *b"PlmT";
/// Where SQLite's header has the application's id.
const APPLICATION_ID_OFFSET: usize = 68;
/// How long to wait for another program to finish its transaction.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct TreeFile {
    path: PathBuf,
    state: Mutex<(Connection, Replay)>,
}

/// What the log's rows come to, up to `last_row`.
#[derive(Default)]
struct Replay {
    tree: Tree,
    root: Option<Game>,
    last_row: i64,
}

enum Fault {
    NoTree,
    Newer(i32),
    Row(i64),
    Database(rusqlite::Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(cause)
    }
}

impl TreeFile {
    /// Makes the file if there is none. Nothing is read or written yet.
    pub fn open(path: &Path) -> Result<Self> {
        // SQLite would take a file of one byte for an empty one.
        if fs::metadata(path).is_ok_and(|found| found.len() == 1 || !found.is_file()) {
            return Err(Fault::NoTree.of(path));
        }
        // To SQLite, some relative names are not files, such as `:memory:`.
        let absolute = path::absolute(path).map_err(|cause| Error::File(path.to_owned(), cause))?;
        let connection =
            Connection::open_with_flags(absolute, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)
                .and_then(|connection| connection.busy_timeout(PATIENCE).map(|()| connection))
                .map_err(|cause| Fault::from(cause).of(path))?;
        Ok(Self { path: path.to_owned(), state: Mutex::new((connection, Replay::default())) })
    }

    /// Whether a file that starts so is a tree.
    pub fn is_tree(head: &[u8]) -> bool {
        head.starts_with(b"SQLite format 3\0")
            && head.get(APPLICATION_ID_OFFSET..).is_some_and(|rest| rest.starts_with(&APPLICATION_ID))
    }

    /// The game whose last position is the root.
    pub fn root(&self) -> Result<Option<Game>> {
        self.look(|replay| replay.root.clone())
    }

    pub fn set_root(&self, game: &Game) -> Result<()> {
        self.change(|db, replay| {
            if replay.root.as_ref() != Some(game) {
                rows::write_root(db, game)?;
                replay.root = Some(game.clone());
            }
            Ok(())
        })
    }

    /// A tree's first root is the first position that it is told of.
    pub fn suggest_root(&self, game: &Game) -> Result<()> {
        if self.root()?.is_none() { self.set_root(game) } else { Ok(()) }
    }

    /// The tree as it stood at a time, in milliseconds since 1970.
    pub fn as_of(&self, time: i64) -> Result<Tree> {
        let mut replay = Replay::default();
        replay.catch_up_on(&mut lock(&self.state).0, time).map_err(|fault| fault.of(&self.path))?;
        Ok(replay.tree)
    }

    fn look<T>(&self, look: impl FnOnce(&Replay) -> T) -> Result<T> {
        let (connection, replay) = &mut *lock(&self.state);
        replay.catch_up_on(connection, i64::MAX).map_err(|fault| fault.of(&self.path))?;
        Ok(look(replay))
    }

    /// `write` changes the file and the replay alike.
    fn change<T>(&self, write: impl FnOnce(&Connection, &mut Replay) -> rusqlite::Result<T>) -> Result<T> {
        let (connection, shared) = &mut *lock(&self.state);
        // If the change fails, the replay is ahead of the file, and has to start again.
        let mut replay = std::mem::take(shared);
        let transact = || -> Result<T, Fault> {
            let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if is_empty(&db)? {
                db.execute_batch(include_str!("1.sql"))?;
                db.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
                db.pragma_update(None, "user_version", VERSION)?;
            }
            replay.catch_up(&db, i64::MAX)?;
            let result = write(&db, &mut replay)?;
            replay.last_row = db.query_row("SELECT ifnull(max(id), 0) FROM facts", [], |row| row.get(0))?;
            db.commit()?;
            Ok(result)
        };
        let result = transact().map_err(|fault| fault.of(&self.path))?;
        *shared = replay;
        Ok(result)
    }
}

impl Store for TreeFile {
    type Error = Error;

    fn read<T>(&self, look: impl FnOnce(&Tree) -> T) -> Result<T> {
        self.look(|replay| look(&replay.tree))
    }

    fn add(&self, records: Vec<Record>) -> Result<usize> {
        self.change(|db, replay| {
            let mut new = records.iter().filter(|&record| replay.tree.insert(record.clone()));
            new.try_fold(0, |count, record| rows::write_record(db, record).map(|()| count + 1))
        })
    }
}

impl Replay {
    fn catch_up_on(&mut self, connection: &mut Connection, time: i64) -> Result<(), Fault> {
        let db = connection.transaction()?;
        if is_empty(&db)? { Ok(()) } else { self.catch_up(&db, time) }
    }

    fn catch_up(&mut self, db: &Connection, time: i64) -> Result<(), Fault> {
        let mut query = db.prepare_cached(rows::SELECT)?;
        let mut found = query.query([self.last_row, time])?;
        while let Some(row) = found.next()? {
            let id = row.get(0)?;
            match rows::read(row).ok_or(Fault::Row(id))? {
                Item::Record(record) => _ = self.tree.insert(record),
                Item::Root(game) => self.root = Some(game),
            }
            self.last_row = id;
        }
        Ok(())
    }
}

/// Fails unless the file is empty, or a tree of a known version.
fn is_empty(db: &Connection) -> Result<bool, Fault> {
    let pragma = |name: &str| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    match (pragma("application_id")?.to_be_bytes(), pragma("user_version")?) {
        (APPLICATION_ID, VERSION) => Ok(false),
        (APPLICATION_ID, version) if version > VERSION => Err(Fault::Newer(version)),
        ([0, 0, 0, 0], 0) if pragma("schema_version")? == 0 => Ok(true),
        _ => Err(Fault::NoTree),
    }
}

impl Fault {
    fn of(self, path: &Path) -> Error {
        let why = match self {
            Self::NoTree => "is not an analysis tree".to_owned(),
            Self::Newer(version) => {
                format!("is from a newer Plumb: it has version {version}, and this one knows up to {VERSION}")
            }
            Self::Row(id) => format!("is damaged (row {id} of its table `facts` makes no sense)"),
            Self::Database(cause) => match cause.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => return Self::NoTree.of(path),
                Some(ErrorCode::DatabaseCorrupt) => format!("is damaged ({cause})"),
                _ => format!("cannot be used: {cause}"),
            },
        };
        Error::Refused(format!("{} {why}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use plumb_analysis::{
        json::ScoreJson,
        tree::{Graph, Mark},
    };
    use plumb_board::{Position, Variant};

    use super::*;

    fn first_version(folder: &Path) -> PathBuf {
        let path = folder.join("tree");
        Connection::open(&path).unwrap().execute_batch(include_str!("sample-1.sql")).unwrap();
        path
    }

    #[test]
    fn the_first_version_opens_whole_and_as_it_was_earlier() {
        let folder = tempfile::tempdir().unwrap();
        let file = TreeFile::open(&first_version(folder.path())).unwrap();
        let root = file.root().unwrap().unwrap();
        let view = |tree: &Tree| Graph::new(tree, &root).view(Variant::Standard);
        let latest = file.read(view).unwrap();
        let moves: Vec<_> =
            latest.moves.iter().map(|it| (it.line.san.join(" "), it.score, it.pinned)).collect();
        assert_eq!(
            moves,
            [("e5".into(), ScoreJson::Cp(35), false), ("c5 Nf3".into(), ScoreJson::Cp(60), true)]
        );
        assert_eq!(
            (latest.nodes, latest.moves[0].verified_depth, latest.moves[0].net.as_deref()),
            (700, 5, Some("0000002a"))
        );
        assert_eq!((latest.banned[0].san.as_str(), latest.waiting.len()), ("f6", 2));
        assert_eq!(view(&file.as_of(2000).unwrap()).moves[0].score, ScoreJson::Cp(30));
    }

    #[test]
    fn two_programs_see_each_others_records_and_store_none_twice() {
        let folder = tempfile::tempdir().unwrap();
        let [one, other] = [(); 2].map(|()| TreeFile::open(&folder.path().join("tree")).unwrap());
        let start = Position::default();
        let [e4, d4] = ["e2e4", "d2d4"]
            .map(|mv| Record::of_marked_line(&start, &[start.parse_move(mv).unwrap()], Mark::Banned));
        assert_eq!((one.add(e4.clone()).unwrap(), other.add([e4, d4].concat()).unwrap()), (1, 1));
        let banned = one.read(|tree| Graph::new(tree, &Game::default()).view(Variant::Standard).banned);
        assert_eq!(banned.unwrap().len(), 2);
    }

    #[test]
    fn what_is_no_sound_tree_is_refused_and_left_alone() {
        for (change, refusal) in [
            ("PRAGMA user_version = 2", "is from a newer Plumb"),
            ("PRAGMA application_id = 0; PRAGMA user_version = 0", "is not an analysis tree"),
            ("UPDATE facts SET moves = x'0100' WHERE id = 2", "is damaged (row 2"),
            ("UPDATE facts SET value = -2147483648 WHERE id = 3", "is damaged (row 3"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = first_version(folder.path());
            Connection::open(&path).unwrap().execute_batch(change).unwrap();
            let before = fs::read(&path).unwrap();
            let message = TreeFile::open(&path).unwrap().set_root(&Game::default()).unwrap_err().to_string();
            assert!(message.contains(refusal), "{message}");
            assert_eq!(fs::read(&path).unwrap(), before);
        }
    }
}
