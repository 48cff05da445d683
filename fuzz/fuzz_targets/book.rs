//! Any bytes are refused, or are a book that offers only legal moves.

#![no_main]

use plumb_board::Position;
use plumb_formats::polyglot::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(book) = Book::from_bytes(bytes.to_vec()) else { return };
    let special_moves: Position = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6".parse().unwrap();
    // Random keys would match no position, so the book is asked for its own.
    for key in bytes.as_chunks::<8>().0.iter().step_by(2).copied().map(u64::from_be_bytes) {
        for position in [&Position::default(), &special_moves] {
            let moves = book.moves_under(key, position).unwrap_or_default();
            assert!(moves.iter().all(|choice| position.legal_moves().contains(&choice.mv)));
        }
    }
});
