//! Runs every step of a block, with the fastest kernel that suits its rule and rows.

use fearless_simd::dispatch;

use super::lane::Lane;
use super::runs::Runs;
use super::schedule::Steps;
use super::state::Sweep;
use super::tiled::TILE;
use super::{paired, step, strips, tiled};
use crate::Error;

/// Cells that a kernel updates before it looks up to report progress.
const CELLS_PER_CALL: usize = 1 << 22;

impl<T: Lane> Sweep<'_, '_, T> {
    /// Runs every step on `rows`, which are as for [`Sweep::advance`].
    pub fn run(&mut self, rows: &Runs, mut steps: Steps) -> Result<(), Error> {
        while !steps.is_empty() {
            let live = self.schedule.live(&steps);
            let rows = rows.within(&live);
            if rows.is_empty() {
                break;
            }
            let is_dense = self.plan.is_dense(rows.count(), live.len());
            // Copying the rows pays only if they have many steps ahead of them.
            let is_long = steps.end - steps.start >= self.plan.base;
            if is_dense
                && is_long
                && self.links.rows().is_empty()
                && self.run_lightly(&rows, &steps)?
            {
                break;
            }
            let (end, cells_per_step) = self.run_first(&rows, &steps, is_dense);
            let cells = cells_per_step.saturating_mul((end - steps.start) as usize);
            self.count(cells, is_dense, end)?;
            steps.start = end;
        }
        Ok(())
    }

    /// Runs some of the first `steps`. Returns the step reached, and about how many cells each had.
    fn run_first(&mut self, rows: &Runs, steps: &Steps, is_dense: bool) -> (i64, usize) {
        let (level, growth, start) = (self.plan.level, self.plan.growth, steps.start);
        let up_to = |length: usize| start..steps.end.min(start + length as i64);
        let (count, hull) = (rows.count(), rows.hull());
        let schedule = self.schedule;

        if growth.creeps() && count == hull.len() {
            let steps = up_to(strips::LONGEST as usize);
            let takes = schedule.tried(hull.start.max(schedule.live(&steps).start), steps.end);
            let (sums, best, end) = (&self.sums, &mut self.best, steps.end);
            dispatch!(level, simd => strips::run(simd, schedule, sums, best, hull, steps));
            return (end, takes.min(count));
        }

        let cells_per_step = count + schedule.stages[0].take as usize;
        let mut length = (CELLS_PER_CALL / cells_per_step + 1).next_multiple_of(TILE);
        let has_links = !self.links.rows().is_empty();
        let is_too_wide = |bytes| count * size_of::<T>() >= bytes;
        let suits_tiles = self.plan.tiles_from.is_some_and(|bytes| !is_dense || is_too_wide(bytes));
        if growth.is_xoinc() && suits_tiles && !has_links {
            let aligned = (start as usize).next_multiple_of(TILE).max(tiled::FIRST_STEP);
            if aligned == start as usize && steps.end - start >= TILE as i64 {
                let rows = rows.within(&(0..aligned + TILE));
                tiled::run(level, &self.sums, &mut self.best, &mut self.tiles, &rows, aligned);
                return (start + TILE as i64, count);
            } else if aligned > start as usize {
                length = length.min(aligned - start as usize);
            }
        }

        let mut steps = up_to(length);
        let in_pairs = growth.is_xoinc() && steps.end - start >= self.plan.pair_from.max(2);
        if in_pairs && start % 2 == 0 {
            steps.end -= steps.end % 2;
            let linked = self.linked_sources(rows, &steps);
            if !linked.is_empty() {
                return (self.run_fed(rows, &linked, steps), count);
            }
            let (sums, best, ahead) = (&self.sums, &mut self.best, &mut self.scratch);
            let pairs = steps.clone();
            dispatch!(level, simd => paired::run(simd, sums, best, ahead, rows, pairs, |_, _| {}));
            return (steps.end, count);
        }

        if in_pairs || has_links {
            steps = up_to(1);
            self.refresh(&self.linked_sources(rows, &steps), start);
        }
        let (sums, best, end) = (&self.sums, &mut self.best, steps.end);
        dispatch!(level, simd => step::run(simd, schedule, sums, best, rows, steps));
        (end, cells_per_step)
    }
}
