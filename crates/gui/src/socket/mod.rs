//! The engine's WebSocket. This task only passes messages on, so it always hears a `stop` or the socket's
//! end at once. The jobs run one after another on a thread of their own, in `worker`.

mod analyse;
mod bookmarks;
mod grow;
mod job;
mod memory;
pub mod message;
mod play;
mod problem;
mod prove;
mod review;
mod search;
pub mod settings;
pub mod worker;

use std::sync::{Arc, mpsc::SyncSender};

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{CloseFrame, Message as Frame, WebSocket, close_code, rejection::WebSocketUpgradeRejection},
    },
    response::Response,
};
use job::{Job, Stops};
use message::Message;
use serde_json::{Map, Value};
use tokio::sync::mpsc;
use worker::Task;

use crate::{
    app::App,
    error::{Code, Result, failed, invalid},
    limits::{MESSAGE_BYTES, SOCKETS},
    wire,
};

/// A job waits while this many of its messages are unsent.
const OUTBOX: usize = 64;

pub async fn open(
    State(app): State<Arc<App>>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let upgrade = upgrade.map_err(|cause| invalid(format!("this route is a WebSocket: {cause}")))?;
    let permit = Arc::clone(&app.sockets).try_acquire_owned();
    let permit =
        permit.map_err(|_| Code::Busy.because(format!("{SOCKETS} sockets are open; close a tab")))?;
    let queue = worker::spawn(app).map_err(|cause| failed(format!("cannot start a thread: {cause}")))?;
    Ok(upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).on_upgrade(
        async move |socket| {
            relay(socket, queue).await;
            drop(permit);
        },
    ))
}

async fn relay(mut socket: WebSocket, queue: SyncSender<(Task, Job)>) {
    let (outbox, mut unsent) = mpsc::channel(OUTBOX);
    let mut dispatcher = Dispatcher { queue, outbox, latest: None };
    loop {
        let answer = tokio::select! {
            answer = unsent.recv() => answer,
            received = socket.recv() => match received {
                Some(Ok(message @ (Frame::Text(_) | Frame::Binary(_)))) => dispatcher.receive(&message.into_data()),
                Some(Ok(_)) => None,
                Some(Err(_)) => break,
                None => return,
            },
        };
        if let Some(answer) = answer
            && socket.send(Frame::text(answer)).await.is_err()
        {
            return;
        }
    }
    drop(dispatcher);
    let reason = format!("a message was broken, or longer than {MESSAGE_BYTES} bytes").into();
    _ = socket.send(Frame::Close(Some(CloseFrame { code: close_code::POLICY, reason }))).await;
}

/// Takes a socket's requests. When it goes, so does the work on them.
struct Dispatcher {
    queue: SyncSender<(Task, Job)>,
    outbox: mpsc::Sender<String>,
    /// The only job that may not have been stopped yet.
    latest: Option<(i64, Arc<Stops>)>,
}

impl Dispatcher {
    /// Returns the answer, if there is one at once.
    fn receive(&mut self, bytes: &[u8]) -> Option<String> {
        match envelope(bytes) {
            Ok((id, fields)) => {
                let answer = self.dispatch(id, fields).unwrap_or_else(|error| Some(Message::Error(error)));
                answer.map(|message| message.to_text(Some(id)))
            }
            Err(error) => Some(Message::Error(error).to_text(None)),
        }
    }

    fn dispatch(&mut self, id: i64, mut fields: Map<String, Value>) -> Result<Option<Message>> {
        match fields.remove("type").as_ref().and_then(Value::as_str).unwrap_or_default() {
            "ping" => return Ok(Some(Message::Pong)),
            "stop" => self.latest.iter().filter(|job| job.0 == id).for_each(|job| job.1.stop()),
            kind => {
                let (task, stops) = (Task::read(kind, fields.into())?, Arc::<Stops>::default());
                self.abandon_latest();
                let job = Job::new(id, Arc::clone(&stops), self.outbox.clone());
                self.queue
                    .try_send((task, job))
                    .map_err(|_| Code::Busy.because("too many jobs are waiting"))?;
                self.latest = Some((id, stops));
            }
        }
        Ok(None)
    }

    fn abandon_latest(&mut self) {
        if let Some((_, stops)) = self.latest.take() {
            stops.abandon();
        }
    }
}

impl Drop for Dispatcher {
    fn drop(&mut self) {
        self.abandon_latest();
    }
}

/// A request's id, and its other fields.
fn envelope(bytes: &[u8]) -> Result<(i64, Map<String, Value>)> {
    let mut fields: Map<String, Value> = wire::from_value(wire::parse(bytes)?)?;
    let id = fields.remove("id").and_then(|id| id.as_i64());
    Ok((id.ok_or_else(|| invalid("a request needs a whole number as its id"))?, fields))
}
