//! Test suites: whether the engine finds what an EPD line asks for.

use plumb_board::{Game, Move, Position};
use plumb_engine::{Analysis, Engine, Limits, Line, Score};
use plumb_formats::{
    epd::{BadLine, Record},
    san,
};

/// A position and what counts as solving it. Every condition that it states must hold.
pub struct Problem {
    pub line: u64,
    pub id: Option<String>,
    pub position: Position,
    /// `bm`: play one of these.
    pub best: Vec<Move>,
    /// `am`: play none of these.
    pub avoid: Vec<Move>,
    /// `dm`: announce a mate in at most this many moves; if negative, a mate by the other side.
    pub mate_in: Option<i32>,
    pub warnings: Vec<String>,
}

pub struct Attempt {
    pub is_solved: bool,
    pub mv: Move,
    /// For the side to move.
    pub score: Score,
    pub analysis: Analysis,
}

impl Problem {
    pub fn new(record: &Record) -> Result<Self, BadLine> {
        let bad = |cause: String| BadLine { line: record.line, cause };
        let problem = Self {
            line: record.line,
            id: record.id(),
            position: record.position.clone(),
            best: record.moves("bm").map_err(bad)?,
            avoid: record.moves("am").map_err(bad)?,
            mate_in: record.mate().map_err(bad)?,
            warnings: record.warnings.clone(),
        };
        if problem.best.is_empty() && problem.avoid.is_empty() && problem.mate_in.is_none() {
            return Err(bad("there is no bm, am or dm to solve".to_owned()));
        }
        Ok(problem)
    }

    /// Searches from an empty hash table. A mate problem ends as soon as its mate is found.
    pub fn attempt(&self, engine: &mut Engine, limits: &Limits) -> Result<Attempt, BadLine> {
        engine.new_game();
        let limits = self.mate_in.into_iter().flat_map(u32::try_from).fold(limits.clone(), Limits::mate);
        let analysis = engine.search(&Game::new(self.position.clone()), &limits);
        let Some(&Line { ref moves, score, .. }) = analysis.lines.first() else {
            return Err(BadLine { line: self.line, cause: "the side to move has no move".to_owned() });
        };
        Ok(Attempt { is_solved: self.is_solved_by(moves[0], score), mv: moves[0], score, analysis })
    }

    fn is_solved_by(&self, mv: Move, score: Score) -> bool {
        let mates_within = |allowed: i32| matches!(score, Score::Mate(moves) if (moves > 0) == (allowed > 0) && moves.unsigned_abs() <= allowed.unsigned_abs());
        (self.best.is_empty() || self.best.contains(&mv))
            && !self.avoid.contains(&mv)
            && self.mate_in.is_none_or(mates_within)
    }

    /// The conditions in EPD's own words, such as `bm Nf3 e4; am d4`.
    pub fn goal(&self) -> String {
        let lists =
            [("bm", &self.best), ("am", &self.avoid)].into_iter().filter(|(_, moves)| !moves.is_empty());
        let write = |(opcode, moves): (&str, &Vec<Move>)| {
            moves.iter().fold(opcode.to_owned(), |text, &mv| text + " " + &san::write(&self.position, mv))
        };
        lists.map(write).chain(self.mate_in.map(|moves| format!("dm {moves}"))).collect::<Vec<_>>().join("; ")
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;

    use plumb_formats::{epd::Reader, path::test_data};

    use super::*;

    #[test]
    fn every_condition_of_a_line_must_hold() {
        let mut engine = Engine::new();
        // The only mate in one is Rb8.
        for (goal, expected) in [
            ("bm Rb8# Rb2", true),
            ("bm Rb2", false),
            ("am Rb2", true),
            ("am Rb8#", false),
            ("dm 2", true),
            ("bm Rb2; dm 1", false),
        ] {
            let problem =
                Problem::new(&format!("7k/6pp/8/8/8/8/8/KR6 w - - {goal}").parse().unwrap()).unwrap();
            let attempt = problem.attempt(&mut engine, &Limits::default().nodes(2_000));
            assert_eq!((problem.goal().as_str(), attempt.unwrap().is_solved), (goal, expected));
        }
    }

    #[test]
    fn a_slower_mate_does_not_solve_a_mate_problem() {
        let problem = Problem::new(&"7k/8/5K2/8/8/8/8/R7 w - - dm 2".parse().unwrap()).unwrap();
        let mv = problem.position.legal_moves()[0];
        let scores = [Score::Mate(1), Score::Mate(2), Score::Mate(3), Score::Mate(-2), Score::Centipawns(2)];
        assert_eq!(scores.map(|score| problem.is_solved_by(mv, score)), [true, true, false, false, false]);
        let mated = Problem::new(&"7k/8/5K2/8/8/8/8/R7 b - - bm #-2".parse().unwrap()).unwrap();
        assert_eq!(scores.map(|score| mated.is_solved_by(mv, score)), [false, false, false, true, false]);
    }

    #[test]
    #[ignore = "needs PLUMB_TEST_DATA"]
    fn suites_as_found_ask_for_the_same_as_their_tidied_copies() {
        let goals = |name: &str| -> Vec<String> {
            let records =
                Reader::new(File::open(test_data(name)).unwrap()).map(|record| record.unwrap().unwrap());
            records.filter_map(|record| Problem::new(&record).ok()).map(|problem| problem.goal()).collect()
        };
        for (found, tidied, count) in [
            ("zugzwang_zpts", "zugzwang", 30),
            ("shashchess_256-2023", "hard", 256),
            ("fortresses", "fortress", 158),
        ] {
            let found = goals(&format!("as-found/{found}.epd"));
            assert_eq!(found.len(), count);
            // One tidied copy has lost a position, and the second move of lists like `bm Kd5; Bd5`.
            let mut found = found.iter();
            for goal in goals(&format!("suites/{tidied}.epd")) {
                assert!(found.any(|same| same.starts_with(&goal)), "{tidied}: {goal}");
            }
        }
    }
}
