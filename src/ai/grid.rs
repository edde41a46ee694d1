//! One value for each point.

use std::ops::{Index, IndexMut};

use crate::board::{Point, STRIDE};

#[derive(Clone)]
pub(crate) struct Grid<T>(Box<[T; STRIDE * STRIDE]>);

impl<T: Copy> Grid<T> {
    pub fn filled(value: T) -> Self {
        Self(Box::new([value; STRIDE * STRIDE]))
    }

    /// Fills the rows of a field of `height`, and its margin.
    pub fn fill(&mut self, height: usize, value: T) {
        self.0[..(height + 2) * STRIDE].fill(value);
    }
}

impl<T: Copy + Default> Default for Grid<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}
