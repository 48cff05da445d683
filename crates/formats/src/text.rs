//! Text decoding.
