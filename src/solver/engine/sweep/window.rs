//! The window test: what each row would reach in a block, if no source changed.
//!
//! A row's *window* is the rows that it reads during the block. Its *ceiling* is
//!
//! ```text
//! ceiling[row] = max(best[row], sum[row] - min(best[window]))
//! ```
//!
//! Windows of neighbouring rows are `factor` apart, so this is a sliding minimum.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdMask};

use super::aligned::Aligned;
use super::lane::{Lane, gather, load, width};
use super::runs::{Runs, overlap, widen};
use super::schedule::{Schedule, Steps};
use super::sliding::Sliding;

/// How far past the last row the vector loops may read. What they find is never used.
pub(super) const OVERRUN: usize = 192;

/// Vectors that a sliding minimum reads beyond its windows: two for each round of doubling.
const READ_AHEAD: usize = 8;

/// The rows of a sweep, about to go through `steps`.
pub(super) struct Block<'a, T> {
    pub schedule: Schedule,
    pub steps: &'a Steps,
    pub sums: &'a [T],
    pub best: &'a [T],
    pub ceilings: &'a mut [T],
    pub slots: &'a mut Aligned<T>,
}

impl<T: Lane> Block<'_, T> {
    /// Finds the ceilings of `rows`, which were born before the block, and returns a
    /// superset of those that are below their ceiling.
    #[inline(always)]
    pub fn test<S: Simd>(&mut self, simd: S, rows: &Runs, bridge: usize) -> Runs {
        let length = (self.steps.end - self.steps.start) as usize;
        let first_unclipped = self.schedule.first_reading(0, self.steps.end - 1);
        let fills_vectors = length.is_multiple_of(2 * width::<S, T>());
        let mut moving = Runs::default();
        for run in rows.iter() {
            let middle = first_unclipped.clamp(run.start, run.end);
            self.clipped(simd, run.start..middle);
            // Each arm is compiled with its factor known, which turns gathers into shuffles.
            let done = match self.schedule.factor as usize {
                factor if factor >= length || !fills_vectors => middle,
                1 => self.vectorised(simd, 1, middle..run.end),
                2 => self.vectorised(simd, 2, middle..run.end),
                3 => self.vectorised(simd, 3, middle..run.end),
                factor => self.vectorised(simd, factor, middle..run.end),
            };
            self.one_by_one(simd, done..run.end);
            self.find_moving(simd, run, bridge, &mut moving);
        }
        moving
    }

    /// The definition, which also serves short windows, disjoint ones and leftover rows.
    #[inline(always)]
    fn one_by_one<S: Simd>(&mut self, simd: S, rows: Range<usize>) {
        for row in rows {
            let least = least(simd, &self.best[self.schedule.windows(row..row + 1, self.steps)]);
            self.ceilings[row] = self.best[row].larger(self.sums[row] - least);
        }
    }

    /// Rows that freeze in the block: their windows all start at row 0.
    #[inline(always)]
    fn clipped<S: Simd>(&mut self, simd: S, rows: Range<usize>) {
        let (mut so_far, mut seen) = (T::default(), 0);
        for row in rows {
            let end = self.schedule.source(row, self.steps.start) as usize + 1;
            so_far = so_far.smaller(least(simd, &self.best[seen..end]));
            seen = end;
            self.ceilings[row] = self.best[row].larger(self.sums[row] - so_far);
        }
    }

    /// Whole windows, a vector of rows at a time. Returns the first row that it left.
    #[inline(always)]
    fn vectorised<S: Simd>(&mut self, simd: S, factor: usize, rows: Range<usize>) -> usize {
        let width = width::<S, T>();
        if rows.is_empty() {
            return rows.start;
        }
        let sources = &self.best[self.schedule.source(rows.start, self.steps.end - 1) as usize..];
        let length = (self.steps.end - self.steps.start) as usize;
        // A last vector that is not full reads past its rows' windows.
        let room = sources.len().saturating_sub(length + READ_AHEAD * width) / (factor * width);
        let rows = rows.start..rows.start + rows.len().div_ceil(width).min(room) * width;
        if rows.is_empty() {
            return rows.start;
        }

        // Minima of pairs turn a factor of 2 into a factor of 1, on half as many values.
        let fold = if factor == 2 { 2 } else { 1 };
        let span = length / fold;
        let (slots, minima) = self.slots.scratch(span + factor * width).split_at_mut(span);
        let mut sliding = Sliding::new(simd, slots);
        let (first, sources) = sources.split_at(sliding.lag() * fold * width);
        for sources in first.chunks_exact(fold * width) {
            sliding.push(folded(simd, sources));
        }

        let ceilings = self.ceilings[rows.clone()].chunks_exact_mut(width);
        let [sums, best] = [self.sums, self.best].map(|all| all[rows.clone()].chunks_exact(width));
        let sources = sources[..factor * rows.len()].chunks_exact(factor * width);
        for (((ceilings, sums), best), sources) in ceilings.zip(sums).zip(best).zip(sources) {
            let least = if factor == fold {
                sliding.push(folded(simd, sources))
            } else {
                for start in (0..factor).map(|vector| vector * width) {
                    let least = sliding.push(load(simd, sources, start));
                    least.store_slice(&mut minima[start..start + width]);
                }
                gather(simd, minima, factor)
            };
            load(simd, best, 0).max(load(simd, sums, 0) - least).store_slice(ceilings);
        }
        rows.end
    }

    /// Adds to `moving` each aligned vector of `run` that has a row below its ceiling.
    #[inline(always)]
    fn find_moving<S: Simd>(&self, simd: S, run: Range<usize>, bridge: usize, moving: &mut Runs) {
        let width = width::<S, T>();
        let aligned = widen(run.clone(), width);
        let [best, ceilings] =
            [self.best, self.ceilings].map(|all| all[aligned.clone()].chunks_exact(width));
        let mut found = 0..0;
        for ((best, ceilings), start) in best.zip(ceilings).zip(aligned.step_by(width)) {
            if load(simd, best, 0).simd_lt(load(simd, ceilings, 0)).any_true() {
                if found.is_empty() || start > found.end + bridge {
                    moving.push(overlap(&found, &run));
                    found.start = start;
                }
                found.end = start + width;
            }
        }
        moving.push(overlap(&found, &run));
    }
}

/// One vector of `values` as it is, or the minimum of each pair in two.
#[inline(always)]
fn folded<S: Simd, T: Lane>(simd: S, values: &[T]) -> T::Vector<S> {
    if values.len() == width::<S, T>() {
        return load(simd, values, 0);
    }
    let (even, odd) = load(simd, values, 0).deinterleave(load(simd, values, width::<S, T>()));
    even.min(odd)
}

#[inline(always)]
fn least<S: Simd, T: Lane>(simd: S, values: &[T]) -> T {
    let vectors = values.chunks_exact(width::<S, T>());
    let rest = vectors.remainder().iter().fold(T::GREATEST, |least, &value| least.smaller(value));
    if vectors.len() == 0 {
        return rest;
    }
    let mut least = T::Vector::<S>::splat(simd, rest);
    for values in vectors {
        least = least.min(load(simd, values, 0));
    }
    least.reduce_min()
}
