//! What the engine says of one position.

use plumb_board::{Color, Ending, Game, Move, Position};
use plumb_engine::{Analysis, Engine, Limits, Score};

use super::{Judgement, WhiteScore};

/// Lichess's centipawns in one of ours. `scripts/review_agreement.py` fits it.
const LICHESS_CENTIPAWNS: f64 = 1.05;
/// No evaluation is shown as more than this, which is what a tablebase win comes to.
const CERTAIN_WIN: i32 = 10_000;
/// A mate is kept whole.
const MOST_PLIES_IN_A_LINE: usize = 10;
const PLIES_TO_EXPLAIN: usize = 8;
/// In hundredths of the nodes that found the line.
const LENGTHENING: u64 = 8;
/// A lead of this many centipawns that has led to no capture or pawn move may be up against a fortress. Once
/// in each stretch of so many plies, in its middle, it gets this many times the nodes, to find out.
const STUCK_CENTIPAWNS: i32 = 100;
const STUCK_PLIES: u32 = 20;
const STUCK_LOOK: u64 = 8;

#[derive(Clone)]
pub struct PositionResult {
    pub evaluation: WhiteScore,
    pub line: Vec<Move>,
    /// What the search cost. Further searches of the position are measured by it, whatever limited this one.
    pub nodes: u64,
    /// A deeper search has been made, or could tell no more.
    pub is_confirmed: bool,
    /// A move that was found to be far better than any other.
    pub only_move: Option<Move>,
    /// In a fortress that holds, what the evaluation would be without it.
    pub without_fortress: Option<WhiteScore>,
}

impl PositionResult {
    /// A draw that could be claimed ends the game only if nobody `played_on`.
    pub fn search(game: &Game, played_on: bool, engine: &mut Engine, limits: &Limits) -> Self {
        let ending = game.ending();
        let over = |evaluation| Self {
            evaluation,
            line: Vec::new(),
            nodes: 0,
            is_confirmed: true,
            only_move: None,
            without_fortress: None,
        };
        match ending {
            Some(Ending::Checkmate { winner }) => return over(WhiteScore::Mate { winner, moves: 0 }),
            Some(_) if !played_on => return over(WhiteScore::DRAW),
            _ => {}
        }
        let mut analysis = engine.search(game, limits);
        let nodes = analysis.nodes;
        if played_on && is_stuck(game.position(), &analysis) {
            analysis = engine.search(game, &Limits::default().nodes(STUCK_LOOK * nodes));
        }
        let Some(best) = analysis.lines.into_iter().next() else { return over(WhiteScore::DRAW) };
        // The players went on, but the side to move could have taken the draw.
        let is_worse = matches!(best.score, Score::Centipawns(..0) | Score::Mate(..0));
        let score = if ending.is_some() && is_worse { Score::Centipawns(0) } else { best.score };
        let mut finding = Self {
            evaluation: evaluation(score, game.position().turn()),
            line: Vec::new(),
            nodes,
            is_confirmed: matches!(score, Score::Mate(_)),
            only_move: None,
            without_fortress: analysis
                .score_without_fortress
                .map(|score| evaluation(score, game.position().turn())),
        };
        finding.extend(best.moves);
        finding
    }

    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// Limits for a search that costs so many hundredths of this one.
    pub fn share(&self, hundredths: u64) -> Limits {
        Limits::default().nodes((self.nodes * hundredths / 100).max(1))
    }

    /// A search that is cut off as its score rises gives only one move, which explains nothing.
    pub fn lengthen(&mut self, mut game: Game, engine: &mut Engine) {
        let mut played = 0;
        while (played + 1..PLIES_TO_EXPLAIN).contains(&self.line.len()) {
            self.line[played..].iter().for_each(|&mv| game.play(mv).expect("the engine's moves are legal"));
            played = self.line.len();
            self.extend(Self::search(&game, false, engine, &self.share(LENGTHENING)).line);
        }
    }

    fn extend(&mut self, moves: impl IntoIterator<Item = Move>) {
        self.line.extend(moves);
        if !matches!(self.evaluation, WhiteScore::Mate { .. }) {
            self.line.truncate(MOST_PLIES_IN_A_LINE);
        }
    }

    /// A fortress that only one of two searches has seen must not look like a blunder between them. This
    /// position is in its `neighbour`'s too, unless its score is far from what that one's was.
    pub fn share_fortress_of(&mut self, neighbour: &Self) {
        if let (None, WhiteScore::Centipawns(own)) = (self.without_fortress, self.evaluation)
            && let Some(WhiteScore::Centipawns(claimed)) = neighbour.without_fortress
            && own.signum() == claimed.signum()
            && (claimed.abs() / 2..=claimed.abs() * 2).contains(&own.abs())
        {
            (self.evaluation, self.without_fortress) = (neighbour.evaluation, neighbour.without_fortress);
        }
    }

    /// Takes the later search's word where the move was forced, or proved clearly stronger than the
    /// engine expected. The blame for what it achieves then falls on the move that allowed it.
    pub fn learn_from(&mut self, played: Move, position: &Position, after: &Self) {
        let mover = position.turn();
        let is_stronger = Judgement::of(mover, after.evaluation, self.evaluation).is_some();
        if is_stronger || position.legal_move_count() == 1 {
            self.evaluation = match after.evaluation {
                WhiteScore::Mate { winner, moves } => {
                    WhiteScore::Mate { winner, moves: moves + u32::from(winner == mover) }
                }
                other => other,
            };
            self.line = vec![played];
            self.extend(after.line.iter().copied());
        }
    }
}

fn is_stuck(position: &Position, analysis: &Analysis) -> bool {
    let has_a_lead = |score| matches!(score, Score::Centipawns(lead) if lead.abs() >= STUCK_CENTIPAWNS);
    position.halfmove_clock() % STUCK_PLIES == STUCK_PLIES / 2
        && analysis.lines.first().is_some_and(|best| has_a_lead(best.score))
}

pub fn evaluation(score: Score, turn: Color) -> WhiteScore {
    match score {
        Score::Mate(moves) => {
            WhiteScore::Mate { winner: if moves > 0 { turn } else { !turn }, moves: moves.unsigned_abs() }
        }
        Score::Centipawns(ours) => {
            let own =
                ((f64::from(ours) * LICHESS_CENTIPAWNS).round() as i32).clamp(-CERTAIN_WIN, CERTAIN_WIN);
            WhiteScore::Centipawns([own, -own][turn])
        }
    }
}
