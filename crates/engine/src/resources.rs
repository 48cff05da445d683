//! What the options make the engine hold: a transposition table, threads, a net, a book and tablebases.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
    sync::Arc,
};

use plumb_board::random::Random;
use plumb_eval::nnue::Network;
use plumb_formats::{path::expand_home, polyglot::Book, syzygy::Tablebases};
use plumb_search::Searcher;

use crate::{
    Evaluation, OptionError, Options, SaveError, SavedAnalysis, memory, saved::AnalysisSaver, skill,
};

pub struct Resources {
    pub searcher: Searcher,
    pub saver: Arc<AnalysisSaver>,
    network: Arc<Network>,
    pub book: Option<Book>,
    pub tablebases: Tablebases,
    /// What was wrong with the tablebases' folders and files.
    pub tablebase_faults: Vec<String>,
    /// Draws book moves.
    pub random: Random,
    /// A weakened engine keeps its blind spots for a game.
    pub game_seed: u64,
}

impl Resources {
    /// What the default options need.
    pub fn new() -> Self {
        let network = Network::built_in();
        let mut searcher = Searcher::new(plumb_eval::EvalKind::Nnue(Arc::clone(&network)));
        // Without even this much memory, the engine still plays on the smallest table.
        searcher.resize_hash(Options::default().hash_megabytes as usize).ok();
        let mut random = Random::new(RandomState::new().hash_one(()));
        Self {
            saver: Arc::new(AnalysisSaver::new(searcher.table().clone())),
            searcher,
            network,
            book: None,
            tablebases: Tablebases::open("").0,
            tablebase_faults: Vec::new(),
            game_seed: random.next_u64(),
            random,
        }
    }

    /// Hosts announce a new game before they analyse, which must not undo a file that was just loaded.
    pub fn new_game(&mut self) {
        if self.saver.loaded().is_none() {
            self.forget_searches();
        }
        self.game_seed = self.random.next_u64();
    }

    pub fn forget_searches(&mut self) {
        self.searcher.clear();
        self.saver.forget();
    }

    /// Also tells whether the file was made with the current evaluation.
    pub fn load(&mut self, path: &Path) -> Result<(SavedAnalysis, bool), SaveError> {
        let evaluation = self.searcher.evaluation().clone();
        self.saver.load(path, &evaluation, || self.searcher.clear())
    }

    /// Moves from the `old` options to the `new`, wholly or not at all, and returns notices for the user.
    /// `reload` names a file option to read again although its value is the same.
    pub fn update(&mut self, old: &Options, new: &Options, reload: &str) -> Result<Vec<String>, OptionError> {
        let was_loaded = self.saver.loaded().is_some();
        let network = (new.eval_file != old.eval_file || reload == "EvalFile")
            .then(|| load_network(&new.eval_file))
            .transpose()?;
        if new.hash_megabytes != old.hash_megabytes {
            self.resize_hash(old.hash_megabytes, new.hash_megabytes)?;
        }

        // Nothing can fail from here on.
        let mut notices = Vec::new();
        if network.is_some() || new.evaluation != old.evaluation {
            self.network = network.unwrap_or_else(|| Arc::clone(&self.network));
            self.searcher.set_evaluation(match new.evaluation {
                Evaluation::Network => plumb_eval::EvalKind::Nnue(Arc::clone(&self.network)),
                Evaluation::Classical => plumb_eval::EvalKind::Classical,
            });
            self.saver.forget();
        }
        if new.book_file != old.book_file || reload == "Book File" {
            notices.extend(self.open_book(&new.book_file));
        }
        if new.syzygy_path != old.syzygy_path || reload == "SyzygyPath" {
            notices.extend(self.open_tablebases(&new.syzygy_path));
        }
        // Stored scores would outlive the tables, or the rule, that they came from.
        if new.syzygy_path != old.syzygy_path
            || new.syzygy_fifty_move_rule != old.syzygy_fifty_move_rule
            || new.syzygy_probe_limit != old.syzygy_probe_limit
        {
            self.forget_searches();
        }
        // One level must not profit from what another saw, or suffer from what it missed.
        if skill::rating(new) != skill::rating(old) {
            self.forget_searches();
        }
        match skill::rating(new) {
            Some(_) => self.searcher.set_threads(1, 0),
            None => self.searcher.set_threads(new.threads as usize, new.full_depth_threads as usize),
        }
        if full_depth_share(new) != full_depth_share(old) {
            notices.extend(full_depth_warning(new));
        }
        if was_loaded && self.saver.loaded().is_none() {
            notices.push("this option has cleared the loaded analysis; load it again".to_owned());
        }
        Ok(notices)
    }

    fn open_book(&mut self, path: &Path) -> Option<String> {
        self.book = None;
        let opened = (path != "").then(|| Book::open(&expand_home(path)))?;
        opened
            .map(|book| self.book = Some(book))
            .err()
            .map(|cause| format!("{cause}; playing without a book"))
    }

    fn open_tablebases(&mut self, paths: &str) -> Vec<String> {
        let (tables, mut faults) = Tablebases::open(paths);
        let (wdl, dtz, pieces) = (tables.wdl_tables(), tables.dtz_tables(), tables.max_pieces());
        if wdl == 0 && !paths.is_empty() {
            // One notice, since a screen may show only the last.
            let causes =
                if faults.is_empty() { "there is no .rtbw file".to_owned() } else { faults.join("; ") };
            faults = vec![format!("no tablebases are in use: {causes}")];
        }
        let found =
            (wdl > 0).then(|| format!("found {wdl} WDL and {dtz} DTZ tables, of up to {pieces} pieces"));
        (self.tablebases, self.tablebase_faults) = (tables, faults.clone());
        found.into_iter().chain(faults).collect()
    }

    fn resize_hash(&mut self, old: u32, new: u32) -> Result<(), OptionError> {
        if (new <= old || memory::has_room_for(new - old)) && self.searcher.resize_hash(new as usize).is_ok()
        {
            self.saver.forget();
            return Ok(());
        }
        Err(OptionError(format!(
            "there is not enough memory for a Hash of {new} MB; keeping the table of {old} MB"
        )))
    }
}

fn load_network(path: &Path) -> Result<Arc<Network>, OptionError> {
    if path == "" {
        return Ok(Network::built_in());
    }
    let network = Network::load(&expand_home(path));
    network.map(Arc::new).map_err(|cause| {
        OptionError(format!("EvalFile {}: {cause}; keeping the current net", path.display()))
    })
}

/// How many threads are full-depth and how many there are in all, if any is.
fn full_depth_share(options: &Options) -> Option<(u32, u32)> {
    (options.full_depth_threads > 0)
        .then(|| (options.full_depth_threads.min(options.threads), options.threads))
}

fn full_depth_warning(options: &Options) -> Option<String> {
    full_depth_share(options).map(|(full_depth, all)| match full_depth == all {
        true => "every thread is full-depth: nothing is skipped, but this plays far weaker".to_owned(),
        false => format!(
            "{full_depth} of {all} threads are full-depth; with all of them so, the engine plays far weaker"
        ),
    })
}
