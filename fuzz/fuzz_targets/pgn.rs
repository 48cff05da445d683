//! Any bytes give games or errors, and a game that is written reads back as the same game.

#![no_main]

use plumb_formats::pgn::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let games = Reader::new(bytes).flatten();
    for game in games.filter_map(|game| game.map_or_else(|bad| bad.salvaged.map(|game| *game), Some)) {
        let text = game.to_string();
        // The mark keeps text before the game from passing for the signature of an archive.
        let marked = format!("\u{FEFF}{text}");
        let again: Vec<_> = Reader::new(marked.as_bytes()).flatten().collect();
        assert_eq!(again, [Ok(game)], "{text}");
    }
});
