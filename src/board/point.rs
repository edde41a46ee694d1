//! Points, field sizes and players.

use std::fmt;
use std::str::FromStr;

/// Points are laid out in rows of one machine word, with a margin on every side.
pub(crate) const STRIDE: usize = 64;

/// A crossing of the grid: `x` from the left and `y` from the bottom, both from 1.
///
/// It prints as `20-17`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

/// The steps to the four side neighbours.
pub(crate) const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// The steps to all eight neighbours, clockwise from above; the even ones are sides.
pub(crate) const AROUND: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

impl Point {
    /// The point in column `x` and row `y`, or `None` if no field is that large.
    pub fn new(x: usize, y: usize) -> Option<Self> {
        let on_side = |n| (1..=Size::MAX_SIDE).contains(&n);
        (on_side(x) && on_side(y)).then(|| Self::at(x, y))
    }

    /// The column, from 1 at the left.
    pub const fn x(self) -> usize {
        self.0 as usize % STRIDE
    }

    /// The row, from 1 at the bottom.
    pub const fn y(self) -> usize {
        self.0 as usize / STRIDE % STRIDE
    }

    /// Like [`Point::new`], but may lie in the margin.
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self((y * STRIDE + x) as u16)
    }

    pub(crate) const fn from_index(index: u16) -> Self {
        Self(index)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % (STRIDE * STRIDE)
    }

    /// A step off the field lands in the margin, which no set of points contains.
    pub(crate) const fn step(self, (dx, dy): (i32, i32)) -> Self {
        Self((self.0 as i32 + dy * STRIDE as i32 + dx) as u16 % (STRIDE * STRIDE) as u16)
    }

    pub(crate) const fn bit(self) -> u64 {
        1 << self.x()
    }

    /// The number of king's steps to `other`.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.x(), self.y())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not spelled as the type prints.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct BadSpelling(pub(crate) &'static str);

/// The one of `values` that prints as `text`, in any letter case.
pub(crate) fn printed_as<T: fmt::Display>(values: impl IntoIterator<Item = T>, text: &str) -> Option<T> {
    values.into_iter().find(|value| value.to_string().eq_ignore_ascii_case(text))
}

impl FromStr for Point {
    type Err = BadSpelling;

    fn from_str(text: &str) -> Result<Self, BadSpelling> {
        let point = text.split_once('-').and_then(|(x, y)| Self::new(x.parse().ok()?, y.parse().ok()?));
        point.ok_or(BadSpelling("a point such as 20-17"))
    }
}

/// The width and height of a field. It prints as `39x32`, which is also the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A field size that is malformed or out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a field size is written like 39x32 or 20, with sides from 2 to 52")]
#[non_exhaustive]
pub struct BadSize;

impl Size {
    /// The shortest side of a field.
    pub const MIN_SIDE: usize = 2;
    /// The longest side of a field.
    pub const MAX_SIDE: usize = 52;

    /// A field of `width` by `height` points.
    pub fn new(width: usize, height: usize) -> Result<Self, BadSize> {
        let fits = |side| (Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side);
        (fits(width) && fits(height))
            .then_some(Self { width: width as u8, height: height as u8 })
            .ok_or(BadSize)
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether `point` lies on the field.
    pub fn contains(self, point: Point) -> bool {
        (1..=self.width()).contains(&point.x()) && (1..=self.height()).contains(&point.y())
    }

    /// Every point in reading order: by rows from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (1..=self.height()).rev().flat_map(move |y| (1..=self.width()).map(move |x| Point::at(x, y)))
    }

    /// The place of `point` in [`Size::points`].
    ///
    /// # Panics
    /// If the point is off the field.
    pub fn index(self, point: Point) -> usize {
        assert!(self.contains(point), "{point} is off the field of {self}");
        (self.height() - point.y()) * self.width() + point.x() - 1
    }

    /// The number of steps from `point` to the nearest edge; 0 on the edge.
    pub(crate) fn depth(self, point: Point) -> usize {
        (point.x() - 1).min(point.y() - 1).min(self.width() - point.x()).min(self.height() - point.y())
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 39, height: 32 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = BadSize;

    /// Reads `39x32`, `39:32`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X', ':']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| BadSize);
        Self::new(side(width)?, side(height)?)
    }
}

/// A player. It prints as `P1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The first player: blue, SGF's `B`.
    P1,
    /// The second player: red, SGF's `W`.
    P2,
    /// The third player, if there is one.
    P3,
    /// The fourth player, if there is one.
    P4,
}

impl Player {
    /// All players in turn order.
    pub const ALL: [Self; 4] = [Self::P1, Self::P2, Self::P3, Self::P4];

    /// The place in [`Player::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The other player of a two-player game: P2 for P1, and P1 for anyone else.
    pub const fn opponent(self) -> Self {
        if matches!(self, Self::P1) { Self::P2 } else { Self::P1 }
    }

    /// 1 if `other` is this player, and -1 for anyone else.
    pub(crate) fn sign_of(self, other: Self) -> f32 {
        if self == other { 1.0 } else { -1.0 }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "P{}", self.index() + 1)
    }
}

impl FromStr for Player {
    type Err = BadSpelling;

    fn from_str(text: &str) -> Result<Self, BadSpelling> {
        printed_as(Self::ALL, text).ok_or(BadSpelling("P1, P2, P3 or P4"))
    }
}
