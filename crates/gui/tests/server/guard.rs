use serde_json::json;
use tungstenite::{HandshakeError, client::IntoClientRequest};

use crate::client::Client;

#[test]
fn only_the_servers_own_host_and_origin_are_served() {
    let client = Client::new();
    let (host, local) = (&client.host, client.host.replace("127.0.0.1", "localhost"));
    let create =
        |headers: &str| client.raw("POST /api/v1/games", &format!("{headers}Content-Length: 2\r\n"), b"{}");
    for foreign in [
        String::new(),
        "Host: localhost\r\n".to_owned(),
        format!("Host: {}\r\n", local.replace("localhost", "localhost.example")),
        format!("Host: {host}\r\nHost: foreign.example\r\n"),
        format!("Host: {host}\r\nOrigin: null\r\n"),
        format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"),
        format!("Host: {host}\r\nOrigin: http://{host}.example\r\n"),
    ] {
        create(&foreign).assert_refused(403, "must be");
    }
    assert_eq!(client.raw("GET /", "Host: foreign.example\r\n", b"").status, 403);
    assert_eq!(create(&format!("Host: {local}\r\nOrigin: http://{local}\r\n")).status, 201);
    assert_eq!(client.ids(""), [1]);
}

fn handshake(client: &Client, header: &'static str, value: &str) -> u16 {
    let mut request = client.socket_url().into_client_request().unwrap();
    request.headers_mut().insert(header, value.parse().unwrap());
    match tungstenite::client(request, client.connect()) {
        Ok((_, response)) => response.status().as_u16(),
        Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => response.status().as_u16(),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn sockets_are_guarded_and_counted() {
    let client = Client::new();
    assert_eq!(handshake(&client, "origin", "http://foreign.example"), 403);
    assert_eq!(handshake(&client, "host", "foreign.example"), 403);
    client.get("/engine").assert_refused(400, "WebSocket");
    let _open: Vec<_> = (0..32).map(|_| client.socket()).collect();
    assert_eq!(handshake(&client, "origin", &format!("http://{}", client.host)), 429);
}

#[test]
fn every_answer_carries_the_security_policy() {
    let client = Client::new();
    for reply in [client.get("/status"), client.get("/nothing"), client.raw("GET /", "", b"")] {
        assert!(reply.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
        assert!(reply.head.contains("nosniff") && !reply.head.contains("unsafe"));
    }
}

#[test]
fn refusals_name_their_cause() {
    let client = Client::new();
    client.send("POST", "/games", "{").assert_refused(400, "line 1");
    client
        .post("/games", json!({ "game": { "tags": [["White", 3]] } }))
        .assert_refused(400, "game.tags[0][1]");
    client.post("/explore", json!({ "fen": "8" })).assert_refused(400, "unknown field `fen`");
    client.post("/explain", json!({ "position": { "moves": ["e2e5"] } })).assert_refused(400, "e2e5");
    client.get("/games?limit=501").assert_refused(400, "to 500");
    client.get("/games?offset=-1").assert_refused(400, "offset");
    client.get("/games?colour=red").assert_refused(400, "colour");
    client.get("/games/9").assert_refused(404, "game 9");
    client.get("/games/%FF").assert_refused(400, "UTF-8");
    client.get("/import").assert_refused(404, "GET /api/v1/import");
    client.get("/proofs/1").assert_refused(404, "proof 1");
    let outside = client.raw("GET /../package.json", &format!("Host: {}\r\n", client.host), b"");
    assert_eq!(outside.status, 404);
}

#[test]
fn what_is_too_large_is_refused_and_changes_nothing() {
    let client = Client::new();
    let long = "x".repeat(1 << 16);
    client.put("/preferences", json!(long)).assert_refused(413, "64 KiB");
    client.post("/games", json!({ "state": long })).assert_refused(413, "state");
    assert_eq!((client.get("/preferences").json(), client.ids("")), (json!({}), vec![]));
}
