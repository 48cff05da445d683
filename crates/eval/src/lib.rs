//! The score of a position: classical terms (HCE) or a neural network (NNUE), behind one [`Evaluator`].
//!
//! Internal to Plumb: anything here may change in any release.

pub mod classical;
pub mod endgame;
mod evaluator;
pub mod mop_up;
pub mod nnue;
pub mod wdl;

pub use evaluator::{EvalKind, Evaluator};

/// Both evaluations are fitted so that the side to move expects `sigmoid(score / SCORE_PER_LOGIT)` points.
pub const SCORE_PER_LOGIT: i32 = 300;
