//! Games to and from files.
