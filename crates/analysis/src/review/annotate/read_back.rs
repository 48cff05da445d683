//! Recovering a review from a game that Plumb has annotated.

use plumb_board::{Move, Position};
use plumb_formats::{
    pgn::{self, Game, NodeId},
    san,
};

use super::{better_lines, find_mark, mark::Mark, split_at_eval};
use crate::review::{Notes, Review, ReviewedMove, WhiteScore};

impl Review {
    /// Of the main line, as far as it is evaluated. `None` for a game without our marks.
    pub fn read_back(game: &Game) -> Option<Self> {
        game.main_line().find_map(|id| find_mark(&game[id]))?;
        let (mut position, mut moves) = (game.start().clone(), Vec::<ReviewedMove>::new());
        for node in game.main_line() {
            let Some(reviewed) = read_move(game, node, &position, moves.last()) else { break };
            position = pgn::play(&position, reviewed.played);
            moves.push(reviewed);
        }
        (!moves.is_empty()).then(|| Self::new(moves))
    }
}

fn read_move(
    game: &Game,
    node: NodeId,
    position: &Position,
    previous: Option<&ReviewedMove>,
) -> Option<ReviewedMove> {
    let mark = find_mark(&game[node]).map(|(_, mark, _)| mark).unwrap_or_default();
    let played = game[node].mv();
    let reached = pgn::play(position, played);
    // Version 1 wrote no evaluation beside the user's, and none for the start.
    let theirs =
        || game[node].comments.iter().find_map(|comment| WhiteScore::parse(split_at_eval(comment)?.1));
    let mate = reached.is_checkmate().then_some(WhiteScore::Mate { winner: position.turn(), moves: 0 });
    let after = mate.or(mark.after).or_else(theirs)?;
    let best_line = added_line(game, node, &mark).unwrap_or_else(|| read_line(position, &mark.best));
    Some(ReviewedMove {
        node,
        position: position.clone(),
        played,
        before: previous.map(|previous| previous.after).or(mark.before).unwrap_or(after),
        after,
        judgement: mark.judgement.filter(|_| !best_line.is_empty()),
        best_line,
        notes: Notes {
            refutation: read_line(&reached, &mark.refutation),
            has_one_answer: mark.has_one_answer,
            merit: mark.merit,
        },
    })
}

fn added_line(game: &Game, played: NodeId, mark: &Mark) -> Option<Vec<Move>> {
    let first = better_lines(game, played, mark).pop()?;
    Some(game.line_from(first).take(mark.plies?).map_while(|id| game[id].mv()).collect())
}

/// As far as it is legal.
pub(super) fn read_line(start: &Position, moves: &[String]) -> Vec<Move> {
    let mut position = start.clone();
    let play = |text: &String| {
        let mv = position.parse_move(text).ok().or_else(|| san::parse(&position, text).ok())?;
        position = position.play(mv);
        Some(mv)
    };
    moves.iter().map_while(play).collect()
}
