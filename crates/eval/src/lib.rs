//! The score of a position.
//!
//! Internal to Plumb: anything here may change in any release.

pub mod network;

/// Both evaluations are fitted so that the side to move expects `sigmoid(score / SCORE_PER_LOGIT)` points.
pub const SCORE_PER_LOGIT: i32 = 300;
