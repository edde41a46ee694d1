//! Working memory that only grows, and begins on a cache line so that no vector straddles two.

const CACHE_LINE: usize = 64;

#[derive(Default)]
pub(crate) struct Buffer<T> {
    values: Vec<T>,
    start: usize,
    length: usize,
}

impl<T: Copy + Default> Buffer<T> {
    /// Sets the length. The values stay as long as it does; after a change they may be any.
    #[inline]
    pub fn resized(&mut self, length: usize) -> &mut [T] {
        if self.start + length > self.values.len() {
            let slack = CACHE_LINE / size_of::<T>();
            self.values = vec![T::default(); length.next_power_of_two() + slack];
            self.start = self.values.as_ptr().align_offset(CACHE_LINE).min(slack);
        }
        self.length = length;
        self
    }

    #[inline]
    pub fn filled(&mut self, length: usize, value: T) -> &mut [T] {
        self.resized(length).fill(value);
        self
    }
}

impl<T> std::ops::Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values[self.start..][..self.length]
    }
}

impl<T> std::ops::DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..][..self.length]
    }
}
