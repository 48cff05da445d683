//! The problem job: the keys first, and then as much else as time allows.

use std::time::{Duration, Instant};

use plumb_board::{Position, Variant};
use plumb_engine::{Control, memory};

use super::{
    Solution, Soundness,
    play::{Attack, Cut, NamedMove, Unfolder, in_board_order},
    solver::{Solver, Stopped},
};
use crate::proof::NoMemory;

const PROGRESS_PERIOD: Duration = Duration::from_millis(200);

pub struct ProblemJob<'a> {
    pub position: &'a Position,
    /// How castling is written in UCI notation.
    pub notation: Variant,
    /// The stipulation: mate in so many moves, from 1 to [`super::MAX_MOVES`].
    pub moves: u8,
    pub time: Duration,
    pub megabytes: u32,
    /// The most moves by the attacker to list in each of the solution, the set play and the tries.
    pub most_listed: usize,
    pub stop: &'a Control,
}

impl ProblemJob<'_> {
    /// `report` hears the nodes and the time a few times a second.
    pub fn run(&self, mut report: impl FnMut(u64, Duration)) -> Result<Solution, NoMemory> {
        memory::has_room_for(self.megabytes).then_some(()).ok_or(NoMemory(self.megabytes))?;
        let (started, mut next_report) = (Instant::now(), PROGRESS_PERIOD);
        let mut may_go_on = |nodes| {
            let elapsed = started.elapsed();
            if elapsed >= next_report {
                next_report = elapsed + PROGRESS_PERIOD;
                report(nodes, elapsed);
            }
            elapsed < self.time && !self.stop.is_stopped()
        };
        let (mut solver, mut solution) = (Solver::new(self.megabytes, &mut may_go_on), Solution::default());
        solution.mate = self.moves;
        solution.timed_out = self.solve(&mut solver, &mut solution).is_err();
        solution.complete = !solution.timed_out && !solution.abridged;
        solution.keys = solution.solutions.iter().map(|key| key.name.uci.clone()).collect();
        solution.verdict = match solution.solutions.as_slice() {
            [_, _, ..] => Soundness::Cooked,
            [key] if key.mate < self.moves => Soundness::Short,
            _ if solution.keys_within < self.moves => Soundness::Unknown,
            [_] => Soundness::Sound,
            [] => Soundness::NoSolution,
        };
        solution.duals = solution.solutions.iter().map(Attack::duals).sum();
        solution.nodes = solver.nodes;
        Ok(solution)
    }

    /// Whatever is in `solution` holds, wherever this is stopped.
    fn solve(&self, solver: &mut Solver, solution: &mut Solution) -> Result<(), Stopped> {
        let Solution { solutions, set_play, tries, keys_within, abridged, .. } = solution;
        for moves in 1..=self.moves {
            self.find_keys(solver, moves, solutions)?;
            *keys_within = moves;
        }
        *abridged |= !self.unfold_all(solver, solutions)?;
        if let Some(idle) = self.position.pass() {
            *abridged |= !self
                .deepen(solver, set_play, |it, depth| it.variations(&idle, &[], self.moves - 1, depth))?;
        }
        self.find_tries(solver, tries)?;
        *abridged |= !self.unfold_all(solver, tries)?;
        Ok(())
    }

    fn find_keys(&self, solver: &mut Solver, moves: u8, keys: &mut Vec<Attack>) -> Result<(), Stopped> {
        for mv in in_board_order(self.position) {
            if keys.iter().all(|key| key.name.mv != mv) && solver.mates_with(self.position, mv, moves)? {
                keys.push(Attack::new(NamedMove::new(self.position, mv, self.notation), moves));
            }
        }
        Ok(())
    }

    /// A try is a first move that exactly one defence refutes.
    fn find_tries(&self, solver: &mut Solver, tries: &mut Vec<Attack>) -> Result<(), Stopped> {
        for mv in in_board_order(self.position) {
            let after = self.position.play(mv);
            if let Some(refutation) = solver.refutation(&after, self.moves - 1, None)?
                && solver.refutation(&after, self.moves - 1, Some(refutation))?.is_none()
            {
                let attack = Attack::new(NamedMove::new(self.position, mv, self.notation), self.moves);
                tries.push(Attack {
                    refutation: Some(NamedMove::new(&after, refutation, self.notation)),
                    ..attack
                });
            }
        }
        Ok(())
    }

    fn unfold_all(&self, solver: &mut Solver, attacks: &mut Vec<Attack>) -> Result<bool, Stopped> {
        let bare = attacks.clone();
        self.deepen(solver, attacks, |it, depth| {
            bare.iter().map(|attack| it.unfold(self.position, attack, depth)).collect()
        })
    }

    /// Works out some play one move deeper each time, and keeps the deepest that fits. Tells if that is all.
    fn deepen<T>(
        &self,
        solver: &mut Solver,
        play: &mut T,
        unfold: impl Fn(&mut Unfolder, u8) -> Result<T, Cut>,
    ) -> Result<bool, Stopped> {
        for depth in 1..self.moves {
            match unfold(&mut Unfolder { solver, notation: self.notation, room: self.most_listed }, depth) {
                Ok(deeper) => *play = deeper,
                Err(Cut::TooLong) => return Ok(false),
                Err(Cut::Stopped) => return Err(Stopped),
            }
        }
        Ok(true)
    }
}
