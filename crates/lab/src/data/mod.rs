//! Self-play data.
