//! Starting, watching and ending the library's jobs.

use std::{mem, sync::Arc};

use axum::{
    extract::{Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures_util::StreamExt;
use plumb_analysis::json::to_line;
use plumb_formats::text::Encoding;
use plumb_library::{Claim, Job, JobState, Task};
use serde::Serialize;
use ts_rs::TS;

use super::call::{Call, in_background, no_content, reply};
use crate::{
    app::App,
    error::{Result, invalid},
    jobs,
    parameters::Parameters,
    reviewing::ReviewRequest,
    wire::{ImportReport, JobJson},
};

/// An upload goes to disk in parts of this size.
const PART_BYTES: usize = 1 << 20;
const UNNAMED: &str = "An upload";

#[derive(Serialize, TS)]
pub struct JobList {
    jobs: Vec<JobJson>,
}

pub fn list(call: Call) -> Result<Response> {
    call.query.finish()?;
    jobs::resume(&call.app)?;
    reply(JobList { jobs: call.app.store.jobs()?.into_iter().map(Into::into).collect() })
}

pub fn cancel(call: Call) -> Result<Response> {
    reply(JobJson::from(call.app.store.cancel_job(call.id()?)?))
}

pub fn dismiss(call: Call) -> Result<Response> {
    call.app.store.dismiss_job(call.id()?)?;
    no_content()
}

pub fn start_review(call: Call) -> Result<Response> {
    let library = &call.app.store;
    let (plan, mut file) = (call.json::<ReviewRequest>()?.plan(library)?, library.new_job_file()?);
    file.append(to_line(&plan).as_bytes())?;
    start(&call.app, library.start_job("Review", Task::Review, plan.ids.len() as u64, file)?)
}

/// The body may have any size. The job starts when all of it is on disk.
pub async fn start_import(State(app): State<Arc<App>>, request: Request) -> Result<Response> {
    let (name, task) = import_order(&mut Parameters::of_query(request.uri())?)?;
    let (mut chunks, mut part, mut total) = (request.into_body().into_data_stream(), Vec::new(), 0);
    let opener = Arc::clone(&app);
    let mut file = in_background(move || Ok(opener.store.new_job_file()?)).await?;
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|cause| invalid(format!("the body broke off: {cause}")))?;
        part.extend_from_slice(&chunk);
        total += chunk.len() as u64;
        if part.len() >= PART_BYTES {
            let part = mem::take(&mut part);
            file = in_background(move || Ok(file.append(&part).map(|()| file)?)).await?;
        }
    }
    in_background(move || {
        file.append(&part)?;
        start(&app, app.store.start_job(&name, task, total, file)?)
    })
    .await
}

/// An import that answers when it has ended. Until then it is a job like any other.
pub fn import_and_wait(mut call: Call) -> Result<Response> {
    let ((name, task), library) = (import_order(&mut call.query)?, &call.app.store);
    let (mut file, total) = (library.new_job_file()?, call.body.len() as u64);
    file.append(&mem::take(&mut call.body))?;
    let Job { id, state, problem, progress, .. } =
        jobs::run(&call.app, library.start_job(&name, task, total, file)?)?;
    _ = library.dismiss_job(id);
    match state {
        JobState::Done => reply(ImportReport::from(progress.import)),
        _ => Err(invalid(problem.unwrap_or_else(|| "the import was cancelled".to_owned()))),
    }
}

fn import_order(query: &mut Parameters) -> Result<(String, Task)> {
    let (name, encoding) = (query.take("name")?, query.take::<String>("encoding")?);
    encoding.as_deref().map(str::parse::<Encoding>).transpose().map_err(invalid)?;
    query.finish()?;
    Ok((name.unwrap_or_else(|| UNNAMED.to_owned()), Task::ImportCopy { encoding }))
}

fn start(app: &Arc<App>, claim: Claim) -> Result<Response> {
    let job = JobJson::from(claim.job.clone());
    jobs::spawn(app, claim)?;
    Ok((StatusCode::ACCEPTED, reply(job)).into_response())
}
