//! The `[%plumb]` mark, which starts each of our comments. It says what else was added, so that it can be
//! taken out again, and holds what the PGN would otherwise not tell of the review.
//!
//! `docs/internals/formats.md` lists the fields of both versions.

use std::fmt;

use crate::review::{Judgement, Merit, WhiteScore};

const OPENING: &str = "[%plumb";
const VERSION: &str = "2";
pub const EVAL: &str = "[%eval";

#[derive(Default)]
pub struct Mark {
    /// The glyph that was added.
    pub nag: Option<u16>,
    /// The length of the variation that was added.
    pub plies: Option<usize>,
    /// Given on the first move of a line, since no `[%eval]` stands before it.
    pub before: Option<WhiteScore>,
    /// The better line, or only its first move if it is the added variation. In any notation.
    pub best: Vec<String>,
    pub refutation: Vec<String>,
    pub judgement: Option<Judgement>,
    pub merit: Option<Merit>,
    pub has_one_answer: bool,
    /// The `[%eval]` that follows the mark.
    pub after: Option<WhiteScore>,
    /// The sentences that follow that.
    pub text: String,
}

impl Mark {
    /// Finds our part of a comment, which another program may have merged or wrapped. Gives the rest too.
    pub fn find(comment: &str) -> Option<(Self, String)> {
        let (before, marked) = comment.split_once(OPENING)?;
        let (fields, mut rest) = marked.split_once(']')?;
        let (mut mark, mut fields) = (Self::default(), fields.split(',').map(str::trim));
        let version = fields.next().filter(|&version| matches!(version, "1" | VERSION))?;
        if let Some((value, after)) = after_word(rest, EVAL).and_then(|value| value.split_once(']')) {
            (mark.after, rest) = (WhiteScore::parse(value), after);
        }
        for field in fields {
            match field.strip_prefix("text=") {
                Some(seal) => rest = after_sealed_text(rest, seal).unwrap_or(rest),
                None => mark.read(field),
            }
        }
        if let Some((judgement, best, after)) = first_verdict(rest).filter(|_| version == "1") {
            (mark.judgement, mark.best, rest) = (Some(judgement), vec![best.to_owned()], after);
        }
        Some((mark, format!("{} {}", before.trim(), rest.trim()).trim().to_owned()))
    }

    fn read(&mut self, field: &str) {
        let moves = |text: &str| text.split_whitespace().map(str::to_owned).collect();
        match field.split_once('=').unwrap_or((field, "")) {
            ("before", value) => self.before = WhiteScore::parse(value),
            ("best", value) => self.best = moves(value),
            ("reply", value) => self.refutation = moves(value),
            ("clear", _) => self.has_one_answer = true,
            (word, _) => {
                self.nag = self.nag.or_else(|| word.strip_prefix('$')?.parse().ok());
                self.plies = self.plies.or_else(|| word.parse().ok());
                self.judgement = self.judgement.or(Judgement::ALL.into_iter().find(|it| it.name() == word));
                self.merit = self.merit.or(Merit::ALL.into_iter().find(|&it| merit_word(it) == word));
            }
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |name: &str, moves: &[String]| (!moves.is_empty()).then(|| format!("{name}={}", moves.join(" ")));
        let words: Vec<&str> = self.text.split_whitespace().collect();
        let fields = [
            Some(VERSION.to_owned()),
            self.nag.map(|nag| format!("${nag}")),
            self.plies.map(|plies| plies.to_string()),
            self.judgement.map(Judgement::name).or(self.merit.map(merit_word)).map(str::to_owned),
            self.has_one_answer.then(|| "clear".to_owned()),
            self.before.map(|before| format!("before={before}")),
            line("best", &self.best),
            line("reply", &self.refutation),
            (!words.is_empty()).then(|| format!("text={}", seal(&words))),
        ];
        write!(out, "{OPENING} {}]", fields.into_iter().flatten().collect::<Vec<_>>().join(","))?;
        self.after.iter().try_for_each(|after| write!(out, " {EVAL} {after}]"))?;
        words.iter().try_for_each(|word| write!(out, " {word}"))
    }
}

fn merit_word(merit: Merit) -> &'static str {
    ["book", "only", "sacrifice"][merit as usize]
}

/// The number of words and their checksum. Text that no longer fits its seal has become the user's.
fn seal(words: &[&str]) -> String {
    format!("{}:{:04x}", words.len(), crc32fast::hash(words.join(" ").as_bytes()) & 0xFFFF)
}

fn after_sealed_text<'a>(text: &'a str, expected: &str) -> Option<&'a str> {
    let words: Vec<&str> = text.split_whitespace().take(expected.split_once(':')?.0.parse().ok()?).collect();
    words.iter().try_fold(text, |rest, word| after_word(rest, word)).filter(|_| seal(&words) == expected)
}

/// Version 1 wrote only "Blunder. Nf3 was best."
fn first_verdict(text: &str) -> Option<(Judgement, &str, &str)> {
    let opens = |judgement: Judgement| Some((judgement, after_word(text, judgement.sentence())?));
    let (judgement, rest) = Judgement::ALL.into_iter().find_map(opens)?;
    let (best, rest) = rest.trim_start().split_once(char::is_whitespace)?;
    Some((judgement, best, after_word(after_word(rest, "was")?, "best.")?))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.trim_start().strip_prefix(word)
}
