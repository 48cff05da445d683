//! One game from the player's side.

use plumb_board::{Color, Position, Role};
use plumb_formats::pgn::{Game, Node, Outcome};
use serde::Serialize;
use ts_rs::TS;

use super::{Place, rounded};
use crate::{
    json,
    repertoire::{Departure, Repertoire},
    review::{Cause, Review},
};

pub const LAST_MOVE_OF_THE_OPENING: u32 = 12;
/// Of both sides, without kings and pawns.
const MOST_PIECES_IN_AN_ENDGAME: usize = 6;
/// A game is won at these winning chances, about four pawns, if the player keeps them over a move.
const WINNING: f64 = 80.0;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ReportedGame")]
pub struct GameSummary {
    pub game: i64,
    pub date: Option<String>,
    pub is_white: bool,
    pub opponent: String,
    /// The player's: 1, 0.5 or 0.
    pub score: Option<f64>,
    pub accuracy: f64,
    /// Without its variation.
    pub opening: Option<&'static str>,
}

pub struct PlayedGame {
    pub summary: GameSummary,
    pub time: Option<String>,
    pub moves: Vec<OwnMove>,
    pub was_winning: bool,
    /// Where a won game stopped being so, if it was not won in the end.
    pub slip: Option<Place>,
    pub departure: Option<(Departure, Place)>,
}

pub struct OwnMove {
    pub phase: Phase,
    /// As a share of the time at the start.
    pub time_left: Option<f64>,
    pub fault: Option<(Cause, Place)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    fn of(position: &Position) -> Self {
        let pieces = position.occupied() & !position.by_role(Role::Pawn) & !position.by_role(Role::King);
        match position.fullmove_number() {
            _ if pieces.len() <= MOST_PIECES_IN_AN_ENDGAME => Self::Endgame,
            ..=LAST_MOVE_OF_THE_OPENING => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

impl PlayedGame {
    pub fn new(id: i64, game: &Game, review: &Review, side: Color, repertoire: &Repertoire) -> Option<Self> {
        let own: Vec<usize> =
            (0..review.moves.len()).filter(|&ply| review.moves[ply].mover() == side).collect();
        let clocks: Vec<Option<f64>> =
            own.iter().map(|&ply| seconds_left(&game[review.moves[ply].node])).collect();
        let at_start = clocks.first().copied().flatten().filter(|&seconds| seconds > 0.0);
        let own_move = |(index, &ply): (usize, &usize)| OwnMove {
            phase: Phase::of(&review.moves[ply].position),
            time_left: clocks[index.saturating_sub(1)].zip(at_start).map(|(left, all)| left / all),
            fault: review.explanation(ply).map(|it| (it.cause, place(id, review, ply, it.text))),
        };
        let summary = summary(id, game, review, side)?;
        let last_winning =
            own.iter().copied().rfind(|&ply| review.moves[ply].after.win_percent(side) >= WINNING);
        let slip = last_winning.filter(|_| summary.score.is_some_and(|score| score < 1.0));
        let departure = repertoire.departure(game).filter(|departure| departure.ply < review.moves.len());
        Some(Self {
            summary,
            time: game.tag("UTCTime").or(game.tag("Time")).map(str::to_owned),
            moves: own.iter().enumerate().map(own_move).collect(),
            was_winning: last_winning.is_some(),
            slip: slip.map(|ply| slip_after(id, review, ply)),
            departure: departure.map(|it| (it.clone(), place(id, review, it.ply, it.text()))),
        })
    }
}

fn summary(id: i64, game: &Game, review: &Review, side: Color) -> Option<GameSummary> {
    let date = ["UTCDate", "Date"].into_iter().filter_map(|name| game.tag(name));
    Some(GameSummary {
        game: id,
        date: date
            .into_iter()
            .find(|date| date.starts_with(|first: char| first.is_ascii_digit()))
            .map(str::to_owned),
        is_white: side == Color::White,
        opponent: game.tag(&(!side).to_string()).unwrap_or("?").to_owned(),
        score: match game.result {
            Outcome::Win(winner) => Some(f64::from(winner == side)),
            Outcome::Draw => Some(0.5),
            Outcome::Unknown => None,
        },
        accuracy: rounded(review.accuracy(side)?, 1),
        opening: review.opening().and_then(|opening| opening.name.split([':', ',']).next()),
    })
}

/// `ply` is the player's last move that kept the win.
fn slip_after(id: i64, review: &Review, ply: usize) -> Place {
    let later = (ply + 2..review.moves.len()).step_by(2);
    match later.clone().find_map(|ply| Some((ply, review.explanation(ply)?))) {
        Some((ply, explanation)) => place(id, review, ply, explanation.text),
        None => {
            let end = if later.len() == 0 { "The game ended there" } else { "It faded with no clear fault" };
            place(
                id,
                review,
                ply,
                format!("After {} the position was still won. {end}.", review.moves[ply].label()),
            )
        }
    }
}

fn place(game: i64, review: &Review, ply: usize, text: String) -> Place {
    let reviewed = &review.moves[ply];
    let best = reviewed.judgement.and(reviewed.best());
    Place {
        game,
        ply: ply + 1,
        fen: reviewed.position.fen(),
        uci: json::uci(reviewed.played),
        best: best.map(|best| json::uci(Some(best))),
        label: reviewed.label(),
        text,
        points_lost: best.map_or(0.0, |_| rounded(reviewed.drop().max(0.0) / 100.0, 3)),
    }
}

/// From `[%clk 0:04:55]`.
fn seconds_left(node: &Node) -> Option<f64> {
    let clock =
        node.comments.iter().find_map(|comment| Some(comment.split_once("[%clk")?.1.split_once(']')?.0))?;
    clock.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?))
}
