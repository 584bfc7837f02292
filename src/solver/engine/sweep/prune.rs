//! Decides which rows need every step of a block, and settles the others at once.
//!
//! 1. Rows never fall, so a row cannot pass its ceiling (see [`super::window`]). One that
//!    is at its ceiling is *constant* for the block. Any other *may move*, as may every
//!    row born in the block.
//! 2. If no row in its window may move, a row ends at exactly its ceiling.
//! 3. That leaves the *followers*, which may move and read a row that may move. They are
//!    *needed*, and so are the moving rows that they read.
//!
//! A needed row thus reads only needed, linked and constant rows, which is what
//! [`Sweep::advance`] requires. Calling too many rows moving or needed costs time only.

use std::ops::Range;

use fearless_simd::dispatch;

use super::lane::Lane;
use super::runs::{Runs, widen};
use super::schedule::Steps;
use super::state::Sweep;
use super::window::WindowTest;

/// What the window test found about the rows of a block.
pub(super) struct Settling {
    pub moving: Runs,
    pub needed: Runs,
}

impl<T: Lane> Sweep<'_, '_, T> {
    /// Returns those of the live `rows` that may move during `steps`, and leaves their ceilings.
    pub fn moving(&mut self, rows: &Runs, steps: &Steps) -> Runs {
        let newborn = self.newborn(steps);
        let older = rows.within(&(0..newborn.start));
        let mut block = WindowTest {
            schedule: self.schedule,
            steps,
            sums: &self.sums,
            best: &self.best,
            ceilings: &mut self.scratch,
            slots: &mut self.slots,
            flags: &mut self.flags,
            bridge: self.plan.bridge,
            moving: Runs::default(),
        };
        dispatch!(self.plan.level, simd => for run in older.iter() {
            block.test(simd, run);
        });
        // A bridge may have crossed rows that were not tested.
        block.moving.and(&older).or(&rows.within(&newborn))
    }

    /// Gives their final values to the rows that allow it.
    ///
    /// A row that a probe will read halfway through the block is needed too.
    pub fn settle(&mut self, rows: &Runs, steps: &Steps, probed: &Runs) -> Settling {
        let schedule = self.schedule;
        // Whole vectors cost the kernel less than ragged ends do.
        let grain = self.plan.grain.div_ceil(size_of::<T>());

        let moving = self.moving(rows, steps);
        let changing = moving.or(self.links.rows());
        let readers = changing.map(|run| widen(schedule.readers(run, steps), grain));
        let followers = moving.and(&readers.or(&Runs::of(self.newborn(steps))));
        let sources = followers.map(|run| widen(schedule.windows(run, steps), grain));
        let needed = moving.and(&followers.or(&sources).or(probed));

        for run in moving.without(&needed).iter() {
            self.best[run.clone()].copy_from_slice(&self.scratch[run]);
        }
        Settling { moving, needed }
    }

    /// The rows that have tried no take before `steps`.
    fn newborn(&self, steps: &Steps) -> Range<usize> {
        self.schedule.end_born(steps.start - 1)..self.schedule.coins + 1
    }
}
