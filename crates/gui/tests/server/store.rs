use std::{fs, path::Path, thread};

use plumb_gui::Server;
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use crate::client::{Client, column, game};

const FILE: &str = "library.sqlite";

/// A library as the first release wrote it.
fn sample() -> TempDir {
    let folder = TempDir::new().unwrap();
    execute(folder.path(), include_str!("library-1.sql"));
    folder
}

fn execute(folder: &Path, sql: &str) {
    Connection::open(folder.join(FILE)).unwrap().execute_batch(sql).unwrap();
}

#[track_caller]
fn assert_refused_untouched(folder: &Path, cause: &str) {
    let before = fs::read(folder.join(FILE)).unwrap();
    let message = Server::bind(Some(0), folder).err().expect("a refusal").to_string();
    assert!(message.contains(cause) && message.contains(FILE), "{message}");
    assert!(fs::read(folder.join(FILE)).unwrap() == before);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_library_of_version_1_opens() {
    let folder = sample();
    let client = Client::of(folder.path());
    assert_eq!(client.ids("player=fool&reviewed=true"), [1]);
    assert_eq!(client.get("/games/1").json()["state"], json!({ "version": 1 }));
    assert!(client.get("/games/1/pgn?annotated=true").text.contains("Blunder."));
    assert_eq!(column(&client.post("/explore", json!({})).json()["library"]["moves"], "san"), json!(["f3"]));
    assert_eq!(client.get("/preferences").json(), json!({ "version": 1 }));
    assert_eq!(client.get("/analyses").json()["analyses"][0]["name"], "Start");
    assert_eq!(client.post("/games", json!({})).json()["id"], 2);

    let old = client.get("/games/1").json();
    let emptied = client.put("/games/1", json!({ "revision": old["revision"], "game": {} })).json();
    let restored =
        client.put("/games/1", json!({ "revision": emptied["revision"], "game": old["game"] })).json();
    assert_eq!((&emptied["review"], &restored["review"]), (&json!(null), &old["review"]));
}

#[test]
fn the_migration_keeps_each_record_review_and_saved_analysis_as_it_was() {
    let folder = sample();
    let old = |sql: &str| -> serde_json::Value {
        let file = Connection::open(folder.path().join(FILE)).unwrap();
        serde_json::from_str(&file.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap()).unwrap()
    };
    let (review, mut analysis) = (old("SELECT review FROM reviews"), old("SELECT description FROM analyses"));
    execute(
        folder.path(),
        "INSERT INTO games SELECT 5, 1, 0, 0, '', '', '', checksum, summary FROM games;
         INSERT INTO texts SELECT 5, state, replace(pgn, 'Fool', 'Foot') FROM texts;
         UPDATE sqlite_sequence SET seq = 8 WHERE name = 'games'",
    );
    let client = Client::of(folder.path());
    let record = client.get("/games/1").json();
    assert_eq!(
        [&record["revision"], &record["created"], &record["updated"]],
        [1, 1798192580167i64, 1798192580167]
    );
    assert_eq!(
        (&record["review"]["nodes"], &record["review"]["accuracy"]),
        (&review["nodes"], &review["accuracy"])
    );
    for field in ["uci", "before", "score", "judgement", "best"] {
        assert_eq!(column(&record["review"]["moves"], field), column(&review["moves"], field));
    }
    analysis["id"] = json!(1);
    assert_eq!(client.get("/analyses").json()["analyses"], json!([analysis]));
    let pgn = "[White \"Fool\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    assert_eq!(
        (client.get("/games/1/pgn").text.as_str(), &client.import(pgn)["duplicates"]),
        (pgn, &json!(1))
    );
    assert_eq!(client.post("/games", json!({})).json()["id"], 9);

    client.get("/games/5").assert_refused(500, "game 5 is damaged");
    assert_eq!(
        fs::read_to_string(folder.path().join("damaged-game-5.pgn")).unwrap(),
        pgn.replace("Fool", "Foot")
    );
    assert_eq!(client.send("DELETE", "/games/5", "").status, 204);
}

#[test]
fn a_newer_foreign_or_altered_library_is_left_untouched() {
    for (sql, cause) in [
        ("PRAGMA user_version = 99", "newer Plumb"),
        ("PRAGMA user_version = 99; PRAGMA journal_mode = WAL", "newer Plumb"),
        ("PRAGMA user_version = 0; PRAGMA application_id = 0", "not a library"),
        ("DROP TABLE reviews", "damaged"),
        ("ALTER TABLE texts DROP COLUMN state", "damaged"),
    ] {
        let folder = sample();
        execute(folder.path(), sql);
        assert_refused_untouched(folder.path(), cause);
    }
}

#[test]
fn a_damaged_library_is_left_untouched() {
    let folder = sample();
    let whole = fs::read(folder.path().join(FILE)).unwrap();
    let mut damaged =
        vec![b"not a database".to_vec(), whole[..1].to_vec(), whole[..whole.len() / 2].to_vec()];
    for page in (0..whole.len()).step_by(4096) {
        damaged.push([&whole[..page], &[0xAB; 4096], &whole[page + 4096..]].concat());
    }
    for bytes in damaged {
        fs::write(folder.path().join(FILE), bytes).unwrap();
        assert_refused_untouched(folder.path(), "damaged");
    }
}

#[test]
fn a_change_that_a_kill_cut_short_is_undone() {
    let (running, killed) = (sample(), TempDir::new().unwrap());
    let writer = Connection::open(running.path().join(FILE)).unwrap();
    writer.execute_batch("BEGIN; DELETE FROM texts; DELETE FROM games").unwrap();
    writer.cache_flush().unwrap();
    for name in [FILE, "library.sqlite-journal"] {
        fs::copy(running.path().join(name), killed.path().join(name)).unwrap();
    }
    assert_eq!(Client::of(killed.path()).ids(""), [1]);
}

#[test]
fn of_two_servers_that_change_one_revision_one_wins() {
    let folder = TempDir::new().unwrap();
    let servers = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| Client::of(folder.path()))).map(|start| start.join().unwrap())
    });
    servers[0].post("/games", json!({}));
    for revision in 1..=5 {
        let change =
            |client: &Client| client.put("/games/1", json!({ "revision": revision, "game": game("e2e4") }));
        let mut statuses = thread::scope(|scope| {
            servers
                .each_ref()
                .map(|client| scope.spawn(|| change(client)))
                .map(|put| put.join().unwrap().status)
        });
        statuses.sort();
        assert_eq!(statuses, [200, 409]);
    }
    execute(folder.path(), "PRAGMA user_version = 99");
    servers[1].post("/games", json!({})).assert_refused(500, "newer Plumb");
}
