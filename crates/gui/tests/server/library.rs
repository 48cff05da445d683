use serde_json::json;

use crate::client::{Client, FOOLS_MATE, column, game};

const GAMES: &str = r#"
[Event "Riga"] [White "Tal, Mikhail"] [Black "Ärger"] 1. e4 c5 2. Nf3 1-0

[Event "100% Open"] [White "Petrosian"] [Black "Tal, Mikhail"] 1. Nf3 c5 2. e4 d6 1/2-1/2

[Event "Tallinn"] [White "Keres"] [Black "O'Kelly"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 0-1
"#;

#[test]
fn filters_match_words_positions_and_ids() {
    let client = Client::new();
    client.import(GAMES);
    for (query, ids) in [
        ("", vec![3, 2, 1]),
        ("offset=1&limit=1", vec![2]),
        ("player=mikhail+TAL", vec![2, 1]),
        ("player=%C3%A4RGER", vec![1]),
        ("player=o'kelly", vec![3]),
        ("event=%25", vec![2]),
        ("event=_", vec![]),
        ("opening=ruy+c60", vec![3]),
        ("q=tal", vec![3, 2, 1]),
        ("q=tal+sicilian&event=riga", vec![1]),
        ("fen=rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R+b+KQkq", vec![2, 1]),
        ("ids=1,3,9", vec![3, 1]),
        ("ids=", vec![]),
        ("reviewed=true", vec![]),
    ] {
        assert_eq!(client.ids(query), ids, "{query}");
    }
    assert_eq!(client.get("/games?player=tal&limit=1").json()["total"], 2);
    client.put("/games/1", json!({ "revision": 1, "game": {} }));
    assert_eq!((client.ids(""), client.ids("event=riga")), (vec![1, 3, 2], vec![]));
}

#[test]
fn an_import_keeps_the_sound_games_and_can_be_run_again() {
    let client = Client::new();
    let file =
        [b"[White \"M\xFCller\"]\r\n\r\n1. e4 *\r\n\r\n1. e5 *\r\n\r\n", FOOLS_MATE.repeat(2).as_bytes()]
            .concat();
    let first = client.import(&file);
    assert_eq!((&first["imported"], &first["first_id"], &first["failed"]), (&json!(3), &json!(1), &json!(1)));
    assert_eq!((&first["errors"][0]["game"], &first["errors"][0]["line"]), (&json!(2), &json!(5)));
    let second = client.import(&file);
    assert_eq!((&second["imported"], &second["duplicates"]), (&json!(0), &json!(3)));
    assert_eq!(
        client.get("/export").text,
        format!("[White \"Müller\"]\n\n1. e4 *\n\n{FOOLS_MATE}{FOOLS_MATE}")
    );
    client.send("POST", "/import", b"\x1f\x8b\x08\x00 packed").assert_refused(400, "gzip");
}

#[test]
fn doubts_are_listed_and_sound_moves_and_pasted_positions_are_read() {
    let client = Client::new();
    let report = client.send("POST", "/import?encoding=cp1251", b"1. Pf3 {\xE9} *\n\n1. e4 e4 *").json();
    assert_eq!([&report["imported"], &report["failed"], &report["salvaged"]], [2, 1, 1]);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("game 1, line 1: the piece letters"));
    assert_eq!(client.get("/export").text, "1. Nf3 {й} *\n\n1. e4 {e4} *\n\n");

    let read = |text: &str| client.send("POST", "/pgn/read", text).json();
    assert_eq!(read("lichess.org/editor/4k3/8/8/8/8/8/8/4K3_b_-_-")["fen"], "4k3/8/8/8/8/8/8/4K3 b - - 0 1");
    assert!(read("4k3/8/8/8 w")["errors"][0]["message"].as_str().unwrap().contains("8 ranks"));
}

#[test]
fn thousands_of_games_are_all_found_and_exported() {
    let client = Client::new();
    let file: String = (0..2100).map(|round| format!("[Round \"{round}\"]\n\n1. d4 1-0\n\n")).collect();
    assert_eq!(client.import(&file)["imported"], 2100);
    assert!(client.get("/export").text == file);
    client.send("DELETE", "/games/2100", "");
    let library = &client.post("/explore", json!({})).json()["library"];
    assert_eq!((&library["total"], &library["games"][0]["id"]), (&json!(2099), &json!(2099)));
}

#[test]
fn the_explorer_follows_the_library() {
    let client = Client::new();
    client.import(GAMES);
    let explore = || client.post("/explore", json!({ "position": { "moves": ["e2e4"] } })).json();
    let found = explore();
    assert_eq!(found["opening"]["name"], "King's Pawn Game");
    assert_eq!(found["book"][1]["opening"]["name"], "Sicilian Defense");
    let sicilian = json!({ "uci": "c7c5", "san": "c5", "games": 1, "white": 1, "draws": 0, "black": 0 });
    assert_eq!(found["library"]["moves"][0], sicilian);
    assert_eq!(column(&found["library"]["games"], "id"), json!([3, 1]));

    client.put("/games/1", json!({ "revision": 1, "game": game("e2e4 e7e6") }));
    client.send("DELETE", "/games/3", "");
    assert_eq!(column(&explore()["library"]["moves"], "san"), json!(["e6"]));

    let without_book = client.post("/explore", json!({ "book_path": client.folder().join("no.bin") })).json();
    assert!(without_book["book_error"].as_str().unwrap().contains("no.bin"));
}
