//! Which row reads which, and when.
//!
//! With a next limit of `factor * take`, row `i` tries the take `step - (factor - 1) * i`
//! at each step, and so reads row `factor * i - step`. It is *born* at the step that tries
//! a take of 1, *live* up to the step that takes all `i` coins, and *frozen* after that.
//!
//! Under an offset the same holds within each stage, on a clock that is set forward or
//! back: see [`super::offsets`].

use std::ops::Range;

use super::offsets::{self, Growth, Stage};
use super::runs::{Runs, overlap};
use crate::Position;

/// Consecutive steps. They reach `factor * coins`, which can pass 32 bits.
pub(super) type Steps = Range<i64>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule<'a> {
    /// How far apart the sources of neighbouring rows are, which is the pace plus one.
    pub factor: i64,
    pub coins: usize,
    pub stages: &'a [Stage],
    /// Xoinc's own rule has one stage, and formulas that need no search and no division.
    pub is_xoinc: bool,
}

/// Rows that are in one stage at some step. Each reads the row `factor * row - clock`.
pub(super) struct Stretch {
    pub rows: Range<usize>,
    pub clock: i64,
    /// The takes of the whole stage.
    pub takes: Range<i64>,
}

impl<'a> Schedule<'a> {
    pub fn new(growth: Growth, coins: usize, stages: &'a [Stage]) -> Self {
        Self { factor: growth.pace() + 1, coins, stages, is_xoinc: growth.is_xoinc() }
    }

    pub fn all_rows(self) -> Runs {
        Runs::of(1..self.coins + 1)
    }

    /// The rows that have tried no take before `steps`.
    pub fn newborn(self, steps: &Steps) -> Range<usize> {
        self.end_born(steps.start - 1)..self.coins + 1
    }

    #[inline(always)]
    pub fn pace(self) -> i64 {
        self.factor - 1
    }

    /// The step at which a position's row tries the largest take that the position allows.
    pub fn step_of(self, position: Position) -> i64 {
        self.pace() * position.left as i64 + offsets::delay(self.stages, position.max_take() as i64)
    }

    /// The same schedule for these rows and steps, with fewer stages to search.
    #[inline(always)]
    pub fn around(self, rows: &Range<usize>, steps: &Steps) -> Self {
        let begun = |row: usize, step: i64| {
            self.stages.partition_point(|stage| stage.delay <= step - self.pace() * row as i64)
        };
        let first = begun(rows.end, steps.start - 1).saturating_sub(1);
        let end = self.stages.len().min(begun(rows.start, steps.end - 1) + 1);
        Self { stages: &self.stages[first..end], ..self }
    }

    /// The largest take that `row` has tried once `step` is done.
    #[inline(always)]
    pub fn tried(self, row: usize, step: i64) -> usize {
        if self.is_xoinc {
            return (step - row as i64).max(0).min(row as i64) as usize;
        }
        let age = step - self.pace() * row as i64;
        let begun = self.stages.partition_point(|stage| stage.delay <= age);
        let Some(stage) = self.stages[..begun].last() else { return 0 };
        let take = (stage.take + (age - stage.delay)).min(self.end_take(begun - 1) - 1);
        take.min(row as i64) as usize
    }

    /// The lowest row above `source` that has not read it before `step`.
    #[inline(always)]
    pub fn first_reading(self, source: usize, step: i64) -> usize {
        if self.is_xoinc {
            return self.row(((source as i64 + step + 1) >> 1).max(source as i64 + 1));
        }
        // The reader with a take of `m` comes `pace * m + delay(m)` steps into this age.
        let age = step - 1 - self.pace() * source as i64;
        let read_at = |stage: &Stage| self.pace() * stage.take + stage.delay;
        let begun = self.stages.partition_point(|stage| read_at(stage) <= age);
        let take = match self.stages[..begun].last() {
            Some(stage) => {
                let take = stage.take + divide(age - read_at(stage), self.factor);
                take.min(self.end_take(begun - 1) - 1)
            }
            None if age <= self.pace() => 0,
            None => divide(age - 1, self.pace()),
        };
        self.row(source as i64 + take + 1)
    }

    /// One more than the highest row that is born by `step`.
    #[inline(always)]
    pub fn end_born(self, step: i64) -> usize {
        self.end_aged(step, 1)
    }

    /// One more than the highest row that has reached `delay` by `step`.
    #[inline(always)]
    pub fn end_aged(self, step: i64, delay: i64) -> usize {
        match step - delay {
            ..0 => 0,
            _ if self.pace() == 0 => self.coins + 1,
            ahead => self.row(divide(ahead, self.pace()) + 1),
        }
    }

    /// The rows that are born by the end of `steps`, and not frozen before them.
    #[inline(always)]
    pub fn live(self, steps: &Steps) -> Range<usize> {
        self.first_reading(0, steps.start)..self.end_born(steps.end - 1)
    }

    /// The rows that `rows` read during `steps`, and any between them.
    #[inline(always)]
    pub fn windows(self, rows: Range<usize>, steps: &Steps) -> Range<usize> {
        debug_assert!(!rows.is_empty() && !steps.is_empty());
        let (lowest, highest) = (rows.start, rows.end - 1);
        lowest - self.tried(lowest, steps.end - 1)..highest - self.tried(highest, steps.start - 1)
    }

    /// The rows that read any of `sources` during `steps`, and any between them.
    #[inline(always)]
    pub fn readers(self, sources: Range<usize>, steps: &Steps) -> Range<usize> {
        debug_assert!(!sources.is_empty() && !steps.is_empty());
        self.first_reading(sources.start, steps.start)
            ..self.first_reading(sources.end - 1, steps.end)
    }

    /// Those of `rows` that try a take at `step`, in ascending order.
    ///
    /// A row with two takes ends one stretch with the larger, and starts the next.
    #[inline(always)]
    pub fn stretches(self, rows: Range<usize>, step: i64) -> impl Iterator<Item = Stretch> {
        let begun_by = |row: usize| {
            let age = step - self.pace() * row as i64;
            self.stages.partition_point(|stage| stage.delay <= age)
        };
        let mut indices = (0..begun_by(rows.start)).rev();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let index = indices.next()?;
                let Stage { take, delay } = self.stages[index];
                let takes = take..self.end_take(index);
                let clock = step - (delay - take);
                let in_stage = self.end_aged(clock, takes.end)..self.end_aged(clock, take);
                let unfrozen = self.row(divide(clock + self.pace(), self.factor))..rows.end;
                let stretch = overlap(&overlap(&in_stage, &unfrozen), &rows);
                (in_stage.start < rows.end).then_some(Stretch { rows: stretch, clock, takes })
            },
        )
    }

    /// The row that is born at `step`, with the takes that it tries besides that of its stretch.
    #[inline(always)]
    pub fn burst(self, step: i64) -> Option<(usize, Range<usize>)> {
        let first_staged = self.stages[0].take as usize;
        if first_staged == 1 {
            return None;
        }
        let row = (self.end_born(step - 1).max(1)..self.end_born(step)).next()?;
        Some((row, 1..first_staged.min(row + 1)))
    }

    /// About how many cells a full sweep updates before `step`.
    pub fn cells_before(self, step: i64) -> f64 {
        const SAMPLES: usize = 64;
        let Range { start: frozen, end: born } = self.live(&(step..step + 1));
        let live = born.saturating_sub(frozen);
        let samples = (0..SAMPLES).map(|sample| frozen + live * sample / SAMPLES);
        let mean_take =
            samples.map(|row| self.tried(row, step) as f64).sum::<f64>() / SAMPLES as f64;
        (frozen as f64).powi(2) / 2.0 + live as f64 * mean_take
    }

    /// One more than the last take of a stage.
    #[inline(always)]
    pub fn end_take(self, index: usize) -> i64 {
        self.stages.get(index + 1).map_or(i64::MAX / 2, |next| next.take)
    }

    #[inline(always)]
    pub fn row(self, index: i64) -> usize {
        index.clamp(0, self.coins as i64 + 1) as usize
    }
}

/// Division of a non-negative number, quick for the divisors of the usual game.
#[inline(always)]
pub(super) fn divide(number: i64, divisor: i64) -> i64 {
    debug_assert!(number >= 0 && divisor > 0);
    if divisor <= 2 { number >> (divisor - 1) } else { number / divisor }
}
