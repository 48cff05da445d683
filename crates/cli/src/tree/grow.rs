//! `plumb tree FILE grow`.

use std::{
    io::{self, Write},
    num::NonZero,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use plumb_analysis::tree::{Crew, DEFAULT_WIDTH, Graph, Growth, MOST_WIDTH, Progress, Store, default_nodes};
use plumb_board::{Color, Variant};
use plumb_engine::Event;

use super::{Access, RootArgs, count, show, variant_of};
use crate::{analyse::queue::why_it_is_over, interrupt::Interrupts, score, solve};

/// Progress is told whenever the run has lasted this much longer, by ratio, but within these bounds.
const REPORT_RATIO: f64 = 0.25;
const REPORT_PERIOD: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(600)];

#[derive(clap::Args)]
#[command(after_help = "Without a limit, it runs until Ctrl-C. --root moves the tree's root.")]
pub struct Args {
    #[command(flatten)]
    root: RootArgs,
    /// Stop after so many seconds
    #[arg(long, value_name = "S", value_parser = solve::seconds)]
    seconds: Option<Duration>,
    /// Stop after so many hours
    #[arg(long, value_name = "H", value_parser = hours, conflicts_with = "seconds")]
    hours: Option<Duration>,
    /// Stop after so many nodes in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    total_nodes: Option<u64>,
    /// Nodes for each search [default: 50,000 times the square root of the seconds, or 3 million]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    width: WidthArgs,
    /// Threads, each on a position of its own [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
    /// How many of those instead check what another skips; at most half [default: a quarter]
    #[arg(long, value_name = "N")]
    full_depth_threads: Option<u32>,
    /// The size of all hash tables together [default: 64 for each thread]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    hash: Option<u32>,
    /// Set a UCI option, as in --option SyzygyPath=tables; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct WidthArgs {
    /// The centipawns that a ply costs a line: more grows a broader tree, and less a deeper one
    #[arg(long = "width", value_name = "CP", default_value_t = DEFAULT_WIDTH)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_WIDTH)))]
    pub centipawns: u32,
}

fn hours(text: &str) -> Result<Duration, &'static str> {
    let hours = text.parse::<f64>().ok().filter(|hours| *hours > 0.0 && *hours <= 1e5);
    hours
        .map(|hours| Duration::from_secs_f64(hours * 3600.0))
        .ok_or("it must be a number above 0, up to 100000")
}

impl Args {
    pub fn run(self, path: &Path) -> Result<()> {
        let (crew, interrupts) = (self.crew()?, Interrupts::catch()?);
        let (file, root) = self.root.open(path, Access::Create)?;
        if let Some(why) = why_it_is_over(root.position()) {
            bail!("there is nothing to grow: {why}");
        }
        file.set_root(&root)?;
        let time = self.seconds.or(self.hours);
        let nodes = self.nodes.unwrap_or_else(|| default_nodes(time, self.total_nodes));
        let growth =
            Growth { root: &root, nodes, width: self.width.centipawns, time, total_nodes: self.total_nodes };

        let mut reporter = Reporter { started: Instant::now(), next: REPORT_PERIOD[0] };
        let (is_stopped, notice) =
            (|| interrupts.first.is_stopped(), |text| solve::show_notice(Event::Notice(text)));
        let progress =
            crew.grow(file, &growth, is_stopped, notice, |graph, progress| reporter.tell(graph, progress))?;
        let ending =
            if progress.is_complete { "; no search is left that could change the choice" } else { "" };
        _ = writeln!(io::stderr(), "Made {} of {} nodes in all{ending}.", searches(progress), progress.nodes);
        let view = file.read(|tree| Graph::new(tree, &root).view(variant_of(&root)))?;
        show::print_view(&root, &view, None, self.json)
    }

    fn crew(&self) -> Result<Crew> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get) as u32;
        let threads = self.threads.unwrap_or(cores);
        let full_depth_threads = self.full_depth_threads.unwrap_or(threads / 4);
        if full_depth_threads > threads / 2 {
            bail!(
                "each full-depth thread needs an ordinary one, so {threads} threads allow at most {}",
                threads / 2
            );
        }
        let configure = |engine: &mut _| solve::set_options(engine, &self.options);
        Crew::new((threads, full_depth_threads), self.hash.unwrap_or(64 * threads), configure)
    }
}

fn searches(progress: Progress) -> String {
    count(progress.searches, "search", "searches")
}

struct Reporter {
    started: Instant,
    next: Duration,
}

impl Reporter {
    fn tell(&mut self, graph: &Graph, progress: Progress) {
        let elapsed = self.started.elapsed();
        if elapsed < self.next {
            return;
        }
        self.next = elapsed + elapsed.mul_f64(REPORT_RATIO).clamp(REPORT_PERIOD[0], REPORT_PERIOD[1]);
        let view = graph.view(Variant::Standard);
        let moves = view
            .moves
            .iter()
            .take(3)
            .map(|it| format!("{} {}", it.san, score::text(it.score.for_side(Color::White))));
        let (time, moves) =
            (humantime::format_duration(Duration::from_secs(elapsed.as_secs())), moves.collect::<Vec<_>>());
        let positions = count(view.positions, "position", "positions");
        _ = writeln!(io::stderr(), "{time}, {}, {positions}: {}", searches(progress), moves.join(", "));
    }
}
