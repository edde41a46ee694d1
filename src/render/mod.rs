//! Positions as text, as SVG, and as data for a GUI.

mod axis;
mod palette;
mod picture;
mod state;
mod summary;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod word;

pub use axis::Axis;
pub use palette::{BadPalette, Palette};
pub use picture::Picture;
pub use state::state;
#[cfg(feature = "serve")]
pub use state::{BaseState, ResultState, State};
pub use svg::{AGAINST, FOR, Heat, SvgStyle, escaped, svg, svg_detail};
pub use text::{Columns, TextStyle, column_letters, text};
pub use word::Word;
