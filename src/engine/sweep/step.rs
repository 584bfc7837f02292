//! Runs steps of the sweep on chosen rows, for any factor.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use super::lane::{Lane, load, width};
use super::runs::{Runs, overlap};
use super::schedule::{Schedule, Steps};

/// One step on some live rows: the specification of every kernel.
///
/// Rows go in ascending order, because a row's source is lower and must go first.
#[inline(always)]
pub(super) fn plain<T: Lane>(
    schedule: Schedule,
    sums: &[T],
    best: &mut [T],
    rows: Range<usize>,
    step: i64,
) {
    for row in rows {
        let source = schedule.source(row, step) as usize;
        best[row] = best[row].larger(sums[row] - best[source]);
    }
}

/// The same as [`plain`] for each of `steps`, on those of `rows` that are live.
///
/// A vector of rows can go at once if none of them reads another, which holds when each
/// takes at least a vector's width. The few rows that take less go through `plain`.
#[inline(always)]
pub(super) fn vectorised<S: Simd, T: Lane>(
    simd: S,
    schedule: Schedule,
    sums: &[T],
    best: &mut [T],
    rows: &Runs,
    steps: Steps,
) {
    // Each arm is compiled with its factor known, which turns gathers into shuffles.
    match schedule.factor {
        1 => run(simd, Schedule { factor: 1, ..schedule }, sums, best, rows, steps),
        2 => run(simd, Schedule { factor: 2, ..schedule }, sums, best, rows, steps),
        3 => run(simd, Schedule { factor: 3, ..schedule }, sums, best, rows, steps),
        _ => run(simd, schedule, sums, best, rows, steps),
    }
}

#[inline(always)]
fn run<S: Simd, T: Lane>(
    simd: S,
    schedule: Schedule,
    sums: &[T],
    best: &mut [T],
    rows: &Runs,
    steps: Steps,
) {
    let width = width::<S, T>();
    let stride = schedule.factor as usize;
    for step in steps {
        let live = schedule.live(&(step..step + 1));
        let wide_end = schedule.end_taking(width, step);
        for run in rows.iter() {
            let Range { start: mut row, end } = overlap(&run, &live);
            while row + width <= end.min(wide_end) {
                let source = schedule.source(row, step) as usize;
                let replies = gather(simd, &best[source..source + stride * width], stride);
                let totals = load(simd, best, row).max(load(simd, sums, row) - replies);
                totals.store_slice(&mut best[row..row + width]);
                row += width;
            }
            plain(schedule, sums, best, row..end, step);
        }
    }
}

/// Every `stride`th of `values`, starting with the first.
#[inline(always)]
fn gather<S: Simd, T: Lane>(simd: S, values: &[T], stride: usize) -> T::Vector<S> {
    match stride {
        1 => load(simd, values, 0),
        2 => load(simd, values, 0).unzip_low(load(simd, values, width::<S, T>())),
        _ => SimdBase::from_fn(
            simd,
            #[inline(always)]
            |lane| values[lane * stride],
        ),
    }
}
