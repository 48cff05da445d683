//! Jobs that are more than one search, each with its typed result. The command line and the server share them.
//!
//! Internal to Plumb: anything here may change in any release.

pub mod exercises;
pub mod explain;
pub mod json;
pub mod openings;
pub mod pool;
pub mod problem;
pub mod proof;
pub mod repertoire;
pub mod report;
pub mod review;
pub mod solve;
pub mod tactics;
pub mod tree;
