//! Any bytes give records or errors, and a record's moves are legal.

#![no_main]

use plumb_formats::epd::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes).flatten().flatten() {
        let moves = ["bm", "am"].into_iter().flat_map(|opcode| record.moves(opcode).unwrap_or_default());
        moves.for_each(|mv| assert!(record.position.is_legal(mv)));
        assert_ne!(record.mate_in(), Ok(Some(0)));
        assert_ne!(record.id().as_deref(), Some(""));
    }
});
