//! One request, from the options and the game to an answer.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use plumb_board::{Game, Move};
use plumb_search::{Control, Progress, Report, Request, RootMove, Tablebase};

use crate::{
    Analysis, Event, Find, Limits, Line, Options, book, resources::Resources, saved::Snapshot,
    skill::SkillLevel, tablebase::TablebaseProber,
};

pub type Listener = Arc<dyn Fn(Event) + Send + Sync>;

pub struct SearchJob {
    pub game: Game,
    pub limits: Limits,
    pub options: Options,
    pub control: Arc<Control>,
    pub listener: Listener,
    pub started: Instant,
}

impl SearchJob {
    pub fn run(&self, resources: &mut Resources) -> Analysis {
        let moves = self.allowed_moves();
        resources.tablebases.retry_unreadable();
        let unsearched = |mv: Option<Move>| Analysis {
            lines: mv.map(Line::unsearched).into_iter().collect(),
            ..Analysis::default()
        };
        let analysis = match self.book_move(resources, &moves) {
            // A host waits for its move for ever, so even a bug must end in one.
            None => catch_unwind(AssertUnwindSafe(|| self.search(resources, &moves))).unwrap_or_else(|_| {
                self.notice("internal error in the search; this move is not searched".to_owned());
                unsearched(moves.first().copied())
            }),
            from_the_book => unsearched(from_the_book),
        };
        resources.tablebases.take_warnings().into_iter().for_each(|warning| self.notice(warning));
        analysis
    }

    fn notice(&self, text: String) {
        (self.listener)(Event::Notice(text));
    }

    /// Analysis and the search for a mate want the engine's own opinion.
    fn book_move(&self, resources: &mut Resources, allowed: &[Move]) -> Option<Move> {
        let is_playing =
            !self.options.analyse_mode && !self.limits.infinite && self.limits.search.mate.is_none();
        let is_early = self.game.position().fullmove_number() <= self.options.book_depth;
        let book = resources.book.as_ref().filter(|_| self.options.own_book && is_playing && is_early)?;
        let random = (!self.options.best_book_move).then_some(&mut resources.random);
        match book.moves_in(&self.game) {
            Ok(mut entries) => {
                entries.retain(|entry| allowed.contains(&entry.mv));
                book::choose(&entries, &self.game, random).inspect(|_| self.notice("book move".to_owned()))
            }
            Err(cause) => {
                self.notice(format!("{cause}; playing without a book"));
                resources.book = None;
                None
            }
        }
    }

    fn allowed_moves(&self) -> Vec<Move> {
        let legal = self.game.position().legal_moves();
        let chosen: Vec<Move> = legal.iter().copied().filter(|mv| self.limits.moves.contains(mv)).collect();
        if chosen.is_empty() { legal } else { chosen }
    }

    fn resume(&self, loaded: &[Snapshot], request: &Request) -> Option<Report> {
        let report = loaded.iter().find_map(|snapshot| snapshot.report_for(request));
        let position = loaded.first()?.game.position();
        if position.key() != self.game.position().key() {
            self.notice(format!(
                "the loaded analysis is of another position ({position}); only its hash table is used"
            ));
        } else if report.is_none() {
            self.notice(
                "the loaded analysis had other moves, lines or history; only its hash table is used"
                    .to_owned(),
            );
        }
        report
    }

    fn search(&self, resources: &mut Resources, moves: &[Move]) -> Analysis {
        let (options, root) = (&self.options, self.game.position());
        // A search for a mate promises a true answer, at any level.
        let level =
            SkillLevel::of(options, resources.game_seed).filter(|_| self.limits.search.mate.is_none());
        // Perfect endings would be out of character for a weakened engine.
        let tablebase = TablebaseProber::new(&resources.tablebases, options).filter(|_| level.is_none());
        let ranking = tablebase.as_ref().and_then(|tablebase| tablebase.rank(&self.game, moves));
        let probes = !ranking.as_ref().is_some_and(|ranking| ranking.ensures_progress);
        let mut request = Request {
            game: &self.game,
            root_moves: ranking
                .map_or_else(|| moves.iter().copied().map(RootMove::from).collect(), |ranking| ranking.moves),
            lines: options.lines as usize,
            limits: self.limits.search,
            tablebase: tablebase.as_ref().filter(|_| probes).map(|tablebase| tablebase as &dyn Tablebase),
            skill: level.map(|level| level.skill).unwrap_or_default(),
            resume: None,
            started: self.started,
        };
        if let Some(clock) = &mut request.limits.clock {
            clock.overhead = Duration::from_millis(options.move_overhead_ms.into());
        }
        request.limits.soft_nodes = level.map(|level| level.nodes);

        let saver = &resources.saver;
        let resumed = saver.loaded().and_then(|loaded| self.resume(&loaded, &request));
        request.resume = resumed.as_ref().filter(|_| level.is_none());
        match level {
            // What a weakened engine sees is not worth saving.
            Some(_) => saver.forget(),
            None => {
                let (game, report) = (self.game.clone(), resumed.clone().unwrap_or_default());
                saver.begin(
                    Snapshot { game, root_moves: moves.to_vec(), report },
                    resources.searcher.evaluation(),
                );
            }
        }

        let model = resources.searcher.evaluation().wdl_model();
        let observer = |progress: Progress| {
            (self.listener)(match progress {
                Progress::Lines { report, hash_full } => {
                    saver.update(&report);
                    Event::Progress(Analysis::new(report, hash_full, root, &model))
                }
                Progress::Find(find) => Event::Find(Find::new(find, root, &model)),
                Progress::RootMove { mv, number, depth } => Event::CurrentMove { mv, number, depth },
            });
        };
        let report = resources.searcher.search(&request, &self.control, Some(&observer));
        Analysis::new(report, resources.searcher.hash_full(), root, &model)
    }
}
