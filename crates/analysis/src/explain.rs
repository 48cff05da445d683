//! A position's score, term by term.
