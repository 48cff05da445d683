//! The score of a position: classical terms or a network, behind one [`Evaluator`].
//!
//! Internal to Plumb: anything here may change in any release.

mod built_in;
pub mod classical;
mod evaluator;
pub mod lone_king;
pub mod network;
pub mod wdl;

pub use evaluator::{Evaluation, Evaluator};

/// Both evaluations are fitted so that the side to move expects `sigmoid(score / SCORE_PER_LOGIT)` points.
pub const SCORE_PER_LOGIT: i32 = 300;
