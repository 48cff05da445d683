//! A program written against a release keeps working. Each module uses every documented item of
//! `plumb-board` and `plumb-engine` as one release had it, so the test is that this compiles.

#![allow(dead_code, deprecated, clippy::all)]

#[rustfmt::skip]
mod v0_1_0;
