//! Sharing the positions of games among engines, and gathering what they find.

use std::{
    io, mem,
    ops::{ControlFlow, Range},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use plumb_engine::{Control, Engine, Limits};
use plumb_formats::pgn::{BadGame, Game};

use super::{
    Review,
    examine::{Finding, MainLine},
    pool,
};

/// A game is cut into stretches of this many positions, each searched from an empty hash table. So one
/// game keeps several engines busy, and what they find does not depend on how many there are.
const STRETCH: usize = 8;

/// Engines that review games together, each on its own thread.
pub struct Reviewer {
    engines: Vec<Engine>,
    limits: Limits,
    control: Arc<Control>,
}

/// News from the review of many games. It comes in the games' order.
pub enum Event {
    /// So many more positions have been searched. A game has one more than it has plies.
    Searched(usize),
    Reviewed {
        number: u64,
        game: Box<Game>,
        review: Review,
        /// Why only part of the game could be read.
        fault: Option<BadGame>,
    },
    Skipped(BadGame),
    /// The games could be read no further.
    Failed(io::Error),
}

/// What passes through the pool: a stretch on its way to an engine or back, or something that only has
/// to keep its place in the order.
enum Item<Stretch> {
    Stretch(Stretch),
    EndOfGame { number: u64, game: Box<Game>, line: Arc<MainLine>, fault: Option<BadGame> },
    Other(Event),
}

type Task = Item<(Arc<MainLine>, Range<usize>)>;

impl Reviewer {
    /// `limits` apply to each position. There must be at least one engine.
    pub fn new(engines: Vec<Engine>, limits: Limits) -> Self {
        assert!(!engines.is_empty(), "a review needs an engine");
        Self { engines, limits, control: Arc::default() }
    }

    /// Lets another thread end the work after the positions in hand. Unfinished games get no review.
    pub fn stopped_by(self, control: Arc<Control>) -> Self {
        Self { control, ..self }
    }

    /// Reviews one game. `progress` hears how many positions of how many are done, and may cancel.
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Option<Review> {
        let (mut done, total) = (0, game.main_line().count() + 1);
        let flow = self.review_all([(1, Ok(Ok(game.clone())))].into_iter(), |event| match event {
            Event::Searched(more) => {
                done += more;
                progress(done, total).map_break(|()| None)
            }
            Event::Reviewed { review, .. } => ControlFlow::Break(Some(review)),
            Event::Skipped(_) | Event::Failed(_) => ControlFlow::Break(None),
        });
        flow.break_value().flatten()
    }

    /// Reviews numbered games until they end or `listen` breaks. Only a few are held at a time.
    pub fn review_all<Reason>(
        &mut self,
        games: impl Iterator<Item = (u64, io::Result<Result<Game, BadGame>>)>,
        mut listen: impl FnMut(Event) -> ControlFlow<Reason>,
    ) -> ControlFlow<Reason> {
        let tasks = games.flat_map(|(number, game)| match game {
            Ok(Ok(game)) => divide(number, game, None),
            Ok(Err(mut bad)) => match bad.salvaged.take() {
                Some(game) => divide(number, *game, Some(bad)),
                None => vec![Item::Other(Event::Skipped(bad))],
            },
            Err(error) => vec![Item::Other(Event::Failed(error))],
        });
        let (limits, control) = (&self.limits, &self.control);
        let work = |engine: &mut Engine, task: Task, is_abandoned: &AtomicBool| match task {
            Item::Stretch((line, range)) => {
                let gives_up = || is_abandoned.load(Ordering::Relaxed) || control.is_stopped();
                Item::Stretch(line.examine(range, engine, limits, gives_up))
            }
            Item::EndOfGame { number, game, line, fault } => Item::EndOfGame { number, game, line, fault },
            Item::Other(event) => Item::Other(event),
        };
        let mut findings: Vec<Finding> = Vec::new();
        pool::run_in_order(&mut self.engines, tasks, work, |item| match item {
            Item::Stretch(found) => {
                let count = found.len();
                findings.extend(found);
                listen(Event::Searched(count))
            }
            Item::EndOfGame { .. } if control.is_stopped() => ControlFlow::Continue(()),
            Item::EndOfGame { number, game, line, fault } => {
                listen(Event::Reviewed { number, game, review: line.judge(mem::take(&mut findings)), fault })
            }
            Item::Other(event) => listen(event),
        })
    }
}

/// A game's stretches, from its end back to its start.
fn divide(number: u64, game: Game, fault: Option<BadGame>) -> Vec<Task> {
    let line = Arc::new(MainLine::of(&game));
    let ends = (1..=line.position_count()).rev().step_by(STRETCH);
    let mut tasks: Vec<Task> =
        ends.map(|end| Item::Stretch((line.clone(), end.saturating_sub(STRETCH)..end))).collect();
    tasks.push(Item::EndOfGame { number, game: Box::new(game), line, fault });
    tasks
}
