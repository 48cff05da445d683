//! A player's prepared lines, and where a game leaves them.

use std::collections::HashMap;

use plumb_board::{Color, Move, Position};
use plumb_formats::pgn::{self, Game, NodeId};

use crate::{
    review::remove_annotations,
    tactics::{Line, words},
};

/// The prepared moves by position, so that the order of moves does not matter. A line's last position has none.
#[derive(Default)]
pub struct Repertoire(HashMap<u64, Vec<Move>>);

/// Where a game was in the repertoire for the last time.
#[derive(Clone, Debug)]
pub struct Departure {
    /// Of the move that leaves, from 0.
    pub ply: usize,
    pub node: NodeId,
    pub position: Position,
    pub played: Move,
    /// Empty if the prepared line ends here.
    pub prepared: Vec<Move>,
}

impl Repertoire {
    /// Takes every line of a game, except those that a review has added.
    pub fn add(&mut self, mut game: Game) {
        remove_annotations(&mut game);
        let mut pending = vec![(Game::ROOT, game.start().clone())];
        while let Some((node, position)) = pending.pop() {
            let prepared = self.0.entry(position.key()).or_default();
            for &child in game[node].children() {
                let Some(mv) = game[child].mv() else { continue };
                if !prepared.contains(&mv) {
                    prepared.push(mv);
                }
                pending.push((child, position.play(mv)));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.values().all(Vec::is_empty)
    }

    /// `None` for a game that never enters the repertoire, or ends inside it. One that strays and transposes
    /// back has not left.
    pub fn departure(&self, game: &Game) -> Option<Departure> {
        let (mut position, mut departure) = (game.start().clone(), None);
        for (ply, node) in game.main_line().enumerate() {
            let reached = pgn::play(&position, game[node].mv());
            if self.0.contains_key(&reached.key()) {
                departure = None;
            } else if let Some((prepared, played)) = self.0.get(&position.key()).cloned().zip(game[node].mv())
            {
                departure = Some(Departure { ply, node, position, played, prepared });
            }
            position = reached;
        }
        departure
    }
}

impl Departure {
    /// Nobody leaves a line that has run out.
    pub fn left_by(&self) -> Option<Color> {
        (!self.prepared.is_empty()).then(|| self.position.turn())
    }

    /// `6... h6`
    pub fn label(&self) -> String {
        Line::new(&self.position, &[self.played]).write(0..1)
    }

    /// `6... Be7 and 6... a6`
    pub fn prepared_words(&self) -> String {
        let label = |&mv: &Move| Line::new(&self.position, &[mv]).write(0..1);
        words::list(&self.prepared.iter().map(label).collect::<Vec<_>>())
    }

    pub fn text(&self) -> String {
        match self.left_by() {
            Some(side) => {
                format!("{side} left the repertoire with {}. It has {}.", self.label(), self.prepared_words())
            }
            None => format!("The repertoire ends before {}.", self.label()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_leaves_where_it_is_last_in_the_repertoire() {
        let read = |text: &str| pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap();
        let mut repertoire = Repertoire::default();
        repertoire.add(read("1. d4 d5 (1... Nf6 2. c4 e6 3. Nc3 Bb4 (3... d5)) 2. c4 *"));
        let says = |moves: &str| repertoire.departure(&read(moves)).map(|departure| departure.text());
        assert_eq!(
            says("1. d4 d5 2. Bf4 *").unwrap(),
            "White left the repertoire with 2. Bf4. It has 2. c4."
        );
        assert_eq!(
            says("1. c4 e6 2. d4 Nf6 3. Nc3 c5 4. d5 *").unwrap(),
            "Black left the repertoire with 3... c5. It has 3... Bb4 and 3... d5."
        );
        assert_eq!(says("1. d4 d5 2. c4 c6 *").unwrap(), "The repertoire ends before 2... c6.");
        assert_eq!(says("1. c4 Nf6 2. d4 *"), None);
    }
}
