//! Plays pairs of games side by side, for whoever directs them: a match or a tuning run.

use std::{sync::Mutex, thread};

use anyhow::{Context, Result};

use super::{
    adjudication::Adjudication,
    fault::Fault,
    game::{PlayedGame, Referee},
    limits::Limits,
    openings::{OpeningFlags, Openings},
    player::Player,
    spec::{EngineSpec, Setting},
};

/// The flags that say how games are played.
#[derive(clap::Args)]
pub struct Conditions {
    /// Games at once [default: as many as fit the cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    #[command(flatten)]
    pub openings: OpeningFlags,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    adjudication: Adjudication,
}

/// Two games from one opening, with the colours swapped.
pub struct Pairing {
    /// Counted from 0. It chooses the opening.
    pub number: u64,
    /// Options for the first and the second engine, beyond those in their specs.
    pub settings: [Vec<Setting>; 2],
}

impl Pairing {
    /// Names one of the pair's games: `7.2` is the second game of the seventh pair.
    pub fn round(&self, played: &PlayedGame) -> String {
        format!("{}.{}", self.number + 1, played.white + 1)
    }
}

/// Decides which pairs are played, and takes their results as they come.
pub trait Director: Send {
    fn next_pairing(&mut self) -> Option<Pairing>;
    fn record(&mut self, pairing: &Pairing, games: &[PlayedGame; 2]) -> Result<()>;
}

pub struct Runner<'a> {
    pub openings: Openings,
    conditions: &'a Conditions,
    specs: [&'a EngineSpec; 2],
}

impl<'a> Runner<'a> {
    pub fn new(specs: [&'a EngineSpec; 2], conditions: &'a Conditions) -> Result<Self> {
        Ok(Self { openings: Openings::load(&conditions.openings)?, conditions, specs })
    }

    pub fn start_players(&self) -> Result<[Player; 2]> {
        let start = |spec| Player::start(spec, self.openings.variant, self.conditions.limits.timeout);
        Ok([start(self.specs[0])?, start(self.specs[1])?])
    }

    /// Plays until the director has no more pairs. After an error, the pairs in progress are finished.
    /// `players` take the first board; engines for the others are started as they get their first pair.
    pub fn run(&self, players: [Player; 2], director: &mut impl Director) -> Result<()> {
        let shared = Mutex::new((director, Ok(())));
        let lock = || shared.lock().expect("no board panics");
        let board = |mut players: Option<[Player; 2]>| {
            let next = || Some(lock()).filter(|shared| shared.1.is_ok())?.0.next_pairing();
            while let Some(pairing) = next() {
                let games = self.play_pair(&mut players, &pairing);
                let (director, outcome) = &mut *lock();
                let recorded = games.and_then(|games| director.record(&pairing, &games));
                if outcome.is_ok() {
                    *outcome = recorded;
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.boards() {
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, || board(None)) {
                    lock().1 = Err(error).context("cannot start so many games at once");
                }
            }
            board(Some(players));
        });
        shared.into_inner().expect("no board panics").1
    }

    fn boards(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = self.specs[0].threads().max(self.specs[1].threads());
        self.conditions.concurrency.map_or(cores / threads, usize::from)
    }

    fn play_pair(&self, players: &mut Option<[Player; 2]>, pairing: &Pairing) -> Result<[PlayedGame; 2]> {
        let players = match players {
            Some(players) => players,
            None => players.insert(self.start_players()?),
        };
        let prepare = |engine: usize| -> Result<Vec<String>> {
            let commands = players[engine].commands_to_set(&pairing.settings[engine]);
            let commands = commands.with_context(|| format!("engine '{}'", self.specs[engine].text))?;
            Ok([commands, vec!["ucinewgame".to_owned()]].concat())
        };
        let preparations = [prepare(0)?, prepare(1)?];
        let opening = self.openings.get(pairing.number);
        let Conditions { limits, adjudication, .. } = self.conditions;
        let mut play = |white| -> Result<PlayedGame> {
            let referee = Referee::new(&opening, self.openings.variant, limits, adjudication);
            let played = referee.play(players, &preparations, white);
            if let Some((engine, fault @ (Fault::Crash | Fault::Hang))) = played.fault() {
                players[engine]
                    .restart()
                    .with_context(|| format!("an engine {fault}, and cannot be restarted"))?;
            }
            Ok(played)
        };
        Ok([play(0)?, play(1)?])
    }
}
