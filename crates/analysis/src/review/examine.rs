//! Searching a stretch of a game: a first look at every position, and a closer one where a verdict hangs on it.

use std::{
    ops::Range,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
};

use plumb_board::Move;
use plumb_engine::{Engine, Limits};

use super::{
    Judgement, ReviewedMove, WhiteScore,
    course::Course,
    finding::{self, PositionResult},
    verdict,
};

/// A game is cut into stretches of this many positions, each searched from an empty hash table. So one
/// game keeps several engines busy, and what they find does not depend on how many there are.
const STRETCH: usize = 8;

// Further searches, in hundredths of the first look's nodes. They start from its hash table.
const SECOND_LOOK: u64 = 90;
const GLANCE_AT_OTHER_MOVES: u64 = 5;
const LOOK_AT_OTHER_MOVES: u64 = 30;

/// By how many points of winning chances an only move beats the next best. Any other would be a blunder.
const ONLY_MOVE_MARGIN: f64 = 15.0;
/// A second move with these chances is good too, however much better the first is.
const STILL_WINNING: f64 = 75.0;
/// Between moves that leave no more than these chances, there is little to learn.
const HOPELESS: f64 = 15.0;

pub struct Stretch {
    course: Arc<Course>,
    plies: Range<usize>,
    /// The last move of a stretch leads to the first position of the later one, which passes that on.
    from_later: Receiver<PositionResult>,
    to_earlier: Sender<PositionResult>,
}

/// What a stretch has found, last first.
pub struct StretchResults {
    /// For the first position of the later stretch, at which it may have had a second look.
    border: Option<PositionResult>,
    own: Vec<PositionResult>,
}

impl StretchResults {
    pub fn position_count(&self) -> usize {
        self.own.len()
    }

    /// Adds them to those of the later stretches.
    pub fn add_to(self, later: &mut Vec<PositionResult>) {
        if let Some((known, border)) = later.last_mut().zip(self.border)
            && border.is_confirmed
            && !known.is_confirmed
        {
            *known = PositionResult { only_move: known.only_move, ..border };
        }
        later.extend(self.own);
    }
}

impl Stretch {
    /// From the end of a course back to its start. They must be taken up in that order, since each waits
    /// for the first look of the one before.
    pub fn all_of(course: &Arc<Course>) -> Vec<Self> {
        let (searched, mut waiting) = (course.searched(), mpsc::channel().1);
        let stretch = |last: usize| {
            let (to_earlier, receiver) = mpsc::channel();
            let plies = (last + 1).saturating_sub(STRETCH).max(searched.start)..last + 1;
            Self {
                course: course.clone(),
                plies,
                from_later: std::mem::replace(&mut waiting, receiver),
                to_earlier,
            }
        };
        searched.clone().rev().step_by(STRETCH).map(stretch).collect()
    }

    /// Positions are searched last first. In that order the hash table tells each search how the game went on.
    pub fn examine(
        self,
        engine: &mut Engine,
        limits: &Limits,
        gives_up: impl Fn() -> bool,
    ) -> StretchResults {
        engine.new_game();
        let mut examiner =
            Examiner { course: &self.course, engine, first: self.plies.start, findings: Vec::new() };
        let wanted = self.plies.clone().rev().take_while(|_| !gives_up());
        let own: Vec<PositionResult> = wanted.map(|ply| examiner.search(ply, limits)).collect();
        if own.len() < self.plies.len() {
            return StretchResults { border: None, own };
        }
        own.last().into_iter().for_each(|first| _ = self.to_earlier.send(first.clone()));
        examiner.findings = self.from_later.recv().into_iter().chain(own).collect();
        while let Some(ply) = examiner.unconfirmed().filter(|_| !gives_up()) {
            examiner.confirm(ply);
        }
        for (ply, reviewed) in examiner.verdicts().take_while(|_| !gives_up()) {
            examiner.follow_up(ply, &reviewed);
        }
        let own = examiner.findings.split_off(examiner.findings.len() - self.plies.len());
        StretchResults { border: examiner.findings.pop(), own }
    }
}

struct Examiner<'a> {
    course: &'a Course,
    engine: &'a mut Engine,
    /// The ply of the earliest position.
    first: usize,
    /// Last first.
    findings: Vec<PositionResult>,
}

impl Examiner<'_> {
    fn index(&self, ply: usize) -> usize {
        self.findings.len() - 1 - (ply - self.first)
    }

    fn share(&self, ply: usize, hundredths: u64) -> Limits {
        self.findings[self.index(ply)].share(hundredths)
    }

    fn search(&mut self, ply: usize, limits: &Limits) -> PositionResult {
        let played_on = ply + 1 < self.course.searched().end;
        PositionResult::search(&self.course.history(ply), played_on, self.engine, limits)
    }

    /// As they stand, last first.
    fn verdicts(&self) -> impl Iterator<Item = (usize, ReviewedMove)> + use<> {
        let (first, moves) = (self.first, verdict::judge(self.course, self.first, &self.findings));
        moves.into_iter().enumerate().rev().map(move |(index, reviewed)| (first + index, reviewed))
    }

    /// The latest position on either side of a suspect move that has had only a first look.
    fn unconfirmed(&self) -> Option<usize> {
        let suspects = self.verdicts().filter(|(_, mv)| mv.judgement.is_some() || mv.is_refuted_best_move());
        suspects.flat_map(|(ply, _)| [ply + 1, ply]).find(|&ply| !self.findings[self.index(ply)].is_confirmed)
    }

    fn confirm(&mut self, ply: usize) {
        let (index, limits) = (self.index(ply), self.share(ply, SECOND_LOOK));
        self.findings[index] = PositionResult { is_confirmed: true, ..self.search(ply, &limits) };
        if let Some((_, refuted)) = self.verdicts().find(|(at, mv)| *at == ply && mv.is_refuted_best_move()) {
            let others = refuted.position.legal_moves().into_iter().filter(|&mv| Some(mv) != refuted.played);
            let other = self.search(ply, &limits.among(others));
            if Judgement::of(refuted.mover(), other.evaluation, refuted.after).is_some() {
                self.findings[index] = PositionResult { is_confirmed: true, ..other };
            }
        }
        self.findings[index].lengthen(self.course.history(ply), self.engine);
    }

    /// Finds out whether the best move was the only good one, where that makes an exercise or earns praise.
    fn follow_up(&mut self, ply: usize, reviewed: &ReviewedMove) {
        let chances = |evaluation: WhiteScore| evaluation.win_percent(reviewed.mover());
        let is_costly = reviewed.drop() >= ONLY_MOVE_MARGIN;
        let may_be_praised = reviewed.is_hard_best_move() && reviewed.notes.merit.is_none();
        let ceiling = (chances(reviewed.before) - ONLY_MOVE_MARGIN).min(STILL_WINNING);
        let is_alone = |examiner: &mut Self, best, share| {
            examiner.runner_up(ply, best, share).is_some_and(|runner_up| chances(runner_up) <= ceiling)
        };
        if let Some(best) = reviewed.best().filter(|_| ceiling >= HOPELESS && (is_costly || may_be_praised))
            && is_alone(self, best, GLANCE_AT_OTHER_MOVES)
            && is_alone(self, best, LOOK_AT_OTHER_MOVES)
        {
            let index = self.index(ply);
            self.findings[index].only_move = Some(best);
        }
    }

    fn runner_up(&mut self, ply: usize, best: Move, share: u64) -> Option<WhiteScore> {
        let position = self.course.position(ply);
        let others: Vec<Move> = position.legal_moves().into_iter().filter(|&mv| mv != best).collect();
        let limits = (!others.is_empty()).then(|| self.share(ply, share).among(others))?;
        let line = self.engine.search(&self.course.history(ply), &limits).lines.into_iter().next()?;
        (line.depth > 0).then(|| finding::evaluation(line.score, position.turn()))
    }
}
