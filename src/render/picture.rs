//! A position with all that is to be drawn on it.

use std::io;
use std::path::Path;

use super::{Heat, Palette, SvgStyle, TextStyle, svg, text};
use crate::board::{Player, Point};
use crate::file::replace_file;
use crate::game::Game;
use crate::text::printable;

/// A position as SVG or as text.
///
/// ```
/// use tochki::{Game, Picture, Player, Rules, Size, Start};
///
/// let game = Game::from_start(Size::new(9, 9)?, Rules::default(), Start::Cross)?;
/// let picture = Picture::of(&game).with_name(Player::P1, "Ann & Co").with_palette("green,purple".parse()?);
/// assert!(picture.svg().contains("Ann &amp; Co"));
/// assert!(picture.text().contains("X O"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    game: &'a Game,
    style: SvgStyle,
}

impl<'a> Picture<'a> {
    /// The position as it stands, with its score.
    pub fn of(game: &'a Game) -> Self {
        Self { game, style: SvgStyle::default() }
    }

    /// In other colours.
    pub fn with_palette(mut self, palette: Palette) -> Self {
        self.style.palette = palette;
        self
    }

    /// With a player's name.
    pub fn with_name(mut self, player: Player, name: &str) -> Self {
        self.style.names[player.index()] = Some(name.into());
        self
    }

    /// With the names that `record` has.
    pub fn with_names(mut self, record: &crate::record::Record) -> Self {
        self.style.names = Player::ALL.map(|player| record.name(player).map(String::from));
        self
    }

    /// In SVG, with numbers from 1 on the dots of the moves after the first `after`.
    pub fn with_numbers(mut self, after: usize) -> Self {
        self.style.numbers_after = Some(after);
        self
    }

    /// In SVG, with a square round each of `points` that is on the field.
    pub fn with_marks(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        self.style.marked = points.into_iter().filter(|&point| self.game.size().contains(point)).collect();
        self
    }

    /// In SVG, with a heat map such as [`Engine::layer`](crate::Engine::layer) gives.
    pub fn with_heat(mut self, title: &str, values: Vec<f32>) -> Self {
        self.style.heat = Some(Heat { title: title.into(), values });
        self
    }

    pub(crate) fn with_tints(mut self, tints: Vec<(Point, &'static str)>, legend: String) -> Self {
        self.style.tints = Some((tints, legend));
        self
    }

    /// An `<svg>` element, which is also a whole file.
    pub fn svg(&self) -> String {
        svg(self.game, &self.style)
    }

    /// Writes the SVG file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        replace_file(path.as_ref(), self.svg().as_bytes())
    }

    /// Lines of plain text.
    pub fn text(&self) -> String {
        self.lines(false)
    }

    /// Lines of text with a terminal's colours.
    pub fn coloured_text(&self) -> String {
        self.lines(true)
    }

    fn lines(&self, colour: bool) -> String {
        let seats = self.game.rules().seats().zip(&self.style.names);
        let names =
            seats.filter_map(|(player, name)| Some(format!("{player} {}\n", printable(name.as_ref()?))));
        let style = TextStyle { palette: self.style.palette, colour, ..TextStyle::default() };
        names.collect::<String>() + &text(self.game, &style)
    }
}
