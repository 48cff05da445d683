//! What the working threads ask between games: whether to wait, and whether to stop.

use std::{
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use cpu_time::ProcessTime;
use plumb_engine::lock;

use super::{
    folder::Folder,
    progress::{Progress, Round},
};

const PAUSE_POLL: Duration = Duration::from_millis(200);
/// A kill loses this much of the count of CPU hours.
const SAVE_EVERY: Duration = Duration::from_secs(30);

pub struct Pacer<'a> {
    folder: &'a Folder,
    deadline: Option<Instant>,
    books: Mutex<Books>,
}

struct Books {
    progress: Progress,
    counted: ProcessTime,
    saved: Instant,
}

impl<'a> Pacer<'a> {
    pub fn new(folder: &'a Folder, progress: Progress, time: Option<Duration>) -> Result<Self> {
        let books = Books { progress, counted: ProcessTime::try_now()?, saved: Instant::now() };
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Ok(Self { folder, deadline, books: Mutex::new(books) })
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn wait_while_paused(&self) {
        while self.folder.is_paused() && !self.is_out_of_time() {
            thread::sleep(PAUSE_POLL);
        }
    }

    /// Waits out a pause, and tells whether there is time for more.
    pub fn goes_on(&self) -> Result<bool> {
        self.wait_while_paused();
        if lock(&self.books).saved.elapsed() >= SAVE_EVERY {
            self.save(None)?;
        }
        Ok(!self.is_out_of_time())
    }

    /// Brings the CPU hours up to date, adds a round if one has ended, and stores the progress.
    pub fn save(&self, ended: Option<Round>) -> Result<Progress> {
        let mut books = lock(&self.books);
        let now = ProcessTime::try_now()?;
        let cpu_hours = books.progress.cpu_hours + now.duration_since(books.counted).as_secs_f64() / 3600.0;
        (books.progress.cpu_hours, books.counted, books.saved) = (cpu_hours, now, Instant::now());
        books.progress.rounds.extend(ended.map(|round| Round { cpu_hours, ..round }));
        books.progress.save(self.folder)?;
        Ok(books.progress.clone())
    }
}
