//! Recovers the line of play by walking the sweep backwards.
//!
//! The smallest best take of a position is the one tried at the last step, up to the
//! position's own, at which its row rose. The position handed over belongs to that same
//! step. So a *walker*, a row and a step, only ever moves to lower rows and earlier steps.
//!
//! To walk back through a block, go forward through its parts, keeping a checkpoint
//! before each, then restore and walk back through each part, last first. Only the
//! moving rows that the walker's row depends on are replayed, which on ordinary stacks
//! is a small share. When memory is short, fewer checkpoints are kept, and a part is
//! reached again from the nearest one before it.

use super::lane::Lane;
use super::runs::Runs;
use super::schedule::Steps;
use super::state::Sweep;
use crate::Error;

pub(super) struct Walker {
    /// The coins left in the position whose take is sought.
    pub row: usize,
    /// That take is the one tried at the row's last rise up to this step.
    pub step: i64,
    /// The limit of the first turn. Under an offset, the top row may try more at its last step.
    pub first_limit: usize,
    pub takes: Vec<usize>,
    /// Bytes free for checkpoints beyond the one that each depth must have.
    pub spare: u64,
}

impl<T: Lane> Sweep<'_, '_, T> {
    /// Moves the walker, whose step is in this block, to before it or to the game's end.
    ///
    /// `rows` are as for [`Sweep::advance`]. They are left at some step of the block.
    pub fn rewind(&mut self, rows: &Runs, steps: Steps, walker: &mut Walker) -> Result<(), Error> {
        debug_assert!(steps.contains(&walker.step) && self.links.rows().is_empty());
        let rows = self.ancestry(walker.row, &rows.within(&self.schedule.live(&steps)), &steps);
        if !rows.is_empty() {
            if steps.end - steps.start <= self.plan.base {
                self.walk(&rows, &steps, walker)?
            } else {
                self.rewind_parts(&rows, &steps, walker)?
            }
        }
        walker.step = steps.start - 1;
        Ok(())
    }

    /// Those of `rows` that move and that `row` depends on during `steps`, itself included.
    fn ancestry(&mut self, row: usize, rows: &Runs, steps: &Steps) -> Runs {
        let creeps = self.plan.growth.creeps();
        let (mut found, mut seen) = (Runs::default(), Runs::default());
        let mut fresh = rows.within(&(row..row + 1));
        while !fresh.is_empty() {
            seen = seen.or(&fresh);
            let mut moving =
                if self.plan.prune || creeps { self.moving(&fresh, steps) } else { fresh };
            if creeps && !moving.is_empty() {
                // Strips need one run. No ancestor reads the rows that this adds.
                (found, moving) = (Runs::of(moving.hull().start..row + 1), Runs::of(moving.hull()));
                seen = Runs::of(seen.hull());
            }
            found = found.or(&moving);
            fresh = moving.map(|run| self.schedule.windows(run, steps)).and(rows).without(&seen);
        }
        found
    }

    fn rewind_parts(
        &mut self,
        rows: &Runs,
        steps: &Steps,
        walker: &mut Walker,
    ) -> Result<(), Error> {
        let parts: Vec<Steps> = self.plan.parts(steps, walker.step + 1).collect();
        let bytes = (rows.count() * size_of::<T>()) as u64;
        // Each holds `rows` as they are before the part with that index.
        let mut checkpoints = vec![(0, self.save(rows))];
        for target in (0..parts.len()).rev() {
            if walker.row == 0 {
                break;
            }
            let (nearest, values) = &checkpoints[checkpoints.len() - 1];
            self.restore(rows, values);
            for (part, next) in parts[*nearest..target].iter().zip(nearest + 1..) {
                self.advance(rows, part.clone(), &[])?;
                if next < target && walker.spare >= bytes {
                    walker.spare -= bytes;
                    checkpoints.push((next, self.save(rows)));
                }
            }
            let is_spent = checkpoints.pop_if(|(index, _)| *index == target).is_some();
            // The first checkpoint was not paid for out of the spare bytes.
            if is_spent && target > 0 {
                walker.spare += bytes;
            }
            self.rewind(rows, parts[target].clone(), walker)?;
        }
        Ok(())
    }

    fn save(&self, rows: &Runs) -> Vec<T> {
        let mut values = Vec::with_capacity(rows.count());
        rows.iter().for_each(|run| values.extend_from_slice(&self.best[run]));
        values
    }

    fn restore(&mut self, rows: &Runs, mut values: &[T]) {
        for run in rows.iter() {
            let saved;
            (saved, values) = values.split_at(run.len());
            self.best[run].copy_from_slice(saved);
        }
    }
}
