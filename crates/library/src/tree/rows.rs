//! A tree's records as rows of its file.

use plumb_analysis::tree::{Fact, Mark, Record, Search, Value};
use plumb_board::{Game, Move, Position};
use plumb_engine::Wdl;
use rusqlite::{Connection, Row, params};

use super::packing::{pack_position, unpack_position};
use crate::now;

pub const SELECT: &str = "SELECT * FROM facts WHERE id > ? AND time <= ? ORDER BY id";
const MARKS: [(&str, Mark); 3] = [("added", Mark::Added), ("pinned", Mark::Pinned), ("banned", Mark::Banned)];

pub enum Item {
    Record(Record),
    Root(Game),
}

pub fn write_root(db: &Connection, game: &Game) -> rusqlite::Result<()> {
    write_moves(db, "root", game.start(), game.moves())
}

pub fn write_record(db: &Connection, Record { position, fact }: &Record) -> rusqlite::Result<()> {
    match fact {
        Fact::Search(search) => write_search(db, position, search),
        Fact::Branch(mv) => write_moves(db, "branch", position, &[*mv]),
        Fact::Mark(mv, mark) => {
            let mut names = MARKS.iter().filter(|(_, known)| known == mark);
            names.try_for_each(|(name, _)| write_moves(db, name, position, &[*mv]))
        }
    }
}

fn write_moves(db: &Connection, kind: &str, position: &Position, moves: &[Move]) -> rusqlite::Result<()> {
    let mut insert =
        db.prepare_cached("INSERT INTO facts (time, kind, position, moves) VALUES (?, ?, ?, ?)")?;
    insert.execute(params![now(), kind, pack_position(position), pack(moves)]).map(drop)
}

fn write_search(db: &Connection, position: &Position, search: &Search) -> rusqlite::Result<()> {
    let sql = "INSERT INTO facts VALUES (NULL, ?, 'search', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let Search { history, excluded, line, value, wdl, depth, verified_depth, nodes, net } = search;
    let (packed, nodes) = (pack_position(position), i64::try_from(*nodes).unwrap_or(i64::MAX));
    let (line, excluded, Wdl { wins, losses, .. }) = (pack(line), pack(excluded), wdl);
    let columns = params![
        now(),
        packed,
        line,
        history,
        excluded,
        value.0,
        wins,
        losses,
        depth,
        verified_depth,
        nodes,
        net
    ];
    db.prepare_cached(sql)?.execute(columns).map(drop)
}

/// `None` unless the row makes sense. Only the first move of a search's line is checked here.
pub fn read(row: &Row) -> Option<Item> {
    let position = unpack_position(row.get_ref(3).ok()?.as_blob().ok()?)?;
    let (kind, moves) = (text(row, 2)?, unpack(row, 4)?);
    if kind == "root" {
        let mut game = Game::new(position);
        return moves.into_iter().try_for_each(|mv| game.play(mv)).ok().map(|()| Item::Root(game));
    }
    let first = moves.first().copied().filter(|&mv| position.is_legal(mv))?;
    let fact = match kind {
        "search" => Fact::Search(read_search(row, &position, moves)?),
        "branch" => Fact::Branch(first),
        _ => Fact::Mark(first, MARKS.iter().find(|(name, _)| *name == kind)?.1),
    };
    Some(Item::Record(Record { position, fact }))
}

fn read_search(row: &Row, position: &Position, line: Vec<Move>) -> Option<Search> {
    let count = |column: usize| row.get::<_, u32>(column).ok();
    let (wins, losses) = (count(8)?, count(9)?);
    Some(Search {
        history: text(row, 5)?.to_owned(),
        excluded: unpack(row, 6).filter(|moves| moves.iter().all(|&mv| position.is_legal(mv)))?,
        line,
        value: row.get(7).ok().map(Value).filter(|value| value.is_valid())?,
        wdl: Wdl { wins, draws: 1000u32.checked_sub(wins)?.checked_sub(losses)?, losses },
        depth: count(10)?,
        verified_depth: count(11)?,
        nodes: row.get::<_, i64>(12).ok()?.try_into().ok()?,
        net: count(13)?,
    })
}

fn text<'r>(row: &'r Row, column: usize) -> Option<&'r str> {
    row.get_ref(column).ok()?.as_str().ok()
}

fn pack(moves: &[Move]) -> Vec<u8> {
    moves.iter().flat_map(|mv| mv.to_bits().to_le_bytes()).collect()
}

fn unpack(row: &Row, column: usize) -> Option<Vec<Move>> {
    let (pairs, []) = row.get_ref(column).ok()?.as_blob().ok()?.as_chunks() else { return None };
    let mut moves = Vec::with_capacity(pairs.len());
    for &pair in pairs {
        moves.push(Move::from_bits(u16::from_le_bytes(pair))?);
    }
    Some(moves)
}
