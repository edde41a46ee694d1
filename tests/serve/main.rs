//! `tochki serve` and `tochki join`, driven from outside over loopback.
#![cfg(feature = "serve")]

mod guards;
mod harness;
mod join;
mod load;
mod play;
mod restart;
mod stored;
mod study;
mod table;
mod uploads;
