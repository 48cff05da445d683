//! Importing PGN. Pieces of the file are read on all cores, and stored in batches, in the file's order.

mod batch;
mod tally;

use std::{
    cell::Cell,
    io::{self, Read},
    mem,
    num::NonZero,
    ops::ControlFlow,
    thread,
};

use batch::{Arrival, Batch};
use plumb_analysis::pool::run_in_order;
use plumb_formats::{
    pgn::{self, Batches},
    text::Encoding,
};
pub use tally::{Fault, Faults, ImportTally, MOST_LISTED};

use crate::{Claim, Error, Job, JobState, Library, Progress, Result, jobs, names::Interner};

/// A batch is one transaction. The first shows games soon; later ones are larger, since each rewrites much of
/// the index of identities.
const FIRST_BATCH: usize = 1000;
const LARGEST_BATCH: usize = 32_000;
const BATCH_BYTES: usize = 32 << 20;

struct Importer<'a, Watch> {
    library: &'a Library,
    job: i64,
    watch: Watch,
    /// As far as it is stored, but for the faults and the number of games read, which run ahead.
    progress: Progress,
    /// So many games of the file were dealt with before the job was interrupted.
    to_skip: u64,
    arrivals: Vec<Arrival>,
    bytes: usize,
    batch_size: usize,
    names: Interner,
}

/// Why an import ends before its file does.
enum Stop {
    Cancelled,
    Failed(Error),
}

impl Library {
    /// Does a job, or the rest of it, and returns it as it ended. `watch` hears of each piece, and may cancel.
    pub fn import(
        &self,
        claim: Claim,
        input: impl Read,
        encoding: Option<Encoding>,
        watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Job> {
        let progress = claim.job.progress.clone();
        let mut importer = Importer {
            library: self,
            job: claim.job.id,
            watch,
            to_skip: progress.import.games,
            progress,
            arrivals: Vec::new(),
            bytes: 0,
            batch_size: FIRST_BATCH,
            names: Interner::default(),
        };
        match importer.run(input, encoding) {
            ControlFlow::Continue(()) => self.finish_job(claim, JobState::Done, None),
            ControlFlow::Break(Stop::Cancelled) => self.finish_job(claim, JobState::Cancelled, None),
            ControlFlow::Break(Stop::Failed(error @ Error::Invalid(_))) => {
                self.finish_job(claim, JobState::Failed, Some(error.to_string()))
            }
            ControlFlow::Break(Stop::Failed(error)) => {
                self.finish_job(claim, JobState::Failed, Some(error.to_string())).and(Err(error))
            }
        }
    }
}

impl<Watch: FnMut(&Progress) -> ControlFlow<()>> Importer<'_, Watch> {
    fn run(&mut self, input: impl Read, encoding: Option<Encoding>) -> ControlFlow<Stop> {
        let bytes_read = Cell::new(0);
        let pieces = Batches::new(Counted(input, &bytes_read), encoding);
        let mut workers = vec![(); thread::available_parallelism().map_or(1, NonZero::get).min(8)];
        run_in_order(
            &mut workers,
            pieces.map(|piece| (piece, bytes_read.get())),
            |(), (piece, end), _| (read_piece(piece), end),
            |(games, end)| {
                games.into_iter().try_for_each(|game| self.take(game))?;
                self.progress.done = end.max(self.progress.done);
                (self.watch)(&self.progress).map_break(|()| Stop::Cancelled)
            },
        )?;
        self.store()
    }

    fn take(&mut self, read: io::Result<batch::Reading>) -> ControlFlow<Stop> {
        let reading = match read {
            Ok(reading) => reading,
            Err(cause) => {
                self.store()?;
                return ControlFlow::Break(Stop::Failed(Error::Invalid(format!(
                    "the file cannot be read: {cause}"
                ))));
            }
        };
        if self.to_skip > 0 {
            self.to_skip -= 1;
            return ControlFlow::Continue(());
        }
        let tally = &mut self.progress.import;
        tally.games += 1;
        tally.faults.note(tally.games, reading.fault, reading.arrival.is_some(), &reading.warnings);
        self.bytes += reading.arrival.as_ref().map_or(0, Arrival::bytes);
        self.arrivals.extend(reading.arrival);
        let is_full = self.arrivals.len() >= self.batch_size || self.bytes >= BATCH_BYTES;
        if is_full { self.store() } else { ControlFlow::Continue(()) }
    }

    /// The job's counts are stored with the games, so they are true whenever it ends.
    fn store(&mut self) -> ControlFlow<Stop> {
        let arrivals = mem::take(&mut self.arrivals);
        (self.bytes, self.batch_size) = (0, LARGEST_BATCH.min(2 * self.batch_size));
        let stored = self.library.write(|db| {
            if !jobs::is_running(db, self.job)? {
                return Ok(false);
            }
            Batch::new(db, &mut self.names, &mut self.progress.import)?.store(&arrivals)?;
            jobs::set_progress(db, self.job, &self.progress)
        });
        match stored {
            Ok(true) => ControlFlow::Continue(()),
            Ok(false) => ControlFlow::Break(Stop::Cancelled),
            Err(error) => ControlFlow::Break(Stop::Failed(error)),
        }
    }
}

fn read_piece(piece: io::Result<pgn::Batch>) -> Vec<io::Result<batch::Reading>> {
    match piece {
        Ok(piece) => piece.games().map(|game| game.map(Arrival::of)).collect(),
        Err(cause) => vec![Err(cause)],
    }
}

struct Counted<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| self.1.set(self.1.get() + bytes as u64))
    }
}
