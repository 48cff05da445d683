//! Growing a game from its tokens.

use std::mem;

use plumb_board::{Move, Position, Variant};

use super::{
    Fault, Game, MAX_DEPTH, MAX_MOVES, MAX_PLIES, MAX_TAGS, NodeId, Outcome, lexer::Token, play, syntax,
};
use crate::{epd, san, text};

#[derive(Default)]
pub struct Builder {
    game: Game,
    line: Line,
    /// The lines that the open variations branch from, outermost first.
    outer: Vec<Line>,
    /// Glyphs and comments that wait for the first move of their line.
    early_nags: Vec<u16>,
    early_comments: Vec<String>,
    /// The line of the file with a move number that no move has followed yet.
    open_number: Option<u64>,
    fen_line: u64,
    result: Option<Outcome>,
}

/// The main line or a variation, as far as it has been read.
struct Line {
    /// The line of the file on which it opened.
    opened_at: u64,
    first: Option<NodeId>,
    last: NodeId,
    plies: usize,
    /// The positions on either side of `last`.
    before: Position,
    after: Position,
    /// The variation that has just closed, to which a comment now belongs.
    just_closed: Option<NodeId>,
}

impl Line {
    fn new(opened_at: u64, last: NodeId, plies: usize, after: Position) -> Self {
        Self { opened_at, first: None, last, plies, before: after.clone(), after, just_closed: None }
    }
}

impl Default for Line {
    fn default() -> Self {
        Self::new(0, Game::ROOT, 0, Position::default())
    }
}

impl Builder {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the main line is being read, and has left the move number that it started with.
    pub fn is_past_first_move(&self) -> bool {
        self.outer.is_empty()
            && self.game.size() > 0
            && self.line.after.fullmove_number() > self.game.start.fullmove_number()
    }

    /// Takes a token from this line of the file.
    pub fn accept(&mut self, token: Token, at: u64) -> Result<(), Fault> {
        let fault = |cause: String| Fault::new(at, cause);
        match token {
            Token::Tag(name, value) => self.add_tag(name, value, at).map_err(fault)?,
            Token::Number { .. } => self.open_number = Some(at),
            Token::Word(word) => {
                self.set_up()?;
                self.add_move(&word).map_err(fault)?;
            }
            Token::Nag(nag) if self.line.first.is_none() => self.early_nags.push(nag),
            Token::Nag(nag) => self.game[self.line.last].nags.push(nag),
            Token::Comment(comment) => self.add_comment(comment),
            Token::Open => self.open_variation(at).map_err(fault)?,
            Token::Close => self.close_variation().map_err(fault)?,
            Token::Result(result) if self.outer.is_empty() => self.result = Some(result),
            // Analysts end variations with results, which PGN has no place for.
            Token::Result(result) => self.add_comment(result.as_str().to_owned()),
            Token::Filler => {}
            Token::BrokenTag(line) => return Err(fault(format!("'{line}' is not a whole tag"))),
            Token::UnclosedComment => return Err(Fault::new(at, "a comment is not closed with }")),
        }
        Ok(())
    }

    pub fn finish(mut self, first_line: u64) -> Result<Game, Fault> {
        if self.game.tags.is_empty() && self.game.size() == 0 {
            return Err(Fault::new(first_line, "the text holds no game"));
        }
        self.set_up()?;
        if !self.outer.is_empty() {
            return Err(Fault::new(self.line.opened_at, "a variation is not closed with )"));
        }
        if let (Some(at), None) = (self.open_number, self.result) {
            return Err(Fault::new(at, "the game is cut off after a move number"));
        }
        let by_tag = self.game.tag("Result").and_then(syntax::result).map(|(result, _)| result);
        self.game.result = self.result.or(by_tag).unwrap_or_default();
        self.game[Game::ROOT].nags = self.early_nags;
        Ok(self.game)
    }

    fn add_tag(&mut self, name: String, value: String, at: u64) -> Result<(), String> {
        if self.game.tags.len() == MAX_TAGS {
            return Err(format!("the game has more than {MAX_TAGS} tags"));
        }
        if name.eq_ignore_ascii_case("Variant") {
            self.game.variant = variant(&value)
                .ok_or_else(|| format!("the variant '{}' is not supported", text::excerpt(&value)))?;
        } else if name.eq_ignore_ascii_case("FEN") {
            if self.game.tag("FEN").is_some_and(|earlier| earlier != value) {
                return Err("the game has two different FEN tags".to_owned());
            }
            self.fen_line = at;
        }
        self.game.tags.push((name, value));
        Ok(())
    }

    /// Reads the `FEN` tag. That waits for the first move, since `Variant` may come after it.
    fn set_up(&mut self) -> Result<(), Fault> {
        let is_given = |fen: &&str| self.game.size() == 0 && !matches!(fen.trim(), "" | "?");
        let Some(fen) = self.game.tag("FEN").filter(is_given) else { return Ok(()) };
        let start = match self.game.variant {
            Variant::Chess960 => {
                Position::from_fen(fen, Variant::Chess960).map(|start| (start, Variant::Chess960))
            }
            Variant::Standard => epd::read_fen(fen),
        };
        (self.game.start, self.game.variant) =
            start.map_err(|error| Fault::new(self.fen_line, text::printable(&error.to_string())))?;
        self.line.after = self.game.start.clone();
        Ok(())
    }

    fn add_move(&mut self, word: &str) -> Result<(), String> {
        let mv = self.read_move(word)?;
        if self.line.plies == MAX_PLIES {
            return Err(format!("the game is longer than {MAX_PLIES} plies"));
        }
        if self.game.size() == MAX_MOVES {
            return Err(format!("the game and its variations have more than {MAX_MOVES} moves"));
        }
        let line = &mut self.line;
        line.last = self.game.add(line.last, mv);
        line.first.get_or_insert(line.last);
        line.plies += 1;
        let after = play(&line.after, mv);
        line.before = mem::replace(&mut line.after, after);
        line.just_closed = None;
        self.open_number = None;
        self.game[line.last].nags = mem::take(&mut self.early_nags);
        self.game[line.last].comments_before = mem::take(&mut self.early_comments);
        Ok(())
    }

    fn read_move(&self, word: &str) -> Result<Option<Move>, String> {
        match (syntax::is_null_move(word), self.line.after.in_check()) {
            (true, true) => Err("a null move is played in check".to_owned()),
            (true, false) => Ok(None),
            (false, _) => san::parse(&self.line.after, word).map(Some).map_err(|error| error.to_string()),
        }
    }

    fn add_comment(&mut self, comment: String) {
        match self.line.just_closed {
            Some(variation) => self.game[variation].comments_after_variation.push(comment),
            None if self.line.first.is_none() && !self.outer.is_empty() => self.early_comments.push(comment),
            None => self.game[self.line.last].comments.push(comment),
        }
    }

    fn open_variation(&mut self, at: u64) -> Result<(), String> {
        let Some(branch) = self.line.first.and(self.game[self.line.last].parent()) else {
            return Err("a variation opens before there is a move for it to replace".to_owned());
        };
        if self.outer.len() == MAX_DEPTH {
            return Err(format!("variations are nested more than {MAX_DEPTH} deep"));
        }
        let variation = Line::new(at, branch, self.line.plies - 1, self.line.before.clone());
        self.outer.push(mem::replace(&mut self.line, variation));
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), String> {
        let outer = self.outer.pop().ok_or("a ) closes no variation")?;
        let variation = mem::replace(&mut self.line, outer);
        self.line.just_closed = variation.first.or(self.line.just_closed);
        self.open_number = None;
        // A variation without moves leaves its annotations to the line around it.
        self.game[self.line.last].nags.append(&mut self.early_nags);
        mem::take(&mut self.early_comments).into_iter().for_each(|comment| self.add_comment(comment));
        Ok(())
    }
}

/// The rules that a `Variant` tag names, if they are those of chess.
fn variant(name: &str) -> Option<Variant> {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    match letters.to_lowercase().replace("chess", "").as_str() {
        "" | "standard" | "normal" | "classical" | "orthodox" | "fromposition" | "odds" => {
            Some(Variant::Standard)
        }
        "960" | "fischerandom" | "fischerrandom" | "fischerrandom960" | "fischer" | "frc" | "dfrc"
        | "wildfr" | "freestyle" => Some(Variant::Chess960),
        _ => None,
    }
}
