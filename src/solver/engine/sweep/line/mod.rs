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
//!
//! A game of many small takes would replay every block. So the tiled kernel logs on its first
//! pass which small takes made a row rise, and the walker follows that log where it can.

mod rises;

use self::rises::Rises;
use super::blocks::Sweep;
use super::estimate::{Estimate, Phase};
use super::plan::Plan;
use super::runs::Runs;
use super::schedule::Steps;
use super::vectors::Lane;
use crate::{Error, Position};

pub(super) struct Walker<'a, 'b, T> {
    plan: Plan,
    sweep: Sweep<'a, T>,
    estimate: Estimate<'a, 'b>,
    /// The coins left in the position whose take is sought.
    row: usize,
    /// That take is the one tried at the row's last rise up to this step.
    step: i64,
    /// The limit of the first turn. Under an offset, the top row may try more at its last step.
    first_limit: usize,
    takes: Vec<usize>,
    /// Bytes free for checkpoints beyond the one that each depth must have.
    spare: u64,
}

impl<'a, 'b, T: Lane> Walker<'a, 'b, T> {
    pub fn new(
        plan: Plan,
        sweep: Sweep<'a, T>,
        estimate: Estimate<'a, 'b>,
        start: Position,
        spare: u64,
    ) -> Self {
        let (row, step) = (start.left, sweep.array.schedule.step_of(start));
        let first_limit = start.max_take();
        Self { plan, sweep, estimate, row, step, first_limit, takes: Vec::new(), spare }
    }

    pub fn takes(mut self) -> Result<Vec<usize>, Error> {
        self.rewind(&self.sweep.array.schedule.all_rows(), self.plan.root(self.step + 1))?;
        Ok(self.takes)
    }

    /// Moves the walker, whose step is in this block, to before it or to the game's end.
    ///
    /// `rows` are as for [`Sweep::advance`]. They are left at some step of the block.
    fn rewind(&mut self, rows: &Runs, steps: Steps) -> Result<(), Error> {
        debug_assert!(steps.contains(&self.step));
        let rows = self.ancestry(&rows.within(&self.sweep.array.schedule.live(&steps)), &steps);
        if !rows.is_empty() && steps.end - steps.start > self.plan.base {
            self.rewind_parts(&rows, &steps)?;
        } else if !rows.is_empty() {
            self.walk(&rows, &steps)?;
        }
        self.step = self.step.min(steps.start - 1);
        Ok(())
    }

    /// Those of `rows` that move and that the walker's row depends on, itself included.
    fn ancestry(&mut self, rows: &Runs, steps: &Steps) -> Runs {
        let (schedule, creeps) = (self.sweep.array.schedule, self.plan.growth.creeps());
        let (mut found, mut seen) = (Runs::default(), Runs::default());
        let mut fresh = rows.within(&(self.row..self.row + 1));
        while !fresh.is_empty() {
            seen = seen.or(&fresh);
            let mut moving =
                if self.plan.prune || creeps { self.sweep.moving(&fresh, steps) } else { fresh };
            if creeps && !moving.is_empty() {
                // Strips need one run. No ancestor reads the rows that this adds.
                found = Runs::of(moving.hull().start..self.row + 1);
                moving = Runs::of(moving.hull());
                seen = Runs::of(seen.hull());
            }
            found = found.or(&moving);
            fresh = moving.map(|run| schedule.windows(run, steps)).and(rows).without(&seen);
        }
        found
    }

    fn rewind_parts(&mut self, rows: &Runs, steps: &Steps) -> Result<(), Error> {
        let bytes = (rows.count() * size_of::<T>()) as u64;
        let parts: Vec<Steps> = self.plan.parts(steps, self.step + 1).collect();
        // Each holds `rows` as they are before the part with that index.
        let mut checkpoints = vec![(0, self.sweep.array.save(rows))];
        for target in (0..parts.len()).rev() {
            self.follow_log();
            if self.row == 0 {
                break;
            } else if self.step < parts[target].start {
                self.drop_checkpoint(&mut checkpoints, target, bytes);
                continue;
            }
            let (nearest, values) = &checkpoints[checkpoints.len() - 1];
            self.sweep.array.restore(rows, values);
            for (part, next) in parts[*nearest..target].iter().zip(nearest + 1..) {
                self.sweep.advance(rows, part.clone(), &mut [], &mut self.estimate)?;
                if next < target && self.spare >= bytes {
                    self.spare -= bytes;
                    checkpoints.push((next, self.sweep.array.save(rows)));
                }
            }
            self.drop_checkpoint(&mut checkpoints, target, bytes);
            self.rewind(rows, parts[target].clone())?;
        }
        Ok(())
    }

    fn drop_checkpoint(&mut self, checkpoints: &mut Vec<(usize, Vec<T>)>, part: usize, bytes: u64) {
        let is_dropped = checkpoints.pop_if(|(index, _)| *index == part).is_some();
        // The first checkpoint was not paid for out of the spare bytes.
        if is_dropped && part > 0 {
            self.spare += bytes;
        }
    }

    /// Walks on with no replay, for as long as the limit is small and its steps were logged.
    fn follow_log(&mut self) {
        while let Some(has_risen) = self.sweep.log.has_risen(self.row, self.step) {
            if has_risen {
                let take = self.step as usize - self.row;
                self.takes.push(take);
                self.row -= take;
            } else {
                self.step -= 1;
            }
        }
    }

    /// Walks back through a shortest block.
    fn walk(&mut self, rows: &Runs, steps: &Steps) -> Result<(), Error> {
        let replayed = steps.start..self.step + 1;
        let rises = Rises::replay(&mut self.sweep.array, rows, replayed, self.first_limit);
        while let Some((step, take)) = rises.last(self.row, self.step) {
            self.takes.push(take);
            self.row -= take;
            self.step = step;
        }
        self.estimate.phase = Phase::Rewinding(steps.start);
        self.estimate.count(rows.count() * self.plan.base as usize, false, steps.start)
    }
}
