//! Playing a game's tokens out on a board, in one language.

use std::mem;

use plumb_board::{Color, Move, Position};

use super::{
    Fault, Game, MAX_DEPTH, MAX_MOVES, MAX_PLIES, NodeId, comment,
    draft::{Draft, Item},
    ending, glyph,
    language::{self, Language},
    lexer::Token,
    numbering::{Mismatch, Numbering},
    play,
    syntax::{self, Number},
};
use crate::{
    san::{self, SanError},
    text,
};

const MAX_WARNINGS: usize = 20;

/// What the tokens come to. Where a line has a fault, the rest of it is a comment.
pub struct Reading {
    pub language: &'static Language,
    pub game: Game,
    /// The position after the main line.
    pub end: Position,
    /// The first one.
    pub fault: Option<Fault>,
    pub warnings: Vec<Fault>,
    pub mismatches: Vec<Mismatch>,
}

pub struct Builder<'a> {
    text: &'a str,
    draft: &'a Draft,
    /// The index of the item to take next.
    next: usize,
    reading: Reading,
    line: Line,
    /// The lines that the open variations branch from, outermost first.
    outer: Vec<Line>,
    /// Glyphs and comments that wait for their move.
    early_nags: Vec<u16>,
    early_comments: Vec<String>,
    /// A move number that no move has followed yet, with its item.
    open_number: Option<(Number, Item)>,
    numbering: Numbering,
    stops_at_a_missing_move: bool,
}

/// The main line or a variation, as far as it has been read.
struct Line {
    opened_at: usize,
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
    fn new(opened_at: usize, last: NodeId, plies: usize, after: Position) -> Self {
        Self { opened_at, first: None, last, plies, before: after.clone(), after, just_closed: None }
    }
}

impl<'a> Builder<'a> {
    /// `game` has only its start.
    pub fn new(text: &'a str, draft: &'a Draft, game: Game, language: &'static Language) -> Self {
        Self {
            text,
            draft,
            next: 0,
            line: Line::new(0, Game::ROOT, 0, game.start.clone()),
            reading: Reading {
                language,
                end: game.start.clone(),
                game,
                fault: None,
                warnings: Vec::new(),
                mismatches: Vec::new(),
            },
            outer: Vec::new(),
            early_nags: Vec::new(),
            early_comments: Vec::new(),
            open_number: None,
            numbering: Numbering::new(draft.tag("FEN").is_some()),
            stops_at_a_missing_move: false,
        }
    }

    pub fn stopping_at_a_missing_move(self) -> Self {
        Self { stops_at_a_missing_move: true, ..self }
    }

    /// Fails only past a limit.
    pub fn build(mut self) -> Result<Reading, Fault> {
        while let Some(&item) = self.draft.items.get(self.next) {
            self.next += 1;
            if let Err(cause) = self.accept(item) {
                self.note_fault(item.span().start, cause);
                self.keep_the_rest_as_a_comment(item);
            }
            self.check_limits().map_err(|cause| Fault::new(item.span().start, cause))?;
        }
        if !self.outer.is_empty() {
            self.note_fault(self.line.opened_at, "a variation is not closed with )");
        }
        if let (Some((_, number)), None) = (self.open_number, self.draft.result) {
            self.note_fault(number.span().start, "the game is cut off after a move number");
        }
        while self.close_variation().is_ok() {}
        self.reading.game[self.line.last].nags.append(&mut self.early_nags);
        Ok(Reading { end: self.line.after, ..self.reading })
    }

    fn check_limits(&self) -> Result<(), String> {
        Err(if self.line.plies > MAX_PLIES {
            format!("the game is longer than {MAX_PLIES} plies")
        } else if self.reading.game.size() > MAX_MOVES {
            format!("the game and its variations have more than {MAX_MOVES} moves")
        } else if self.outer.len() > MAX_DEPTH {
            format!("variations are nested more than {MAX_DEPTH} deep")
        } else {
            return Ok(());
        })
    }

    fn accept(&mut self, item: Item) -> Result<(), String> {
        let (text, at) = (&self.text[item.span()], item.span().start);
        match item.token {
            Token::Number(number) => self.take_number(number, item)?,
            Token::Word => self.take_word(text, at)?,
            Token::Nag(nag) => self.add_nag(nag),
            Token::Sign(nag) => self.add_sign(nag),
            Token::Comment => {
                let hidden =
                    text.strip_prefix(';').map(str::trim_start).filter(|_| self.draft.result.is_none());
                if hidden
                    .is_some_and(|rest| syntax::number(rest).is_some() && syntax::starts_with_a_move(rest))
                {
                    self.warn(at, "the moves after ';' are read as a comment");
                }
                self.add_comment(comment::read(text));
            }
            Token::Open => self.open_variation(at),
            Token::Close => self.close_variation()?,
            // Analysts end variations with results, which PGN has no place for.
            Token::Result(result) => self.add_comment(result.as_str().to_owned()),
            Token::BrokenTag if self.reading.game.size() > 0 => {
                return Err("text in [ ] stands among the moves".to_owned());
            }
            Token::BrokenTag => {
                self.note_fault(at, format!("'{}' is not a whole tag", text::excerpt(text)));
                self.add_comment(comment::tidy(text));
            }
            Token::UnclosedComment => return Err("a comment is not closed with }".to_owned()),
        }
        Ok(())
    }

    fn note_fault(&mut self, at: usize, cause: impl ToString) {
        self.reading.fault.get_or_insert_with(|| Fault::new(at, cause));
    }

    fn warn(&mut self, at: usize, doubt: impl ToString) {
        if self.reading.warnings.len() < MAX_WARNINGS {
            self.reading.warnings.push(Fault::new(at, doubt));
        }
    }

    /// Passes all up to the end of the current line.
    fn keep_the_rest_as_a_comment(&mut self, faulty: Item) {
        let mut depth = 0;
        let is_inside = |item: &&Item| {
            depth += i32::from(item.token == Token::Open) - i32::from(item.token == Token::Close);
            depth >= 0 || self.outer.is_empty()
        };
        self.next += self.draft.items[self.next..].iter().take_while(is_inside).count();
        let start = self.open_number.take().map_or(faulty, |(_, number)| number).span().start;
        let end = match self.draft.items.get(self.next) {
            Some(close) => close.span().start,
            None => self.draft.result.map_or(self.text.len(), |(at, _)| at),
        };
        self.add_comment(comment::tidy(&self.text[start..end]));
    }

    fn take_number(&mut self, number: Number, item: Item) -> Result<(), String> {
        self.open_number = Some((number, item));
        let starts_again = self.outer.is_empty() && self.numbering.starts_again(number, self.line.plies);
        if starts_again { Err("the move numbers start again at 1".to_owned()) } else { Ok(()) }
    }

    fn take_word(&mut self, word: &str, at: usize) -> Result<(), String> {
        if word.starts_with('0') && self.is_a_double_forfeit(word, at) {
            return Ok(());
        }
        match self.read_move(word) {
            Ok(mv) => self.add_move(mv),
            Err(_) if self.take_annotation(word, at) => Ok(()),
            Err(cause) => match word.strip_suffix('N').map(|word| self.read_move(word)) {
                Some(Ok(mv)) => self.add_move(mv).map(|()| self.add_nag(glyph::NOVELTY)),
                _ if language::looks_like_a_move(word) => Err(match self.mismatch() {
                    Some((Mismatch::MissingMove, _, doubt)) => format!("{cause}: {doubt}"),
                    _ => cause,
                }),
                _ => Err(cause),
            },
        }
    }

    /// A `0-0` that ends a game without a result is castling, unless White would have had a number for it.
    fn is_a_double_forfeit(&mut self, word: &str, at: usize) -> bool {
        let is_last = || self.draft.items[self.next..].iter().all(|item| item.token == Token::Comment);
        let is_in_doubt = self.draft.result.is_none() && self.open_number.is_none() && self.outer.is_empty();
        if !is_in_doubt || ending::forfeit(word).is_none() || !is_last() {
            return false;
        }
        let is_forfeit = self.numbering.is_used() && self.line.after.turn() == Color::White;
        let (taken, other) = if is_forfeit { ("a forfeit", "castling") } else { ("castling", "a forfeit") };
        self.warn(
            at,
            format!("the game has no result, and its last '{word}' is read as {taken}, not {other}"),
        );
        if is_forfeit {
            self.add_comment(word.to_owned());
        }
        is_forfeit
    }

    fn read_move(&self, word: &str) -> Result<Option<Move>, String> {
        let position = &self.line.after;
        if self.line.plies == 0 && self.outer.last().is_some_and(|outer| outer.first.is_none()) {
            return Err("a variation opens before there is a move for it to replace".to_owned());
        }
        if syntax::is_null_move(word) {
            return position.pass().map(|_| None).ok_or_else(|| "a null move is played in check".to_owned());
        }
        let english = self.reading.language.translate(word).ok_or(SanError::Unreadable(String::new()));
        let mv = english.and_then(|english| san::parse(position, &english));
        mv.map(Some).map_err(|error| error.about(word).to_string())
    }

    /// Takes a word that is no move, if it is a glyph or tells how the game ended.
    fn take_annotation(&mut self, word: &str, at: usize) -> bool {
        let word_of = |item: &Item| (item.token == Token::Word).then(|| &self.text[item.span()]);
        let rest = &self.draft.items[self.next - 1..];
        if let Some(nag) = glyph::word(word) {
            // In `N f3`, the letter may be the piece.
            let joined = rest.get(1).and_then(word_of).map(|next| format!("{word}{next}"));
            if let Some(joined) = joined.filter(|joined| self.read_move(joined).is_ok()) {
                if self.open_number.is_some() {
                    return false;
                }
                self.warn(at, format!("'{word}' is read as a glyph, not as part of the move {joined}"));
            }
            self.add_sign(nag);
            return true;
        }
        let phrase: Vec<&str> = rest.iter().map_while(word_of).collect();
        let after = rest[phrase.len()..].iter().find(|item| item.token != Token::Comment);
        let tells_the_end = after.is_none_or(|item| matches!(item.token, Token::Close | Token::Result(_)))
            && phrase.iter().any(|word| ending::is_word_for_the_end(word))
            && !phrase.iter().any(|word| word.contains(|letter: char| letter.is_ascii_digit()));
        if tells_the_end {
            self.add_comment(comment::tidy(&self.text[at..rest[phrase.len() - 1].span().end]));
            (self.next, self.open_number) = (self.next + phrase.len() - 1, None);
        }
        tells_the_end
    }

    /// What is wrong with the number of the next move, where, and in words.
    fn mismatch(&mut self) -> Option<(Mismatch, usize, String)> {
        let (number, item) = self.open_number?;
        let mismatch = self.numbering.check(number, &self.line.after)?;
        Some((mismatch, item.span().start, mismatch.describe(&self.text[item.span()], &self.line.after)))
    }

    fn add_move(&mut self, mv: Option<Move>) -> Result<(), String> {
        match self.mismatch() {
            Some((Mismatch::MissingMove, _, doubt)) if self.stops_at_a_missing_move => return Err(doubt),
            Some((mismatch, at, doubt)) if !self.reading.mismatches.contains(&mismatch) => {
                self.reading.mismatches.push(mismatch);
                self.warn(at, doubt);
            }
            _ => {}
        }
        let (line, game) = (&mut self.line, &mut self.reading.game);
        line.last = game.add(line.last, mv);
        line.first.get_or_insert(line.last);
        line.plies += 1;
        let after = play(&line.after, mv);
        line.before = mem::replace(&mut line.after, after);
        line.just_closed = None;
        self.open_number = None;
        game[line.last].nags = mem::take(&mut self.early_nags);
        game[line.last].comments_before = mem::take(&mut self.early_comments);
        Ok(())
    }

    fn add_nag(&mut self, nag: u16) {
        match self.line.first {
            None => self.early_nags.push(nag),
            Some(_) => self.reading.game[self.line.last].nags.push(nag),
        }
    }

    fn add_sign(&mut self, nag: u16) {
        match glyph::precedes_its_move(nag) {
            true => self.early_nags.push(nag),
            false => self.add_nag(glyph::after_a_move_by(self.line.before.turn(), nag)),
        }
    }

    fn add_comment(&mut self, comment: String) {
        let game = &mut self.reading.game;
        match self.line.just_closed {
            Some(variation) => game[variation].comments_after_variation.push(comment),
            None if self.line.first.is_none() && !self.outer.is_empty() => self.early_comments.push(comment),
            None => game[self.line.last].comments.push(comment),
        }
    }

    /// Where there is no move to replace, the variation's first move will be refused.
    fn open_variation(&mut self, at: usize) {
        let branch = self.line.first.and(self.reading.game[self.line.last].parent());
        let (branch, plies) = branch.map_or((Game::ROOT, 0), |branch| (branch, self.line.plies - 1));
        let variation = Line::new(at, branch, plies, self.line.before.clone());
        self.outer.push(mem::replace(&mut self.line, variation));
    }

    fn close_variation(&mut self) -> Result<(), String> {
        let outer = self.outer.pop().ok_or("a ) closes no variation")?;
        let variation = mem::replace(&mut self.line, outer);
        self.line.just_closed = variation.first.or(self.line.just_closed);
        self.open_number = None;
        // A variation without moves leaves its annotations to the line around it.
        mem::take(&mut self.early_nags).into_iter().for_each(|nag| self.add_nag(nag));
        mem::take(&mut self.early_comments).into_iter().for_each(|comment| self.add_comment(comment));
        Ok(())
    }
}
