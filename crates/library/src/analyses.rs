//! Saved analyses. Each is a file of the engine's, with a row that describes it.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io,
    path::{Path, PathBuf},
};

use plumb_analysis::json::{LineJson, ScoreJson, to_line};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use crate::{Error, Library, Result, now};

const FOLDER: &str = "analyses";

/// What was asked of an analysis, and how far it came. Moves are in UCI notation.
#[derive(Clone, Serialize, Deserialize)]
pub struct AnalysisDescription {
    pub position: AnalysedPosition,
    pub lines: u64,
    pub exclude: Vec<String>,
    pub depth: u32,
    pub score: ScoreJson,
    #[serde(flatten)]
    pub line: LineJson,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AnalysedPosition {
    pub fen: String,
    pub variant: String,
    pub moves: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedAnalysis {
    #[serde(skip)]
    pub id: i64,
    pub name: String,
    #[serde(flatten)]
    pub description: AnalysisDescription,
    pub created: i64,
    pub bytes: u64,
}

impl Library {
    /// Has `save` write the file, and only then lists it.
    pub fn add_analysis<E: From<Error>>(
        &self,
        name: String,
        description: AnalysisDescription,
        save: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<SavedAnalysis, E> {
        let (folder, created) = (self.folder().join(FOLDER), now());
        let file = format!("{created}-{:08x}.analysis", RandomState::new().hash_one(()) as u32);
        let path = folder.join(&file);
        let refusal = |cause: io::Error| Error::File(path.clone(), cause);
        fs::create_dir_all(folder).map_err(refusal)?;
        save(&path)?;
        let bytes = fs::metadata(&path).map_err(refusal)?.len();
        let saved = SavedAnalysis { id: 0, name, description, created, bytes };
        let id = self.write(|db| {
            Ok(db.prepare("INSERT INTO analyses VALUES (NULL, ?, ?)")?.insert([file, to_line(&saved)])?)
        });
        Ok(SavedAnalysis { id: id.inspect_err(|_| _ = fs::remove_file(&path))?, ..saved })
    }

    /// Newest first.
    pub fn analyses(&self) -> Result<Vec<SavedAnalysis>> {
        self.read(|db| {
            let mut query = db.prepare("SELECT id, description FROM analyses ORDER BY id DESC")?;
            let describe = |row: rusqlite::Result<(i64, String)>| {
                let (id, text) = row?;
                let saved = serde_json::from_str(&text)
                    .map_err(|_| Error::Damaged(format!("saved analysis {id}")))?;
                Ok(SavedAnalysis { id, ..saved })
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
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::File(path, cause)),
                _ => Ok(()),
            }
        })
    }

    /// A library may come from someone else, so its names cannot lead out of the folder.
    fn file_of(&self, db: &Connection, id: i64) -> Result<PathBuf> {
        let name: Option<String> =
            db.query_row("SELECT file FROM analyses WHERE id = ?", [id], |row| row.get(0)).optional()?;
        let name = name.as_deref().and_then(|name| Path::new(name).file_name());
        Ok(self.folder().join(FOLDER).join(name.ok_or(Error::NotFound("saved analysis", id))?))
    }
}
