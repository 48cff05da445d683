//! Syzygy tables.
