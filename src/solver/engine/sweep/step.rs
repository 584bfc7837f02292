//! Runs steps of the sweep on chosen rows, for any factor.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use super::lane::{Lane, gather, load, width};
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
/// Rows can go at once if all their sources lie below the first of them. The few rows
/// whose takes are too small for that to fill a vector go through `plain`.
#[inline(always)]
pub(super) fn run<S: Simd, T: Lane>(
    simd: S,
    schedule: Schedule,
    sums: &[T],
    best: &mut [T],
    rows: &Runs,
    steps: Steps,
) {
    // Each arm is compiled with its factor known, which turns gathers into shuffles.
    match schedule.factor {
        1 => run_inlined(simd, Schedule { factor: 1, ..schedule }, sums, best, rows, steps),
        2 => run_inlined(simd, Schedule { factor: 2, ..schedule }, sums, best, rows, steps),
        3 => run_inlined(simd, Schedule { factor: 3, ..schedule }, sums, best, rows, steps),
        _ => run_inlined(simd, schedule, sums, best, rows, steps),
    }
}

#[inline(always)]
fn run_inlined<S: Simd, T: Lane>(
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
        for run in rows.iter() {
            let Range { start: mut row, end } = overlap(&run, &live);
            while row + width <= end {
                let (below, own) = best.split_at_mut(row);
                let sources = &below[schedule.source(row, step) as usize..];
                let vectors = ((end - row) / width).min(sources.len() / (stride * width));
                if vectors == 0 {
                    break;
                }
                let own = own[..vectors * width].chunks_exact_mut(width);
                let cells = own.zip(sums[row..].chunks_exact(width));
                for ((own, sums), sources) in cells.zip(sources.chunks_exact(stride * width)) {
                    let totals = load(simd, sums, 0) - gather(simd, sources, stride);
                    totals.max(load(simd, own, 0)).store_slice(own);
                }
                row += vectors * width;
            }
            plain(schedule, sums, best, row..end, step);
        }
    }
}
