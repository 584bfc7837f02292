//! Runs a block in 32-bit lanes, though the totals of the game need more.
//!
//! A row depends only on the coins below it. So a dense block runs as it is while it keeps to
//! the *light* rows, whose coins would fit such lanes as a game of their own.
//!
//! In a short, sparse block the needed rows and their windows form *islands*, within which totals
//! differ little. So take a *level* off each island's totals, and make up for it in the sums:
//!
//! ```text
//!     best'[j] = best[j] - level(j)
//!     sum'[i]  = sum[i] - level(i) - level(the window of i)
//! ```
//!
//! Then `sum'[i] - best'[j]` is the worth of a take less `level(i)`, and the same sweep runs
//! on half as many bytes.
//!
//! # Invariant
//!
//! At the start, no total and no sum exceeds [`BOUND`] in size, and nor do the magnitudes of
//! the newborn rows' coins together. An older row stays below its ceiling, which is within two
//! bounds. Any take of a newborn row is worth some of those coins, at most one sum, and the
//! total of an older row. So every value is within four bounds, and fits.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, dispatch};

use super::lane::{Lane, load, width};
use super::runs::{Runs, widen};
use super::schedule::Steps;
use super::state::Sweep;
use super::tiled::TILE;
use crate::Error;

const BOUND: i128 = (1 << 29) - 1;

/// The rows of an island that were born before the block, and what is taken off their totals.
struct Island {
    older: Range<usize>,
    level: i64,
}

/// A run of needed rows, and what is taken off their totals and off their sums.
struct Shift {
    rows: Range<usize>,
    totals: i64,
    sums: i64,
}

/// How many rows, from row 0, have coins whose magnitudes fit 32-bit lanes.
pub(super) fn light_rows(coins: &[i64]) -> usize {
    let mut magnitude = 0;
    let still_fits = |coin: &&i64| {
        magnitude += u128::from(coin.unsigned_abs());
        magnitude <= i32::MAX_MAGNITUDE
    };
    1 + coins.iter().rev().take_while(still_fits).count()
}

impl<T: Lane> Sweep<'_, '_, T> {
    /// Runs every step on `rows`, if they and the others in their tiles are light.
    pub fn run_lightly(&mut self, rows: &Runs, steps: &Steps) -> Result<bool, Error> {
        debug_assert!(self.links.rows().is_empty());
        let end = rows.hull().end + 2 * TILE;
        let Some(narrow) = self.narrow.as_mut().filter(|_| end <= self.light_rows) else {
            return Ok(false);
        };
        let older = self.schedule.end_born(steps.start - 1).clamp(1, end);
        dispatch!(self.plan.level, _ => {
            narrow_into(&mut narrow.sums[..end], &self.sums[..end], 0);
            narrow_into(&mut narrow.best[..older], &self.best[..older], 0);
        });
        narrow.best[older..end].fill(i32::UNBORN);
        narrow.run(rows, steps.clone())?;
        let born = rows.within(&(0..self.schedule.end_born(steps.end - 1)));
        for row in born.iter().flatten() {
            self.best[row] = T::from(narrow.best[row]);
        }
        let cells = narrow.estimate.take_cells();
        self.count(cells, true, steps.end).map(|()| true)
    }

    /// Takes the needed `rows` through the parts of a block, if that is exact in 32 bits.
    pub fn advance_narrowly(&mut self, rows: &Runs, steps: &Steps) -> Result<bool, Error> {
        debug_assert!(self.links.rows().is_empty());
        let Some(mut narrow) = self.narrow.take() else { return Ok(false) };
        // The tiled kernel runs whole tiles.
        let tiles = rows.map(|run| widen(run, TILE)).within(&(1..rows.hull().end));
        let shifts =
            dispatch!(self.plan.level, simd => self.copy_in(simd, &mut narrow, &tiles, steps));
        if let Some(shifts) = &shifts {
            narrow.advance_parts(rows, steps, &[])?;
            let born = self.schedule.end_born(steps.end.min(self.horizon) - 1);
            dispatch!(self.plan.level, _ => for rows in rows.within(&(0..born)).iter() {
                let shift = &shifts[shifts.partition_point(|shift| shift.rows.end <= rows.start)];
                let level = T::from_total(shift.totals);
                for (wide, &narrow) in self.best[rows.clone()].iter_mut().zip(&narrow.best[rows]) {
                    *wide = T::from(narrow) + level;
                }
            });
            self.count(narrow.estimate.take_cells(), false, steps.start)?;
        }
        self.narrow = Some(narrow);
        Ok(shifts.is_some())
    }

    #[inline(always)]
    fn copy_in<S: Simd>(
        &self,
        simd: S,
        narrow: &mut Sweep<i32>,
        rows: &Runs,
        steps: &Steps,
    ) -> Option<Vec<Shift>> {
        let schedule = self.schedule;
        let first_newborn = schedule.end_born(steps.start - 1);
        let newborn = first_newborn.max(1)..rows.hull().end;
        let coin = |row: usize| (self.sums[row] - self.sums[row - 1]).to_total();
        if newborn.clone().map(|row| i128::from(coin(row)).abs()).sum::<i128>() > BOUND {
            return None;
        }

        let mut islands = Vec::new();
        for island in rows.or(&rows.map(|run| schedule.windows(run, steps))).iter() {
            let older = island.start..island.end.min(first_newborn.max(1));
            let (least, greatest) = extremes(simd, self.best.get(older.clone())?)?;
            // The paired kernel reads zeros below row 0.
            let level = if older.start == 0 { 0 } else { least.midpoint(greatest) };
            is_within_bound(least, greatest, level.into()).then_some(())?;
            narrow_into(&mut narrow.best[older.clone()], &self.best[older.clone()], level);
            islands.push(Island { older, level });
        }
        let level_of =
            |row| islands[islands.partition_point(|island| island.older.start <= row) - 1].level;

        let mut shifts = Vec::new();
        for run in rows.iter() {
            let windows = schedule.windows(run.clone(), steps);
            let totals = level_of(run.start);
            let sums =
                totals.checked_add(if windows.is_empty() { 0 } else { level_of(windows.start) })?;
            let (least, greatest) = extremes(simd, &self.sums[run.clone()])?;
            is_within_bound(least, greatest, sums.into()).then_some(())?;
            (T::from_total(sums).to_total() == sums).then_some(())?;
            shifts.push(Shift { rows: run, totals, sums });
        }
        for Shift { rows, sums, .. } in &shifts {
            narrow_into(&mut narrow.sums[rows.clone()], &self.sums[rows.clone()], *sums);
        }
        newborn.for_each(|row| narrow.best[row] = i32::UNBORN);
        Some(shifts)
    }
}

fn is_within_bound(least: i64, greatest: i64, level: i128) -> bool {
    level - i128::from(least) <= BOUND && i128::from(greatest) - level <= BOUND
}

#[inline(always)]
fn narrow_into<T: Lane>(narrow: &mut [i32], wide: &[T], level: i64) {
    let level = T::from_total(level);
    for (narrow, &wide) in narrow.iter_mut().zip(wide) {
        *narrow = (wide - level).narrowed();
    }
}

#[inline(always)]
fn extremes<S: Simd, T: Lane>(simd: S, values: &[T]) -> Option<(i64, i64)> {
    let vectors = values.chunks_exact(width::<S, T>());
    let first = *values.first()?;
    let (mut least, mut greatest) = (first, first);
    for &value in vectors.remainder() {
        (least, greatest) = (least.smaller(value), greatest.larger(value));
    }
    let (mut least, mut greatest) =
        (T::Vector::<S>::splat(simd, least), T::Vector::<S>::splat(simd, greatest));
    for values in vectors {
        (least, greatest) = (least.min(load(simd, values, 0)), greatest.max(load(simd, values, 0)));
    }
    Some((least.reduce_min().to_total(), greatest.reduce_max().to_total()))
}
