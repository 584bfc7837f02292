//! Proves that larger takes are never worse during a block, and links the rows that try them.
//!
//! Write `E(p, x)` for row `x + p` after step `t - 1`, less row `x` after step `t`. The take
//! `m` at step `t` gains `E(1, t - 2m)` over the take before it. If both rows are linked,
//! `E(p, x)` is a sum of `p` coins less `E(2p + 1, 2x - t)`. If both are constant, it can be
//! read. So bounds on sums of coins give a lower bound on the gain.

use std::ops::{Range, RangeInclusive};

use super::super::lane::Lane;
use super::super::runs::Runs;
use super::super::schedule::Steps;
use super::super::state::Sweep;
use super::bounds::Bounds;

impl<T: Lane> Sweep<'_, '_, T> {
    /// Links what it can of `run`, lowest first, since those are the sources of the rest.
    ///
    /// Takes are tested in ranges that grow on success and shrink on failure.
    pub(super) fn link_run(&mut self, run: Range<usize>, steps: &Steps, moving: &Runs) {
        let (second_step, last_step) = (steps.start + 1, steps.end - 1);
        debug_assert!((run.end as i64) < steps.start, "each row has a take before the block");
        // Every take of the `undecided` row above `highest` is proved.
        let (mut undecided, end) = (run.start as i64, run.end as i64);
        let mut highest = last_step - undecided;
        let least_take = second_step - (end - 1);
        let mut width = 1;
        while undecided < end && highest >= least_take {
            let lowest = (highest - width + 1).max(least_take);
            if self.never_worse(lowest..=highest, steps, moving) {
                let proved = undecided..end.min(second_step - lowest + 1);
                if !proved.is_empty() {
                    self.link_at_record(proved.start as usize..proved.end as usize, steps.start);
                    undecided = proved.end;
                }
                (highest, width) = (lowest - 1, width + width / 2 + 1);
            } else if width > 1 {
                width /= 2;
            } else {
                // Give up on the rows that try this take, and on a few more.
                highest -= (steps.end - steps.start) / 4 + 1;
                undecided = last_step - highest;
            }
        }
    }

    /// Links those of `rows` whose first take of the block is their best so far.
    fn link_at_record(&mut self, rows: Range<usize>, step: i64) {
        self.newest_takes(rows.clone(), step);
        let mut start = rows.start;
        for row in rows.clone().chain([rows.end]) {
            if row == rows.end || self.scratch[row] < self.best[row] {
                if start < row {
                    self.links.add(start..row);
                }
                start = row + 1;
            }
        }
    }

    /// Whether each of `takes` is proved as good as the one before it, all through `steps`.
    fn never_worse(&self, takes: RangeInclusive<i64>, steps: &Steps, moving: &Runs) -> bool {
        let links = &self.links;
        let (mut gain, mut apart, mut adds) = (0_i128, 1, true);
        loop {
            // The rows `x` and `x + apart` at this place in the chains.
            let lowest = steps.start - (apart + 1) * takes.end();
            let highest = steps.end - 1 - (apart + 1) * takes.start() + apart;
            if highest <= 0 {
                return gain >= 0;
            } else if highest > self.schedule.coins as i64 {
                return false;
            }
            let rows = lowest.max(0) as usize..highest as usize + 1;
            let above_floor = rows.start.max(links.floor as usize + 1)..rows.end;
            if !above_floor.is_empty() && !links.rows.covers(&above_floor) {
                let is_constant = lowest >= 0 && !links.rows.meets(&rows) && !moving.meets(&rows);
                return is_constant && self.keeps_gain(rows, apart as usize, adds, gain);
            }
            let (least, greatest) = self.sums_of_coins(lowest, highest, apart);
            gain += if adds { least } else { -greatest };
            (apart, adds) = (2 * apart + 1, !adds);
        }
    }

    /// Bounds the sum of any `count` neighbouring coins between two rows.
    fn sums_of_coins(&self, lowest: i64, highest: i64, count: i64) -> (i128, i128) {
        let chunk_bits = self.links.tuning.map_or(0, |tuning| tuning.chunk_bits);
        let bounds = self.links.bounds.get_or_init(|| Bounds::new(self.links.coins, chunk_bits));
        let coins = (lowest + 1).max(0) as usize..highest as usize + 1;
        if bounds.is_sorted(&coins) {
            let sum = |row: i64| i128::from(self.sums[row.max(0) as usize].to_total());
            let (bottom, top) =
                (sum(lowest + count) - sum(lowest), sum(highest) - sum(highest - count));
            return (bottom.min(top), bottom.max(top));
        }
        let (least, greatest) = bounds.extremes(&coins);
        (i128::from(count) * i128::from(least), i128::from(count) * i128::from(greatest))
    }

    /// Whether `gain` outweighs every difference of constant `rows` that are so far `apart`.
    fn keeps_gain(&self, rows: Range<usize>, apart: usize, adds: bool, gain: i128) -> bool {
        let totals = &self.best[rows];
        let (lower, upper) = (&totals[..totals.len() - apart], &totals[apart..]);
        let (added, removed) = if adds { (upper, lower) } else { (lower, upper) };
        let widened = |total: &T| i128::from(total.to_total());
        added
            .iter()
            .zip(removed)
            .all(|(added, removed)| gain + widened(added) - widened(removed) >= 0)
    }
}
