//! Which row reads which, and when.
//!
//! With a next limit of `factor * take`, row `i` tries the take `step - (factor - 1) * i`
//! at each step, and so reads row `factor * i - step`. It is *born* at the step that tries
//! a take of 1, *live* up to the step that takes all `i` coins, and *frozen* after that.

use std::ops::Range;

use crate::Position;

/// Consecutive steps. They reach `factor * coins`, which can pass 32 bits.
pub(super) type Steps = Range<i64>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub factor: i64,
    pub coins: usize,
}

impl Schedule {
    pub fn new(factor: usize, coins: usize) -> Self {
        // A larger factor changes nothing: any take already frees the whole stack.
        Self { factor: factor.min(coins.max(2)) as i64, coins }
    }

    /// The step after which a position's row holds its total.
    pub fn step_of(self, position: Position) -> i64 {
        (self.factor - 1) * position.left as i64 + position.max_take() as i64
    }

    /// The row that `row` reads at `step`. It is negative once `row` is frozen.
    #[inline(always)]
    pub fn source(self, row: usize, step: i64) -> i64 {
        self.factor * row as i64 - step
    }

    /// The lowest row whose source at `step` is `source` or higher.
    #[inline(always)]
    pub fn first_reading(self, source: usize, step: i64) -> usize {
        self.row(divide(source as i64 + step + self.factor - 1, self.factor))
    }

    /// One more than the highest row that is born by `step`.
    #[inline(always)]
    pub fn end_born(self, step: i64) -> usize {
        match step - 1 {
            ..0 => 0,
            _ if self.factor == 1 => self.coins + 1,
            ahead => self.row(divide(ahead, self.factor - 1) + 1),
        }
    }

    /// The rows that try a take at some time during `steps`.
    #[inline(always)]
    pub fn live(self, steps: &Steps) -> Range<usize> {
        self.first_reading(0, steps.start).max(1)..self.end_born(steps.end - 1)
    }

    /// The rows that `rows` read during `steps`, and any between them.
    pub fn windows(self, rows: Range<usize>, steps: &Steps) -> Range<usize> {
        let lowest = self.source(rows.start, steps.end - 1);
        let highest = self.source(rows.end - 1, steps.start);
        self.row(lowest)..self.row(highest + 1).min(rows.end - 1)
    }

    /// The rows that read any of `sources` during `steps`.
    pub fn readers(self, sources: Range<usize>, steps: &Steps) -> Range<usize> {
        self.first_reading(sources.start, steps.start)
            ..self.first_reading(sources.end, steps.end - 1)
    }

    /// About how many cells a full sweep updates before `step`.
    pub fn cells_before(self, step: i64) -> f64 {
        let (factor, coins, step) = (self.factor as f64, self.coins as f64, step as f64);
        let frozen = coins.min(step / factor);
        let born = coins.min(step / (factor - 1.0));
        let mean_take = step - (factor - 1.0) * (frozen + born) / 2.0;
        frozen * frozen / 2.0 + (born - frozen) * mean_take
    }

    #[inline(always)]
    fn row(self, index: i64) -> usize {
        index.clamp(0, self.coins as i64 + 1) as usize
    }
}

/// Division of a non-negative number, quick for the divisors of the usual game.
#[inline(always)]
fn divide(number: i64, divisor: i64) -> i64 {
    if divisor <= 2 { number >> (divisor - 1) } else { number / divisor }
}
