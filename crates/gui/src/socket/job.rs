//! A job's link to its client: messages go out, and stops come in.

use std::sync::Arc;

use plumb_engine::Control;
use tokio::sync::mpsc::Sender;

use super::message::Message;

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
    outbox: Sender<String>,
}

impl Job {
    pub fn new(id: i64, stops: Arc<Stops>, outbox: Sender<String>) -> Self {
        Self { id, stops, outbox }
    }

    pub fn is_stopped(&self) -> bool {
        self.stops.first.is_stopped()
    }

    /// If the socket has closed, the job has been stopped too, and nobody misses the message.
    pub fn send(&self, message: Message) {
        _ = self.outbox.blocking_send(message.to_text(Some(self.id)));
    }

    pub fn notice(&self, message: &str) {
        self.send(Message::Notice { message: message.to_owned() });
    }

    pub fn done(&self) -> Message {
        Message::Done { stopped: self.is_stopped() }
    }
}
