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

use super::lane::{Lane, load, width};
use super::runs::{Runs, overlap};
use super::schedule::{Schedule, Steps};

/// How far past the last row the vector loops may read. What they find is never used.
pub(super) const OVERRUN: usize = 96;

#[derive(Default)]
pub(super) struct Windows<T> {
    /// By row, for the rows of the latest test.
    pub ceilings: Vec<T>,
    pairs: Vec<T>,
    minima: Vec<T>,
}

/// The rows of a sweep, about to go through `steps`.
pub(super) struct Block<'a, T> {
    pub schedule: Schedule,
    pub sums: &'a [T],
    pub best: &'a [T],
    pub steps: &'a Steps,
}

impl<T: Lane> Windows<T> {
    /// Finds the ceilings of `rows`, which were born before the block, and returns a
    /// superset of those that are below their ceiling.
    #[inline(always)]
    pub fn test<S: Simd>(&mut self, simd: S, block: &Block<T>, rows: &Runs, bridge: usize) -> Runs {
        grow(&mut self.ceilings, block.best.len());
        let length = block.steps.end - block.steps.start;
        let first_unclipped = block.schedule.first_reading(0, block.steps.end - 1);
        let mut moving = Runs::default();
        for run in rows.iter() {
            let middle = first_unclipped.clamp(run.start, run.end);
            self.clipped(block, run.start..middle);
            if middle < run.end {
                match length % (2 * width::<S, T>() as i64) {
                    0 => self.vectorised(simd, block, middle..run.end),
                    _ => self.plain(block, middle..run.end),
                }
            }
            self.find_moving(simd, block.best, run, bridge, &mut moving);
        }
        moving
    }

    /// The definition, which also serves windows shorter than two vectors.
    fn plain(&mut self, block: &Block<T>, rows: Range<usize>) {
        for row in rows {
            let window = &block.best[block.schedule.windows(row..row + 1, block.steps)];
            let totals = window.iter().map(|&reply| block.sums[row] - reply);
            self.ceilings[row] = totals.fold(block.best[row], T::larger);
        }
    }

    /// Rows that freeze in the block: their windows all start at row 0.
    #[inline(always)]
    fn clipped(&mut self, block: &Block<T>, rows: Range<usize>) {
        let (mut least, mut seen) = (T::default(), 0);
        for row in rows {
            let end = block.schedule.source(row, block.steps.start) as usize + 1;
            least = block.best[seen..end].iter().fold(least, |least, &reply| least.smaller(reply));
            seen = end;
            self.ceilings[row] = block.best[row].larger(block.sums[row] - least);
        }
    }

    /// Whole windows. [`comb_minima`] leaves a vector's width of values to each row.
    #[inline(always)]
    fn vectorised<S: Simd>(&mut self, simd: S, block: &Block<T>, rows: Range<usize>) {
        let width = width::<S, T>();
        let length = (block.steps.end - block.steps.start) as usize;
        let stride = block.schedule.factor as usize;
        let sources =
            &block.best[block.schedule.source(rows.start, block.steps.end - 1) as usize..];

        if stride > 2 {
            let starts = (rows.len() - 1) * stride + width;
            let minima = comb_minima(simd, sources, length, starts, &mut self.minima);
            for (row, start) in rows.zip((0..).step_by(stride)) {
                let least = load(simd, minima, start).reduce_min();
                self.ceilings[row] = block.best[row].larger(block.sums[row] - least);
            }
            return;
        }

        // Minima of pairs turn a stride of 2 into a stride of 1, on half as many values.
        let span = rows.len().next_multiple_of(width);
        let values = match stride {
            1 => sources,
            _ => pair_minima(simd, sources, span + length / 2, &mut self.pairs),
        };
        let minima = comb_minima(simd, values, length / stride, span + width, &mut self.minima);
        let rows = rows.start..rows.start + span;
        let inputs = block.sums[rows.clone()]
            .chunks_exact(width)
            .zip(block.best[rows.clone()].chunks_exact(width));
        let outputs = self.ceilings[rows].chunks_exact_mut(width);
        for (index, ((sums, best), ceilings)) in inputs.zip(outputs).enumerate() {
            let combs = &minima[index * width..][..2 * width];
            let mut least = load(simd, combs, 0);
            for offset in 1..width {
                least = least.min(load(simd, combs, offset));
            }
            load(simd, best, 0).max(load(simd, sums, 0) - least).store_slice(ceilings);
        }
    }

    /// Adds to `moving` each aligned vector of `run` that has a row below its ceiling.
    #[inline(always)]
    fn find_moving<S: Simd>(
        &self,
        simd: S,
        best: &[T],
        run: Range<usize>,
        bridge: usize,
        moving: &mut Runs,
    ) {
        let width = width::<S, T>();
        let aligned = run.start / width * width..run.end.next_multiple_of(width);
        let pairs = best[aligned.clone()]
            .chunks_exact(width)
            .zip(self.ceilings[aligned.clone()].chunks_exact(width));
        let mut found: Option<Range<usize>> = None;
        for (index, (best, ceilings)) in pairs.enumerate() {
            if load(simd, best, 0).simd_lt(load(simd, ceilings, 0)).any_true() {
                let start = aligned.start + index * width;
                match &mut found {
                    Some(rows) if start <= rows.end + bridge => rows.end = start + width,
                    _ => {
                        if let Some(rows) = found.replace(start..start + width) {
                            moving.push(overlap(&rows, &run), 0)
                        }
                    }
                }
            }
        }
        if let Some(rows) = found {
            moving.push(overlap(&rows, &run), 0)
        }
    }
}

/// `out[x] = min(values[2x], values[2x + 1])`, for `count` values of `x`.
#[inline(always)]
fn pair_minima<'a, S: Simd, T: Lane>(
    simd: S,
    values: &[T],
    count: usize,
    out: &'a mut Vec<T>,
) -> &'a [T] {
    let width = width::<S, T>();
    grow(out, count);
    for (out, values) in out[..count].chunks_exact_mut(width).zip(values.chunks_exact(2 * width)) {
        let (even, odd) = load(simd, values, 0).deinterleave(load(simd, values, width));
        even.min(odd).store_slice(out);
    }
    &out[..count]
}

/// The minimum of each *comb*: `values[x]`, `values[x + width]`, ... below `x + length`,
/// for `count` values of `x`. A window is the union of `width` neighbouring combs.
///
/// Combs keep to their lane, so this needs no shuffle. Cut into segments of `length`,
/// each comb is the tail of one segment and the head of the next.
#[inline(always)]
fn comb_minima<'a, S: Simd, T: Lane>(
    simd: S,
    values: &[T],
    length: usize,
    count: usize,
    out: &'a mut Vec<T>,
) -> &'a [T] {
    let width = width::<S, T>();
    let count = count.next_multiple_of(width);
    grow(out, count);
    let mut start = 0;
    while start < count {
        let out = &mut out[start..count.min(start + length)];
        let (segment, next) = values[start..].split_at(length);
        let (wanted, rest) = segment.split_at(out.len());

        let mut tail = load(simd, segment, length - width);
        for values in rest.chunks_exact(width) {
            tail = tail.min(load(simd, values, 0));
        }
        for (out, values) in out.rchunks_exact_mut(width).zip(wanted.rchunks_exact(width)) {
            tail = tail.min(load(simd, values, 0));
            tail.store_slice(out);
        }

        let mut head = load(simd, segment, length - width);
        for (out, values) in out[width..].chunks_exact_mut(width).zip(next.chunks_exact(width)) {
            head = head.min(load(simd, values, 0));
            head.min(load(simd, out, 0)).store_slice(out);
        }
        start += length;
    }
    &out[..count]
}

#[inline(always)]
fn grow<T: Lane>(buffer: &mut Vec<T>, length: usize) {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
}
