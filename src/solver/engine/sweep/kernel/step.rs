//! Runs steps of the sweep on chosen rows, under any rule.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use super::super::array::Array;
use super::super::links::Feed;
use super::super::offsets::Stage;
use super::super::runs::{Runs, overlap};
use super::super::schedule::{Schedule, Steps};
use super::super::vectors::{Lane, gather, in_vectors, least, load, width};

/// One step on some rows: the specification of every kernel.
///
/// Rows go in ascending order, because a row's source is lower and must go first.
#[cfg(test)]
pub fn plain<T: Lane>(
    schedule: Schedule,
    sums: &[T],
    best: &mut [T],
    rows: Range<usize>,
    step: i64,
) {
    for row in rows {
        for take in schedule.tried(row, step - 1) + 1..=schedule.tried(row, step) {
            best[row] = best[row].larger(sums[row] - best[row - take]);
        }
    }
}

/// The same as `plain` for each of `steps`. The `schedule` may have fewer stages than the array's.
///
/// Before each step, the `feed` sets the linked rows that are read in it.
pub(super) fn run<T: Lane>(
    array: &mut Array<T>,
    schedule: Schedule,
    rows: &Runs,
    steps: &Steps,
    feed: Option<&Feed<T>>,
) {
    // Each arm is compiled with its factor known, which turns gathers into shuffles.
    in_vectors!(array.level, simd => match schedule.factor {
        1 => run_inlined(simd, Schedule { factor: 1, ..schedule }, array, rows, steps, None),
        2 => run_inlined(simd, Schedule { factor: 2, ..schedule }, array, rows, steps, feed),
        3 => run_inlined(simd, Schedule { factor: 3, ..schedule }, array, rows, steps, feed),
        _ => run_inlined(simd, schedule, array, rows, steps, feed),
    });
}

#[inline(always)]
fn run_inlined<S: Simd, T: Lane>(
    simd: S,
    schedule: Schedule,
    array: &mut Array<T>,
    rows: &Runs,
    steps: &Steps,
    feed: Option<&Feed<T>>,
) {
    let (sums, best) = (&array.sums[..], &mut array.best[..]);
    let stride = schedule.factor as usize;
    if schedule.stages == [Stage { take: 1, delay: 1 }] {
        // With no bend, one division for a step serves every run.
        for step in steps.clone() {
            if let Some(feed) = feed {
                feed.serve::<S>(step, schedule.factor, best);
            }
            let live = schedule.live(&(step..step + 1));
            for run in rows.iter() {
                run_stretch(simd, stride, sums, best, overlap(&run, &live), step);
            }
        }
        return;
    }
    debug_assert!(feed.is_none(), "no row is linked under an offset");
    let runs: Vec<_> = rows.iter().map(|run| (schedule.around(&run, steps).stages, run)).collect();
    for step in steps.clone() {
        for (stages, run) in &runs {
            for stretch in (Schedule { stages, ..schedule }).stretches(run.clone(), step) {
                run_stretch(simd, stride, sums, best, stretch.rows, stretch.clock);
            }
        }
        if let Some((row, takes)) = schedule.burst(step).filter(|(row, _)| rows.contains(*row)) {
            let sources = &best[row + 1 - takes.end..row];
            best[row] = best[row].larger(sums[row] - least(simd, sources));
        }
    }
}

/// Rows can go at once if all their sources lie below the first of them. The few rows
/// whose takes are too small for that to fill a vector go one by one.
#[inline(always)]
fn run_stretch<S: Simd, T: Lane>(
    simd: S,
    stride: usize,
    sums: &[T],
    best: &mut [T],
    rows: Range<usize>,
    clock: i64,
) {
    let width = width::<S, T>();
    let source = |row: usize| (stride as i64 * row as i64 - clock) as usize;
    let Range { start: mut row, end } = rows;
    while row + width <= end {
        let (below, own) = best.split_at_mut(row);
        let sources = &below[source(row)..];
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
    for row in row..end {
        best[row] = best[row].larger(sums[row] - best[source(row)]);
    }
}
