use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, FOOLS_MATE, Socket, column, game};

#[test]
fn a_proof_answers_every_defence() {
    let client = Client::new();
    let mut socket = client.socket();
    let position = json!({ "fen": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1" });
    assert_eq!(
        socket.ask("prove", json!({ "position": position, "max_moves": 1 }), "proved")["result"],
        "no-mate"
    );
    let proved = socket.ask("prove", json!({ "position": position }), "proved");
    assert_eq!(
        (&proved["mate"], &proved["shortest"], &proved["proof"]),
        (&json!(2), &json!(true), &json!(1))
    );

    let start = client.get("/proofs/1").json();
    assert_eq!((&start["san"], start["defences"].as_array().unwrap().len()), (&json!(["Ra6"]), 7));
    let end = client.get("/proofs/1?defences=b7a6").json();
    assert_eq!(
        (&end["san"], &end["mate"], &end["defences"]),
        (&json!(["Ra6", "bxa6", "b7#"]), &json!(1), &json!([]))
    );
    client.get("/proofs/1?defences=b7a6,a8b7").assert_refused(400, "a8b7");
    assert!(plumb_analysis::proof::verify(client.get("/proofs/1/epd").text.as_bytes()).is_ok());
    assert!(client.get("/proofs/1/pgn").text.contains("1. Ra6"));

    socket.send("prove", 2, json!({ "time_ms": 3_600_000 }));
    socket.send("stop", 2, json!({}));
    assert_eq!(socket.wait_for("proved")["result"], "unknown");
}

#[test]
fn a_problem_is_tested_and_can_be_stopped() {
    let client = Client::new();
    let mut socket = client.socket();
    let position = json!({ "fen": "7k/8/8/8/8/8/1R6/R3K3 w - - 0 1" });
    let solved = socket.ask("problem", json!({ "position": position, "mate": 2 }), "solved");
    assert_eq!((&solved["keys"], &solved["summary"]), (&json!(["a1a7", "b2b7"]), &json!("Cooked: 2 keys.")));

    socket.send("problem", 2, json!({ "mate": 30, "time_ms": 3_600_000 }));
    socket.send("stop", 2, json!({}));
    assert_eq!(socket.wait_for("solved")["timed_out"], true);
}

#[test]
fn a_review_is_kept_while_its_main_line_is() {
    let client = Client::new();
    client.import(FOOLS_MATE);
    let mut socket = client.socket();
    let review = socket.ask("review", json!({ "games": [1], "nodes": 2000 }), "reviewed")["review"].clone();
    assert_eq!(column(&review["moves"], "judgement")[2], "blunder");
    assert_eq!(review["moves"][3]["score"], json!({ "mate": 0 }));
    let record = client.get("/games/1").json();
    assert_eq!((&record["review"], &record["revision"]), (&review, &json!(1)));
    assert_eq!(client.get("/games").json()["games"][0]["accuracy"], review["accuracy"]);
    assert!(client.get("/export?annotated=true").text.contains("2. g4 $4"));
    assert_eq!(client.get("/games/1/pgn").text, FOOLS_MATE);

    let mut with_variation = record["game"].clone();
    with_variation["nodes"].as_array_mut().unwrap().push(json!({ "parent": 0, "uci": "e2e4" }));
    assert_eq!(
        client.put("/games/1", json!({ "revision": 1, "game": with_variation })).json()["review"],
        review
    );
    assert!(
        client.put("/games/1", json!({ "revision": 2, "game": game("f2f3") })).json()["review"].is_null()
    );
}

#[test]
fn a_review_survives_added_moves_and_returns_with_its_line() {
    let client = Client::new();
    client.post("/games", json!({}));
    let mut socket = client.socket();
    let mut review = || {
        let review =
            socket.ask("review", json!({ "games": [1], "nodes": 500 }), "reviewed")["review"].clone();
        socket.wait_for("done");
        review
    };
    let after = |moves| {
        let revision = &client.get("/games/1").json()["revision"];
        client.put("/games/1", json!({ "revision": revision, "game": game(moves) })).json()["review"].clone()
    };
    review();
    assert!(after("e2e4 e7e5").is_null());
    let short = review();
    assert_eq!(after("e2e4 e7e5 g1f3"), short);
    let long = review();
    assert_eq!(column(&long["moves"], "san"), json!(["e4", "e5", "Nf3"]));

    assert!(after("e2e4 c7c5 g1f3").is_null() && after("e2e4").is_null());
    assert!(client.ids("reviewed=true").is_empty());
    assert_eq!(after("e2e4 e7e5 b1c3"), short);
    assert_eq!(after("e2e4 e7e5 g1f3 b8c6"), long);
    assert_eq!(client.get("/games").json()["games"][0]["accuracy"], long["accuracy"]);
    assert_eq!(client.get("/games/1/pgn?annotated=true").text.matches("%eval").count(), 3);
}

#[test]
fn an_analysis_goes_on_from_where_it_stood_after_another() {
    let client = Client::new();
    let mut socket = client.socket();
    let first_depth = |socket: &mut Socket, mut request: Value, depth: u32| {
        request["limits"] = json!({ "depth": depth });
        socket.send("analyse", 1, request);
        let messages = socket.until("done");
        assert!(messages.iter().all(|message| message["type"] != "notice"), "{messages:?}");
        messages[0]["completed_depth"].as_u64().unwrap()
    };
    first_depth(&mut socket, json!({}), 5);
    socket.ask("save", json!({}), "saved");
    assert_eq!(first_depth(&mut socket, json!({ "resume": 1, "go_on": true }), 1), 5);
    first_depth(&mut socket, json!({ "go_on": true }), 8);
    assert_eq!(first_depth(&mut socket, json!({ "position": { "moves": ["a2a3"] }, "go_on": true }), 1), 1);
    assert_eq!(first_depth(&mut socket, json!({ "exclude": ["a2a3"], "go_on": true }), 1), 1);
    assert_eq!(first_depth(&mut socket, json!({ "resume": 1, "go_on": true }), 1), 8);
    assert_eq!(socket.ask("save", json!({}), "saved")["analysis"]["depth"], 8);
    assert_eq!(first_depth(&mut socket, json!({}), 1), 1);
}

#[test]
fn a_batch_passes_over_reviewed_games_and_can_be_stopped() {
    let client = Client::new();
    client.import(format!("{FOOLS_MATE}[White \"Sage\"] 1. e4 -- *\n\n[White \"Sage\"] *"));
    let mut socket = client.socket();
    let mut reviewed = |request| {
        socket.send("review", 1, request);
        let stored = socket.until("done").into_iter().filter(|message| message["type"] == "reviewed");
        stored.map(|message| message["game"].as_i64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(reviewed(json!({ "filter": { "player": "sage", "ids": [1, 2] }, "nodes": 500 })), [2]);
    assert_eq!(reviewed(json!({ "filter": {}, "nodes": 500, "settings": { "threads": 2 } })), [1, 3]);
    assert_eq!(reviewed(json!({ "games": [2], "nodes": 500, "again": true })), [2]);

    client.import("1. Nf3 Nf6 2. Ng1 Ng8 3. e4 e5 4. Nf3 Nc6 5. Bb5 a6 6. Ba4 Nf6 7. O-O Be7 8. Re1 b5 *");
    socket.ask("review", json!({ "games": [4] }), "reviewing");
    assert_eq!(socket.ask("stop", json!({}), "done")["stopped"], true);
    assert_eq!(client.ids("reviewed=false"), [4]);
}

#[test]
fn a_saved_analysis_goes_on_from_its_depth_on_another_server() {
    let client = Client::new();
    let mut socket = client.socket();
    let request = json!({ "position": { "moves": ["e2e4"] }, "lines": 2, "exclude": ["e7e5"], "limits": { "depth": 8 } });
    socket.ask("analyse", request, "done");
    let saved = socket.ask("save", json!({ "name": "../<b>" }), "saved")["analysis"].clone();
    assert_eq!((&saved["name"], &saved["depth"]), (&json!("../<b>"), &json!(8)));

    let later = Client::of(client.folder());
    assert_eq!(later.get("/analyses").json()["analyses"], json!([saved]));
    let request =
        json!({ "resume": 1, "position": saved["position"], "lines": 2, "exclude": saved["exclude"] });
    assert!(later.socket().ask("analyse", request.clone(), "info")["depth"].as_u64() >= Some(8));

    let file = fs::read_dir(client.folder().join("analyses")).unwrap().next().unwrap().unwrap().path();
    fs::write(&file, "spoilt").unwrap();
    assert_eq!(socket.ask("analyse", request, "error")["code"], "failed");
    assert_eq!(later.send("DELETE", "/analyses/1", "").status, 204);
    assert!(!file.exists());
    later.send("DELETE", "/analyses/1", "").assert_refused(404, "analysis 1");
}
