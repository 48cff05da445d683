//! `plumb-lab compare`: nets against a base, first on the yardstick and then in a match at fixed nodes.

use std::path::PathBuf;

use anyhow::Result;
use plumb_eval::nnue::Network;

use crate::{
    duel::Duel,
    say,
    teacher::{Resources, load_net, node_count},
    yardstick::Yardstick,
};

#[derive(clap::Args)]
pub struct Args {
    /// The nets to judge
    #[arg(required = true)]
    nets: Vec<PathBuf>,
    /// The net to compare them with [default: the built-in one]
    #[arg(long, value_name = "NET")]
    base: Option<PathBuf>,
    /// Deeply scored positions, from `plumb-lab yardstick` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    yardstick: Option<PathBuf>,
    /// Pairs of games for each net to play against the base
    #[arg(long, value_name = "N", default_value_t = 0)]
    pairs: u64,
    /// Nodes a move in those games
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = node_count())]
    nodes: u64,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> Result<()> {
    let Args { pairs, nodes, seed, ref resources, .. } = args;
    let base = args.base.as_deref().map_or_else(|| Ok(Network::built_in()), load_net)?;
    let nets = args.nets.iter().map(|path| load_net(path)).collect::<Result<Vec<_>>>()?;
    let yardstick = Yardstick::load(args.yardstick.as_ref())?;
    let duel = Duel { pairs, nodes, seed, threads: resources.threads(), tables: resources.tables()? };
    let base_errors = yardstick.errors(&base);
    say(&format!("base: loss {:.6}", base_errors.loss()));
    for (path, net) in args.nets.iter().zip(&nets) {
        let errors = yardstick.errors(net);
        let (change, margin) = errors.change_from(&base_errors);
        let games = duel.play(net, &base, |_| Ok(true))?.estimate();
        let games = games.map(|estimate| format!("; {} games: {estimate}", 2 * pairs)).unwrap_or_default();
        say(&format!("{}: loss {:.6}, {change:+.2}% ± {margin:.2}{games}", path.display(), errors.loss()));
    }
    Ok(())
}
