//! Sharing the positions of games among engines, and gathering what they find.

use std::{
    io, mem,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use plumb_engine::{Control, Engine, Limits};
use plumb_formats::pgn::{BadGame, Game};

use super::{
    PositionResult, Review,
    course::Course,
    examine::{Stretch, StretchResults},
    remove_annotations, verdict,
};
use crate::pool;

/// What of each game is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    MainLine,
    /// The user's variations too, but not those that a review has added.
    AllLines,
    /// The main line, unless the game carries a review of all of it.
    Unreviewed,
}

impl Scope {
    pub fn position_count(self, game: &Game) -> usize {
        self.courses(game).iter().map(|course| course.searched().len()).sum()
    }

    /// The main line comes first.
    fn courses(self, game: &Game) -> Vec<Course> {
        let mut courses = vec![Course::main_line(game)];
        match self {
            Self::MainLine => {}
            Self::AllLines => {
                let mut own = game.clone();
                remove_annotations(&mut own);
                courses.extend(own.variations().into_iter().map(|first| Course::variation(&own, first)));
            }
            Self::Unreviewed => courses.retain(|course| {
                Review::read_back(game).is_none_or(|review| review.moves.len() + 1 < course.searched().len())
            }),
        }
        courses
    }
}

/// Engines that review games together, each on its own thread.
pub struct Reviewer {
    engines: Vec<Engine>,
    limits: Limits,
    scope: Scope,
    control: Arc<Control>,
}

/// What happens in the review of many games. Events come in the games' order.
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
enum Item<Work> {
    Work(Work),
    Marker(Marker),
}

enum Marker {
    EndOfCourse(Arc<Course>),
    EndOfGame { number: u64, game: Box<Game>, fault: Option<BadGame> },
    Event(Event),
}

impl Reviewer {
    /// `limits` apply to the first look at each position. There must be at least one engine.
    pub fn new(engines: Vec<Engine>, limits: Limits) -> Self {
        assert!(!engines.is_empty(), "a review needs an engine");
        Self { engines, limits, scope: Scope::default(), control: Arc::default() }
    }

    pub fn covering(self, scope: Scope) -> Self {
        Self { scope, ..self }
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
        let (mut done, total) = (0, self.scope.position_count(game));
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
        let (limits, scope, control) = (&self.limits, self.scope, &self.control);
        let tasks = games.flat_map(|(number, game)| match game {
            Ok(Ok(game)) => divide(number, game, None, scope),
            Ok(Err(mut bad)) => match bad.salvaged.take() {
                Some(game) => divide(number, *game, Some(bad), scope),
                None => vec![Item::Marker(Marker::Event(Event::Skipped(bad)))],
            },
            Err(error) => vec![Item::Marker(Marker::Event(Event::Failed(error)))],
        });
        let work = |engine: &mut Engine, task: Item<Stretch>, is_abandoned: &AtomicBool| match task {
            Item::Work(stretch) => {
                let gives_up = || is_abandoned.load(Ordering::Relaxed) || control.is_stopped();
                Item::Work(stretch.examine(engine, limits, gives_up))
            }
            Item::Marker(marker) => Item::Marker(marker),
        };
        let mut gathered = Gathered::default();
        pool::run_in_order(&mut self.engines, tasks, work, |item| match item {
            Item::Marker(Marker::EndOfCourse(_) | Marker::EndOfGame { .. }) if control.is_stopped() => {
                ControlFlow::Continue(())
            }
            item => gathered.take(item).map_or(ControlFlow::Continue(()), &mut listen),
        })
    }
}

fn divide(number: u64, game: Game, fault: Option<BadGame>, scope: Scope) -> Vec<Item<Stretch>> {
    let mut tasks = Vec::new();
    for course in scope.courses(&game).into_iter().map(Arc::new) {
        tasks.extend(Stretch::all_of(&course).into_iter().map(Item::Work));
        tasks.push(Item::Marker(Marker::EndOfCourse(course)));
    }
    tasks.push(Item::Marker(Marker::EndOfGame { number, game: Box::new(game), fault }));
    tasks
}

/// What has come back of the game in hand.
#[derive(Default)]
struct Gathered {
    findings: Vec<PositionResult>,
    lines: Vec<Review>,
}

impl Gathered {
    fn take(&mut self, item: Item<StretchResults>) -> Option<Event> {
        match item {
            Item::Work(found) => {
                let count = found.position_count();
                found.add_to(&mut self.findings);
                Some(Event::Searched(count))
            }
            Item::Marker(Marker::EndOfCourse(course)) => {
                let moves = verdict::judge(&course, course.searched().start, &mem::take(&mut self.findings));
                self.lines.push(Review::new(moves));
                None
            }
            Item::Marker(Marker::EndOfGame { number, game, fault }) => {
                let mut lines = mem::take(&mut self.lines).into_iter();
                let main_line = lines.next().or_else(|| Review::read_back(&game))?;
                Some(Event::Reviewed {
                    number,
                    game,
                    review: Review { variations: lines.collect(), ..main_line },
                    fault,
                })
            }
            Item::Marker(Marker::Event(event)) => Some(event),
        }
    }
}
