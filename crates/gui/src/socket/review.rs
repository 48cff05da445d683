//! `review`: a review that lasts as long as its socket, and tells it of each step.

use std::sync::Arc;

use super::{job::Job, message::Message};
use crate::{
    app::App,
    error::Result,
    reviewing::{ReviewRequest, Step},
    wire::ReviewJson,
};

pub fn run(request: ReviewRequest, app: &App, job: &Job) -> Result<Message> {
    let listen = |step: Step| {
        match step {
            Step::Searched(_) if job.is_stopped() => {}
            Step::Searched(progress) => job.send(Message::Reviewing(progress)),
            Step::Reviewed { game, review, .. } => {
                job.send(Message::Reviewed { game, review: ReviewJson::new(&review.review, review.nodes) });
            }
        }
        Ok(!job.is_stopped())
    };
    let listener = job.clone();
    let notice = move |message: &str| listener.notice(message);
    request.plan(&app.store)?.run(&app.store, 0, Arc::clone(&job.stops.first), notice, listen)?;
    Ok(job.done())
}
