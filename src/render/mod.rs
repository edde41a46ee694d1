//! Positions as text, as SVG, and as data for a GUI.

mod palette;
mod state;
mod summary;
mod text;

pub use palette::Palette;
pub use state::{State, state};
pub use text::{Columns, TextStyle, column_letters, printable, text};
