use serde_json::json;
use tungstenite::Message;

use crate::client::{Client, column};

const BLACK_MATES: &str = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1";

#[test]
fn the_engine_plays_from_a_search_or_the_book() {
    let mut socket = Client::new().socket();
    let mate =
        socket.ask("play", json!({ "position": { "fen": BLACK_MATES }, "limits": { "depth": 4 } }), "move");
    assert_eq!(
        mate,
        json!({ "type": "move", "id": 1, "uci": "a8a1", "san": "Ra1#", "book": false, "score": { "mate": -1 } })
    );
    let opening = socket.ask("play", json!({ "book": true, "elo": 800, "new_game": true }), "move");
    assert!(opening["book"] == true && opening["score"].is_null());
    // The line that the Fool's Mate is named after is no advice.
    let trap = json!({ "position": { "moves": ["f2f3", "e7e5"] }, "book": true, "limits": { "depth": 2 } });
    assert_eq!(socket.ask("play", trap, "move")["book"], false);

    socket.send("play", 2, json!({ "limits": { "time_ms": 3_600_000 } }));
    socket.send("stop", 2, json!({}));
    assert_eq!(socket.wait_for("move")["id"], 2);
}

#[test]
fn analysis_gives_lines_in_whites_view_without_the_excluded_moves() {
    let mut socket = Client::new().socket();
    let position = json!({ "fen": BLACK_MATES });
    socket.send(
        "analyse",
        1,
        json!({ "position": position, "lines": 3, "exclude": ["a8a1"], "limits": { "depth": 5 } }),
    );
    let messages = socket.until("done");
    let [.., info, done] = &messages[..] else { panic!("{messages:?}") };
    assert_eq!((&info["depth"], &done["stopped"]), (&json!(5), &json!(false)));
    assert_eq!(info["lines"].as_array().unwrap().len(), 3);
    assert!(column(&info["lines"], "uci").as_array().unwrap().iter().all(|line| line[0] != "a8a1"));

    socket.send("analyse", 2, json!({ "position": position, "limits": { "depth": 3 } }));
    let messages = socket.until("done");
    assert_eq!(
        messages[messages.len() - 2]["lines"][0]["wdl"],
        json!({ "white": 0, "draw": 0, "black": 1000 })
    );

    socket.send("analyse", 3, json!({ "position": { "fen": BLACK_MATES, "moves": ["a8a1"] } }));
    assert_eq!(socket.next(), json!({ "type": "done", "id": 3, "stopped": false }));
}

#[test]
fn each_job_of_a_burst_gets_one_last_answer_in_order() {
    let mut socket = Client::new().socket();
    (1..=10).for_each(|id| socket.send("analyse", id, json!({ "settings": { "hash_mb": 1 } })));
    for id in 1..10 {
        assert_eq!(socket.wait_for("done"), json!({ "type": "done", "id": id, "stopped": true }));
    }
    socket.send("stop", 9, json!({}));
    socket.send("ping", 11, json!({}));
    assert_eq!(socket.wait_for("pong")["id"], 11);
    assert_eq!(socket.wait_for("info")["id"], 10);
}

#[test]
fn searches_are_limited_and_a_closed_socket_gives_its_place_up() {
    let client = Client::new();
    let settings = json!({ "hash_mb": 1 });
    let mut busy: Vec<_> = (0..4).map(|_| client.socket()).collect();
    busy.iter_mut().for_each(|socket| _ = socket.ask("analyse", json!({ "settings": settings }), "info"));
    let (mut late, request) = (client.socket(), json!({ "book": true, "settings": settings }));
    assert_eq!(late.ask("play", request.clone(), "error")["code"], "busy");

    busy.pop();
    let is_served = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        late.send("play", 2, request.clone());
        late.next()["type"] == "move"
    };
    assert!((0..3000).any(is_served));
}

#[test]
fn bad_requests_are_refused_and_the_socket_lives_on() {
    let mut socket = Client::new().socket();
    for (kind, fields, cause) in [
        ("dance", json!({}), "dance"),
        ("play", json!({ "elo": 1 }), "elo must be from 800"),
        ("play", json!({ "position": { "fen": BLACK_MATES, "moves": ["a8a1"] } }), "no legal move"),
        ("play", json!({ "limits": { "time_ms": u64::MAX } }), "time_ms"),
        ("analyse", json!({ "lines": 17 }), "lines must be from 1 to 16"),
        ("analyse", json!({ "exclude": ["a1a8"] }), "a1a8"),
        ("analyse", json!({ "settings": { "threads": 100_000 } }), "threads must be"),
        ("analyse", json!({ "settings": { "hash_mb": -1 } }), "settings.hash_mb"),
        ("analyse", json!({ "resume": 5 }), "saved analysis 5"),
        ("prove", json!({ "settings": { "hash_mb": 4097 } }), "to 4096"),
        ("review", json!({ "games": [5] }), "game 5"),
        ("review", json!({ "filter": { "colour": "red" } }), "colour"),
        ("review", json!({}), "either"),
        ("save", json!({}), "no analysis"),
    ] {
        let error = socket.ask(kind, fields, "error");
        assert!(error["id"] == 1 && error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    socket.0.send(Message::text("[")).unwrap();
    assert!(socket.wait_for("error")["id"].is_null());
    assert_eq!(socket.ask("ping", json!({}), "pong")["id"], 1);
}

#[test]
fn a_full_depth_thread_reports_its_verified_depth() {
    let mut socket = Client::new().socket();
    socket.send("analyse", 1, json!({ "settings": { "threads": 2, "full_depth_threads": 1 } }));
    assert!((0..1000).any(|_| socket.wait_for("info")["verified_depth"].as_u64() > Some(0)));
}
