//! Saved analyses. Each is a file of the engine's, with a row that describes it.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OptionalExtension};

use super::{Store, decode, encode, now};
use crate::{
    error::{Result, failed, no_such},
    wire::{AnalysisJson, SavedAnalysisJson},
};

const FOLDER: &str = "analyses";

impl Store {
    /// Has `save` write the file, and only then lists it. Returns its description as it is listed.
    pub fn add_analysis(
        &self,
        title: String,
        analysis: AnalysisJson,
        save: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<SavedAnalysisJson> {
        let (folder, created) = (self.folder().join(FOLDER), now());
        let name = format!("{created}-{:08x}.analysis", RandomState::new().hash_one(()) as u32);
        let path = folder.join(&name);
        let refusal = |cause: io::Error| failed(format!("cannot write {}: {cause}", path.display()));
        fs::create_dir_all(folder).map_err(refusal)?;
        save(&path)?;
        let bytes = fs::metadata(&path).map_err(refusal)?.len();
        let description = SavedAnalysisJson { id: 0, name: title, analysis, created, bytes };
        let listed = self.write(|db| {
            db.execute("INSERT INTO analyses VALUES (NULL, ?, ?)", [name, encode(&description)])?;
            Ok(SavedAnalysisJson { id: db.last_insert_rowid(), ..description })
        });
        listed.inspect_err(|_| _ = fs::remove_file(&path))
    }

    /// Newest first.
    pub fn analyses(&self) -> Result<Vec<SavedAnalysisJson>> {
        self.read(|db| {
            let mut query = db.prepare("SELECT id, description FROM analyses ORDER BY id DESC")?;
            let describe = |row: rusqlite::Result<(i64, String)>| {
                let (id, description) = row?;
                Ok(SavedAnalysisJson { id, ..decode(&description)? })
            };
            query.query_map([], |row| row.try_into())?.map(describe).collect()
        })
    }

    pub fn analysis_file(&self, id: i64) -> Result<PathBuf> {
        self.read(|db| self.file_of(db, id))
    }

    pub fn delete_analysis(&self, id: i64) -> Result<()> {
        self.write(|db| {
            let path = self.file_of(db, id)?;
            db.execute("DELETE FROM analyses WHERE id = ?", [id])?;
            match fs::remove_file(&path) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    Err(failed(format!("cannot delete {}: {cause}", path.display())))
                }
                _ => Ok(()),
            }
        })
    }

    /// A library may come from someone else, so its names cannot lead out of the folder.
    fn file_of(&self, db: &Connection, id: i64) -> Result<PathBuf> {
        let name: Option<String> =
            db.query_row("SELECT file FROM analyses WHERE id = ?", [id], |row| row.get(0)).optional()?;
        let name = name.as_deref().and_then(|name| Path::new(name).file_name());
        Ok(self.folder().join(FOLDER).join(name.ok_or_else(|| no_such("saved analysis", id))?))
    }
}
