//! Doing the library's jobs. They go on without their client, and after a restart.

use std::{io::BufReader, ops::ControlFlow, sync::Arc, thread};

use plumb_engine::{STACK_BYTES, lock};
use plumb_library::{Claim, Job, JobState, Library, Task};

use crate::{
    app::App,
    error::{Result, failed},
    reviewing::{Plan, Step},
};

/// Takes up the jobs of servers that have gone.
pub fn resume(app: &Arc<App>) -> Result<()> {
    app.store.claim_orphans()?.into_iter().try_for_each(|claim| spawn(app, claim))
}

/// The job's row tells how it ends.
pub fn spawn(app: &Arc<App>, claim: Claim) -> Result<()> {
    let app = Arc::clone(app);
    let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run(&app, claim));
    spawned.map(drop).map_err(|cause| failed(format!("cannot start a thread: {cause}")))
}

pub fn run(app: &App, claim: Claim) -> Result<Job> {
    let library = &app.store;
    if let Task::ImportCopy { encoding } = &claim.job.task {
        let (encoding, input) = (encoding.as_ref().and_then(|label| label.parse().ok()), claim.input()?);
        let _turn = lock(&app.importing);
        return Ok(library.import(claim, input, encoding, |_| ControlFlow::Continue(()))?);
    }
    let _turn = lock(&app.reviewing);
    Ok(match review(library, &claim) {
        Ok(()) => library.finish_job(claim, JobState::Done, None)?,
        Err(cause) => library.finish_job(claim, JobState::Failed, Some(cause.to_string()))?,
    })
}

fn review(library: &Library, claim: &Claim) -> Result<()> {
    let plan: Plan = serde_json::from_reader(BufReader::new(claim.input()?)).map_err(failed)?;
    let mut progress = claim.job.progress.clone();
    let first = progress.done as usize;
    let listen = |step: Step| match step {
        Step::Searched(_) => Ok(library.is_wanted(claim)?),
        Step::Reviewed { games_done, .. } => {
            (progress.done, progress.reviewed) = (games_done as u64, progress.reviewed + 1);
            Ok(library.set_progress(claim, &progress)?)
        }
    };
    plan.run(library, first, Arc::default(), |_| {}, listen)
}
