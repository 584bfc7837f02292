//! A sliding minimum, a vector of windows at a time, in constant time for each.
//!
//! The plain version is `out[x] = min(values[factor * x..][..length])`. It is done in stages.
//!
//! 1. With a factor of 2, *folding* takes the minimum of each pair. That makes the factor 1,
//!    and halves the length. What is left of the length is the *span*.
//! 2. *Doubling* gives windows of one vector's width: those of 1 value make those of 2, then 4,
//!    and so on. The first round loads the values again, a little further on. Each later round
//!    shuffles in the vector that follows, and so lags by one.
//! 3. A whole window is then `span / width` of those in the same lane. Cut into segments
//!    of `span`, that is the tail of one segment and the head of the next.

use fearless_simd::{Simd, SimdBase};

use super::super::aligned::Aligned;
use super::super::vectors::{Lane, gather, load, width};

/// Values that the first round of doubling reads past the end of a vector.
const EXTRA: usize = 2;

/// Vectors that are read beyond the windows: two for each round of doubling.
const READ_AHEAD: usize = 8;

/// Writes up to `count` minima, in whole vectors. Returns how many `values` had room for.
#[inline(always)]
pub(super) fn minima<S: Simd, T: Lane>(
    simd: S,
    values: &[T],
    factor: usize,
    length: usize,
    count: usize,
    slots: &mut Aligned<T>,
    out: &mut [T],
) -> usize {
    let width = width::<S, T>();
    debug_assert!(length.is_multiple_of(2 * width));
    let mut padded = count.next_multiple_of(width);
    let room = values.len().saturating_sub(length + READ_AHEAD * width);
    if factor * padded > room {
        padded = room / (factor * width) * width;
    }
    let out = &mut out[..padded];
    match (factor, length) {
        _ if padded == 0 => {}
        (2, 32) => in_registers::<S, T, 16>(simd, values, out),
        (2, 64) => in_registers::<S, T, 32>(simd, values, out),
        (2, _) => in_slots::<S, T, 2>(simd, values, slots.scratch(length / 2), out),
        (1, _) => in_slots::<S, T, 1>(simd, values, slots.scratch(length), out),
        _ => {
            // Slide over every value, a piece at a time, and keep the windows that are wanted.
            let piece = (4 * length / factor).next_multiple_of(width).min(padded);
            let (slots, all) = slots.scratch(length + factor * piece).split_at_mut(length);
            for (index, out) in out.chunks_mut(piece).enumerate() {
                let all = &mut all[..factor * out.len()];
                in_slots::<S, T, 1>(simd, &values[index * factor * piece..], slots, all);
                for (out, all) in out.chunks_exact_mut(width).zip(all.chunks_exact(factor * width))
                {
                    gather(simd, all, factor).store_slice(out);
                }
            }
        }
    }
    count.min(padded)
}

/// How many vectors go in before the one that completes the first windows.
const fn lag<S: Simd, T: Lane>(span: usize) -> usize {
    Doubling::<S, T>::LAG + span / width::<S, T>() - 1
}

/// For a factor of 2 and a span so short that stage 3 needs no memory.
#[inline(always)]
fn in_registers<S: Simd, T: Lane, const SPAN: usize>(simd: S, values: &[T], out: &mut [T]) {
    let width = width::<S, T>();
    let mut doubling = Doubling::<S, T>::new(simd);
    let mut recent = [doubling.0[0]; 16];
    let recent = &mut recent[..SPAN / width];
    let first = lag::<S, T>(SPAN);
    for index in 0..first {
        remember::<S, T>(
            recent,
            doubling.push(fold::<S, T, 2>(simd, &values[2 * width * index..])),
        );
    }
    let rest = values[2 * width * first..].windows(2 * width + EXTRA).step_by(2 * width);
    for (values, out) in rest.zip(out.chunks_exact_mut(width)) {
        remember::<S, T>(recent, doubling.push(fold::<S, T, 2>(simd, values)));
        recent[SPAN / width - 1].store_slice(out);
    }
}

/// Keeps in `recent` the minima of the last 1, 2, 3 and more vectors.
#[inline(always)]
fn remember<S: Simd, T: Lane>(recent: &mut [T::Vector<S>], values: T::Vector<S>) {
    for index in (1..recent.len()).rev() {
        recent[index] = recent[index - 1].min(values);
    }
    recent[0] = values;
}

/// For a span of the length of `slots`, which hold the tails of a segment.
#[inline(always)]
fn in_slots<S: Simd, T: Lane, const FOLD: usize>(
    simd: S,
    values: &[T],
    slots: &mut [T],
    out: &mut [T],
) {
    let (width, span) = (width::<S, T>(), slots.len());
    let mut doubling = Doubling::<S, T>::new(simd);
    let greatest = doubling.0[0];
    let first = lag::<S, T>(span);
    // The first windows start in the second slot. What doubling gives before that is void.
    for index in 0..first {
        let values = &values[index * FOLD * width..];
        let slot = (index + 1).saturating_sub(Doubling::<S, T>::LAG);
        let values = doubling.push(fold::<S, T, FOLD>(simd, values));
        values.store_slice(&mut slots[slot * width..][..width]);
    }
    for (index, out) in out.chunks_mut(span).enumerate() {
        let segment = &values[FOLD * (first * width + index * span)..][..FOLD * out.len() + EXTRA];
        let mut tail = greatest;
        for slot in slots.rchunks_exact_mut(width) {
            let values = load(simd, slot, 0);
            tail.store_slice(slot);
            tail = tail.min(values);
        }
        let mut head = greatest;
        let cells = slots.chunks_exact_mut(width).zip(out.chunks_exact_mut(width));
        for ((slot, out), values) in
            cells.zip(segment.windows(FOLD * width + EXTRA).step_by(FOLD * width))
        {
            let values = doubling.push(fold::<S, T, FOLD>(simd, values));
            head = head.min(values);
            head.min(load(simd, slot, 0)).store_slice(out);
            values.store_slice(slot);
        }
    }
}

/// Stage 1, and the first round of stage 2.
#[inline(always)]
fn fold<S: Simd, T: Lane, const FOLD: usize>(simd: S, values: &[T]) -> T::Vector<S> {
    let width = width::<S, T>();
    let low = load(simd, values, 0).min(load(simd, values, FOLD));
    if FOLD == 1 {
        return low;
    }
    let high = load(simd, values, width).min(load(simd, values, width + FOLD));
    let (even, odd) = low.deinterleave(high);
    even.min(odd)
}

/// What each round of doubling was last given.
struct Doubling<S: Simd, T: Lane>([T::Vector<S>; 4]);

impl<S: Simd, T: Lane> Doubling<S, T> {
    const LAG: usize = width::<S, T>().ilog2() as usize - 1;
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([T::Vector::<S>::splat(simd, T::GREATEST); 4])
    }

    #[inline(always)]
    fn push(&mut self, values: T::Vector<S>) -> T::Vector<S> {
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
