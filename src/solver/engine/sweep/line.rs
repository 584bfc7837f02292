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

use super::estimate::Phase;
use super::lane::Lane;
use super::runs::{Runs, overlap};
use super::schedule::Steps;
use super::state::Sweep;
use crate::Error;

pub(super) struct Walker {
    /// The coins left in the position whose take is sought.
    pub row: usize,
    /// That take is the one tried at the row's last rise up to this step.
    pub step: i64,
    pub takes: Vec<usize>,
    /// Bytes free for checkpoints beyond the one that each depth must have.
    pub spare: u64,
}

impl<T: Lane> Sweep<'_, '_, T> {
    /// Moves the walker, whose step is in this block, to before it or to the game's end.
    ///
    /// `rows` are as for [`Sweep::advance`]. They are left at some step of the block.
    pub fn rewind(&mut self, rows: &Runs, steps: Steps, walker: &mut Walker) -> Result<(), Error> {
        let rows = rows.within(&self.schedule.live(&steps));
        let moving = match self.plan.prune && rows.contains(walker.row) {
            true => self.moving(&rows, &steps),
            false => rows,
        };
        let rows = self.ancestry(walker.row, &moving, &steps);
        if !rows.is_empty() {
            match steps.end - steps.start <= self.plan.base {
                true => self.walk(&rows, &steps, walker)?,
                false => self.rewind_parts(&rows, &steps, walker)?,
            }
        }
        walker.step = steps.start - 1;
        Ok(())
    }

    /// Those of `moving` that `row` depends on during `steps`, itself included.
    fn ancestry(&self, row: usize, moving: &Runs, steps: &Steps) -> Runs {
        let mut found = moving.within(&(row..row + 1));
        let mut fresh = found.clone();
        while !fresh.is_empty() {
            fresh = fresh.map(|run| self.schedule.windows(run, steps)).and(moving).without(&found);
            found = found.or(&fresh);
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
            if checkpoints.pop_if(|(index, _)| *index == target).is_some() && target > 0 {
                walker.spare += bytes;
            }
            self.rewind(rows, parts[target].clone(), walker)?;
        }
        Ok(())
    }

    /// Replays a shortest block, noting the steps at which each row rose, and walks it.
    fn walk(&mut self, rows: &Runs, steps: &Steps, walker: &mut Walker) -> Result<(), Error> {
        let mut rises = vec![0_u64; rows.count()];
        for step in steps.start..=walker.step {
            let live = self.schedule.live(&(step..step + 1));
            let bit = step - steps.start;
            let mut rest = rises.as_mut_slice();
            for run in rows.iter() {
                let rises;
                (rises, rest) = rest.split_at_mut(run.len());
                for row in overlap(&run, &live) {
                    let total =
                        self.sums[row] - self.best[self.schedule.source(row, step) as usize];
                    rises[row - run.start] |= u64::from(total > self.best[row]) << bit;
                    self.best[row] = self.best[row].larger(total);
                }
            }
        }

        while rows.contains(walker.row) {
            let so_far = u64::MAX >> (63 - (walker.step - steps.start));
            let rank = rows.within(&(0..walker.row)).count();
            let Some(bit) = (rises[rank] & so_far).checked_ilog2() else { break };
            walker.step = steps.start + i64::from(bit);
            let handed = self.schedule.source(walker.row, walker.step) as usize;
            walker.takes.push(walker.row - handed);
            walker.row = handed;
        }
        self.estimate.phase = Phase::Rewinding(steps.start);
        self.count(rises.len() * self.plan.base as usize, false, steps.start)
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
