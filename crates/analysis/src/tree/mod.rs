//! An analysis tree: searched positions, with their scores backed up by minimax.
//!
//! A [`Tree`] holds only what is true of each position on any path: its searches and the user's marks. A
//! [`Graph`] is the tree as one root sees it, and is made anew whenever the tree has changed. Growing is
//! Buro's opening book learning, with Lincke's drop-out expansion to choose the leaves.
//!
//! | step | file |
//! |---|---|
//! | What is known of a position, and which of two searches is kept | `record`, `entry` |
//! | Linking positions into a graph | `graph`, `evidence` |
//! | Minimax with cycles and the fifty-move rule | `minimax` |
//! | Choosing what to search next, and searching it | `plan`, `grow` |
//! | The root's moves, PGN and books | `view`, `effort`, `export` |

mod effort;
mod entry;
mod evidence;
mod export;
mod graph;
mod grow;
mod minimax;
mod plan;
mod record;
#[cfg(test)]
mod tests;
mod value;
mod view;

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use entry::{Entry, Summary};
pub use export::Extent;
pub use graph::Graph;
pub use grow::{Crew, Growth, Progress, Store, default_nodes};
pub use plan::{DEFAULT_WIDTH, MOST_WIDTH, Task};
use plumb_board::{Game, Move, Position};
pub use record::{Fact, Mark, Record, Search, history_of};
pub use value::Value;
pub use view::{Candidate, TreeView};

#[derive(Default)]
pub struct Tree {
    entries: Vec<Entry>,
    /// Each entry's index, and its summary, which answers most questions without a visit to the entry.
    by_key: KeyMap<(usize, Summary)>,
}

impl Tree {
    /// Returns whether the record was new. Searches give the same tree in any order, and however often.
    pub fn insert(&mut self, Record { position, fact }: Record) -> bool {
        let (index, summary) = self.by_key.entry(position.key()).or_insert_with(|| {
            self.entries.push(Entry::new(position));
            (self.entries.len() - 1, Summary::default())
        });
        let is_new = self.entries[*index].learn(fact);
        *summary = self.entries[*index].summary();
        is_new
    }

    /// The deepest search of the game's last position without the `excluded` moves, then the deepest that
    /// leaves that one's move out too, and so on: the lines of MultiPV. They end where two searches disagree
    /// about the order.
    pub fn deepest_searches(&self, game: &Game, excluded: &[Move], lines: usize) -> Vec<Search> {
        let Some(entry) = self.entry(game.position()) else { return Vec::new() };
        let (history, mut excluded) = (history_of(game), excluded.to_vec());
        let mut ceiling = Value::MATE_IN_ONE;
        let next = |_| {
            record::sort_moves(&mut excluded);
            let mut search = entry.search(&history, &excluded).filter(|it| it.value <= ceiling)?.clone();
            ceiling = search.value;
            search.line.truncate(record::legal_length(game.position(), &search.line));
            excluded.push(*search.line.first()?);
            Some(search)
        };
        (0..lines).map_while(next).collect()
    }

    pub fn mark(&self, position: &Position, mv: Move) -> Option<Mark> {
        self.entry(position)?.mark(mv)
    }

    /// Whether the records' bans would leave a position without a move.
    pub fn would_ban_every_move(&self, records: &[Record]) -> bool {
        let bans = records.iter().filter_map(|record| match record.fact {
            Fact::Mark(mv, Mark::Banned) => Some((&record.position, mv)),
            _ => None,
        });
        let is_banned = |position: &Position, mv: Move| {
            self.mark(position, mv) == Some(Mark::Banned)
                || bans.clone().any(|(other, banned)| (other.key(), banned) == (position.key(), mv))
        };
        bans.clone().any(|(position, _)| position.legal_moves().into_iter().all(|mv| is_banned(position, mv)))
    }

    fn entry(&self, position: &Position) -> Option<&Entry> {
        self.by_key.get(&position.key()).map(|&(index, _)| &self.entries[index])
    }
}

/// A map from positions' keys, which are hashes already.
type KeyMap<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
