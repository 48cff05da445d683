//! Small things that the page keeps: its preferences, and other documents by name.

use rusqlite::OptionalExtension;
use serde_json::Value;

use crate::{Error, Library, Result};

impl Library {
    pub fn preferences(&self) -> Result<Value> {
        let text: String =
            self.read(|db| Ok(db.query_row("SELECT preferences FROM settings", [], |row| row.get(0))?))?;
        serde_json::from_str(&text).map_err(|_| Error::Damaged("the record of preferences".to_owned()))
    }

    pub fn set_preferences(&self, preferences: &Value) -> Result<()> {
        self.write(|db| Ok(_ = db.execute("UPDATE settings SET preferences = ?", [preferences.to_string()])?))
    }

    pub fn document(&self, name: &str) -> Result<Option<Value>> {
        let sql = "SELECT json FROM documents WHERE name = ?";
        let text: Option<String> =
            self.read(|db| Ok(db.query_row(sql, [name], |row| row.get(0)).optional()?))?;
        let damaged = |_| Error::Damaged(format!("the record of {name}"));
        text.map(|text| serde_json::from_str(&text).map_err(damaged)).transpose()
    }

    pub fn set_document(&self, name: &str, json: &Value) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO documents VALUES (?, ?)";
        self.write(|db| Ok(_ = db.execute(sql, [name, &json.to_string()])?))
    }

    /// Proofs end with the server, but a page that outlives it must not get another proof by an old id.
    pub fn next_proof_id(&self) -> Result<i64> {
        let sql = "UPDATE settings SET last_proof = last_proof + 1 RETURNING last_proof";
        self.write(|db| Ok(db.query_row(sql, [], |row| row.get(0))?))
    }
}
