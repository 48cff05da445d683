//! Growing a tree: many engines, each on one search of the plan.

use std::{
    collections::{HashSet, VecDeque},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use plumb_board::{Game, Move};
use plumb_engine::{Analysis, Engine, Event, Limits, OptionError, Score};

use super::{Graph, Record, Task, Tree, plan::TaskId};

/// How soon a stop is noticed.
const POLL_PERIOD: Duration = Duration::from_millis(10);
/// A plan takes time in step with the tree's size. It is kept so many times as long as it took.
const PLAN_LIFE: u32 = 10;
/// A plan holds a search for each engine, and one more for so many positions.
const POSITIONS_FOR_A_TASK: usize = 50;
/// A search that a limit leaves less than this part of the usual nodes would add more noise than knowledge.
const LEAST_SHARE: u64 = 4;

/// Where a tree is kept. Others may add to it meanwhile.
pub trait Store {
    type Error;

    fn read<T>(&self, look: impl FnOnce(&Tree) -> T) -> Result<T, Self::Error>;

    /// Once this returns, a kill cannot lose the records. Returns how many were new.
    fn add(&self, records: Vec<Record>) -> Result<usize, Self::Error>;
}

pub struct Growth<'a> {
    pub root: &'a Game,
    /// For each search.
    pub nodes: u64,
    /// What a ply costs, in centipawns.
    pub width: u32,
    pub time: Option<Duration>,
    pub total_nodes: Option<u64>,
}

impl Growth<'_> {
    /// The nodes that are left for another search, unless they are too few.
    fn nodes_left(&self, spent: u64) -> Option<u64> {
        let left = self.total_nodes.map_or(u64::MAX, |total| total.saturating_sub(spent));
        (left > self.nodes / LEAST_SHARE || spent == 0).then_some(left)
    }

    /// A search of all the root's moves can do no harm, and the root should have a score.
    fn is_worth_keeping(&self, search: &Running, cut_short: &Analysis) -> bool {
        cut_short.nodes > self.nodes / LEAST_SHARE
            || cut_short.lines.iter().any(|line| matches!(line.score, Score::Mate(_)))
            || (search.excluded.is_empty() && search.game.position().key() == self.root.position().key())
    }
}

/// What one run has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub searches: u64,
    pub nodes: u64,
    /// Whether it ended because no search could change the root's choice.
    pub is_complete: bool,
}

/// The nodes for each search of a run with these limits: a longer one gets both deeper and more searches.
pub fn default_nodes(time: Option<Duration>, total_nodes: Option<u64>) -> u64 {
    const FOR_A_SECOND: f64 = 50_000.0;
    const NODES_IN_A_SECOND: f64 = 1e6;
    const SECONDS_WITHOUT_A_LIMIT: f64 = 3600.0;
    let limits =
        [time.map(|time| time.as_secs_f64()), total_nodes.map(|nodes| nodes as f64 / NODES_IN_A_SECOND)];
    let seconds = limits.into_iter().flatten().reduce(f64::min).unwrap_or(SECONDS_WITHOUT_A_LIMIT);
    (FOR_A_SECOND * seconds.sqrt()).max(1000.0) as u64
}

/// The engines that grow a tree. Each keeps its hash table from one search to the next.
pub struct Crew {
    hands: Vec<Hand>,
    events: Receiver<(usize, Event)>,
}

struct Hand {
    engine: Engine,
    net: u32,
    search: Option<Running>,
}

struct Running {
    game: Game,
    excluded: Vec<Move>,
    nodes: u64,
    finds: Vec<Record>,
}

impl Crew {
    /// Each thread searches a position of its own, but a full-depth thread joins an ordinary one, so at most
    /// half of the `threads` can be such. They share `megabytes` of hash. `configure` sets other options.
    pub fn new<E: From<OptionError>>(
        (threads, full_depth_threads): (u32, u32),
        megabytes: u32,
        configure: impl Fn(&mut Engine) -> Result<(), E>,
    ) -> Result<Self, E> {
        let pairs = full_depth_threads.min(threads / 2);
        let (count, (sender, events)) = ((threads - pairs).max(1), mpsc::channel());
        let hand = |index: u32| {
            let (sender, helpers) = (sender.clone(), u32::from(index < pairs));
            let mut engine = Engine::with_listener(move |event| _ = sender.send((index as usize, event)));
            engine.configure(|options| {
                (options.threads, options.full_depth_threads) = (1 + helpers, helpers);
                (options.hash_megabytes, options.analyse_mode) = ((megabytes / count).max(1), true);
            })?;
            configure(&mut engine)?;
            Ok(Hand { net: engine.evaluation_id(), engine, search: None })
        };
        Ok(Self { hands: (0..count).map(hand).collect::<Result<_, E>>()?, events })
    }

    /// Grows until a limit, or until `is_stopped`. `watch` sees the graph whenever a plan is made.
    pub fn grow<S: Store>(
        mut self,
        store: &S,
        growth: &Growth,
        is_stopped: impl Fn() -> bool,
        notice: impl Fn(String),
        mut watch: impl FnMut(&Graph, Progress),
    ) -> Result<Progress, S::Error> {
        let (started, mut agenda, mut progress) = (Instant::now(), Agenda::new(), Progress::default());
        loop {
            let is_over = is_stopped() || growth.time.is_some_and(|time| started.elapsed() >= time);
            if is_over {
                self.hands.iter().for_each(|hand| hand.engine.stop());
            } else if self.hands.iter().any(|hand| hand.search.is_none()) {
                if agenda.is_outdated() {
                    store.read(|tree| watch(&agenda.renew(tree, growth, self.hands.len()), progress))?;
                }
                self.hand_out(&mut agenda, growth, progress.nodes);
            }
            if self.hands.iter().all(|hand| hand.search.is_none()) {
                let is_spent = growth.nodes_left(progress.nodes).is_none();
                return Ok(Progress { is_complete: !is_over && !is_spent, ..progress });
            }
            let keeps =
                |search: &Running, result: &Analysis| !is_over || growth.is_worth_keeping(search, result);
            let (searches, records) = (progress.searches, self.collect(&mut progress, &notice, keeps));
            if progress.searches > searches {
                store.add(records)?;
                agenda.has_news = true;
            }
        }
    }

    fn hand_out(&mut self, agenda: &mut Agenda, growth: &Growth, spent: u64) {
        let promised = self.hands.iter().flat_map(|hand| &hand.search).map(|search| search.nodes);
        let mut spent = promised.fold(spent, u64::saturating_add);
        for hand in self.hands.iter_mut().filter(|hand| hand.search.is_none()) {
            let Some(left) = growth.nodes_left(spent) else { return };
            let Some(task) = agenda.take() else { return };
            let nodes = task.nodes.unwrap_or(growth.nodes).min(left);
            spent = spent.saturating_add(nodes);
            hand.start(task, nodes);
        }
    }

    /// Waits a moment, and returns the results of the searches that have ended.
    fn collect(
        &mut self,
        progress: &mut Progress,
        notice: impl Fn(String),
        keeps: impl Fn(&Running, &Analysis) -> bool,
    ) -> Vec<Record> {
        let mut records = Vec::new();
        for (index, event) in self.events.recv_timeout(POLL_PERIOD).into_iter().chain(self.events.try_iter())
        {
            let Hand { search, net, .. } = &mut self.hands[index];
            match (event, search.as_mut()) {
                (Event::Notice(text), _) => notice(text),
                (Event::Find(find), Some(running)) => {
                    running.finds.extend(Record::of_find(&running.game, &find, *net))
                }
                (Event::Finished(analysis), Some(running)) => {
                    if keeps(running, &analysis) {
                        records.extend(Record::of_analysis(
                            &running.game,
                            &running.excluded,
                            &analysis,
                            *net,
                        ));
                    }
                    records.append(&mut running.finds);
                    (progress.searches, progress.nodes) =
                        (progress.searches + 1, progress.nodes + analysis.nodes);
                    *search = None;
                }
                _ => {}
            }
        }
        records
    }
}

impl Hand {
    fn start(&mut self, Task { position, excluded, .. }: Task, nodes: u64) {
        let allowed = position.legal_moves().into_iter().filter(|mv| !excluded.contains(mv));
        let game = Game::new(position);
        self.engine.start(&game, &Limits::default().nodes(nodes).among(allowed));
        self.search = Some(Running { game, excluded, nodes, finds: Vec::new() });
    }
}

/// The latest plan.
struct Agenda {
    tasks: VecDeque<Task>,
    /// No search is made twice in a run, whether it is still in hand or told nothing new.
    taken: HashSet<TaskId>,
    expires: Instant,
    has_news: bool,
}

impl Agenda {
    fn new() -> Self {
        Self { tasks: VecDeque::new(), taken: HashSet::new(), expires: Instant::now(), has_news: true }
    }

    fn is_outdated(&self) -> bool {
        self.has_news && (self.tasks.is_empty() || Instant::now() >= self.expires)
    }

    fn renew<'t>(&mut self, tree: &'t Tree, growth: &Growth, engines: usize) -> Graph<'t> {
        let (started, graph) = (Instant::now(), Graph::new(tree, growth.root));
        let tasks =
            graph.plan(growth.width, Some(growth.nodes)).filter(|task| !self.taken.contains(&task.id()));
        self.tasks = tasks.take(engines + graph.nodes.len() / POSITIONS_FOR_A_TASK).collect();
        (self.expires, self.has_news) = (Instant::now() + started.elapsed() * PLAN_LIFE, false);
        graph
    }

    fn take(&mut self) -> Option<Task> {
        self.tasks.pop_front().inspect(|task| _ = self.taken.insert(task.id()))
    }
}
