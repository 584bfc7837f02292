//! An array that starts on a cache line, since a vector that straddles two costs double.

use std::ops::{Deref, DerefMut, Range};

pub(super) const CACHE_LINE: usize = 64;

/// How many values lie before the start. The tiles of frozen rows read this far below row 0.
pub(super) const MARGIN: usize = 320;

#[derive(Default)]
pub(super) struct Aligned<T> {
    storage: Vec<T>,
    used: Range<usize>,
}

impl<T: Copy + Default> Aligned<T> {
    /// Zeros, which cost no memory until they are written.
    pub fn new(length: usize) -> Self {
        let slack = CACHE_LINE / size_of::<T>();
        let storage = vec![T::default(); slack + MARGIN + length];
        let start = storage.as_ptr().align_offset(CACHE_LINE).min(slack) + MARGIN;
        Self { storage, used: start..start + length }
    }

    /// [`MARGIN`] zeros, and then the array.
    pub fn with_margin(&mut self) -> &mut [T] {
        &mut self.storage[self.used.start - MARGIN..self.used.end]
    }

    /// The `length` values from `start`, which may lie in the margin.
    #[inline(always)]
    pub fn around(&self, start: i64, length: usize) -> &[T] {
        debug_assert!(start >= -(MARGIN as i64));
        &self.storage[self.used.start.wrapping_add_signed(start as isize)..][..length]
    }

    /// The first `length` values, whatever they are.
    pub fn scratch(&mut self, length: usize) -> &mut [T] {
        if self.len() < length {
            *self = Self::new(length);
        }
        &mut self[..length]
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.storage[self.used.clone()]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.used.clone()]
    }
}
