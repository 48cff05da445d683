//! A server of its own for each test, and a client that can also send what no browser would.

use std::{
    io::{Read, Write},
    net::TcpStream,
    path::Path,
    thread,
    time::Duration,
};

use plumb_gui::Server;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

pub const FOOLS_MATE: &str = "[White \"Fool\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";

pub struct Client {
    pub host: String,
    folder: Option<TempDir>,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub text: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("{} {}", self.status, self.text))
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.text);
        assert!(self.json()["error"]["message"].as_str().unwrap().contains(cause), "{}", self.text);
    }
}

impl Client {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { host: Self::of(folder.path()).host, folder: Some(folder) }
    }

    pub fn of(folder: &Path) -> Self {
        let server = Server::bind(Some(0), folder).unwrap();
        let host = server.url().replace("http://", "").replace('/', "");
        thread::spawn(|| server.run());
        Self { host, folder: None }
    }

    pub fn folder(&self) -> &Path {
        self.folder.as_ref().unwrap().path()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// HTTP/1.0 has no chunks, and ends an answer by closing.
    pub fn raw(&self, request: &str, headers: &str, body: &[u8]) -> Reply {
        let (mut stream, mut answer) = (self.connect(), String::new());
        stream
            .write_all(&[format!("{request} HTTP/1.0\r\n{headers}\r\n").as_bytes(), body].concat())
            .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        let (head, text) = answer.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), text: text.to_owned() }
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        let headers = format!("Host: {}\r\nContent-Length: {}\r\n", self.host, body.as_ref().len());
        self.raw(&format!("{method} /api/v1{path}"), &headers, body.as_ref())
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string())
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.send("PUT", path, body.to_string())
    }

    pub fn import(&self, pgn: impl AsRef<[u8]>) -> Value {
        self.send("POST", "/import", pgn).json()
    }

    pub fn ids(&self, query: &str) -> Vec<i64> {
        let list = self.get(&format!("/games?{query}")).json();
        list["games"].as_array().unwrap().iter().map(|game| game["id"].as_i64().unwrap()).collect()
    }

    pub fn socket_url(&self) -> String {
        format!("ws://{}/api/v1/engine", self.host)
    }

    pub fn socket(&self) -> Socket {
        Socket(tungstenite::client(self.socket_url(), self.connect()).unwrap().0)
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, kind: &str, id: i64, mut fields: Value) {
        (fields["type"], fields["id"]) = (kind.into(), id.into());
        self.0.send(Message::text(fields.to_string())).unwrap();
    }

    pub fn next(&mut self) -> Value {
        serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap()
    }

    /// The messages up to and with the next of this type.
    #[track_caller]
    pub fn until(&mut self, kind: &str) -> Vec<Value> {
        let mut messages = vec![self.next()];
        while let Some(last) = messages.last().filter(|last| last["type"] != kind) {
            assert_ne!(last["type"], "error", "{last}");
            messages.push(self.next());
        }
        messages
    }

    #[track_caller]
    pub fn wait_for(&mut self, kind: &str) -> Value {
        self.until(kind).pop().unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, kind: &str, fields: Value, answer: &str) -> Value {
        self.send(kind, 1, fields);
        self.wait_for(answer)
    }
}

/// A game of these moves, as a client sends it.
pub fn game(moves: &str) -> Value {
    let nodes = moves.split_whitespace().enumerate().map(|(ply, uci)| json!({ "parent": ply, "uci": uci }));
    let nodes: Value = [json!({})].into_iter().chain(nodes).collect();
    json!({ "nodes": nodes })
}

/// One field of each item in a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
