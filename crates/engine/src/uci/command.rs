//! One line of input, understood.

use std::{path::Path, str::FromStr};

use plumb_board::{Game, Position, Variant};

pub enum Command<'a> {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: &'a str,
        value: &'a str,
    },
    /// The game, or why it is refused.
    Position(Result<Box<Game>, String>),
    /// The limits, which can be read only with the position at hand.
    Go(&'a str),
    Perft(u8),
    Stop,
    PonderHit,
    Quit,
    Display,
    Evaluate,
    Bench(Option<u32>),
    GenerateFens {
        count: u64,
        seed: u64,
        book: Option<&'a Path>,
    },
    Tunables,
    Help,
    /// A blank line, a comment, or a command that asks nothing of this engine.
    Nothing,
    /// A word that is no command, and the rest of its line.
    Unknown(&'a str, &'a str),
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str, variant: Variant) -> Result<Self, String> {
        let (name, rest) = first_word(line.trim_start_matches('\u{feff}'));
        Ok(match name.to_ascii_lowercase().as_str() {
            "uci" => Self::Uci,
            "isready" => Self::IsReady,
            "ucinewgame" => Self::NewGame,
            "setoption" => set_option(rest)?,
            "position" => Self::Position(game(rest, variant).map(Box::new)),
            "go" => match first_word(rest) {
                ("perft", depth) => Self::Perft(number("go perft", depth)?),
                _ => Self::Go(rest),
            },
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "quit" => Self::Quit,
            "d" => Self::Display,
            "eval" => Self::Evaluate,
            "bench" => Self::Bench((!rest.is_empty()).then(|| number("bench", rest)).transpose()?),
            "genfens" => generate_fens(rest)?,
            "tunables" => Self::Tunables,
            "help" => Self::Help,
            "" | "debug" | "register" => Self::Nothing,
            _ if name.starts_with('#') => Self::Nothing,
            _ => Self::Unknown(name, rest),
        })
    }

    /// The line's first command: the protocol says to skip unknown words before it.
    pub fn parse_first_known(mut line: &'a str, variant: Variant) -> Result<Self, String> {
        let first = first_word(line).0;
        loop {
            match Self::parse(line, variant)? {
                Self::Unknown(_, "") => return Ok(Self::Unknown(first, "")),
                Self::Unknown(_, rest) => line = rest,
                command => return Ok(command),
            }
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before and after the first `keyword`, with the spacing inside each kept: paths have spaces.
fn around<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text.trim_end();
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.trim_end().len() - rest.len()].trim(), after);
        }
        rest = after;
    }
    (text.trim(), "")
}

pub fn number<T: FromStr>(name: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("'{text}' is not a number that {name} can take"))
}

fn set_option(text: &str) -> Result<Command<'_>, String> {
    match first_word(text) {
        (keyword, rest) if keyword.eq_ignore_ascii_case("name") => {
            let (name, value) = around(rest, "value");
            Ok(Command::SetOption { name, value })
        }
        _ => Err("setoption needs the form 'setoption name NAME value VALUE'".to_owned()),
    }
}

fn game(text: &str, variant: Variant) -> Result<Game, String> {
    let (start, moves) = around(text, "moves");
    let mut game = Game::new(match first_word(start) {
        ("startpos", "") => Position::default(),
        ("fen", fen) => Position::from_fen(fen, variant).map_err(|cause| cause.to_string())?,
        _ => return Err(format!("position needs 'startpos' or 'fen FEN' before 'moves', not '{start}'")),
    });
    for (number, text) in (1..).zip(moves.split_whitespace()) {
        // No repetition reaches back across a passed turn, so the history can start again.
        if let Some(passed) = (text == "0000").then(|| game.position().pass()).flatten() {
            game = Game::new(passed);
            continue;
        }
        let played = game.position().parse_move(text).and_then(|mv| game.play(mv));
        played.map_err(|cause| format!("{cause} (number {number} in the list)"))?;
    }
    Ok(game)
}

/// `N seed S book FILE`. OpenBench may add more words, which are not ours to refuse.
fn generate_fens(text: &str) -> Result<Command<'_>, String> {
    let after = |keyword: &str| Some(first_word(around(text, keyword).1).0).filter(|word| !word.is_empty());
    Ok(Command::GenerateFens {
        count: number("genfens", first_word(text).0)?,
        seed: after("seed").map_or(Ok(0), |seed| number("seed", seed))?,
        book: after("book").filter(|book| !book.eq_ignore_ascii_case("none")).map(Path::new),
    })
}
