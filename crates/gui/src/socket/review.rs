//! `review`: judging games of the library, and storing each review as it is finished.

use std::{collections::HashSet, ops::ControlFlow, sync::Arc};

use plumb_analysis::review::Reviewer;
use plumb_engine::{Engine, Event, Limits};
use plumb_formats::pgn::Game;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::{job::Job, message::Message, settings::Settings};
use crate::{
    app::App,
    error::{Result, invalid, no_such},
    limits::{REVIEW_NODES, within},
    parameters::Parameters,
    store::{Filter, Store},
    wire::ReviewJson,
};

const DEFAULT_NODES: u64 = 100_000;

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "ReviewRequest")]
pub struct Review {
    games: Option<Vec<i64>>,
    #[ts(type = "Record<string, string | undefined> | null")]
    filter: Option<Map<String, Value>>,
    nodes: Option<u64>,
    again: bool,
    settings: Settings,
}

#[derive(Serialize, TS)]
pub struct ReviewProgress {
    game: i64,
    positions_done: usize,
    positions: usize,
    games_done: usize,
    games: usize,
}

impl Review {
    pub fn run(self, app: &App, job: &Job) -> Result<Message> {
        let nodes = within("nodes", self.nodes.unwrap_or(DEFAULT_NODES), 1..=REVIEW_NODES)?;
        self.settings.check()?;
        let ids = self.wanted(&app.store)?;
        let mut reviewer = Reviewer::new(self.engines(job)?, Limits::default().nodes(nodes))
            .stopped_by(Arc::clone(&job.stops.first));
        for (games_done, &id) in ids.iter().enumerate().take_while(|_| !job.is_stopped()) {
            let Some(game) = self.load(&app.store, id, job)? else { continue };
            let progress = |positions_done: usize, positions: usize| {
                if job.is_stopped() {
                    return ControlFlow::Break(());
                }
                let progress =
                    ReviewProgress { game: id, positions_done, positions, games_done, games: ids.len() };
                job.send(Message::Reviewing(progress));
                ControlFlow::Continue(())
            };
            _ = progress(0, game.main_line().count() + 1);
            let Some(review) = reviewer.review(&game, progress) else { break };
            let review = ReviewJson::new(&review, nodes);
            match app.store.set_review(id, &game, &review)? {
                true => job.send(Message::Reviewed { game: id, review }),
                false => job.notice(&format!("game {id} changed during its review, which no longer fits it")),
            }
        }
        Ok(job.done())
    }

    fn wanted(&self, store: &Store) -> Result<Vec<i64>> {
        let mut ids = match (&self.games, &self.filter) {
            (Some(ids), None) => {
                let known: HashSet<i64> = store.ids(&Filter::all().among(ids))?.into_iter().collect();
                if let Some(unknown) = ids.iter().find(|id| !known.contains(id)) {
                    return Err(no_such("game", unknown));
                }
                ids.clone()
            }
            (None, Some(filter)) => {
                let mut parameters = Parameters::of_object(filter.clone());
                let filter = Filter::take_from(&mut parameters)?;
                parameters.finish()?;
                store.ids(&filter)?
            }
            _ => return Err(invalid("a review needs either games or a filter")),
        };
        let reviewed = if self.again { Vec::new() } else { store.reviewed_to_the_end(&ids)? };
        let mut seen = HashSet::<i64>::from_iter(reviewed);
        ids.retain(|&id| seen.insert(id));
        Ok(ids)
    }

    /// `None` for a game to pass over: since the batch began, another tab may have deleted or reviewed it.
    fn load(&self, store: &Store, id: i64, job: &Job) -> Result<Option<Game>> {
        let is_wanted = self.again || store.reviewed_to_the_end(&[id])?.is_empty();
        let record = store.records(&[id])?.pop().filter(|_| is_wanted);
        Ok(record.and_then(|record| record.game().inspect_err(|cause| job.notice(&cause.to_string())).ok()))
    }

    /// One for each thread, set up as `plumb review` does, so that both give the same verdicts.
    fn engines(&self, job: &Job) -> Result<Vec<Engine>> {
        let engine = |index: u64| {
            let job = job.clone();
            let mut engine = Engine::with_listener(move |event| match event {
                Event::Notice(message) if index == 0 => job.notice(&message),
                _ => {}
            });
            engine
                .configure(|options| options.syzygy_path = self.settings.syzygy_path.clone())
                .map_err(invalid)?;
            Ok(engine)
        };
        (0..self.settings.threads).map(engine).collect()
    }
}
