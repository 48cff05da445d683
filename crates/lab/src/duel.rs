//! A match of two nets at a fixed number of nodes, in this process. It needs no idle machine.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::Result;
use plumb_engine::lock;
use plumb_eval::{EvalKind, nnue::Network};

use crate::{
    arena::{openings::random_for, statistics::Pentanomial},
    data::Record,
    selfplay::{game, starts::Start},
    tables::Tables,
    teacher::{self, NodeLimit, Teacher},
};

pub struct Duel {
    pub pairs: u64,
    pub nodes: u64,
    /// Decides the openings.
    pub seed: u64,
    pub threads: usize,
    pub tables: Option<Arc<Tables>>,
}

impl Duel {
    /// The challenger's results. `after_game` sees each game, and ends the match by returning false.
    pub fn play(
        &self,
        challenger: &Arc<Network>,
        holder: &Arc<Network>,
        after_game: impl Fn(&Record) -> Result<bool> + Sync,
    ) -> Result<Pentanomial> {
        let player = |net: &Arc<Network>| {
            Teacher::new(EvalKind::Nnue(net.clone()), NodeLimit::Hard(self.nodes), self.tables.clone())
        };
        let boards = (0..self.threads).map(|_| Ok([player(challenger)?, player(holder)?]));
        let (begun, results) = (AtomicU64::new(0), Mutex::new(Pentanomial::default()));
        teacher::employ(boards.collect::<Result<_>>()?, |players| {
            while let number = begun.fetch_add(1, Relaxed)
                && number < self.pairs
            {
                players[1].new_game();
                let start = Start::Theory.position(&mut players[1], &mut random_for(self.seed, number));
                let mut points = 0.0;
                for challengers_color in [start.turn(), !start.turn()] {
                    players.iter_mut().for_each(Teacher::new_game);
                    let record = game::play(players, start.clone(), 1, true);
                    points += record.outcome.points(challengers_color);
                    players.reverse();
                    if !after_game(&record)? {
                        return Ok(());
                    }
                }
                lock(&results).0[(2.0 * points) as usize] += 1;
            }
            Ok(())
        })?;
        Ok(*lock(&results))
    }
}
