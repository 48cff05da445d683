//! Judging games of the library, and storing each review as it is finished.

use std::{collections::HashSet, ops::ControlFlow, sync::Arc};

use plumb_analysis::review::Reviewer;
use plumb_engine::{Control, Engine, Event, Limits};
use plumb_formats::pgn::Game;
use plumb_library::{Error, Filter, Library, Review};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::{
    error::{Result, invalid, no_such},
    limits::{REVIEW_NODES, within},
    socket::settings::Settings,
    wire,
};

const DEFAULT_NODES: u64 = 100_000;

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ReviewRequest {
    games: Option<Vec<i64>>,
    #[ts(type = "Record<string, string | undefined> | null")]
    filter: Option<Map<String, Value>>,
    nodes: Option<u64>,
    again: bool,
    settings: Settings,
}

/// A request that has been checked. A job keeps it in its file.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub ids: Vec<i64>,
    nodes: u64,
    again: bool,
    threads: u64,
    syzygy_path: String,
}

#[derive(Serialize, TS)]
pub struct ReviewProgress {
    game: i64,
    positions_done: usize,
    positions: usize,
    games_done: usize,
    games: usize,
}

pub enum Step {
    Searched(ReviewProgress),
    Reviewed { game: i64, review: Review, games_done: usize },
}

impl ReviewRequest {
    pub fn plan(self, library: &Library) -> Result<Plan> {
        let nodes = within("nodes", self.nodes.unwrap_or(DEFAULT_NODES), 1..=REVIEW_NODES)?;
        self.settings.check()?;
        let mut ids = match (self.games, self.filter) {
            (Some(mut ids), None) => {
                let mut known: HashSet<i64> = library.ids(&Filter::among(ids.clone()))?.into_iter().collect();
                if let Some(unknown) = ids.iter().find(|id| !known.contains(id)) {
                    return Err(no_such("game", unknown));
                }
                ids.retain(|id| known.remove(id));
                ids
            }
            (None, Some(filter)) => library.ids(&wire::filter_of_object(filter)?)?,
            _ => return Err(invalid("a review needs either games or a filter")),
        };
        if !self.again {
            ids = library.lack_reviews(&ids)?;
        }
        let Settings { threads, syzygy_path, .. } = self.settings;
        Ok(Plan { ids, nodes, again: self.again, threads, syzygy_path })
    }
}

impl Plan {
    /// Starts at the game in this place. `listen` says whether to go on.
    pub fn run(
        &self,
        library: &Library,
        first: usize,
        stop: Arc<Control>,
        notice: impl Fn(&str) + Clone + Send + Sync + 'static,
        mut listen: impl FnMut(Step) -> Result<bool>,
    ) -> Result<()> {
        let limits = Limits::default().nodes(self.nodes);
        let mut reviewer = Reviewer::new(self.engines(&notice)?, limits).stopped_by(stop);
        for (games_done, &id) in self.ids.iter().enumerate().skip(first) {
            let Some(game) = self.load(library, id, &notice)? else { continue };
            let mut is_wanted = Ok(true);
            let mut report = |positions_done: usize, positions: usize| {
                let games = self.ids.len();
                is_wanted = listen(Step::Searched(ReviewProgress {
                    game: id,
                    positions_done,
                    positions,
                    games_done,
                    games,
                }));
                if matches!(is_wanted, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let has_begun = report(0, game.main_line().count() + 1).is_continue();
            let review = has_begun.then(|| reviewer.review(&game, report)).flatten();
            let Some(review) = review else { return is_wanted.map(drop) };
            let review = Review { review, nodes: self.nodes };
            if !library.set_review(id, &game, &review)? {
                notice(&format!("game {id} changed during its review, which no longer fits it"));
            } else if !listen(Step::Reviewed { game: id, review, games_done: games_done + 1 })? {
                break;
            }
        }
        Ok(())
    }

    /// `None` for a game to pass over: since the batch began, another tab may have deleted or reviewed it.
    fn load(&self, library: &Library, id: i64, notice: &impl Fn(&str)) -> Result<Option<Game>> {
        if !self.again && library.lack_reviews(&[id])?.is_empty() {
            return Ok(None);
        }
        match library.record(id) {
            Ok(record) => return Ok(Some(record.game)),
            Err(Error::NotFound(..)) => {}
            Err(error) if error.is_damage() => notice(&error.to_string()),
            Err(error) => return Err(error.into()),
        }
        Ok(None)
    }

    /// One for each thread, set up as `plumb review` does, so that both give the same verdicts.
    fn engines(&self, notice: &(impl Fn(&str) + Clone + Send + Sync + 'static)) -> Result<Vec<Engine>> {
        let engine = |index: u64| {
            let notice = notice.clone();
            let mut engine = Engine::with_listener(move |event| match event {
                Event::Notice(message) if index == 0 => notice(&message),
                _ => {}
            });
            engine.configure(|options| options.syzygy_path = self.syzygy_path.clone()).map_err(invalid)?;
            Ok(engine)
        };
        (0..self.threads.max(1)).map(engine).collect()
    }
}
