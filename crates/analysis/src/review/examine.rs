//! Searching a game's positions, last first, and turning what is found into judgements.

use std::ops::Range;

use plumb_board::{Color, Ending, Move, Position};
use plumb_engine::{Engine, Limits, Score};
use plumb_formats::pgn::{self, NodeId};

use super::{Evaluation, Judgement, Review, ReviewedMove};

/// Lichess's centipawns in one of ours. `scripts/review_agreement.py` fits it.
const LICHESS_CENTIPAWNS: f64 = 0.96;
/// No evaluation is shown as more than this, which is what a tablebase win comes to.
const CERTAIN_WIN: i32 = 10_000;
const MOST_PLIES_IN_A_LINE: usize = 10;

/// The moves that were played, and the positions before and after each.
pub struct MainLine {
    moves: Vec<(NodeId, Option<Move>)>,
    positions: Vec<Position>,
}

/// What is known about one position.
pub struct Finding {
    evaluation: Evaluation,
    line: Vec<Move>,
}

impl MainLine {
    pub fn of(game: &pgn::Game) -> Self {
        let moves: Vec<_> = game.main_line().map(|id| (id, game[id].mv())).collect();
        let mut positions = vec![game.start().clone()];
        for (ply, &(_, mv)) in moves.iter().enumerate() {
            positions.push(pgn::play(&positions[ply], mv));
        }
        Self { moves, positions }
    }

    pub fn position_count(&self) -> usize {
        self.positions.len()
    }

    /// Searches some positions, and returns the findings last first. In that order the hash table tells
    /// each search how the game went on.
    pub fn examine(
        &self,
        plies: Range<usize>,
        engine: &mut Engine,
        limits: &Limits,
        gives_up: impl Fn() -> bool,
    ) -> Vec<Finding> {
        engine.new_game();
        let wanted = plies.rev().take_while(|_| !gives_up());
        wanted.map(|ply| self.examine_position(ply, engine, limits)).collect()
    }

    fn examine_position(&self, ply: usize, engine: &mut Engine, limits: &Limits) -> Finding {
        let game = self.history(ply);
        let (turn, ending) = (game.position().turn(), game.ending());
        let over = |evaluation| Finding { evaluation, line: Vec::new() };
        let is_last = ply == self.moves.len();
        match ending {
            Some(Ending::Checkmate { winner }) => return over(Evaluation::Mate { winner, moves: 0 }),
            Some(_) if is_last => return over(Evaluation::DRAW),
            _ => {}
        }
        let Some(best) = engine.search(&game, limits).lines.into_iter().next() else {
            return over(Evaluation::DRAW);
        };
        // The players went on, but the side to move could have taken the draw.
        let is_worse = matches!(best.score, Score::Centipawns(..0) | Score::Mate(..0));
        let score = if ending.is_some() && is_worse { Score::Centipawns(0) } else { best.score };
        Finding {
            evaluation: evaluation(score, turn),
            line: best.moves.into_iter().take(MOST_PLIES_IN_A_LINE).collect(),
        }
    }

    /// A position with those earlier ones that could come again. No repetition counts across a null move.
    fn history(&self, ply: usize) -> plumb_board::Game {
        let is_reversible = |&earlier: &usize| {
            self.moves[earlier].1.is_some() && self.positions[earlier + 1].halfmove_clock() > 0
        };
        let first = (0..ply).rev().take_while(is_reversible).last().unwrap_or(ply);
        let mut game = plumb_board::Game::new(self.positions[first].clone());
        for mv in self.moves[first..ply].iter().filter_map(|&(_, mv)| mv) {
            game.play(mv).expect("the moves of a game are legal");
        }
        game
    }

    /// Takes a finding for every position, last first.
    pub fn judge(&self, findings: Vec<Finding>) -> Review {
        let mut findings = findings.into_iter();
        let mut moves = Vec::new();
        let Some(mut next) = findings.next() else { return Review { moves } };
        for (ply, mut finding) in (0..self.moves.len()).rev().zip(findings) {
            let ((node, played), position) = (self.moves[ply], self.positions[ply].clone());
            if let Some(played) = played {
                finding.learn_from(played, &position, &next);
            }
            let (before, after, best_line) = (finding.evaluation, next.evaluation, finding.line.clone());
            let mut reviewed =
                ReviewedMove { node, position, played, before, after, best_line, judgement: None };
            reviewed.judgement =
                Judgement::of(reviewed.mover(), before, after).filter(|_| reviewed.can_be_faulted());
            moves.push(reviewed);
            next = finding;
        }
        moves.reverse();
        Review { moves }
    }
}

impl Finding {
    /// Takes the later search's word where the move was forced, or proved clearly stronger than the
    /// engine expected. The blame for what it achieves then falls on the move that allowed it.
    fn learn_from(&mut self, played: Move, position: &Position, after: &Self) {
        let mover = position.turn();
        let is_stronger = Judgement::of(mover, after.evaluation, self.evaluation).is_some();
        if is_stronger || position.legal_move_count() == 1 {
            self.evaluation = match after.evaluation {
                Evaluation::Mate { winner, moves } => {
                    Evaluation::Mate { winner, moves: moves + u32::from(winner == mover) }
                }
                other => other,
            };
            self.line =
                [played].into_iter().chain(after.line.iter().copied()).take(MOST_PLIES_IN_A_LINE).collect();
        }
    }
}

fn evaluation(score: Score, turn: Color) -> Evaluation {
    match score {
        Score::Mate(moves) => {
            Evaluation::Mate { winner: if moves > 0 { turn } else { !turn }, moves: moves.unsigned_abs() }
        }
        Score::Centipawns(ours) => {
            let own =
                ((f64::from(ours) * LICHESS_CENTIPAWNS).round() as i32).clamp(-CERTAIN_WIN, CERTAIN_WIN);
            Evaluation::Centipawns([own, -own][turn])
        }
    }
}
