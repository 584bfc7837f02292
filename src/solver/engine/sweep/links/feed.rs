//! Serves linked rows to the paired kernel.
//!
//! The rows that have one limit at consecutive steps are neighbours, and so are the rows at
//! each place in their chains. So such a *column* of totals is worked out in vectors, for a
//! short block in advance. Each pass then copies the two totals that it reads from each.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use super::super::array::Array;
use super::super::runs::Runs;
use super::super::schedule::Steps;
use super::super::vectors::{Lane, in_vectors, load, width};
use super::Links;

/// The steps in a column.
pub(super) const COLUMN: usize = 32;

impl<T: Lane> Links<'_, T> {
    /// Works out the `linked` rows for some of the first `steps`, whose ends are even.
    ///
    /// If their columns are too many, the plain way is to refresh them before each step.
    pub fn feed<'a>(
        &'a mut self,
        array: &Array<T>,
        linked: &'a Runs,
        steps: &Steps,
    ) -> Option<Feed<'a, T>> {
        let steps = steps.start..steps.end.min(steps.start + COLUMN as i64);
        let count = linked.iter().map(|run| columns(&run, &steps).len()).sum();
        if count > self.tuning?.most_columns {
            return None;
        }
        let mut feed = Feed { linked, steps, planes: self.columns.scratch(count * COLUMN), count };
        let is_linked = |row: i64| row <= self.floor || self.marks[row as usize];
        in_vectors!(array.level, simd => feed.fill(simd, array, is_linked));
        Some(feed)
    }
}

/// The columns that meet `run`. Column `c` has the rows `2c - COLUMN` and up, one for each step.
fn columns(run: &Range<usize>, steps: &Steps) -> Range<usize> {
    let length = (steps.end - steps.start) as usize;
    (run.start + COLUMN - length) / 2 + 1..(run.end + COLUMN).div_ceil(2)
}

pub struct Feed<'a, T> {
    pub steps: Steps,
    linked: &'a Runs,
    /// A *plane* of the first vector of every column, then one of the second, and so on.
    planes: &'a mut [T],
    /// How many columns there are.
    count: usize,
}

impl<T: Lane> Feed<'_, T> {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, array: &Array<T>, is_linked: impl Fn(i64) -> bool) {
        let Array { sums, best, .. } = array;
        let (width, start) = (width::<S, T>(), self.steps.start);
        let mut place = 0;
        for run in self.linked.iter() {
            for column in columns(&run, &self.steps) {
                let first_row = 2 * column as i64 - COLUMN as i64;
                let limit = start - first_row;
                // By invariant 2, one linked row tells the length of every chain in its column.
                let witness = start + (run.start as i64 - first_row).max(0);
                let above_zero = |limit: i64| limit < start + COLUMN as i64;
                let mut last = 2 * limit;
                while above_zero(last) && is_linked(witness - last) {
                    last *= 2;
                }

                let mut totals = [T::Vector::<S>::splat(simd, T::default()); COLUMN / 2];
                let totals = &mut totals[..COLUMN / width];
                if above_zero(last) {
                    let ends = best.around(start - last, COLUMN);
                    for (index, total) in totals.iter_mut().enumerate() {
                        *total = load(simd, ends, index * width);
                    }
                }
                while last != limit {
                    last /= 2;
                    let sums = sums.around(start - last, COLUMN);
                    for (index, total) in totals.iter_mut().enumerate() {
                        *total = load(simd, sums, index * width) - *total;
                    }
                }
                for (plane, total) in totals.iter().enumerate() {
                    let start = (plane * self.count + place) * width;
                    total.store_slice(&mut self.planes[start..][..width]);
                }
                place += 1;
            }
        }
    }

    /// Sets each even linked row to its total after `step`, and each odd one after the next.
    #[inline(always)]
    pub fn serve<S: Simd>(&self, step: usize, best: &mut [T]) {
        let (width, elapsed) = (width::<S, T>(), step - self.steps.start as usize);
        let mut plane = &self.planes[elapsed / width * self.count * width..];
        let lane = elapsed % width;
        for run in self.linked.iter() {
            let columns = columns(&run, &self.steps);
            let place_of = |row: usize| ((row + COLUMN - elapsed) / 2 - columns.start) * width;
            for row in [run.start, run.end - 1] {
                best[row] = plane[place_of(row) + lane + row % 2];
            }
            let first_even = run.start.next_multiple_of(2);
            let vectors = plane[place_of(first_even)..].chunks_exact(width);
            for (pair, vector) in best[first_even..run.end].chunks_exact_mut(2).zip(vectors) {
                pair.copy_from_slice(&vector[lane..lane + 2]);
            }
            plane = &plane[columns.len() * width..];
        }
    }
}
