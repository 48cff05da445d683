//! Polyglot books.
