//! A sliding minimum, a vector of windows at a time, in constant time for each.
//!
//! The plain version is `out[x] = min(values[x..x + span])`. It is done in two stages.
//!
//! 1. *Doubling* gives windows of one vector's width: those of 1 value make those of 2,
//!    then 4, and so on. Each round needs the vector that follows, and so lags by one.
//! 2. A whole window is then `span / width` of those in the same lane. Cut into segments
//!    of `span`, that is the tail of one segment and the head of the next.

use fearless_simd::{Simd, SimdBase};

use super::lane::{Lane, load, width};

pub(super) struct Sliding<'a, S: Simd, T: Lane> {
    simd: S,
    /// What each round of doubling was last given.
    waiting: [T::Vector<S>; 4],
    /// Below `filled`, the present segment. From there on, minima of the last one's tails.
    slots: &'a mut [T],
    filled: usize,
    head: T::Vector<S>,
}

impl<'a, S: Simd, T: Lane> Sliding<'a, S, T> {
    /// The span is the length of `slots`, a whole number of vectors.
    #[inline(always)]
    pub fn new(simd: S, slots: &'a mut [T]) -> Self {
        let head = SimdBase::splat(simd, T::GREATEST);
        Self { simd, waiting: [head; 4], slots, filled: 0, head }
    }

    /// How many results to discard before the one for the first windows.
    #[inline(always)]
    pub fn lag(&self) -> usize {
        width::<S, T>().ilog2() as usize + self.slots.len() / width::<S, T>() - 1
    }

    #[inline(always)]
    pub fn push(&mut self, values: T::Vector<S>) -> T::Vector<S> {
        let values = self.double::<1>(values);
        let values = self.double::<2>(values);
        let values = self.double::<4>(values);
        let values = self.double::<8>(values);

        let width = width::<S, T>();
        values.store_slice(&mut self.slots[self.filled..][..width]);
        self.filled += width;
        self.head = self.head.min(values);
        if self.filled < self.slots.len() {
            return self.head.min(load(self.simd, self.slots, self.filled));
        }
        let mut tail = values;
        for slot in self.slots.rchunks_exact_mut(width).skip(1) {
            tail = tail.min(load(self.simd, slot, 0));
            tail.store_slice(slot);
        }
        (self.filled, self.head) = (0, SimdBase::splat(self.simd, T::GREATEST));
        tail
    }

    /// Turns windows of `SIZE` into windows of twice that, up to a vector's width.
    #[inline(always)]
    fn double<const SIZE: usize>(&mut self, next: T::Vector<S>) -> T::Vector<S> {
        if SIZE >= width::<S, T>() {
            return next;
        }
        let values = std::mem::replace(&mut self.waiting[SIZE.ilog2() as usize], next);
        values.min(values.slide::<SIZE>(next))
    }
}
