//! One game's tags and tokens, gathered without a board: which moves they are depends on their language.

use std::ops::Range;

use super::{
    Fault, MAX_TAGS, Outcome, comment, ending,
    lexer::{Lexeme, Place, Token},
    syntax::{self, Number, Tag},
};

/// A token, and where it stands in the game's text.
#[derive(Clone, Copy)]
pub struct Item {
    pub token: Token,
    start: u32,
    end: u32,
}

impl Item {
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Default)]
pub struct Draft {
    /// Each with its place in the game's text.
    pub tags: Vec<(usize, Tag)>,
    pub items: Vec<Item>,
    /// The mark that ends the game, and its place.
    pub result: Option<(usize, Outcome)>,
    pub passed_limit: Option<Fault>,
    is_past_tags: bool,
    depth: usize,
    /// Of the main line.
    words: usize,
    last_number: Option<Number>,
}

impl Draft {
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(_, tag)| tag.name.eq_ignore_ascii_case(name));
        found.map(|(_, tag)| tag.value.as_str())
    }

    /// Whether another game starts here, although this one has had no result.
    pub fn is_over_at(&self, place: &Place) -> bool {
        match place.ahead.as_bytes()[0] {
            b'[' if self.is_past_tags => syntax::opens_a_tag(place.ahead),
            b'[' if place.breaks > 1 || place.ahead.starts_with("[Event") => syntax::tag(place.ahead)
                .is_some_and(|(Tag { name, .. }, _)| {
                    (place.breaks > 1 || name == "Event") && self.tag(&name).is_some()
                }),
            b'1' if self.is_past_tags && self.depth == 0 && place.breaks > 0 => {
                let counts_from_0 = self.last_number.is_some_and(|number| number.value == 0);
                let is_set_off = !counts_from_0 && (place.breaks > 1 || self.words > 1);
                is_set_off && syntax::number(place.ahead).is_some_and(|(number, _)| number.opens_a_game())
            }
            _ => false,
        }
    }

    /// A mark such as `0-0` or `+/-` is the result if it ends the text, and the game has no moves or its
    /// `Result` tag has the same mark.
    pub fn forfeit_at(&self, ahead: &str) -> Option<(Outcome, usize)> {
        if ahead.starts_with(|letter: char| letter.is_ascii_alphabetic() || "123456789[{".contains(letter)) {
            return None;
        }
        let (outcome, length) = ending::forfeit(ahead).filter(|_| self.depth == 0)?;
        let is_numbered = self.items.last().is_some_and(|item| matches!(item.token, Token::Number(_)));
        let by_tag = self.tag("Result").and_then(|value| ending::forfeit(value.trim()));
        let is_tagged = by_tag.is_some_and(|(tagged, _)| tagged == outcome);
        let rest = after_comments(&ahead[length..]);
        let is_last = rest.is_empty() || syntax::opens_a_tag(rest) || syntax::markup(rest).is_some();
        if self.words == 0 && self.tag("FEN").is_none() && is_tagged {
            // Some programs number it, or add the result that they think is missing.
            let is_before_a_result =
                ending::result(rest).is_some() && !syntax::is_null_move(&ahead[..length]);
            return (is_last || is_before_a_result).then_some((outcome, length));
        }
        let is_before_a_game = self.words > 1 && syntax::number(rest).is_some_and(|it| it.0.opens_a_game());
        let is_announced = self.words == 0 || is_tagged;
        (is_announced && (is_last || is_before_a_game) && !is_numbered).then_some((outcome, length))
    }

    /// With `keeps` false, the text has grown too long, and is only followed to find its end.
    pub fn accept(&mut self, lexeme: Lexeme, span: Range<usize>, keeps: bool) {
        let token = match lexeme {
            Lexeme::Filler => return,
            Lexeme::Tag(_) if self.words > 0 => Token::BrokenTag,
            Lexeme::Tag(tag) => return self.add_tag(span.start, tag),
            Lexeme::Token(token) => token,
        };
        self.is_past_tags |= !matches!(token, Token::BrokenTag | Token::Comment);
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ if self.depth > 0 => {}
            Token::Word => self.words += 1,
            Token::Number(number) => self.last_number = Some(number),
            Token::Result(result) => return self.result = Some((span.start, result)),
            _ => {}
        }
        if keeps {
            self.items.push(Item { token, start: span.start as u32, end: span.end as u32 });
        }
    }

    fn add_tag(&mut self, at: usize, tag: Tag) {
        if self.tags.len() < MAX_TAGS {
            self.tags.push((at, tag));
        } else {
            let too_many = || Fault::new(at, format!("the game has more than {MAX_TAGS} tags"));
            self.passed_limit.get_or_insert_with(too_many);
        }
    }
}

/// A text from the first thing in it that is neither blank nor a comment in braces.
pub fn after_comments(text: &str) -> &str {
    let mut text = text.trim_start_matches(syntax::is_blank);
    while let Some(length) = comment::balanced_length(text) {
        text = text[length..].trim_start_matches(syntax::is_blank);
    }
    text
}
