//! The window test: what each row would reach in a block, if no source changed.
//!
//! A row's *window* is the rows that it reads during the block. Its *ceiling* is
//!
//! ```text
//! ceiling[row] = max(best[row], sum[row] - min(best[window]))
//! ```
//!
//! Windows of neighbouring rows are `factor` apart, so this is a sliding minimum. The minima of
//! all tested rows are kept side by side, with no gaps between runs, to stay in the cache.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdMask};

use super::super::aligned::Aligned;
use super::super::array::Array;
use super::super::runs::{Runs, overlap};
use super::super::schedule::Steps;
use super::super::vectors::{Lane, in_vectors, least, load, width};
use super::sliding;

/// Fills `minima` for `rows`, of which none is newborn, and returns those that may move.
pub(super) fn test<T: Lane>(
    array: &Array<T>,
    rows: &Runs,
    steps: &Steps,
    slots: &mut Aligned<T>,
    minima: &mut [T],
) -> Runs {
    debug_assert!(rows.is_empty() || rows.hull().end <= array.schedule.newborn(steps).start);
    let mut windows = Windows { array, steps, slots };
    let mut moving = Runs::with_room(4 * rows.iter().count());
    let mut place = 0;
    in_vectors!(array.level, simd => for run in rows.iter() {
        let minima = &mut minima[place..];
        place += run.len();
        windows.minima(simd, run.clone(), minima);
        find_moving(simd, array, run, minima, &mut moving);
    });
    moving
}

/// Sets `rows` to their ceilings. They are among the `tested` rows, which have these `minima`.
pub(super) fn raise<T: Lane>(array: &mut Array<T>, rows: &Runs, tested: &Runs, minima: &[T]) {
    let (mut rows, mut place) = (rows.iter().peekable(), 0);
    in_vectors!(array.level, _ => for tested in tested.iter() {
        while let Some(run) = rows.next_if(|run| run.start < tested.end) {
            let minima = &minima[place + run.start - tested.start..];
            let offers = array.sums[run.clone()].iter().zip(minima);
            for (best, (&sum, &least)) in array.best[run].iter_mut().zip(offers) {
                *best = best.larger(sum - least);
            }
        }
        place += tested.len();
    });
}

/// Adds to `moving` each vector of `rows` in which some row is below its ceiling.
#[inline(always)]
fn find_moving<S: Simd, T: Lane>(
    simd: S,
    array: &Array<T>,
    rows: Range<usize>,
    minima: &[T],
    moving: &mut Runs,
) {
    let width = width::<S, T>();
    for start in rows.clone().step_by(64 * width) {
        let count = (rows.end - start).min(64 * width);
        let padded = start..start + count.next_multiple_of(width);
        let sums = array.sums[padded.clone()].chunks_exact(width);
        let best = array.best[padded.clone()].chunks_exact(width);
        let minima = minima[start - rows.start..][..padded.len()].chunks_exact(width);
        // There is one bit for each vector. The last comes first, and may have lanes to ignore.
        let mut bits = 0_u64;
        let mut lanes = (1 << (width + count - padded.len())) - 1;
        for ((sums, best), least) in sums.zip(best).zip(minima).rev() {
            let offers = load(simd, sums, 0) - load(simd, least, 0);
            let below = load(simd, best, 0).simd_lt(offers).to_bitmask() & lanes;
            (bits, lanes) = (2 * bits + u64::from(below != 0), u64::MAX);
        }
        while bits != 0 {
            let first = bits.trailing_zeros();
            let end = first + (bits >> first).trailing_ones();
            moving.push(start + first as usize * width..rows.end.min(start + end as usize * width));
            bits &= u64::MAX.unbounded_shl(end);
        }
    }
}

struct Windows<'a, T> {
    array: &'a Array<'a, T>,
    steps: &'a Steps,
    slots: &'a mut Aligned<T>,
}

impl<T: Lane> Windows<'_, T> {
    /// Writes the least total in the window of each of `rows`, and then some of no meaning.
    #[inline(always)]
    fn minima<S: Simd>(&mut self, simd: S, rows: Range<usize>, out: &mut [T]) {
        let (schedule, best, steps) = (self.array.schedule, &self.array.best[..], self.steps);
        let (factor, length) = (schedule.factor as usize, (steps.end - steps.start) as usize);
        if factor >= length || !length.is_multiple_of(2 * width::<S, T>()) {
            // The definition, which also serves windows that are short or do not overlap.
            for (row, out) in rows.zip(out) {
                let window = schedule.windows(row..row + 1, steps);
                *out = if window.is_empty() { self.idle(row) } else { least(simd, &best[window]) };
            }
            return;
        }
        let mut done = rows.start;
        for stretch in schedule.stretches(rows.clone(), steps.start) {
            // Regular rows try one take at every step: they meet no bend, and do not freeze.
            let last_clock = stretch.clock + length as i64 - 1;
            let before_next_bend = schedule.end_aged(last_clock, stretch.takes.end - 1);
            let past_last_bend = schedule.end_aged(stretch.clock, stretch.takes.start + 1);
            let unfrozen = schedule.first_reading(0, steps.end - 1);
            let regular = overlap(&stretch.rows, &(before_next_bend.max(unfrozen)..past_last_bend));
            if regular.is_empty() {
                continue;
            } else if done < regular.start {
                self.irregular(done..regular.start, &mut out[done - rows.start..]);
            }
            let sources = &best[(factor as i64 * regular.start as i64 - last_clock) as usize..];
            let out = &mut out[regular.start - rows.start..];
            let filled =
                sliding::minima(simd, sources, factor, length, regular.len(), self.slots, out);
            done = regular.start + filled;
        }
        if done < rows.end {
            self.irregular(done..rows.end, &mut out[done - rows.start..]);
        }
    }

    /// Windows of any lengths. Each is the tail of a segment, and the rows that follow it.
    #[inline(never)]
    fn irregular(&mut self, rows: Range<usize>, out: &mut [T]) {
        let (mut segment, mut head, mut seen) = (0..0, T::GREATEST, 0);
        let (schedule, best) = (self.array.schedule.around(&rows, self.steps), &self.array.best);
        for (row, out) in rows.zip(out) {
            let window = schedule.windows(row..row + 1, self.steps);
            if window.is_empty() {
                *out = self.idle(row);
                continue;
            } else if window.start > segment.end {
                (segment, head, seen) = (window.clone(), T::GREATEST, window.end);
                let tails = self.slots.scratch(segment.len());
                let mut tail = T::GREATEST;
                for (slot, &value) in tails.iter_mut().zip(&best[window.clone()]).rev() {
                    tail = tail.smaller(value);
                    *slot = tail;
                }
            }
            head = best[seen..window.end].iter().fold(head, |head, &next| head.smaller(next));
            seen = window.end;
            let tail = self.slots[..segment.len()].get(window.start - segment.start);
            *out = tail.map_or(head, |tail| tail.smaller(head));
        }
    }

    /// For a row that reads nothing, the minimum that leaves it as it is.
    fn idle(&self, row: usize) -> T {
        self.array.sums[row] - self.array.best[row]
    }
}
