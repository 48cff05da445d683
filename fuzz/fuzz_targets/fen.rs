//! A FEN that is accepted gives a position that can be written, read again and played from.

#![no_main]

use plumb_board::{Position, Variant};
use plumb_formats::san;

libfuzzer_sys::fuzz_target!(|fen: &str| {
    for variant in [Variant::Standard, Variant::Chess960] {
        let Ok(position) = Position::from_fen(fen, variant) else { continue };
        for written in [position.fen(), position.shredder_fen()] {
            assert_eq!(Position::from_fen(&written, Variant::Chess960).as_ref(), Ok(&position));
        }
        for mv in position.legal_moves() {
            assert!(position.is_legal(mv));
            assert_eq!(san::parse(&position, &san::write(&position, mv)), Ok(mv));
        }
    }
});
