//! The lines that a UCI engine prints, as far as a match needs them.

use std::fmt;

use anyhow::{Result, ensure};

/// An option that an engine declares.
pub struct Offer {
    pub name: String,
    /// What follows the word `type`.
    declaration: String,
}

impl Offer {
    pub fn parse(line: &str) -> Option<Self> {
        let (name, declaration) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(Self { name: name.trim().to_owned(), declaration: declaration.trim().to_owned() })
    }

    /// The value as the engine spells it. Engines ignore values that they do not like, which would
    /// make a match measure something other than what was asked.
    pub fn accept(&self, value: &str) -> Result<String> {
        let choices: Vec<&str> = match self.declaration.split(' ').next() {
            Some("check") => vec!["true", "false"],
            Some("combo") => self.declaration.split(" var ").skip(1).map(str::trim).collect(),
            Some("spin") => return self.accept_number(value),
            _ => return Ok(value.to_owned()),
        };
        let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
        choice
            .map(|&choice| choice.to_owned())
            .ok_or_else(|| anyhow::anyhow!("option '{}' takes one of {choices:?}, not '{value}'", self.name))
    }

    fn accept_number(&self, value: &str) -> Result<String> {
        let min = number_after(&self.declaration, "min").unwrap_or(i64::MIN);
        let max = number_after(&self.declaration, "max").unwrap_or(i64::MAX);
        let fits = value.parse().is_ok_and(|number| (min..=max).contains(&number));
        ensure!(fits, "option '{}' takes a whole number from {min} to {max}, not '{value}'", self.name);
        Ok(value.to_owned())
    }
}

fn number_after<T: std::str::FromStr>(line: &str, keyword: &str) -> Option<T> {
    line.split_ascii_whitespace().skip_while(|&word| word != keyword).nth(1)?.parse().ok()
}

/// What an engine thinks of its own position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// Moves to mate, negative when being mated.
    Mate(i32),
}

impl Score {
    /// A mate counts as more than any number of centipawns.
    pub fn centipawns(self) -> i64 {
        match self {
            Self::Centipawns(centipawns) => centipawns.into(),
            Self::Mate(1..) => i64::MAX,
            Self::Mate(_) => -i64::MAX,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(centipawns) => write!(out, "{:+.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves @ 1..) => write!(out, "+M{moves}"),
            Self::Mate(moves) => write!(out, "-M{}", moves.unsigned_abs()),
        }
    }
}

/// The score and depth of an engine's best line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opinion {
    pub score: Score,
    pub depth: u32,
}

impl Opinion {
    pub fn parse(info: &str) -> Option<Self> {
        // The line of moves is most of the text, and a string may hold any word.
        let info = info.split_once(" string ").map_or(info, |(before, _)| before);
        let (head, score) = info.split_once(" score ")?;
        let mut words = score.split_ascii_whitespace();
        let score = match (words.next()?, words.next()?.parse().ok()?) {
            ("cp", centipawns) => Score::Centipawns(centipawns),
            ("mate", moves) => Score::Mate(moves),
            _ => return None,
        };
        let is_best_line = !info.contains(" multipv ") || number_after(info, "multipv") == Some(1);
        let depth = number_after(head, "depth").or_else(|| number_after(info, "depth"));
        is_best_line.then_some(Self { score, depth: depth.unwrap_or(0) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_an_opinion() {
        let opinion = |score, depth| Some(Opinion { score, depth });
        let parse = Opinion::parse;
        assert_eq!(parse("info depth 9 multipv 1 score cp -31 pv e2e4"), opinion(Score::Centipawns(-31), 9));
        assert_eq!(parse("info score mate -2 depth 4"), opinion(Score::Mate(-2), 4));
        assert_eq!(parse("info depth 9 multipv 2 score cp 5"), None);
        assert_eq!(parse("info string my score cp 5"), None);
        assert_eq!(parse("info depth 3 score cp"), None);
    }

    #[test]
    fn values_must_fit_the_declaration() {
        let accept = |declaration: &str, value| {
            Offer::parse(&format!("option name A B type {declaration}")).unwrap().accept(value).ok()
        };
        assert_eq!(accept("spin default 1 min -5 max 9", "-5").unwrap(), "-5");
        assert_eq!(accept("spin default 1 min -5 max 9", "10"), None);
        assert_eq!(accept("check default true", "False").unwrap(), "false");
        assert_eq!(accept("combo default x var x var Very Solid", "very solid").unwrap(), "Very Solid");
        assert_eq!(accept("combo default x var x", "y"), None);
    }
}
