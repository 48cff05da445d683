//! The facade that UCI, the command line and other programs all drive.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread::{self, JoinHandle},
    time::Instant,
};

use plumb_board::Game;
use plumb_search::{Control, Searcher};

use crate::{
    Analysis, Event, Limits, OptionError, OptionInfo, Options,
    job::{Job, Listener},
    options::CLEAR_HASH,
    resources::Resources,
};

/// A chess engine with its own hash table, threads and options.
///
/// It runs one search at a time. Starting another, changing options, beginning a new game or dropping
/// the engine first stops the running search and waits for its [`Event::Finished`].
pub struct Engine {
    options: Options,
    /// Locked by the search thread while it works.
    resources: Arc<Mutex<Resources>>,
    listener: Listener,
    running: Option<Running>,
}

struct Running {
    control: Arc<Control>,
    is_finished: Arc<AtomicBool>,
    thread: JoinHandle<Analysis>,
}

impl Engine {
    /// An engine whose events go nowhere, for use with [`Self::search`] and [`Self::wait`].
    pub fn new() -> Self {
        Self::with_listener(|_| {})
    }

    /// An engine that hands its events to `listener`, mostly on the search thread, which waits for it.
    pub fn with_listener(listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let resources = Arc::new(Mutex::new(Resources::new()));
        Self { options: Options::default(), resources, listener: Arc::new(listener), running: None }
    }

    /// The current settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes any number of options. If one is refused, none changes.
    pub fn configure(&mut self, change: impl FnOnce(&mut Options)) -> Result<(), OptionError> {
        let mut options = self.options.clone();
        change(&mut options);
        self.adopt(options, "")
    }

    /// Changes one of [`crate::OPTIONS`] by its name, in any letter case. A file is read again even if
    /// its name is the same.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let option = OptionInfo::named(name)?;
        if option.name == CLEAR_HASH {
            self.idle_resources().searcher.clear();
            return Ok(());
        }
        let mut options = self.options.clone();
        options.read(option, value)?;
        self.adopt(options, option.name)
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.idle_resources().new_game();
    }

    /// Searches the game's last position and waits for the result. Nothing can stop it meanwhile, so
    /// `limits` must hold one that ends it; `infinite` and `ponder` are ignored.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        // Nobody could end the wait of an infinite or pondering search.
        self.start(game, &Limits { infinite: false, ponder: false, ..limits.clone() });
        self.wait().unwrap_or_default()
    }

    /// Starts to search the game's last position in the background.
    pub fn start(&mut self, game: &Game, limits: &Limits) {
        self.finish();
        let (control, is_finished) =
            (Arc::new(Control::new(limits.ponder)), Arc::new(AtomicBool::new(false)));
        let job = Job {
            game: game.clone(),
            limits: limits.clone(),
            options: self.options.clone(),
            control: Arc::clone(&control),
            listener: Arc::clone(&self.listener),
            started: Instant::now(),
        };
        let (resources, finished) = (Arc::clone(&self.resources), Arc::clone(&is_finished));
        let work = move || {
            let analysis = job.run(&mut lock(&resources));
            job.control.wait_until_wanted(job.limits.infinite);
            finished.store(true, SeqCst);
            (job.listener)(Event::Finished(analysis.clone()));
            analysis
        };
        match thread::Builder::new().stack_size(Searcher::STACK_BYTES).spawn(work) {
            Ok(thread) => self.running = Some(Running { control, is_finished, thread }),
            Err(cause) => {
                (self.listener)(Event::Notice(format!("cannot start the search thread: {cause}")));
                (self.listener)(Event::Finished(Analysis::default()));
            }
        }
    }

    /// Whether a search has yet to deliver its [`Event::Finished`].
    pub fn is_searching(&self) -> bool {
        self.running.as_ref().is_some_and(|running| !running.is_finished.load(SeqCst))
    }

    /// Asks the running search, if any, to end at once. Does not wait for it.
    pub fn stop(&self) {
        self.running.iter().for_each(|running| running.control.stop());
    }

    /// Tells a pondering search that the expected move was played, so its time limits now run.
    pub fn ponder_hit(&self) {
        self.running.iter().for_each(|running| running.control.ponder_hit());
    }

    /// Waits for the result of the last search, unless it has been taken already.
    pub fn wait(&mut self) -> Option<Analysis> {
        self.running.take()?.thread.join().ok()
    }

    fn finish(&mut self) {
        self.stop();
        self.wait();
    }

    fn idle_resources(&mut self) -> MutexGuard<'_, Resources> {
        self.finish();
        lock(&self.resources)
    }

    fn adopt(&mut self, mut options: Options, reload: &str) -> Result<(), OptionError> {
        options.check_ranges()?;
        self.finish();
        let remarks = lock(&self.resources).update(&self.options, &options, reload)?;
        self.options = options;
        remarks.into_iter().for_each(|remark| (self.listener)(Event::Notice(remark)));
        Ok(())
    }
}

/// Nothing that these locks guard is left half changed, so one that a panic has poisoned is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.finish();
    }
}
