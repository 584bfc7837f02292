//! Serves linked rows to a kernel.
//!
//! A limit passes from each row to the next one up, a pace of steps later. So the rows that have
//! one limit are neighbours, and so are the rows at each place in their chains. Such a *column*
//! of totals is worked out in vectors, for a short block in advance. Each step then copies the
//! totals that it reads. The columns that are read at the same steps make up a *phase*.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use super::super::array::Array;
use super::super::runs::Runs;
use super::super::schedule::{Steps, divide};
use super::super::vectors::{Lane, in_vectors, load, width};
use super::Links;

/// The rows in a column.
pub(super) const COLUMN: usize = 32;

impl<T: Lane> Links<'_, T> {
    /// Makes ready the linked rows that `rows` read in some of the first `steps`, and returns
    /// those steps. A kernel that runs them must be served by the feed, if there is one.
    pub fn supply(
        &mut self,
        array: &mut Array<T>,
        rows: &Runs,
        steps: &Steps,
    ) -> (Steps, Option<Feed<'_, T>>) {
        let (start, factor, pace) = (steps.start, array.schedule.factor, array.schedule.pace());
        if self.rows.is_empty() {
            return (steps.clone(), None);
        }
        let steps = start..steps.end.min(start + pace * COLUMN as i64);
        let linked = self.read_by(array, rows, &steps);
        if linked.is_empty() {
            return (steps, None);
        }

        let most_columns = self.tuning.map_or(0, |tuning| tuning.most_columns);
        let (mut groups, mut count) = (Vec::new(), 0);
        for first_step in start..steps.end.min(start + pace) {
            for run in linked.iter() {
                let group = FedGroup::new(run, first_step..steps.end, factor, count);
                count += group.columns;
                groups.push(group);
            }
            if count.max(groups.len()) > most_columns {
                // The columns would not fit, so go one step at a time.
                let step = start..start + 1;
                self.refresh_sources(array, rows, &step);
                return (step, None);
            }
        }
        let (planes, runs) = (self.columns.scratch(count * COLUMN), linked.iter().count());
        let mut feed = Feed { start, groups, runs, planes, count };
        let is_linked = |row: i64| row <= self.floor || self.marks[row as usize];
        in_vectors!(array.level, simd => feed.fill(simd, array, is_linked));
        (steps, Some(feed))
    }
}

/// The columns of one phase that meet one run of linked rows. They start a factor apart.
pub(super) struct FedGroup {
    run: Range<usize>,
    /// The lowest row of the first column, and the step at which it is read.
    first_row: i64,
    first_step: i64,
    /// How many rows of each column are read before the steps end.
    height: i64,
    columns: usize,
    /// How many columns the earlier groups have.
    place: usize,
}

impl FedGroup {
    fn new(run: Range<usize>, steps: Steps, factor: i64, place: usize) -> Self {
        let height = divide(steps.end - 1 - steps.start, factor - 1) + 1;
        let first_reader_from = |row: i64| divide(row + steps.start + factor - 1, factor);
        let readers =
            first_reader_from(run.start as i64 + 1 - height)..first_reader_from(run.end as i64);
        let first_row = factor * readers.start - steps.start;
        let columns = (readers.end - readers.start) as usize;
        Self { run, first_row, first_step: steps.start, height, columns, place }
    }
}

pub struct Feed<'a, T> {
    start: i64,
    /// For each phase, one for each of the `runs`.
    groups: Vec<FedGroup>,
    runs: usize,
    /// A *plane* of the first vector of every column, then one of the second, and so on.
    planes: &'a mut [T],
    /// How many columns there are.
    count: usize,
}

impl<T: Lane> Feed<'_, T> {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, array: &Array<T>, is_linked: impl Fn(i64) -> bool) {
        let (width, factor) = (width::<S, T>(), array.schedule.factor);
        for group in &self.groups {
            for column in 0..group.columns {
                let mut row = group.first_row + factor * column as i64;
                // By invariant 2, one linked row tells the length of every chain in its column.
                // It is the highest, since rows below the floor may have constant rows above them.
                let witness = (group.run.end as i64 - row).min(group.height) - 1;

                let mut totals = [T::Vector::<S>::splat(simd, T::default()); COLUMN / 2];
                let totals = &mut totals[..COLUMN / width];
                // Each term flips the sign of the total so far.
                let (mut terms, mut is_flipped) = (array.sums.around(row, COLUMN), true);
                loop {
                    subtract_from(simd, terms, totals);
                    (row, is_flipped) = (factor * row - group.first_step, !is_flipped);
                    if row + witness <= 0 || !is_linked(row + witness) {
                        break;
                    }
                    terms = array.sums.around(row, COLUMN);
                }
                // The chain ends in constant rows, or in the zeros below row 0.
                subtract_from(simd, array.best.around(row.max(-(COLUMN as i64)), COLUMN), totals);
                if !is_flipped {
                    subtract_from(simd, &[T::default(); COLUMN], totals);
                }
                for (plane, total) in totals.iter().enumerate() {
                    let start = (plane * self.count + group.place + column) * width;
                    total.store_slice(&mut self.planes[start..][..width]);
                }
            }
        }
    }

    /// Sets the linked rows that are read at `step` to their totals after it.
    #[inline(always)]
    pub fn serve<S: Simd>(&self, step: i64, factor: i64, best: &mut [T]) {
        let (width, elapsed) = (width::<S, T>(), step - self.start);
        let height = divide(elapsed, factor - 1);
        let phase = (elapsed - height * (factor - 1)) as usize;
        let plane = &self.planes[height as usize / width * self.count * width..];
        for group in &self.groups[phase * self.runs..][..self.runs] {
            let lowest = group.first_row + height;
            let skipped = divide(group.run.start as i64 - lowest + factor - 1, factor);
            let mut row = (lowest + factor * skipped) as usize;
            let mut place = (group.place + skipped as usize) * width + height as usize % width;
            while row < group.run.end {
                best[row] = plane[place];
                (row, place) = (row + factor as usize, place + width);
            }
        }
    }

    /// The same as [`Self::serve`] for an even `step` and the next, with a factor of 2.
    #[inline(always)]
    pub fn serve_pair<S: Simd>(&self, step: usize, best: &mut [T]) {
        let (width, height) = (width::<S, T>(), step - self.start as usize);
        let plane = &self.planes[height / width * self.count * width..];
        let lane = height % width;
        for FedGroup { run, first_row, place, .. } in &self.groups {
            let lowest = first_row + height as i64;
            let place_of = |row: usize| (*place as i64 + ((row as i64 - lowest) >> 1)) as usize;
            for row in [run.start, run.end - 1] {
                best[row] = plane[place_of(row) * width + lane + row % 2];
            }
            let first_even = run.start.next_multiple_of(2);
            let vectors = plane[place_of(first_even) * width..].chunks_exact(width);
            for (pair, vector) in best[first_even..run.end].chunks_exact_mut(2).zip(vectors) {
                pair.copy_from_slice(&vector[lane..lane + 2]);
            }
        }
    }
}

/// Replaces each of `totals` with its term less itself.
#[inline(always)]
fn subtract_from<S: Simd, T: Lane>(simd: S, terms: &[T], totals: &mut [T::Vector<S>]) {
    for (index, total) in totals.iter_mut().enumerate() {
        *total = load(simd, terms, index * width::<S, T>()) - *total;
    }
}
