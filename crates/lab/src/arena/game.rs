//! The referee of one game.

use std::{fmt, time::Duration};

use plumb_board::{Color, Ending, Game, Position, Variant};

use super::{
    adjudication::Adjudication,
    fault::Fault,
    limits::{Clocks, Limits},
    player::Player,
    protocol::Opinion,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finish {
    ByRule(Ending),
    Adjudicated { winner: Option<Color> },
    Forfeit { loser: Color, fault: Fault },
}

impl Finish {
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Self::ByRule(Ending::Checkmate { winner }) => Some(winner),
            Self::ByRule(_) => None,
            Self::Adjudicated { winner } => winner,
            Self::Forfeit { loser, .. } => Some(!loser),
        }
    }
}

impl fmt::Display for Finish {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ByRule(Ending::Checkmate { winner }) => write!(out, "{winner} mates"),
            Self::ByRule(Ending::Stalemate) => write!(out, "Draw by stalemate"),
            Self::ByRule(Ending::InsufficientMaterial) => write!(out, "Draw by insufficient material"),
            Self::ByRule(Ending::FiftyMoves) => write!(out, "Draw by the fifty-move rule"),
            Self::ByRule(Ending::Repetition) => write!(out, "Draw by repetition"),
            Self::Adjudicated { winner: Some(winner) } => write!(out, "{winner} wins by adjudication"),
            Self::Adjudicated { winner: None } => write!(out, "Draw by adjudication"),
            Self::Forfeit { loser, fault } => write!(out, "{loser} {fault}"),
        }
    }
}

/// What is known of a move that an engine chose.
pub struct Thought {
    pub opinion: Option<Opinion>,
    pub time: Duration,
}

pub struct PlayedGame {
    /// The opening's moves, then the engines'.
    pub game: Game,
    /// One for each of the engines' moves.
    pub thoughts: Vec<Thought>,
    pub finish: Finish,
    /// Which engine had White: 0 for the first, 1 for the second.
    pub white: usize,
}

impl PlayedGame {
    pub fn engine(&self, side: Color) -> usize {
        self.white ^ side.index()
    }

    /// The first engine's result: 0 for a loss, 1 for a draw, 2 for a win.
    pub fn half_points(&self) -> usize {
        self.finish.winner().map_or(1, |winner| [2, 0][self.engine(winner)])
    }

    /// The engine that forfeited the game, and why.
    pub fn fault(&self) -> Option<(usize, &Fault)> {
        match &self.finish {
            Finish::Forfeit { loser, fault } => Some((self.engine(*loser), fault)),
            _ => None,
        }
    }
}

pub struct Referee<'a> {
    adjudication: &'a Adjudication,
    variant: Variant,
    clocks: Clocks<'a>,
    game: Game,
    thoughts: Vec<Thought>,
    /// The `position` command up to the word `moves`, and what follows that word.
    start_command: String,
    move_list: String,
}

impl<'a> Referee<'a> {
    pub fn new(opening: &Game, variant: Variant, limits: &'a Limits, adjudication: &'a Adjudication) -> Self {
        let start_command = match variant {
            Variant::Standard if *opening.start() == Position::default() => "position startpos".to_owned(),
            Variant::Standard => format!("position fen {}", opening.start().fen()),
            Variant::Chess960 => format!("position fen {}", opening.start().shredder_fen()),
        };
        Self {
            adjudication,
            variant,
            clocks: Clocks::new(limits),
            game: opening.clone(),
            thoughts: Vec::new(),
            start_command,
            move_list: opening.moves().iter().map(|mv| format!(" {}", mv.uci(variant))).collect(),
        }
    }

    /// Each engine is first sent its `preparations`, which are off the clock.
    pub fn play(
        mut self,
        players: &mut [Player; 2],
        preparations: &[Vec<String>; 2],
        white: usize,
    ) -> PlayedGame {
        let unready = Color::ALL.into_iter().find_map(|side| {
            let engine = white ^ side.index();
            players[engine]
                .ask(&preparations[engine])
                .err()
                .map(|fault| Finish::Forfeit { loser: side, fault })
        });
        let finish = unready.unwrap_or_else(|| self.play_moves(players, white));
        PlayedGame { game: self.game, thoughts: self.thoughts, finish, white }
    }

    fn play_moves(&mut self, players: &mut [Player; 2], white: usize) -> Finish {
        loop {
            let opinions = self.thoughts.iter().map(|thought| thought.opinion);
            let by_rule = self.game.ending().map(Finish::ByRule);
            if let Some(finish) = by_rule.or_else(|| self.adjudication.judge(self.game.position(), opinions))
            {
                return finish;
            }
            let side = self.game.position().turn();
            if let Err(fault) = self.play_move(&mut players[white ^ side.index()], side) {
                return Finish::Forfeit { loser: side, fault };
            }
        }
    }

    fn play_move(&mut self, player: &mut Player, side: Color) -> Result<(), Fault> {
        let moves = if self.move_list.is_empty() { "" } else { " moves" };
        let commands =
            format!("{}{moves}{}\n{}", self.start_command, self.move_list, self.clocks.go_command(side));
        let answer = player.think(&commands, self.clocks.allowed(side))?;
        self.clocks.press(side, answer.time).map_err(|late_by| Fault::LostClock { late_by })?;

        let parsed = self.game.position().parse_move(&answer.move_text);
        let played = parsed.and_then(|mv| self.game.play(mv).map(|()| mv));
        let mv = played.map_err(|_| Fault::IllegalMove(answer.move_text))?;
        self.move_list.extend([" ", &mv.uci(self.variant)]);
        self.thoughts.push(Thought { opinion: answer.opinion, time: answer.time });
        Ok(())
    }
}
