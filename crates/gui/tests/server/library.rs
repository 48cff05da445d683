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
    assert_eq!((&first["imported"], &first["first_id"], &first["failed"]), (&json!(2), &json!(1), &json!(1)));
    assert_eq!((&first["errors"][0]["game"], &first["errors"][0]["line"]), (&json!(2), &json!(5)));
    let second = client.import(&file);
    assert_eq!((&second["imported"], &second["duplicates"]), (&json!(0), &json!(3)));
    assert_eq!(client.get("/export").text, format!("[White \"Müller\"]\n\n1. e4 *\n\n{FOOLS_MATE}"));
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

const RATED: &str = r#"
[White "Tal"] [Black "Keres"] [Date "1959.09.07"] [WhiteElo "2700"] [BlackElo "2650"] 1. e4 c5 2. Nf3 1-0

[White "Fischer"] [Black "Tal"] [Date "1960.??.??"] [WhiteElo "2600"] [BlackElo "2700"] 1. e4 e6 1-0

[White "tal"] [Black "Botvinnik"] [Date "1960.03.15"] 1. d4 1/2-1/2

[Black "Anon"] 1. c4 e5 2. g3 g6 0-1
"#;

#[test]
fn games_are_found_and_sorted_by_colour_result_date_and_rating() {
    let client = Client::new();
    client.import(RATED);
    for (query, ids) in [
        ("player=tal&color=white", vec![3, 1]),
        ("player=tal&color=black", vec![2]),
        ("player=tal&result=win", vec![1]),
        ("player=tal&color=white&result=loss", vec![]),
        ("result=1-0", vec![2, 1]),
        ("from=1960", vec![3, 2]),
        ("from=1960.04", vec![2]),
        ("to=1959-09", vec![1]),
        ("min_elo=2650", vec![1]),
        ("max_elo=2700", vec![2, 1]),
        ("sort=white", vec![2, 1, 3, 4]),
        ("sort=-white", vec![3, 1, 2, 4]),
        ("sort=-date", vec![3, 2, 1, 4]),
        ("sort=elo", vec![2, 1, 3, 4]),
        ("sort=-plies&offset=1&limit=2", vec![1, 2]),
        ("sort=opening&offset=9", vec![]),
    ] {
        assert_eq!(client.ids(query), ids, "{query}");
    }
    for (query, cause) in
        [("color=white", "needs a player"), ("from=1960.13", "date"), ("sort=size", "plies")]
    {
        client.get(&format!("/games?{query}")).assert_refused(400, cause);
    }
    let request =
        json!({ "position": { "moves": ["e2e4"] }, "filter": { "player": "tal", "color": "black" } });
    let found = &client.post("/explore", request).json()["library"];
    assert_eq!((column(&found["moves"], "san"), column(&found["games"], "ply")), (json!(["e6"]), json!([1])));
}

#[test]
fn a_whole_search_is_deleted_only_if_it_finds_what_was_seen() {
    let client = Client::new();
    client.import(RATED);
    client.send("DELETE", "/games", "").assert_refused(400, "total");
    client.send("DELETE", "/games?player=tal&total=2", "").assert_refused(409, "finds 3");
    assert_eq!(client.send("DELETE", "/games?player=tal&total=3", "").status, 204);
    assert_eq!(client.ids(""), [4]);
}
