//! When two records are of one game.

use plumb_formats::pgn::Game;

use crate::{card, seal};

/// Tags that tell apart two games of the same players, day, round and moves, as a rematch online can be.
const OCCASIONS: [&str; 8] =
    ["UTCTime", "Time", "StartTime", "EndTime", "GameStartTime", "GameId", "Link", "ChapterURL"];

/// A hash of the players, the date, the round and the main line. Without players, the event stands for them.
pub fn of(game: &Game, course: &[u8]) -> i64 {
    let words_of = |name| words(game.tag(name).unwrap_or_default());
    let [mut white, mut black, round] = ["White", "Black", "Round"].map(words_of);
    // "Tal, Mikhail" is "Mikhail Tal".
    white.sort();
    black.sort();
    let event = if white.is_empty() && black.is_empty() { words_of("Event") } else { Vec::new() };
    let [white, black, round, event] = [white, black, round, event].map(|words| words.join(" "));
    let day = card::day(card::date(game)).unwrap_or_default().to_le_bytes();
    seal::hash(&[white.as_bytes(), black.as_bytes(), round.as_bytes(), event.as_bytes(), &day, course])
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether two games of one identity say that they were played at different times, or have different addresses.
pub fn are_distinct(one: &Game, other: &Game) -> bool {
    let differs = |name: &str, is_telling: fn(&str) -> bool| {
        let [one, other] = [one, other].map(|game| game.tag(name).filter(|value| is_telling(value)));
        one.zip(other).is_some_and(|(one, other)| one != other)
    };
    OCCASIONS.iter().any(|name| differs(name, |value| value.contains(char::is_alphanumeric)))
        || differs("Site", |value| value.starts_with("http"))
}
