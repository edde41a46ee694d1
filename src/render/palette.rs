//! The players' colours.

use std::fmt;
use std::str::FromStr;

use crate::board::Player;

/// Red, green and blue. It prints as `#1f5fd6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour([u8; 3]);

/// The first four are the default palette.
const NAMED: [(&str, Colour); 12] = [
    ("blue", Colour([0x1f, 0x5f, 0xd6])),
    ("red", Colour([0xd9, 0x2b, 0x2b])),
    ("green", Colour([0x1e, 0x96, 0x4b])),
    ("orange", Colour([0xe6, 0x8a, 0x00])),
    ("purple", Colour([0x8e, 0x44, 0xad])),
    ("magenta", Colour([0xd6, 0x2f, 0xb4])),
    ("cyan", Colour([0x00, 0xa8, 0xc0])),
    ("yellow", Colour([0xd9, 0xbb, 0x00])),
    ("brown", Colour([0x8b, 0x5a, 0x2b])),
    ("grey", Colour([0x80, 0x80, 0x80])),
    ("black", Colour([0x00, 0x00, 0x00])),
    ("white", Colour([0xff, 0xff, 0xff])),
];

impl Colour {
    /// The nearest colour of the 6x6x6 cube that every colour terminal has.
    pub fn terminal_index(self) -> u8 {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let nearest = |value: u8| (0..6).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(value));
        16 + self.0.into_iter().filter_map(nearest).fold(0, |index, level| 6 * index + level)
    }

    /// Whether dark text reads better on it than white.
    pub fn is_light(self) -> bool {
        let [r, g, b] = self.0.map(u32::from);
        3 * r + 6 * g + b > 1700
    }

    fn parse(text: &str) -> Option<Self> {
        let name = text.to_ascii_lowercase().replace("gray", "grey");
        if let Some(known) = NAMED.iter().find(|known| known.0 == name) {
            return Some(known.1);
        }
        let digits = name.strip_prefix('#').unwrap_or(&name).chars();
        match digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<Vec<u8>>>()?[..] {
            [r, g, b] => Some(Self([17 * r, 17 * g, 17 * b])),
            [r, rr, g, gg, b, bb] => Some(Self([16 * r + rr, 16 * g + gg, 16 * b + bb])),
            _ => None,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// One colour a player. It reads and prints as `blue,red,green,ff8800`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette([Colour; 4]);

/// A palette that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadPalette {
    /// This word names no colour.
    #[error("{0:?} is no colour: use a hex code such as 1f5fd6, or one of {names}",
            names = NAMED.map(|known| known.0).join(", "))]
    Colour(String),
    /// There are no colours, or too many.
    #[error("a palette is one to four colours, such as blue,red")]
    Count,
}

crate::error::error_codes!(BadPalette {
    Self::Colour(word) => "bad-colour" [word],
    Self::Count => "bad-palette" [],
});

impl Palette {
    pub(crate) fn of(&self, player: Player) -> Colour {
        self.0[player.index()]
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self(std::array::from_fn(|seat| NAMED[seat].1))
    }
}

impl FromStr for Palette {
    type Err = BadPalette;

    /// Players that the text leaves out get the default colours that it has not used.
    fn from_str(text: &str) -> Result<Self, BadPalette> {
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let given = words
            .map(|word| Colour::parse(word).ok_or_else(|| BadPalette::Colour(word.into())))
            .collect::<Result<Vec<_>, _>>()?;
        if !(1..=Player::ALL.len()).contains(&given.len()) {
            return Err(BadPalette::Count);
        }
        let mut palette = Self::default();
        let spare = palette.0.into_iter().filter(|colour| !given.contains(colour));
        for (seat, colour) in palette.0.iter_mut().zip(given.iter().copied().chain(spare)) {
            *seat = colour;
        }
        Ok(palette)
    }
}

impl fmt::Display for Palette {
    /// Writes no `#`, which would start a comment in the protocol.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |colour: Colour| match NAMED.iter().find(|known| known.1 == colour) {
            Some(known) => known.0.to_owned(),
            None => colour.to_string().replace('#', ""),
        };
        f.write_str(&self.0.map(name).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn respelled(text: &str) -> Result<String, BadPalette> {
        text.parse().map(|palette: Palette| palette.to_string())
    }

    #[test]
    fn names_and_codes_are_read_and_the_rest_filled_in() {
        assert_eq!(respelled("Red, #0A0").unwrap(), "red,00aa00,blue,green");
        assert_eq!(respelled("gray 102030 red blue").unwrap(), "grey,102030,red,blue");
        assert_eq!(respelled("red,12345"), Err(BadPalette::Colour("12345".into())));
        assert_eq!(respelled(" "), Err(BadPalette::Count));
        assert_eq!(respelled("red,red,red,red,red"), Err(BadPalette::Count));
    }

    #[test]
    fn a_terminal_gets_the_nearest_colour_it_has() {
        assert_eq!(
            ["black", "f00", "white"].map(|c| Colour::parse(c).unwrap().terminal_index()),
            [16, 196, 231]
        );
    }
}
