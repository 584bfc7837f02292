//! Solves Stone Game II, whose limit never falls, in quadratic time.
//!
//! With limit `m`, a *small* take `k <= m/2` keeps the limit, and a *large* one sets
//! it to `2k`. The mover wants the least of the opponent's totals `f` over both:
//!
//! ```text
//! f(left, m) = sum[left] - min( f(left - k, m)   for 1 <= k <= m/2,
//!                               f(left - k, 2k)  for m/2 < k <= m )
//! ```
//!
//! Columns are filled from the largest limit down, since large takes read only larger
//! limits. Small takes are a sliding window in the column being filled.
//!
//! Limits are handled in octaves `pivot <= m < 2 * pivot`. The large takes of every
//! such limit span the pivot, so they split into `m/2 < k <= pivot`, which only grows
//! as `m` falls, and `pivot < k <= m`, which only grows as `m` rises. Each part is a
//! running minimum for each row; the second is run first and parked in the columns.
//!
//! # Cost
//!
//! `n²/6` cells for `n` coins, and a constant amount of work for each.

use super::constant::TrailingMinimum;
use super::table::Table;
use crate::solver::meter::{Meter, share};
use crate::{Error, Game, Position};

pub(super) struct Columns {
    /// The total for each number of coins left, when the limit allows taking them all.
    unlimited: Vec<i64>,
    /// `columns[limit][left - limit - 1]`, for `left > limit`. Unwanted ones are empty.
    columns: Vec<Vec<i64>>,
}

/// Whether the table holds this position anyway: play may reach it, or its limit is idle.
pub(super) fn on_path(game: &Game, Position { left, limit }: Position) -> bool {
    let start = game.position();
    limit >= left || limit == start.limit || (limit % 2 == 0 && left + limit / 2 <= start.left)
}

pub(super) fn words(coins: u64, off_path: bool) -> u64 {
    coins * coins / if off_path { 2 } else { 6 } + 12 * coins
}

pub(super) fn fill(game: &Game, also: &[Position], meter: &mut Meter) -> Result<Columns, Error> {
    let coins = game.coins().len();
    let sums: Vec<i64> = game.sums().collect();
    let heights = column_heights(game, also);
    let cells: usize = heights.iter().sum();
    let mut table = Columns { unlimited: unlimited(&sums), columns: vec![Vec::new(); coins] };
    let mut done = 0;

    for pivot in (0..coins.checked_ilog2().map_or(0, |log| log + 1)).rev().map(|log| 1 << log) {
        let octave = pivot..coins.min(2 * pivot);
        let mut least = vec![i64::MAX; coins + 1];
        for limit in octave.clone() {
            if limit > pivot {
                table.lower_by_take(&mut least, limit);
            }
            table.columns[limit] = least[limit + 1..][..heights[limit]].to_vec();
            done += heights[limit];
            meter.tick(coins, || share(done, 2 * cells, 1))?;
        }

        least.fill(i64::MAX);
        let mut smallest_take = pivot + 1;
        for limit in octave.rev() {
            while smallest_take > limit / 2 + 1 {
                smallest_take -= 1;
                table.lower_by_take(&mut least, smallest_take);
            }
            table.finish_column(limit, &least, &sums);
            done += heights[limit];
            meter.tick(coins, || share(done, 2 * cells, 1))?;
        }
    }
    Ok(table)
}

/// How many rows to fill for each limit below the number of coins.
fn column_heights(game: &Game, also: &[Position]) -> Vec<usize> {
    let coins = game.coins().len();
    let after_large_takes = (1..coins).map(|take| Position { left: coins - take, limit: 2 * take });
    let mut heights = vec![0; coins];
    for position in after_large_takes.chain([game.position()]).chain(also.iter().copied()) {
        if let Some(height) = heights.get_mut(position.limit) {
            *height = position.left.saturating_sub(position.limit).max(*height);
        }
    }
    heights
}

/// A limit that covers the stack does so for the rest of the game.
fn unlimited(sums: &[i64]) -> Vec<i64> {
    let mut least_reply = 0;
    let totals = sums.iter().map(|sum| {
        let total = sum - least_reply;
        least_reply = least_reply.min(total);
        total
    });
    totals.collect()
}

impl Columns {
    /// Lowers `least[left]` to the opponent's total after a large `take`, for every `left`.
    fn lower_by_take(&self, least: &mut [i64], take: usize) {
        let free = &self.unlimited[..self.unlimited.len().min(2 * take + 1)];
        let limited = self.columns.get(2 * take).map_or(&[][..], Vec::as_slice);
        for (start, replies) in [(take, free), (take + free.len(), limited)] {
            for (least, &reply) in least.iter_mut().skip(start).zip(replies) {
                *least = reply.min(*least);
            }
        }
    }

    /// Turns a column's parked minima into totals, given the other large takes in `least`.
    fn finish_column(&mut self, limit: usize, least: &[i64], sums: &[i64]) {
        let column = &mut self.columns[limit];
        if column.is_empty() {
            return;
        }
        let small_takes = limit / 2;
        let mut window = (small_takes > 0).then(|| TrailingMinimum::new(small_takes));
        let mut slide = |total| window.as_mut().map_or(i64::MAX, |window| window.push(total));
        let mut least_small = i64::MAX;
        for &total in &self.unlimited[limit + 1 - small_takes..=limit] {
            least_small = slide(total);
        }
        for (cell, left) in column.iter_mut().zip(limit + 1..) {
            *cell = sums[left] - least_small.min(least[left]).min(*cell);
            least_small = slide(*cell);
        }
    }
}

impl Table for Columns {
    fn total(&self, Position { left, limit }: Position) -> i64 {
        if left > limit { self.columns[limit][left - limit - 1] } else { self.unlimited[left] }
    }
}
