//! The server as its clients see it, over real sockets.

mod client;
mod engine;
mod games;
mod guard;
mod jobs;
mod library;
mod library_jobs;
mod store;
mod tree;
