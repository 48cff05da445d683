//! The search.
//!
//! Internal to Plumb: anything here may change in any release.
