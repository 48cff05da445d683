//! The thread that does one socket's jobs.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread,
};

use plumb_engine::STACK_BYTES;
use serde_json::Value;
use ts_rs::TS;

use super::{
    analyse::{Analyse, Save},
    grow::Grow,
    job::Job,
    message::Message,
    play::Play,
    problem::Problem,
    prove::Prove,
    review,
    search::Session,
};
use crate::{
    app::App,
    error::{Code, Result, failed, invalid},
    limits::SEARCHES,
    reviewing::ReviewRequest,
    wire,
};

const MOST_WAITING: usize = 256;

#[derive(TS)]
#[ts(tag = "type", rename_all = "snake_case")]
pub enum Task {
    Play(Play),
    Analyse(Analyse),
    Save(Save),
    Grow(Grow),
    Prove(Prove),
    Problem(Problem),
    Review(ReviewRequest),
}

impl Task {
    pub fn read(kind: &str, fields: Value) -> Result<Self> {
        match kind {
            "play" => wire::from_value(fields).map(Self::Play),
            "analyse" => wire::from_value(fields).map(Self::Analyse),
            "grow" => wire::from_value(fields).map(Self::Grow),
            "save" => wire::from_value(fields).map(Self::Save),
            "prove" => wire::from_value(fields).map(Self::Prove),
            "problem" => wire::from_value(fields).map(Self::Problem),
            "review" => wire::from_value(fields).map(Self::Review),
            _ => Err(invalid(format!("there is no request of the type '{kind}'"))),
        }
    }

    fn run(self, app: &App, session: &mut Option<Session>, job: &Job) -> Result<Message> {
        let busy =
            |_| Code::Busy.because(format!("{SEARCHES} searches are running; stop one, or close its tab"));
        let is_search = !matches!(self, Self::Save(_));
        let _permit = is_search.then(|| app.searches.try_acquire()).transpose().map_err(busy)?;
        match self {
            Self::Play(play) => play.run(session.get_or_insert_with(Session::new), job),
            Self::Analyse(analyse) => analyse.run(app, session.get_or_insert_with(Session::new), job),
            Self::Grow(grow) => grow.run(app, job),
            Self::Save(save) => save.run(app, session.as_ref()),
            Self::Prove(prove) => prove.run(app, job),
            Self::Problem(problem) => problem.run(job),
            Self::Review(request) => review::run(request, app, job),
        }
    }
}

/// The thread ends, and frees its engine, when the returned queue is dropped.
pub fn spawn(app: Arc<App>) -> io::Result<SyncSender<(Task, Job)>> {
    let (queue, waiting) = mpsc::sync_channel::<(Task, Job)>(MOST_WAITING);
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let mut session = None;
        for (task, job) in waiting {
            // The client waits for a last answer for ever, so even a bug must end in one.
            let result = catch_unwind(AssertUnwindSafe(|| task.run(&app, &mut session, &job)));
            let result = result.unwrap_or_else(|_| {
                session = None;
                Err(failed("internal error in the engine"))
            });
            job.send(result.unwrap_or_else(Message::Error));
        }
    })?;
    Ok(queue)
}
