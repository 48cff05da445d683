use std::fs;

use serde_json::json;

use crate::client::{Client, column};

#[test]
fn the_deepest_search_is_recalled_by_another_path_and_another_server() {
    let client = Client::new();
    let request = |moves: [&str; 3], depth: u32| json!({ "position": { "moves": moves }, "lines": 2, "limits": { "depth": depth }, "use_tree": true, "settings": { "hash_mb": 1 } });
    let mut socket = client.socket();
    socket.send("analyse", 1, request(["e2e4", "e7e6", "d2d4"], 7));
    let deep = socket.until("done").into_iter().rfind(|message| message["type"] == "info").unwrap();
    client.socket().ask("analyse", request(["e2e4", "e7e6", "d2d4"], 2), "done");

    let mut socket = Client::of(client.folder()).socket();
    socket.send("analyse", 1, request(["d2d4", "e7e6", "e2e4"], 1));
    let stored = socket.next();
    assert_eq!((&stored["type"], &stored["depth"]), (&json!("remembered"), &json!(7)));
    for field in ["score", "uci", "wdl"] {
        assert_eq!(column(&stored["lines"], field), column(&deep["lines"], field));
    }
}

#[test]
fn a_tree_grows_until_it_is_stopped_and_takes_marks() {
    let client = Client::new();
    let mut socket = client.socket();
    socket.send("grow", 1, json!({ "nodes": 500, "settings": { "hash_mb": 1 } }));
    while socket.wait_for("growing")["searches"].as_u64() < Some(5) {}
    socket.send("stop", 1, json!({}));
    assert_eq!(socket.wait_for("done")["stopped"], true);

    let moves = client.post("/tree", json!({})).json()["moves"].take();
    let view = client.post("/tree/marks", json!({ "uci": moves[0]["uci"], "mark": "banned" })).json();
    assert_eq!((&view["banned"][0]["uci"], &view["moves"][0]["uci"]), (&moves[0]["uci"], &moves[1]["uci"]));
    client
        .post("/tree/marks", json!({ "uci": "e2e5", "mark": "pinned" }))
        .assert_refused(400, "illegal move");
}

#[test]
fn analysis_goes_on_beside_a_spoiled_tree() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("analysis.tree"), "no tree");
    fs::write(&path, text).unwrap();
    let mut socket = Client::of(folder.path()).socket();
    socket.send("analyse", 1, json!({ "limits": { "depth": 2 }, "use_tree": true }));
    assert!(socket.next()["message"].as_str().unwrap().contains("is not an analysis tree"));
    assert_eq!(socket.wait_for("info")["lines"].as_array().unwrap().len(), 1);
    socket.wait_for("done");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}
