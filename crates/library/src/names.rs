//! The names of players, events and openings. Each is stored once, and searched in memory.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension};

use crate::{Error, Result};

const MOST_WORDS: usize = 32;
/// An import remembers only so many ids, so that its memory stays flat.
const MOST_REMEMBERED: usize = 400_000;
/// A word as it is typed may stand for another spelling in the files.
const SPELLINGS: [(&str, &str); 7] = [
    ("defenc", "defens"),
    ("defens", "defenc"),
    ("centre", "center"),
    ("center", "centre"),
    ("ae", "a"),
    ("oe", "o"),
    ("ue", "u"),
];
/// Below this, "Joe" would find every "John".
const LEAST_RESPELT: usize = 5;

/// Gives names their ids, within transactions that all commit. The empty name has 0.
#[derive(Default)]
pub struct Interner(HashMap<String, u32>);

impl Interner {
    pub fn id(&mut self, db: &Connection, name: &str) -> Result<u32> {
        if let Some(&id) = self.0.get(name).or(name.is_empty().then_some(&0)) {
            return Ok(id);
        }
        let mut find = db.prepare_cached("SELECT id FROM names WHERE text = ?")?;
        let id = match find.query_row([name], |row| row.get(0)).optional()? {
            Some(id) => id,
            None => db.prepare_cached("INSERT INTO names (text) VALUES (?)")?.insert([name])? as u32,
        };
        if self.0.len() == MOST_REMEMBERED {
            self.0.clear();
        }
        self.0.insert(name.to_owned(), id);
        Ok(id)
    }
}

pub fn text(db: &Connection, id: u32) -> Result<String> {
    let mut query = db.prepare_cached("SELECT CAST(text AS BLOB) FROM names WHERE id = ?")?;
    let bytes: Option<Vec<u8>> = query.query_row([id], |row| row.get(0)).optional()?.flatten();
    Ok(String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned())
}

/// Adds a text in lower-case ASCII without apostrophes, so that `reti` finds Réti and `kings` finds King's.
fn fold(text: &str, folded: &mut String) {
    let mut add = |ascii: &str| {
        folded
            .extend(ascii.chars().filter(|&letter| letter != '\'').map(|letter| letter.to_ascii_lowercase()));
    };
    if text.is_ascii() {
        return add(text);
    }
    let is_accent = |letter: &char| matches!(letter, '\u{300}'..='\u{36F}');
    for letter in text.chars().flat_map(char::to_lowercase).filter(|letter| !is_accent(letter)) {
        // A Chinese character comes back with a space after it, which would split the name.
        let ascii = deunicode::deunicode_char(letter).map(|it| if it == " " { it } else { it.trim_end() });
        add(ascii.unwrap_or(letter.encode_utf8(&mut [0; 4])));
    }
}

/// All names, folded, one a line.
#[derive(Default)]
pub struct Names {
    text: String,
    /// Where the line of each id ends.
    ends: Vec<usize>,
}

/// For each name, a bit for each word of a search that occurs in it.
pub struct Matches {
    by_name: Vec<u32>,
    all_words: u32,
}

impl Names {
    /// Names are never changed or removed, so only new ones are read.
    pub fn refresh(&mut self, db: &Connection) -> Result<()> {
        let mut query = db.prepare_cached("SELECT id, text FROM names WHERE id >= ? ORDER BY id")?;
        let mut rows = query.query([self.ends.len()])?;
        while let Some(row) = rows.next()? {
            let id = row.get::<_, u32>(0)? as usize;
            // Ids have no gaps, so one that is far off is damaged.
            if !(self.ends.len()..self.ends.len() + 1000).contains(&id) {
                continue;
            }
            self.ends.resize(id, self.text.len());
            fold(row.get_ref(1)?.as_str().unwrap_or_default(), &mut self.text);
            self.text.push('\n');
            self.ends.push(self.text.len());
        }
        Ok(())
    }

    pub fn folded(&self, id: usize) -> &str {
        let start = id.checked_sub(1).and_then(|before| self.ends.get(before));
        start.zip(self.ends.get(id)).map_or("", |(&start, &end)| self.text[start..end].trim_end())
    }

    /// `None` if the search has no word.
    pub fn search(&self, search: &str) -> Result<Option<Matches>> {
        let words = words(search);
        if words.len() > MOST_WORDS {
            return Err(Error::Invalid(format!("a search has more than {MOST_WORDS} words")));
        }
        if words.is_empty() {
            return Ok(None);
        }
        let mut by_name = vec![0; self.ends.len()];
        for (bit, word) in words.iter().enumerate() {
            for spelling in spellings(word) {
                let mut id = 0;
                for (at, _) in self.text.match_indices(&spelling) {
                    id += self.ends[id..].iter().take_while(|&&end| end <= at).count();
                    by_name[id] |= 1 << bit;
                }
            }
        }
        Ok(Some(Matches { by_name, all_words: u32::MAX >> (MOST_WORDS - words.len()) }))
    }
}

fn words(search: &str) -> Vec<String> {
    let mut folded = String::new();
    fold(search, &mut folded);
    let words = folded.split(|letter: char| letter.is_whitespace() || letter == ',');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn spellings(word: &str) -> impl Iterator<Item = String> {
    let others = SPELLINGS.iter().filter(|(typed, _)| word.len() >= LEAST_RESPELT && word.contains(typed));
    others.map(|(typed, other)| word.replace(typed, other)).chain([word.to_owned()])
}

impl Matches {
    /// Whether each word is in one of these names.
    pub fn are_all_in(&self, names: impl Iterator<Item = usize>) -> bool {
        names.fold(0, |found, id| found | self.by_name.get(id).unwrap_or(&0)) == self.all_words
    }
}
