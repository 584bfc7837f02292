//! The kernel for a next limit of `k + b`: one take at a time, on consecutive rows.
//!
//! At one step, few rows try a take, and they lie far apart. But the rows that try the take
//! `m` at consecutive steps are neighbours, and so are the rows that they read: a *strip*.
//!
//! ```text
//!     rows     . . . [m + 2] . . . . . . [m + 1] . . . . . [  m  ] . . . .
//!                       ^-------reads-------'  ^-----reads----'
//! ```
//!
//! # Invariant
//!
//! If the takes from `m` upwards are at least `n` steps apart, then in `n` steps a row tries
//! at most one of them and no other. So their strips can go first, largest take first, and
//! each finds its sources as [`super::step`] would. Smaller takes follow in shorter strips.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use super::super::array::Array;
use super::super::runs::{Runs, overlap};
use super::super::schedule::{Schedule, Steps};
use super::super::vectors::{Lane, in_vectors, load, width};
use super::step;

/// The longest strip. Each shorter kind is [`SHORTER`] times shorter than the last.
pub(super) const LONGEST: i64 = 512;
const SHORTER: i64 = 8;

/// The same as [`step::run`], for at most [`LONGEST`] steps.
pub(super) fn run<T: Lane>(array: &mut Array<T>, rows: Range<usize>, steps: &Steps) {
    let schedule = array.schedule;
    debug_assert!(schedule.pace() == 1 && steps.end - steps.start <= LONGEST);
    let lengths = [LONGEST, LONGEST / SHORTER, LONGEST / SHORTER / SHORTER];
    let firsts = lengths.map(|length| first_spaced(schedule, length));
    let ends = [schedule.stages.len(), firsts[0], firsts[1]];
    let [.., shortest] = lengths;
    // No row of a smaller take is older than this.
    let crowded =
        schedule.stages.get(firsts[2]).map_or(i64::MAX / 2, |stage| stage.delay - shortest);

    for start in steps.clone().step_by(shortest as usize) {
        for ((length, first), end) in lengths.into_iter().zip(firsts).zip(ends) {
            if (start - steps.start) % length == 0 {
                let steps = start..steps.end.min(start + length);
                in_vectors!(array.level, simd => run_strips(simd, array, &rows, first..end, steps));
            }
        }
        let young = overlap(&rows, &(schedule.row(start - crowded)..rows.end));
        if !young.is_empty() {
            let stages = &schedule.stages[..schedule.stages.len().min(firsts[2] + 1)];
            let steps = start..steps.end.min(start + shortest);
            step::run(array, Schedule { stages, ..schedule }, &Runs::of(young), &steps, None);
        }
    }
}

/// The first stage that comes `gap` steps or more after the take before it. Gaps never shrink.
fn first_spaced(schedule: Schedule, gap: i64) -> usize {
    let (mut close, mut spaced) = (0, schedule.stages.len());
    while close + 1 < spaced {
        let middle = close.midpoint(spaced);
        let (before, stage) = (schedule.stages[middle - 1], schedule.stages[middle]);
        let previous_delay = before.delay + (stage.take - 1 - before.take);
        if stage.delay - previous_delay >= gap {
            spaced = middle;
        } else {
            close = middle;
        }
    }
    spaced
}

/// Runs `stages`, each of which is one take, and no closer to the next than `steps` are long.
#[inline(always)]
fn run_strips<S: Simd, T: Lane>(
    simd: S,
    array: &mut Array<T>,
    rows: &Range<usize>,
    stages: Range<usize>,
    steps: Steps,
) {
    let (schedule, sums, best) = (array.schedule, &array.sums[..], &mut array.best[..]);
    let width = width::<S, T>();
    let stages = &schedule.stages[stages];
    let begun = stages.partition_point(|stage| stage.delay < steps.end - rows.start as i64);
    for stage in stages[..begun].iter().rev() {
        let trying = schedule.row(steps.start - stage.delay)..schedule.row(steps.end - stage.delay);
        if trying.start >= rows.end {
            break;
        }
        let take = stage.take as usize;
        let strip = overlap(&overlap(&trying, rows), &(take..rows.end));
        if strip.is_empty() {
            continue;
        }
        debug_assert!(strip.len() <= take, "a strip does not read itself");
        let (below, own) = best.split_at_mut(strip.start);
        let (own, sums) = (&mut own[..strip.len()], &sums[strip.clone()]);
        let sources = &below[strip.start - take..strip.end - take];
        let whole = own.len() / width * width;
        let vectors = own.chunks_exact_mut(width).zip(sums.chunks_exact(width));
        for ((own, sums), sources) in vectors.zip(sources.chunks_exact(width)) {
            let totals = load(simd, sums, 0) - load(simd, sources, 0);
            totals.max(load(simd, own, 0)).store_slice(own);
        }
        for index in whole..own.len() {
            own[index] = own[index].larger(sums[index] - sources[index]);
        }
    }
}
