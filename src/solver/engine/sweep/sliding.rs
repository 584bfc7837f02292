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

/// The span of the shortest blocks, whose second stage fits in registers.
const SHORT_SPAN: usize = 16;

/// How many vectors go in before the one that completes the first windows.
pub(super) const fn lag<S: Simd, T: Lane>(span: usize) -> usize {
    width::<S, T>().ilog2() as usize + span / width::<S, T>() - 1
}

/// Reads `first`, which has [`lag`] vectors. Then each vector of `rest` completes a vector of
/// windows, whose minima go to `emit` with its tag. The span is the length of `slots`.
#[inline(always)]
pub(super) fn minima<S: Simd, T: Lane, Tag>(
    simd: S,
    slots: &mut [T],
    first: impl ExactSizeIterator<Item = T::Vector<S>>,
    mut rest: impl ExactSizeIterator<Item = (T::Vector<S>, Tag)>,
    mut emit: impl FnMut(T::Vector<S>, Tag),
) {
    let width = width::<S, T>();
    debug_assert!(slots.len().is_multiple_of(width) && first.len() == lag::<S, T>(slots.len()));
    let greatest = T::Vector::<S>::splat(simd, T::GREATEST);
    let mut doubling = Doubling::<S, T>([greatest; 4]);

    if slots.len() == SHORT_SPAN {
        let mut recent = Recent::<S, T>([greatest; SHORT_SPAN / 2]);
        for values in first {
            recent.push(doubling.push(values));
        }
        for (values, tag) in rest {
            emit(recent.push(doubling.push(values)), tag);
        }
        return;
    }

    // The first windows start in the second slot. What doubling gives before that is void.
    for (index, values) in first.enumerate() {
        let slot = (index + 1).saturating_sub(width.ilog2() as usize);
        doubling.push(values).store_slice(&mut slots[slot * width..][..width]);
    }
    while rest.len() > 0 {
        let mut tail = greatest;
        for slot in slots.rchunks_exact_mut(width) {
            let values = load(simd, slot, 0);
            tail.store_slice(slot);
            tail = tail.min(values);
        }
        let mut head = greatest;
        for slot in slots.chunks_exact_mut(width) {
            let Some((values, tag)) = rest.next() else { return };
            let values = doubling.push(values);
            head = head.min(values);
            emit(head.min(load(simd, slot, 0)), tag);
            values.store_slice(slot);
        }
    }
}

/// What each round of doubling was last given.
struct Doubling<S: Simd, T: Lane>([T::Vector<S>; 4]);

impl<S: Simd, T: Lane> Doubling<S, T> {
    #[inline(always)]
    fn push(&mut self, values: T::Vector<S>) -> T::Vector<S> {
        let values = self.double::<1>(values);
        let values = self.double::<2>(values);
        let values = self.double::<4>(values);
        self.double::<8>(values)
    }

    /// Turns windows of `SIZE` into windows of twice that, up to a vector's width.
    #[inline(always)]
    fn double<const SIZE: usize>(&mut self, next: T::Vector<S>) -> T::Vector<S> {
        if SIZE >= width::<S, T>() {
            return next;
        }
        let values = std::mem::replace(&mut self.0[SIZE.ilog2() as usize], next);
        values.min(values.slide::<SIZE>(next))
    }
}

/// The minima of the last 1, 2, 3 and more vectors.
struct Recent<S: Simd, T: Lane>([T::Vector<S>; SHORT_SPAN / 2]);

impl<S: Simd, T: Lane> Recent<S, T> {
    #[inline(always)]
    fn push(&mut self, values: T::Vector<S>) -> T::Vector<S> {
        let vectors = SHORT_SPAN / width::<S, T>();
        for index in (1..vectors).rev() {
            self.0[index] = self.0[index - 1].min(values);
        }
        self.0[0] = values;
        self.0[vectors - 1]
    }
}
