//! The sweep's one array of totals, and the sums that they are worked out from.

use fearless_simd::Level;

use super::aligned::Aligned;
use super::runs::Runs;
use super::schedule::Schedule;
use super::vectors::Lane;
use crate::Game;

/// Spare rows at the top, whose values are never used. A sliding minimum reads ten vectors past
/// its last row, and a vector has up to 16 lanes. The tiled kernel reads less far.
pub(super) const OVERRUN: usize = 192;

pub(super) struct Array<'a, T> {
    pub schedule: Schedule<'a>,
    pub level: Level,
    /// By row, the sum of the coins that are left.
    pub sums: Aligned<T>,
    /// By row, the mover's total with the takes that the row has tried so far.
    pub best: Aligned<T>,
}

impl<'a, T: Lane> Array<'a, T> {
    pub fn of_zeros(schedule: Schedule<'a>, level: Level) -> Self {
        let length = schedule.coins + 1 + OVERRUN;
        Self { schedule, level, sums: Aligned::new(length), best: Aligned::new(length) }
    }

    /// Sets every row to what it is before the first step.
    pub fn start(&mut self, game: &Game) {
        self.sums.iter_mut().zip(game.sums()).for_each(|(cell, sum)| *cell = T::from_total(sum));
        self.best[1..].fill(T::UNBORN);
    }

    pub fn save(&self, rows: &Runs) -> Vec<T> {
        let mut values = Vec::with_capacity(rows.count());
        rows.iter().for_each(|run| values.extend_from_slice(&self.best[run]));
        values
    }

    pub fn restore(&mut self, rows: &Runs, mut values: &[T]) {
        for run in rows.iter() {
            let saved;
            (saved, values) = values.split_at(run.len());
            self.best[run].copy_from_slice(saved);
        }
    }
}
