//! What is forced in a position, which matters more than any term of the evaluation.

use plumb_board::{Ending, Game, Position};
use plumb_engine::{Engine, Limits};
use serde::Serialize;
use ts_rs::TS;

use crate::{
    json::LineJson,
    review::PositionResult,
    tactics::{Combination, Line, Motif},
};

const NODES: u64 = 40_000;
/// Passing must cost this many centipawns for the opponent's idea to be a threat.
const LEAST_THREAT: i32 = 100;
/// Anything slower is a plan.
const MOST_PLIES: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Threat {
    pub text: String,
    pub motifs: Vec<Motif>,
    /// From the position, or from a pass if the threat is the waiting side's. Empty if the game is over.
    pub line: LineJson,
}

/// What the side to move can win by force, and what its opponent would if it passed. It takes two short searches.
pub fn threats(position: &Position) -> Vec<Threat> {
    let (mover, waiter) = (position.turn(), !position.turn());
    let over = |text: String| vec![Threat { text, motifs: Vec::new(), line: LineJson::default() }];
    match Game::new(position.clone()).ending() {
        Some(Ending::Checkmate { .. }) => return over(format!("{mover} is checkmated.")),
        Some(Ending::Stalemate) => return over(format!("{mover} is stalemated.")),
        _ => {}
    }
    let mut engine = Engine::new();
    let own = search(position, &mut engine);
    let line = Line::new(position, &own.line);
    if line.end().is_checkmate() && line.end().turn() == mover {
        let text =
            format!("{waiter} mates in {} at the latest: {}.", line.plies() / 2, line.write(0..line.plies()));
        return vec![Threat { text, motifs: vec![Motif::Mate], line: LineJson::new(position, &own.line) }];
    }
    let chance = quick_win(&line);
    let is_decided = chance.as_ref().is_some_and(Combination::is_mate);
    let threat = position.pass().filter(|_| !is_decided).and_then(|passed| {
        let theirs = search(&passed, &mut engine);
        let cost = theirs.evaluation.centipawns(waiter).saturating_sub(own.evaluation.centipawns(waiter));
        quick_win(&Line::new(&passed, &theirs.line)).filter(|_| cost >= LEAST_THREAT)
    });
    let mut found: Vec<Threat> = chance.iter().map(|it| describe(it, "has", "can")).collect();
    found.extend(threat.map(|it| describe(&it, "threatens", "threatens to")));
    found.sort_by_key(|threat| !threat.motifs.contains(&Motif::Mate));
    found
}

fn search(position: &Position, engine: &mut Engine) -> PositionResult {
    let game = Game::new(position.clone());
    let mut finding = PositionResult::search(&game, true, engine, &Limits::default().nodes(NODES));
    finding.lengthen(game, engine);
    finding
}

fn quick_win(line: &Line) -> Option<Combination> {
    let found = Combination::find(line, line.at(0))?;
    let most_plies = if found.gain.pawns() > 1 { MOST_PLIES } else { MOST_PLIES / 2 };
    (found.is_mate() || found.line.plies() <= most_plies).then_some(found)
}

fn describe(combination: &Combination, has: &str, can: &str) -> Threat {
    let (line, side) = (&combination.line, combination.line.attacker());
    let text = if combination.is_mate() {
        format!("{side} {has} {}.", combination.mate_words())
    } else if combination.promotes() {
        format!("{side} {can} promote: {}.", combination.proof())
    } else {
        format!("{side} {can} win {}: {}.", combination.gain.words(), combination.proof())
    };
    Threat { text, motifs: combination.motifs(), line: LineJson::new(line.at(0), line.moves()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_and_threats_are_named() {
        let says =
            |fen: &str| threats(&fen.parse().unwrap()).into_iter().map(|it| it.text).collect::<Vec<_>>();
        assert_eq!(says("6k1/5ppp/8/8/8/8/8/R3K3 w"), ["White has a back-rank mate in 1: 1. Ra8#."]);
        assert_eq!(says("R5k1/5ppp/8/8/8/8/8/4K3 b"), ["Black is checkmated."]);
        let scholar = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
        assert_eq!(says(scholar), ["White threatens mate in 1: 4. Qxf7#."]);
        assert!(threats(&Position::default()).is_empty());
    }
}
