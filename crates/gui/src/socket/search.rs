//! A socket's engine, and the relaying of its searches.

use std::{
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use plumb_board::Game;
use plumb_engine::{Analysis, Engine, Event, Limits, Options};
use plumb_library::AnalysisDescription;

use super::{
    bookmarks::Bookmarks,
    job::Job,
    message::{FindJson, Info, Message},
};
use crate::error::{Result, invalid};

/// How soon a stop is noticed.
const POLL: Duration = Duration::from_millis(4);
/// The first depths come faster than a screen can show them.
const BETWEEN_INFOS: Duration = Duration::from_millis(60);

pub struct Session {
    pub engine: Engine,
    events: Receiver<Event>,
    /// A description of the engine's latest search, if that was an analysis and can be saved.
    pub latest_analysis: Option<AnalysisDescription>,
    pub bookmarks: Bookmarks,
}

impl Session {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let engine = Engine::with_listener(move |event| _ = sender.send(event));
        Self { engine, events, latest_analysis: None, bookmarks: Bookmarks::default() }
    }

    /// Readies the engine for another search.
    pub fn configure(&mut self, options: Options) -> Result<()> {
        self.engine.configure(|current| *current = options).map_err(invalid)?;
        self.latest_analysis = None;
        Ok(())
    }

    /// Searches, and tells the client how it goes. The last `info` is always the result.
    pub fn search(&mut self, game: &Game, limits: &Limits, job: &Job) -> Analysis {
        self.search_and_tell(game, limits, job, |_| {})
    }

    /// The same, and `tell` hears each event first.
    pub fn search_and_tell(
        &mut self,
        game: &Game,
        limits: &Limits,
        job: &Job,
        mut tell: impl FnMut(&Event),
    ) -> Analysis {
        let root = game.position();
        let (mut unsent, mut next_info) = (None, Instant::now());
        self.engine.start(game, limits);
        loop {
            match self.events.recv_timeout(POLL).inspect(&mut tell) {
                Ok(Event::Progress(analysis)) => unsent = Some(analysis),
                Ok(Event::Find(find)) => job.send(Message::Find(FindJson::new(root, &find))),
                Ok(Event::Notice(message)) => job.notice(&message),
                Ok(Event::Finished(analysis)) => {
                    self.engine.wait();
                    Info::new(root, &analysis).into_iter().for_each(|info| job.send(Message::Info(info)));
                    return analysis;
                }
                _ => {}
            }
            if job.is_stopped() {
                self.engine.stop();
            } else if Instant::now() >= next_info
                && let Some(info) = unsent.take().and_then(|analysis| Info::new(root, &analysis))
            {
                job.send(Message::Info(info));
                next_info = Instant::now() + BETWEEN_INFOS;
            }
        }
    }
}
