use plumb_board::{Position, random::Random};
use plumb_formats::pgn::{Game, Reader};
use serde_json::json;

use crate::client::{Client, column, game};

#[test]
fn a_stale_revision_can_neither_change_nor_delete_a_game() {
    let client = Client::new();
    let created = client.post("/games", json!({ "game": game("e2e4"), "state": { "clock": 5 } }));
    assert_eq!((created.status, &created.json()["state"]["clock"]), (201, &json!(5)));
    let changed = client.put("/games/1", json!({ "revision": 1, "game": game("e2e4 c7c5") })).json();
    assert_eq!((&changed["revision"], &changed["opening"]["eco"]), (&json!(2), &json!("B20")));

    client.put("/games/1", json!({ "revision": 1, "game": game("d2d4") })).assert_refused(409, "revision 2");
    client.put("/games/1", json!({ "revision": 2 })).assert_refused(400, "needs the game");
    client.send("DELETE", "/games/1?revision=1", "").assert_refused(409, "revision 2");
    assert_eq!(client.get("/games/1").json(), changed);

    assert_eq!(client.send("DELETE", "/games/1?revision=2", "").status, 204);
    assert_eq!(client.post("/games", json!({})).json()["id"], 2);
}

#[test]
fn random_trees_pass_through_json_unchanged() {
    let (client, mut random) = (Client::new(), Random::new(6));
    let comments = ["<b>bold</b>", "two\nlines", "[%clk 0:01:00]", "a } brace", "é ♞", "'; --"];
    for id in 1..=20 {
        let mut tree = Game::new(Position::default(), plumb_board::Variant::Standard);
        tree.set_tag("White", format!("\"No.\" \\ {id}"));
        tree.set_tag("Result", "*");
        let mut nodes = vec![Game::ROOT];
        for _ in 0..60 {
            let parent = nodes[nodes.len() - 1 - random.below(nodes.len().min(3))];
            let Some(&mv) = random.pick(&tree.position_at(parent).legal_moves()) else { continue };
            let node = tree.add(parent, Some(mv));
            tree[node].comments.extend(comments.get(random.below(20)).map(|text| text.to_string()));
            tree[node].nags.extend((random.below(9) == 0).then_some(14));
            nodes.push(node);
        }
        let read = client.send("POST", "/pgn/read", tree.to_string()).json();
        client.post("/games", json!({ "game": read["games"][0] }));
        let exported = client.get(&format!("/games/{id}/pgn")).text;
        assert_eq!(Reader::new(exported.as_bytes()).next().unwrap().unwrap().unwrap(), tree);
    }
}

#[test]
fn tags_are_made_to_agree_with_the_game() {
    let client = Client::new();
    let mut castled = game("b1a1 0000");
    castled["tags"] =
        json!([["FEN", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"], ["Result", "0-1"], ["Variant", "Atomic"]]);
    (castled["fen"], castled["result"]) = (json!("4k3/8/8/8/8/8/8/RK6 w A - 0 1"), json!("1-0"));
    assert_eq!(
        client.post("/pgn/write", json!({ "game": castled })).text,
        "[Result \"1-0\"]\n[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/8/RK6 w Q - 0 1\"]\n\n\
         1. O-O-O -- 1-0\n\n"
    );
    let short = client.post("/games", json!({ "game": game("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 e1g1") })).json();
    assert_eq!(column(&short["game"]["nodes"], "uci")[7], "e1h1");
}

#[test]
fn a_game_that_pgn_cannot_hold_is_refused() {
    let client = Client::new();
    for (game, cause) in [
        (game("e2e4 e2e4"), "node 2: illegal move e2e4"),
        (game("e2e4 f7f6 d1h5 0000"), "null move"),
        (json!({ "nodes": [{}, { "parent": 1, "uci": "e2e4" }] }), "earlier node"),
        (json!({ "nodes": [{ "uci": "e2e4" }] }), "root"),
        (json!({ "tags": [["a\"]\n1. e4", ""]] }), "name of a tag"),
        (json!({ "text_after": "1. d4 d5 *" }), "exactly one game"),
        (json!({ "result": "2-0" }), "2-0"),
    ] {
        client.post("/games", json!({ "game": game })).assert_refused(400, cause);
    }
    assert!(client.ids("").is_empty());
}

#[test]
fn a_position_is_explained_in_whites_view() {
    let position = json!({ "fen": "3qk3/8/8/8/8/8/4P3/4K3 b - - 0 1" });
    let why = Client::new().post("/explain", json!({ "position": position })).json();
    assert!(why["network"].as_i64() < Some(0) && why["classical"].as_i64() < Some(0), "{why}");
    assert_eq!(column(&why["pieces"], "square"), json!(["e2", "d8"]));
    assert_eq!(column(&why["pieces"], "piece"), json!(["P", "q"]));
}
