//! Proves that larger takes are never worse during a block, and links the rows that try them.
//!
//! Write `E(p, x)` for row `x + p` after step `t - 1`, less row `x` after step `t`. A take that
//! reads row `x` at step `t` gains `E(1, x)` over the take before it. If both rows are linked,
//! `E(p, x)` is a sum of `p` coins less `E(a p + 1, a x - t)`. If both are constant, it can be
//! read. So bounds on sums of coins give a lower bound on the gain.

use std::ops::{Range, RangeInclusive};

use super::super::array::Array;
use super::super::runs::Runs;
use super::super::schedule::{Steps, divide};
use super::super::vectors::Lane;
use super::bounds::Bounds;
use super::{Links, ROWS_AT_ONCE, pieces};

impl<T: Lane> Links<'_, T> {
    /// Links what it can of `run`, lowest first, since those are the sources of the rest.
    ///
    /// Takes are tested in ranges that grow on success and shrink on failure.
    pub(super) fn link_run(
        &mut self,
        array: &Array<T>,
        run: Range<usize>,
        steps: &Steps,
        moving: &Runs,
    ) {
        let (second_step, last_step) = (steps.start + 1, steps.end - 1);
        let pace = array.schedule.pace();
        debug_assert!(run.end <= array.schedule.newborn(steps).start, "no row is newborn");
        // Every take of the `undecided` row above `highest` is proved.
        let (mut undecided, end) = (run.start as i64, run.end as i64);
        let mut highest = last_step - pace * undecided;
        let least_take = second_step - pace * (end - 1);
        let mut width = 1;
        while undecided < end && highest >= least_take {
            let lowest = (highest - width + 1).max(least_take);
            if self.never_worse(array, lowest..=highest, steps, moving) {
                let proved =
                    undecided..end.min(array.schedule.end_aged(second_step, lowest) as i64);
                if !proved.is_empty() {
                    self.link_at_record(
                        array,
                        proved.start as usize..proved.end as usize,
                        steps.start,
                    );
                    undecided = proved.end;
                }
                (highest, width) = (lowest - 1, width + width / 2 + 1);
            } else if width > 1 {
                width /= 2;
            } else {
                // Give up on the rows that try this take, and on a few more.
                let given_up = highest - (steps.end - steps.start) / 4;
                undecided = divide(last_step - given_up, pace) + 1;
                highest = last_step - pace * undecided;
            }
        }
    }

    /// Links those of `rows` whose first take of the block is their best so far.
    fn link_at_record(&mut self, array: &Array<T>, rows: Range<usize>, step: i64) {
        let mut totals = vec![T::default(); rows.len().min(ROWS_AT_ONCE)];
        let mut records = Runs::default();
        for piece in pieces(rows) {
            self.newest_takes(array, piece.start as i64, step, &mut totals[..piece.len()]);
            // Most pieces pass whole, and the compiler can test that in vectors.
            let pairs = totals.iter().zip(&array.best[piece.clone()]);
            if pairs.fold(true, |passes, (total, best)| passes & (total >= best)) {
                records.push(piece);
                continue;
            }
            for (row, &total) in piece.zip(&totals) {
                if total >= array.best[row] {
                    records.push(row..row + 1);
                }
            }
        }
        self.rows = self.rows.or(&records);
    }

    /// Whether each of `takes` is proved as good as the one before it, all through `steps`.
    fn never_worse(
        &self,
        array: &Array<T>,
        takes: RangeInclusive<i64>,
        steps: &Steps,
        moving: &Runs,
    ) -> bool {
        let schedule = array.schedule;
        // The lowest and the highest row that try any of these takes.
        let first = schedule.end_aged(steps.start - 1, *takes.end()) as i64;
        let last = divide(steps.end - 1 - takes.start(), schedule.pace());
        if last < first {
            // A block that is shorter than the pace leaves some takes untried.
            return true;
        }
        let (mut gain, mut apart, mut adds) = (0_i128, 1_i64, true);
        loop {
            // The rows `x` and `x + apart` at this place in the chains.
            let lowest = first - apart.saturating_mul(*takes.end());
            let highest = last - apart.saturating_mul(takes.start() - 1);
            if highest <= 0 {
                return gain >= 0;
            } else if highest > self.coins.len() as i64 {
                return false;
            }
            let rows = lowest.max(0) as usize..highest as usize + 1;
            let above_floor = rows.start.max(self.floor as usize + 1)..rows.end;
            if !above_floor.is_empty() && !self.rows.covers(&above_floor) {
                let is_constant = lowest >= 0 && !self.rows.meets(&rows) && !moving.meets(&rows);
                return is_constant && keeps_gain(&array.best[rows], apart as usize, adds, gain);
            }
            // This bounds the sum of any `apart` neighbouring coins between those rows.
            let chunk_bits = self.tuning.map_or(0, |tuning| tuning.chunk_bits);
            let bounds = self.bounds.get_or_init(|| Bounds::new(self.coins, chunk_bits));
            let (least, greatest) = bounds.extremes(&((lowest + 1).max(0) as usize..rows.end));
            gain +=
                i128::from(apart) * if adds { i128::from(least) } else { -i128::from(greatest) };
            (apart, adds) = (schedule.factor * apart + 1, !adds);
        }
    }
}

/// Whether `gain` outweighs every difference of the `totals` of constant rows so far `apart`.
fn keeps_gain<T: Lane>(totals: &[T], apart: usize, adds: bool, gain: i128) -> bool {
    let (lower, upper) = (&totals[..totals.len() - apart], &totals[apart..]);
    let (added, removed) = if adds { (upper, lower) } else { (lower, upper) };
    // Two totals differ by some of the coins, so their difference fits the lane.
    let most = T::MAX_MAGNITUDE as i128;
    let needed = T::from_total((-gain).clamp(-most, most) as i64);
    // A piece is tested whole, so that the compiler can use vectors.
    let holds = |(added, removed): (&[T], &[T])| {
        let differences =
            added.iter().zip(removed).map(|(added, &removed)| added.wrapping_less(removed));
        differences.fold(true, |holds, difference| holds & (difference >= needed))
    };
    -gain <= most && added.chunks(64).zip(removed.chunks(64)).all(holds)
}
