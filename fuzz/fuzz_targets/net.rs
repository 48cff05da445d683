//! Any bytes are refused, or are a network that is saved unchanged and scores within bounds.

#![no_main]

use plumb_board::Position;
use plumb_eval::nnue::{MAX_SCORE, Network};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With a true checksum at its end, a mutated file reaches the code behind that check.
    let mut sealed = bytes[..bytes.len().saturating_sub(4)].to_vec();
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    for file in [bytes, &sealed] {
        let Ok(network) = Network::from_bytes(file) else { continue };
        assert!(network.to_bytes() == file);
        assert!(network.evaluate(&Position::default()).abs() <= MAX_SCORE);
    }
});
