//! From a draft to a game: its start, the language of its moves, and its result.

use std::cmp::Reverse;

use plumb_board::{Position, Variant};

use super::{
    Fault, Game, Outcome,
    builder::{Builder, Reading},
    draft::Draft,
    ending,
    language::{self, ENGLISH, Language},
    lexer::Token,
    numbering::Mismatch,
};
use crate::{epd, text};

/// Fails if nothing of the game can be kept. `text` ends where the game does.
pub fn interpret(text: &str, draft: Draft) -> Result<Reading, Fault> {
    let start = set_up(text, &draft)?;
    let builder = |language| Builder::new(text, &draft, start.clone(), language);
    let mut reading = choose_language(text, &draft, |language| builder(language).build())?;
    if reading.fault.is_some() && reading.mismatches.contains(&Mismatch::MissingMove) {
        // The moves after the gap were legal only by chance.
        reading = builder(reading.language).stopping_at_a_missing_move().build()?;
    }
    if draft.tags.is_empty() && reading.game.size() == 0 {
        let first_word = text.len() - text.trim_start().len();
        return Err(reading.fault.unwrap_or_else(|| Fault::new(first_word, "the text holds no game")));
    }
    settle_result(&draft, &mut reading);
    for (at, tag) in draft.tags {
        if !tag.is_closed {
            let doubt = format!("the tag {} lacks its closing quote or bracket", tag.name);
            reading.warnings.push(Fault::new(at, doubt));
        }
        reading.game.tags.push((tag.name, tag.value));
    }
    Ok(reading)
}

/// A game with the start and the rules that the tags give.
fn set_up(text: &str, draft: &Draft) -> Result<Game, Fault> {
    let named = |name| draft.tags.iter().filter(move |(_, tag)| tag.name.eq_ignore_ascii_case(name));
    for item in draft.items.iter().filter(|item| item.token == Token::BrokenTag) {
        let line = &text[item.span()];
        if ["fen", "variant"].iter().any(|name| line.to_lowercase().contains(name)) {
            return Err(Fault::new(
                item.span().start,
                format!("'{}' is not a whole tag", text::excerpt(line)),
            ));
        }
    }
    let mut rules = Variant::Standard;
    for (at, tag) in named("Variant") {
        let refusal = || format!("the variant '{}' is not supported", text::excerpt(&tag.value));
        rules = variant(&tag.value).ok_or_else(|| Fault::new(*at, refusal()))?;
    }
    let first = named("FEN").next();
    if let Some((at, _)) = named("FEN").find(|(_, tag)| first.is_some_and(|it| it.1.value != tag.value)) {
        return Err(Fault::new(*at, "the game has two different FEN tags"));
    }
    let Some((at, tag)) = first.filter(|(_, tag)| !matches!(tag.value.trim(), "" | "?")) else {
        return Ok(Game::new(Position::default(), rules));
    };
    let fen = tag.value.replace(text::is_dash, "-").replace('_', " ");
    let start = match rules {
        Variant::Chess960 => Position::from_fen(&fen, rules).map(|start| (start, rules)),
        Variant::Standard => epd::read_fen(&fen),
    };
    let (start, rules) = start.map_err(|error| Fault::new(*at, text::printable(&error.to_string())))?;
    Ok(Game::new(start, rules))
}

/// The rules that a `Variant` tag names, if they are those of chess.
fn variant(name: &str) -> Option<Variant> {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    match letters.to_lowercase().replace("chess", "").as_str() {
        "" | "standard" | "normal" | "regular" | "classic" | "classical" | "orthodox" | "traditional"
        | "none" | "fromposition" | "setup" | "odds" | "rapid" | "blitz" | "bullet" => {
            Some(Variant::Standard)
        }
        "960" | "fischerandom" | "fischerrandom" | "fischerrandom960" | "fischer" | "frc" | "dfrc"
        | "wildfr" | "freestyle" => Some(Variant::Chess960),
        _ => None,
    }
}

/// Reads the game in the language in which it is legal, or else in the one that gets furthest.
fn choose_language(
    text: &str,
    draft: &Draft,
    read: impl Fn(&'static Language) -> Result<Reading, Fault>,
) -> Result<Reading, Fault> {
    let words = || draft.items.iter().filter(|item| item.token == Token::Word).map(|item| &text[item.span()]);
    let is_plain =
        |word: &str| matches!(word.as_bytes()[0], b'a'..=b'h' | b'K' | b'Q' | b'R' | b'B' | b'N' | b'O');
    let english = read(&ENGLISH)?;
    if english.fault.is_none() && words().all(is_plain) {
        return Ok(english);
    }
    let foreign = |language: &Language| words().filter(|word| language.finds_foreign(word)).count();
    let (in_english, counts) = (foreign(&ENGLISH), language::OTHERS.each_ref().map(foreign));
    if english.fault.is_none() && in_english == 0 {
        return Ok(english);
    }
    let fewest = counts.into_iter().fold(in_english, usize::min);
    let mut readings = vec![(in_english, english)];
    for (language, _) in language::OTHERS.iter().zip(counts).filter(|&(_, count)| count == fewest) {
        // A slip in an English game does not make it Finnish.
        let reading = Some(read(language)?).filter(|it| it.fault.is_none() || fewest < in_english);
        let is_new = |it: &Reading| readings.iter().all(|(_, known)| known.game != it.game);
        readings.extend(reading.filter(is_new).map(|reading| (fewest, reading)));
    }
    let merit = |reading: &Reading| (reading.fault.is_some(), Reverse(reading.game.size()));
    readings.sort_by_key(|(foreign, reading)| (merit(reading), *foreign));
    let (_, mut best) = readings.remove(0);
    let doubt = match readings.iter().find(|(_, rival)| merit(rival) == merit(&best)) {
        Some((_, rival)) => format!("though the moves are also legal in {}", rival.language.name),
        None if in_english == 0 && *best.language != ENGLISH => {
            "since the moves are not legal in English".into()
        }
        None => return Ok(best),
    };
    let at = draft.items.iter().find(|item| item.token == Token::Word).map_or(0, |item| item.span().start);
    best.warnings
        .push(Fault::new(at, format!("the piece letters are read as {}, {doubt}", best.language.name)));
    Ok(best)
}

/// The mark after the moves counts, unless only the tag knows the result.
fn settle_result(draft: &Draft, reading: &mut Reading) {
    let by_tag = draft.tag("Result").and_then(ending::of_tag);
    let (at, mark) = draft.result.map_or((0, None), |(at, mark)| (at, Some(mark)));
    let result = mark.filter(|&mark| mark != Outcome::Unknown).or(by_tag).unwrap_or_default();
    let mut warn = |doubt: String| reading.warnings.push(Fault::new(at, doubt));
    if let Some((mark, tag)) = mark.zip(by_tag).filter(|(mark, tag)| mark != tag) {
        let [mark, tag, taken] = [mark, tag, result].map(Outcome::as_str);
        warn(format!(
            "the result is {mark} after the moves but {tag} in the tag, and is taken to be {taken}"
        ));
    }
    if reading.end.is_checkmate() && ![Outcome::Unknown, Outcome::Win(!reading.end.turn())].contains(&result)
    {
        warn(format!("the result is {}, but {} is checkmated", result.as_str(), reading.end.turn()));
    }
    reading.game.result = result;
}
