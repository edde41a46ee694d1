//! One game between players.
