//! The facade that UCI, the command line and other programs all drive.

use std::{
    path::Path,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread::{self, JoinHandle},
    time::Instant,
};

use plumb_board::{Game, Position};
use plumb_eval::Evaluator;
use plumb_formats::path::expand_home;
use plumb_search::{Control, Searcher, lock};

use crate::{
    Analysis, Event, Limits, OptionError, OptionInfo, Options, SaveError, SavedAnalysis,
    options::{CLEAR_HASH, LOAD_HASH, SAVE_HASH},
    resources::Resources,
    saved::{AnalysisSaver, Bookmark, SaveMode, fingerprint},
    search_job::{Listener, SearchJob},
};

/// A chess engine with its own transposition table, threads and options.
///
/// It runs one search at a time. Starting another, changing options, beginning a new game or dropping
/// the engine first stops the running search and waits for its [`Event::Finished`].
pub struct Engine {
    options: Options,
    /// Locked by the search thread while it works.
    resources: Arc<Mutex<Resources>>,
    saver: Arc<AnalysisSaver>,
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
        let resources = Resources::new();
        let (saver, resources) = (Arc::clone(&resources.saver), Arc::new(Mutex::new(resources)));
        Self { options: Options::default(), resources, saver, listener: Arc::new(listener), running: None }
    }

    /// The current settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes any number of options. If one is refused, none changes.
    pub fn configure(&mut self, change: impl FnOnce(&mut Options)) -> Result<(), OptionError> {
        let mut options = self.options.clone();
        change(&mut options);
        self.apply_options(options, "")
    }

    /// Changes one of [`crate::OPTIONS`] by its name, in any letter case. A file is read again even if
    /// its name is the same.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let option = OptionInfo::named(name)?;
        match option.name {
            CLEAR_HASH => self.idle_resources().forget_searches(),
            SAVE_HASH | LOAD_HASH => self.use_hash_file(option.name)?,
            _ => {
                let mut options = self.options.clone();
                options.read(option, value)?;
                self.apply_options(options, option.name)?;
            }
        }
        Ok(())
    }

    /// Forgets all earlier searches, except one that was just loaded.
    pub fn new_game(&mut self) {
        self.idle_resources().new_game();
    }

    /// Saves the latest search with its transposition table, also while it runs. A kill or a full disk
    /// leaves the old file whole. A file is replaced only if it holds sound analysis of the same position,
    /// which is no deeper or was loaded. Its lines stay in it, unless these outdo them.
    pub fn save_analysis(&self, path: &Path) -> Result<(), SaveError> {
        self.saver.save(path, SaveMode::SamePosition, self.options.hash_megabytes)
    }

    /// Like [`Self::save_analysis`], but the file may hold the position that this engine had before.
    #[doc(hidden)]
    pub fn save_next_analysis(&self, path: &Path, queue_line: Option<u64>) -> Result<(), SaveError> {
        self.saver.save(path, SaveMode::NextPosition(queue_line), self.options.hash_megabytes)
    }

    /// Replaces the transposition table with a saved one, of any size and from any net. If the next search
    /// is of the same game, among the same moves and for no more lines, it reports the saved lines at once
    /// and goes on from their depth. A refused file changes nothing.
    pub fn load_analysis(&mut self, path: &Path) -> Result<SavedAnalysis, SaveError> {
        let (saved, is_same_evaluator) = self.idle_resources().load(path)?;
        if !is_same_evaluator {
            self.notice(
                "this analysis was made with another evaluation; its scores stand until searched again",
            );
        }
        Ok(saved)
    }

    /// Where the latest search stands.
    #[doc(hidden)]
    pub fn bookmark(&self) -> Option<Bookmark> {
        self.saver.bookmark()
    }

    /// Like [`Self::load_analysis`], but the transposition table stays as it is.
    #[doc(hidden)]
    pub fn return_to(&mut self, bookmark: Bookmark) {
        self.finish();
        self.saver.return_to(bookmark);
    }

    /// A number that tells this engine's evaluation from others. It ends a running search.
    #[doc(hidden)]
    pub fn evaluation_id(&mut self) -> u32 {
        fingerprint(self.idle_resources().searcher.evaluation(), &Position::default())
    }

    /// The centipawns for the side to move, without a search. It ends a running one.
    pub(crate) fn evaluate(&mut self, position: &Position) -> i32 {
        let evaluation = self.idle_resources().searcher.evaluation().clone();
        let mut evaluator = Evaluator::new(&evaluation);
        evaluator.reset(position);
        evaluation.wdl_model().centipawns(evaluator.evaluate(position), position)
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
        self.start_under(Arc::new(Control::new(limits.ponder)), game, limits);
    }

    /// Starts a search that whoever shares `control` can stop too.
    pub(crate) fn start_under(&mut self, control: Arc<Control>, game: &Game, limits: &Limits) {
        self.finish();
        let is_finished = Arc::new(AtomicBool::new(false));
        let job = SearchJob {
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
                self.notice(&format!("cannot start the search thread: {cause}"));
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

    fn use_hash_file(&mut self, button: &str) -> Result<(), OptionError> {
        let path = expand_home(&self.options.hash_file);
        if path == Path::new("") {
            return Err(OptionError(format!("{button} needs a Hash File")));
        }
        let outcome = match button {
            SAVE_HASH => self.save_analysis(&path).map(|()| format!("saved {}", path.display())),
            _ => self.load_analysis(&path).map(|SavedAnalysis { game, analysis }| {
                format!("loaded depth {} of {}", analysis.completed_depth, game.position())
            }),
        };
        outcome.map(|notice| self.notice(&notice)).map_err(|cause| OptionError(cause.to_string()))
    }

    /// Carries out what a running search need not wait for, and returns none for any other option.
    pub(crate) fn set_option_at_once(&mut self, name: &str, value: &str) -> Option<Result<(), OptionError>> {
        let option = OptionInfo::named(name).ok()?;
        match option.name {
            SAVE_HASH => Some(self.use_hash_file(SAVE_HASH)),
            "Hash File" => Some(self.options.read(option, value)),
            _ => None,
        }
    }

    /// Says again what is wrong with `SyzygyPath`, if anything.
    pub(crate) fn repeat_tablebase_faults(&mut self) {
        let faults = self.idle_resources().tablebase_faults.clone();
        faults.iter().for_each(|fault| self.notice(fault));
    }

    fn notice(&self, text: &str) {
        (self.listener)(Event::Notice(text.to_owned()));
    }

    fn finish(&mut self) {
        self.stop();
        self.wait();
    }

    fn idle_resources(&mut self) -> MutexGuard<'_, Resources> {
        self.finish();
        lock(&self.resources)
    }

    fn apply_options(&mut self, mut options: Options, reload: &str) -> Result<(), OptionError> {
        options.check_ranges()?;
        self.finish();
        let notices = lock(&self.resources).update(&self.options, &options, reload)?;
        self.options = options;
        notices.iter().for_each(|notice| self.notice(notice));
        Ok(())
    }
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
