//! A job's link to its client: messages go out, and stops come in.

use std::sync::Arc;

use plumb_search::Control;
use serde_json::{Value, json};
use tokio::sync::mpsc::Sender;

use crate::{error::Error, wire};

/// The first stop asks a job to finish with what it has, and the second to give that up too.
#[derive(Default)]
pub struct Stops {
    pub first: Arc<Control>,
    pub second: Control,
}

impl Stops {
    pub fn stop(&self) {
        if self.first.is_stopped() { self.second.stop() } else { self.first.stop() }
    }

    pub fn abandon(&self) {
        self.first.stop();
        self.second.stop();
    }
}

#[derive(Clone)]
pub struct Job {
    id: i64,
    pub stops: Arc<Stops>,
    outbox: Sender<Value>,
}

/// A message's type, and its fields.
pub type Answer = (&'static str, Value);

impl Job {
    pub fn new(id: i64, stops: Arc<Stops>, outbox: Sender<Value>) -> Self {
        Self { id, stops, outbox }
    }

    pub fn is_stopped(&self) -> bool {
        self.stops.first.is_stopped()
    }

    /// If the socket has closed, the job has been stopped too, and nobody misses the message.
    pub fn send(&self, (kind, fields): Answer) {
        _ = self.outbox.blocking_send(wire::merge(json!({ "type": kind, "id": self.id }), fields));
    }

    pub fn notice(&self, message: &str) {
        self.send(("notice", json!({ "message": message })));
    }

    pub fn done(&self) -> Answer {
        ("done", json!({ "stopped": self.is_stopped() }))
    }
}

pub fn error_message(id: Option<i64>, error: &Error) -> Value {
    wire::merge(json!({ "type": "error", "id": id }), json!(error))
}
