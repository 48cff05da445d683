//! Opening the files that commands read.
