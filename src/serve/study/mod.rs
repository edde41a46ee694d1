//! Analysis boards. A study is a game file and the edits made to it since, kept like a game in the data folder.
//!
//! The `shelf` turns a link into a `notebook`, which holds a `chapter` for each game of the file. A `socket` shows
//! one position of it, and runs the `analysis` of that position; a `review` belongs to the study, and outlives its
//! socket. All engine work takes turns at the `analysts`, who are never those that play games.

mod analysis;
mod analysts;
mod chapter;
mod notebook;
mod review;
mod shelf;
mod socket;

pub use shelf::Shelf;
pub use socket::accept;
