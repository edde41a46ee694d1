//! Sets of points as one machine word a row, and flooding over them.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Index, IndexMut, Sub};

use super::point::{Point, STRIDE, Size};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PointSet([u64; STRIDE]);

/// The positions of the set bits of a word, lowest first.
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// A row together with its left and right neighbours.
pub(crate) const fn widen(row: u64) -> u64 {
    row | row << 1 | row >> 1
}

/// The runs of `open` that hold one of `seeds`, which must lie in `open`.
#[inline]
pub(crate) fn fill_runs(seeds: u64, open: u64) -> u64 {
    // A carry runs to the top of each run; doubling steps bring it down again.
    let mut filled = (open.wrapping_add(seeds) ^ open) & open | seeds;
    let mut through = open;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= through & (filled >> shift);
        through &= through >> shift;
    }
    filled
}

impl PointSet {
    pub const EMPTY: Self = Self([0; STRIDE]);

    /// All points of the field.
    pub fn field(size: Size) -> Self {
        Self::rectangle(1..=size.width(), 1..=size.height())
    }

    /// The points on the field's edge.
    pub fn edge(size: Size) -> Self {
        Self::field(size) - Self::rectangle(2..=size.width() - 1, 2..=size.height() - 1)
    }

    fn rectangle(xs: std::ops::RangeInclusive<usize>, ys: std::ops::RangeInclusive<usize>) -> Self {
        let row = (2 << xs.end()) - (1 << xs.start());
        let mut set = Self::EMPTY;
        ys.for_each(|y| set[y] = row);
        set
    }

    pub fn of(point: Point) -> Self {
        let mut set = Self::EMPTY;
        set.insert(point);
        set
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self[point.y()] & point.bit() != 0
    }

    #[inline]
    pub fn insert(&mut self, point: Point) {
        self[point.y()] |= point.bit();
    }

    #[inline]
    pub fn remove(&mut self, point: Point) {
        self[point.y()] &= !point.bit();
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// One bit for each row that has a point.
    pub fn rows(&self) -> u64 {
        self.0.iter().enumerate().fold(0, |rows, (y, &row)| rows | u64::from(row != 0) << y)
    }

    /// The points by rows from the bottom left.
    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        self.0.iter().enumerate().flat_map(|(y, &row)| bits(row).map(move |x| Point::at(x, y)))
    }

    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    /// Bit `3 * (dy + 1) + dx + 1` tells whether the set has the point at that step from `centre`.
    #[inline]
    pub fn window(&self, centre: Point) -> usize {
        let (x, y) = (centre.x().wrapping_sub(1) % STRIDE, centre.y());
        let three = |y: usize| (self[y] >> x & 7) as usize;
        three(y.wrapping_sub(1)) | three(y) << 3 | three(y + 1) << 6
    }

    /// The set with its side neighbours.
    pub fn grown(&self) -> Self {
        self.map_rows(|below, row, above| below | widen(row) | above)
    }

    /// The set with its side and diagonal neighbours.
    pub fn grown_diagonally(&self) -> Self {
        self.map_rows(|below, row, above| widen(below | row | above))
    }

    #[inline]
    fn map_rows(&self, combine: impl Fn(u64, u64, u64) -> u64) -> Self {
        let mut set = Self::EMPTY;
        for y in 1..STRIDE - 1 {
            set.0[y] = combine(self.0[y - 1], self.0[y], self.0[y + 1]);
        }
        set
    }

    /// The points of `open` that side steps through `open` reach from this set.
    pub fn flooded(&self, open: &Self) -> Self {
        self.flood(open, |row| row)
    }

    /// Like [`PointSet::flooded`], with diagonal steps too.
    pub fn flooded_diagonally(&self, open: &Self) -> Self {
        self.flood(open, widen)
    }

    #[inline]
    fn flood(&self, open: &Self, reach: impl Fn(u64) -> u64) -> Self {
        let mut set = *self & *open;
        let mut pending = set.rows();
        while pending != 0 {
            let y = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            set[y] = fill_runs(set[y], open[y]);
            for next in [y.wrapping_sub(1) % STRIDE, (y + 1) % STRIDE] {
                let fresh = reach(set[y]) & open[next] & !set[next];
                set[next] |= fresh;
                pending |= u64::from(fresh != 0) << next;
            }
        }
        set
    }

    /// The parts of the set that side steps hold together.
    pub fn components(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = Self::of(self.first()?).flooded(&self);
            self = self - part;
            Some(part)
        })
    }
}

impl std::fmt::Debug for PointSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(points);
        set
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl Index<usize> for PointSet {
    type Output = u64;

    #[inline]
    fn index(&self, y: usize) -> &u64 {
        &self.0[y % STRIDE]
    }
}

impl IndexMut<usize> for PointSet {
    #[inline]
    fn index_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % STRIDE]
    }
}

macro_rules! row_operator {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $row:expr) => {
        impl $trait for PointSet {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for (row, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *row;
                    *row = $row;
                }
                self
            }
        }
    };
}

row_operator!(BitAnd, bitand, |a, b| a & b);
row_operator!(BitOr, bitor, |a, b| a | b);
row_operator!(BitXor, bitxor, |a, b| a ^ b);
row_operator!(Sub, sub, |a, b| a & !b);

impl BitOrAssign for PointSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
