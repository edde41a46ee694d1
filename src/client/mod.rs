//! Driving another engine over GTP.
