//! Copies a block to 32-bit lanes and back, though the totals of the game need more.
//!
//! A row depends only on the coins below it. So a dense block runs as it is while it keeps to
//! the *light* rows, whose coins would fit such lanes as a game of their own.
//!
//! In a short, sparse block the needed rows and their windows form *islands*, within which totals
//! differ little. So take a *base* off each island's totals, and make up for it in the sums:
//!
//! ```text
//!     best'[j] = best[j] - base(j)
//!     sum'[i]  = sum[i] - base(i) - base(the window of i)
//! ```
//!
//! Then `sum'[i] - best'[j]` is the worth of a take less `base(i)`, and the same sweep runs
//! on half as many bytes.
//!
//! # Invariant
//!
//! At the start, no total and no sum exceeds [`BOUND`] in size, and nor do the magnitudes of
//! the newborn rows' coins together. An older row stays below its ceiling, which is within two
//! bounds. Any take of a newborn row is worth some of those coins, at most one sum, and the
//! total of an older row. So every value is within four bounds, and fits.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use super::array::Array;
use super::blocks::Block;
use super::runs::{Runs, widen};
use super::schedule::Steps;
use super::vectors::{Lane, in_vectors, load, width};

const BOUND: i128 = (1 << 29) - 1;

/// The first row of each island, in order, and what was taken off its totals.
pub(super) struct Bases(Vec<(usize, i64)>);

impl Bases {
    fn of(&self, row: usize) -> i64 {
        self.0[self.0.partition_point(|&(first, _)| first <= row) - 1].1
    }
}

/// Decides which blocks can go to 32-bit lanes, and copies them there.
pub(super) struct Narrower {
    /// The longest block that is tried as islands.
    pub islands_up_to: i64,
    pub light_rows: usize,
    /// Runs are copied out to multiples of this many rows, since those may be run too.
    pub spill: usize,
}

impl Narrower {
    /// Copies all that the rows of `block` need, if that is exact and worth the time.
    pub fn copy_in<T: Lane>(
        &self,
        wide: &Array<T>,
        narrow: &mut Array<i32>,
        block: &Block,
    ) -> Option<Bases> {
        /// Copying many rows would cost more than it saves.
        const FEW_ROWS_PER_STEP: i64 = 64;
        let Block { rows, steps, is_dense, splits, .. } = block;
        let length = steps.end - steps.start;
        match (is_dense, splits) {
            (true, false) => {
                let end = rows.hull().end + 2 * self.spill;
                (end <= self.light_rows).then(|| copy_light(wide, narrow, end, steps))
            }
            (false, true)
                if length <= self.islands_up_to
                    && rows.count() as i64 <= FEW_ROWS_PER_STEP * length =>
            {
                let rows = rows.map(|run| widen(run, self.spill)).within(&(1..rows.hull().end));
                let mut bases = None;
                in_vectors!(wide.level, simd => bases = copy_islands(simd, wide, narrow, &rows, steps));
                bases
            }
            _ => None,
        }
    }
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

/// Copies the rows below `end`, which are light.
fn copy_light<T: Lane>(
    wide: &Array<T>,
    narrow: &mut Array<i32>,
    end: usize,
    steps: &Steps,
) -> Bases {
    let older = wide.schedule.newborn(steps).start.clamp(1, end);
    in_vectors!(wide.level, _ => {
        narrow_into(&mut narrow.sums[..end], &wide.sums[..end], 0);
        narrow_into(&mut narrow.best[..older], &wide.best[..older], 0);
    });
    narrow.best[older..end].fill(i32::UNBORN);
    Bases(vec![(0, 0)])
}

/// Copies back those of `rows` that were born before the step `end`.
pub(super) fn copy_back<T: Lane>(
    narrow: &Array<i32>,
    wide: &mut Array<T>,
    bases: &Bases,
    rows: &Runs,
    end: i64,
) {
    let born = rows.within(&(0..wide.schedule.end_born(end - 1)));
    in_vectors!(wide.level, _ => for run in born.iter() {
        let base = T::from_total(bases.of(run.start));
        for (wide, &narrow) in wide.best[run.clone()].iter_mut().zip(&narrow.best[run]) {
            *wide = T::from(narrow) + base;
        }
    });
}

/// Copies the islands of `rows`, if the invariant holds for them.
#[inline(always)]
fn copy_islands<S: Simd, T: Lane>(
    simd: S,
    wide: &Array<T>,
    narrow: &mut Array<i32>,
    rows: &Runs,
    steps: &Steps,
) -> Option<Bases> {
    let schedule = wide.schedule;
    let newborn = schedule.newborn(steps).start.max(1)..rows.hull().end;
    let coin = |row: usize| (wide.sums[row] - wide.sums[row - 1]).to_total();
    if newborn.clone().map(|row| i128::from(coin(row)).abs()).sum::<i128>() > BOUND {
        return None;
    }

    let mut bases = Bases(Vec::new());
    for island in rows.or(&rows.map(|run| schedule.windows(run, steps))).iter() {
        let older = island.start..island.end.min(newborn.start);
        let totals = extremes(simd, wide.best.get(older.clone())?)?;
        // The paired kernel reads zeros below row 0.
        let base = if older.start == 0 { 0 } else { totals.start.midpoint(totals.end) };
        if !is_within_bound(totals, base) {
            return None;
        }
        bases.0.push((older.start, base));
        narrow_into(&mut narrow.best[older.clone()], &wide.best[older], base);
    }

    for run in rows.iter() {
        let windows = schedule.windows(run.clone(), steps);
        let base_of_sources = if windows.is_empty() { 0 } else { bases.of(windows.start) };
        let base = bases.of(run.start).checked_add(base_of_sources)?;
        let is_exact = T::from_total(base).to_total() == base;
        if !is_exact || !is_within_bound(extremes(simd, &wide.sums[run.clone()])?, base) {
            return None;
        }
        narrow_into(&mut narrow.sums[run.clone()], &wide.sums[run], base);
    }
    newborn.for_each(|row| narrow.best[row] = i32::UNBORN);
    Some(bases)
}

fn is_within_bound(extremes: Range<i64>, base: i64) -> bool {
    let [least, greatest, base] = [extremes.start, extremes.end, base].map(i128::from);
    base - least <= BOUND && greatest - base <= BOUND
}

#[inline(always)]
fn narrow_into<T: Lane>(narrow: &mut [i32], wide: &[T], base: i64) {
    let base = T::from_total(base);
    for (narrow, &wide) in narrow.iter_mut().zip(wide) {
        *narrow = (wide - base).narrowed();
    }
}

/// From the least of `values` to the greatest, if there are any.
#[inline(always)]
fn extremes<S: Simd, T: Lane>(simd: S, values: &[T]) -> Option<Range<i64>> {
    let vectors = values.chunks_exact(width::<S, T>());
    let first = *values.first()?;
    let (mut least, mut greatest) = (first, first);
    for &value in vectors.remainder() {
        (least, greatest) = (least.smaller(value), greatest.larger(value));
    }
    let mut least = T::Vector::<S>::splat(simd, least);
    let mut greatest = T::Vector::<S>::splat(simd, greatest);
    for values in vectors {
        (least, greatest) = (least.min(load(simd, values, 0)), greatest.max(load(simd, values, 0)));
    }
    Some(least.reduce_min().to_total()..greatest.reduce_max().to_total())
}
