//! Writing a game in PGN's export form.

use std::fmt::{self, Write};

use plumb_board::{Color, Position, Variant};

use super::{Game, NodeId, comment, play};
use crate::san;

/// Lines are broken between tokens to stay within this. A comment is one token, so that it never changes.
const WIDTH: usize = 79;

/// The number of the next move: `12.` for White and `12...` for Black.
pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.fullmove_number(), [".", "..."][position.turn()])
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.text_before.is_empty() {
            write!(out, "{}\n\n", self.text_before)?;
        }
        let start_tags = self.missing_start_tags();
        for (name, value) in self.tags.iter().chain(&start_tags) {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
            writeln!(out, "[{name} \"{value}\"]")?;
        }
        if self.tags.len() + start_tags.len() > 0 {
            out.write_char('\n')?;
        }
        out.write_str(&Movetext::of(self))?;
        if !self.text_after.is_empty() {
            // On a line of its own, text in square brackets could pass for a tag.
            write!(
                out,
                "{}{}",
                if self.text_after.starts_with(['{', '[']) { " " } else { "\n\n" },
                self.text_after
            )?;
        }
        out.write_str("\n\n")
    }
}

impl Game {
    fn missing_start_tags(&self) -> Vec<(String, String)> {
        let is_960 = self.variant == Variant::Chess960;
        let is_named = self.tag("Variant").is_some();
        let is_implied = self.start == Position::default() && (!is_960 || is_named);
        if is_implied || self.tag("FEN").is_some() {
            return Vec::new();
        }
        let tags = [("Variant", "Chess960".to_owned()), ("SetUp", "1".to_owned()), ("FEN", self.start.fen())];
        let needed = tags.into_iter().skip(usize::from(!is_960)).filter(|(name, _)| self.tag(name).is_none());
        needed.map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

/// What remains to be written. Each position is the one before the moves in question.
enum Step {
    /// The moves that follow this node.
    Continue(NodeId, Position),
    /// The variation that starts with this node.
    Open(NodeId, Position),
    Close(NodeId),
}

struct Movetext<'a> {
    game: &'a Game,
    text: String,
    column: usize,
    /// Black's move has a number only where something has come between it and White's.
    is_interrupted: bool,
    is_opening: bool,
}

impl<'a> Movetext<'a> {
    fn of(game: &'a Game) -> String {
        let mut writer =
            Self { game, text: String::new(), column: 0, is_interrupted: true, is_opening: false };
        writer.annotations(Game::ROOT);
        let mut steps = vec![Step::Continue(Game::ROOT, game.start.clone())];
        while let Some(step) = steps.pop() {
            writer.take(step, &mut steps);
        }
        writer.token(game.result.as_str());
        writer.text
    }

    fn take(&mut self, step: Step, later: &mut Vec<Step>) {
        let game = self.game;
        match step {
            Step::Continue(parent, position) => {
                let Some((&next, alternatives)) = game[parent].children().split_first() else { return };
                later.push(self.node(next, &position));
                self.comments(&game[next].comments_after_variation);
                later.extend(alternatives.iter().rev().map(|&first| Step::Open(first, position.clone())));
            }
            Step::Open(first, position) => {
                (self.is_opening, self.is_interrupted) = (true, true);
                later.extend([Step::Close(first), self.node(first, &position)]);
            }
            Step::Close(first) => {
                self.make_room(1);
                self.append(")");
                self.is_interrupted = true;
                self.comments(&game[first].comments_after_variation);
            }
        }
    }

    /// Writes a move with its annotations, and returns the step that goes on from it.
    fn node(&mut self, id: NodeId, position: &Position) -> Step {
        let node = &self.game[id];
        self.comments(&node.comments_before);
        let san = node.mv().map_or("--".to_owned(), |mv| san::write(position, mv));
        if position.turn() == Color::White || self.is_interrupted {
            self.token(&format!("{} {san}", move_number(position)));
        } else {
            self.token(&san);
        }
        self.is_interrupted = false;
        self.annotations(id);
        Step::Continue(id, play(position, node.mv()))
    }

    fn annotations(&mut self, id: NodeId) {
        let node = &self.game[id];
        node.nags.iter().for_each(|nag| self.token(&format!("${nag}")));
        self.comments(&node.comments);
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.token(&comment::write(comment));
            self.is_interrupted = true;
        }
    }

    fn token(&mut self, token: &str) {
        let bracket = if std::mem::take(&mut self.is_opening) { "(" } else { "" };
        self.make_room(1 + bracket.len() + crate::text::first_line(token).len());
        if self.column > 0 {
            self.append(" ");
        }
        self.append(bracket);
        self.append(token);
    }

    fn make_room(&mut self, length: usize) {
        if self.column > 0 && self.column + length > WIDTH {
            self.append("\n");
        }
    }

    fn append(&mut self, text: &str) {
        self.text += text;
        self.column = text.rsplit_once('\n').map_or(self.column + text.len(), |(_, last)| last.len());
    }
}
