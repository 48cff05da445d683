//! The network evaluation.
