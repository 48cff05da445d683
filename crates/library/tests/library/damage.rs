use plumb_library::{Damage, Filter, Library, Order};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::{export, import, library, review};

const FIRST: &str = "[White \"Fool\"]\n[Black \"Sage\"]\n\n1. f3 {weak} (1. e4) 1... e5 0-1\n\n";
const SECOND: &str = "[White \"Tal\"]\n\n1. e4 1-0\n\n";

fn sample() -> (Library, Connection, TempDir) {
    let (library, folder) = library();
    import(&library, &format!("{FIRST}{SECOND}"));
    review(&library, 1);
    let file = Connection::open(folder.path().join("library.sqlite")).unwrap();
    file.pragma_update(None, "synchronous", "off").unwrap();
    (library, file, folder)
}

/// Flips a bit of the first game's value in a column. Returns false past its end.
fn flip(file: &Connection, (table, column): (&str, &str), place: usize) -> bool {
    let sql = format!("SELECT {column} FROM {table} WHERE rowid = 1");
    let mut bytes: Vec<u8> = file.query_row(&sql, [], |row| row.get(0)).unwrap();
    let is_inside = bytes.get_mut(place).map(|byte| *byte ^= 1 << (place % 8)).is_some();
    file.execute(&format!("UPDATE {table} SET {column} = ? WHERE rowid = 1"), [bytes]).unwrap();
    is_inside
}

#[test]
fn a_check_finds_every_damaged_byte() {
    let (library, file, _folder) = sample();
    let game = Damage::Game { id: 1, players: ["Fool".into(), "Sage".into()] };
    for (column, damage) in [
        (("games", "record"), &game),
        (("lines", "line"), &game),
        (("cards", "card"), &Damage::Index { game: 1 }),
        (("reviews", "review"), &Damage::Review { game: 1, row: 1 }),
        (("reviews", "course"), &Damage::Review { game: 1, row: 1 }),
    ] {
        for place in (0..).take_while(|&place| flip(&file, column, place)) {
            assert_eq!(library.check(|_, _| {}).unwrap().first(), Some(damage), "{column:?} {place}");
            flip(&file, column, place);
        }
    }
    assert_eq!(library.check(|_, _| {}).unwrap(), []);
}

#[test]
fn a_damaged_game_is_named_skipped_mended_by_its_file_and_removable() {
    let (library, file, _folder) = sample();
    flip(&file, ("games", "record"), 30);
    assert_eq!(library.record(1).err().unwrap().to_string(), "game 1 is damaged");
    let listed = &library.list(&Filter::default(), Order::default(), 0, 9).unwrap().games[1];
    assert_eq!((listed.is_damaged, listed.white.as_str()), (true, "Fool"));
    assert_eq!(
        export(&library, false),
        format!("% Game 1 of the library is damaged, and is left out.\n\n{SECOND}")
    );

    assert_eq!((import(&library, FIRST).merged, export(&library, false)), (1, format!("{FIRST}{SECOND}")));
    assert!(library.record(1).unwrap().review.is_some());

    flip(&file, ("lines", "line"), 25);
    library.delete(1, Some(77)).unwrap();
    assert_eq!((export(&library, false), library.check(|_, _| {}).unwrap()), (SECOND.to_owned(), vec![]));
}

#[test]
fn a_repair_rebuilds_the_index_from_the_games() {
    let (_, file, folder) = sample();
    flip(&file, ("cards", "card"), 9);
    flip(&file, ("reviews", "review"), 9);
    file.execute("UPDATE names SET text = 'Tak' WHERE text = 'Tal'", []).unwrap();
    let library = Library::open(folder.path()).unwrap();
    assert_eq!(export(&library, true), format!("{FIRST}{SECOND}"));
    let found = library.check(|_, _| {}).unwrap();
    assert_eq!(found.len(), 3, "{found:?}");
    library.repair(&found).unwrap();
    assert_eq!(library.check(|_, _| {}).unwrap(), []);
    let ids = |player: &str| library.ids(&Filter { player: player.into(), ..Filter::default() }).unwrap();
    assert_eq!([ids("fool"), ids("tal")], [[1], [2]]);
}
