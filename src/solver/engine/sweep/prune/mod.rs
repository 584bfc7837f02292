//! Decides which rows need every step of a block, and settles the others at once.
//!
//! 1. Rows never fall, so a row cannot pass its ceiling (see [`window`]). One that
//!    is at its ceiling is *constant* for the block. Any other *may move*, as may every
//!    row born in the block.
//! 2. If no row in its window may move, a row ends at exactly its ceiling.
//! 3. That leaves the *followers*, which may move and read a row that may move. They are
//!    *needed*, and so are the moving rows that they read.
//!
//! A needed row thus reads only needed, linked and constant rows, which is what a sweep
//! requires of the rows that it advances. Calling too many rows moving or needed costs time only.

mod sliding;
mod window;

use super::aligned::Aligned;
use super::array::Array;
use super::runs::{Runs, widen};
use super::schedule::Steps;
use super::vectors::Lane;

pub(super) struct Pruner<T> {
    /// Runs of needed rows are widened to multiples of this many rows.
    grain: usize,
    slots: Aligned<T>,
}

/// What the window test found.
pub(super) struct TestedRows<'a, T> {
    pub moving: Runs,
    /// The rows that were born before the block, and the least total in the window of each.
    older: Runs,
    minima: &'a [T],
}

/// The rows of a block that may move, and those among them that have not been settled.
pub(super) struct Pruning {
    pub moving: Runs,
    pub needed: Runs,
}

impl<T: Lane> Pruner<T> {
    pub fn new(grain_bytes: usize) -> Self {
        Self { grain: grain_bytes.div_ceil(size_of::<T>()), slots: Aligned::default() }
    }

    /// Finds which of the live `rows` may move during `steps`, by rule 1.
    pub fn test<'a>(
        &mut self,
        array: &Array<T>,
        minima: &'a mut [T],
        rows: &Runs,
        steps: &Steps,
    ) -> TestedRows<'a, T> {
        let newborn = array.schedule.newborn(steps);
        let older = rows.within(&(0..newborn.start));
        let mut moving = window::test(array, &older, steps, &mut self.slots, minima);
        rows.within(&newborn).iter().for_each(|run| moving.push(run));
        TestedRows { moving, older, minima }
    }

    /// Gives their final values to the rows that allow it.
    ///
    /// The `unsteady` rows are not tested, but may move. The `watched` rows are looked at halfway
    /// through the block, so they are needed if they move.
    pub fn settle(
        &mut self,
        array: &mut Array<T>,
        scratch: &mut [T],
        rows: &Runs,
        unsteady: &Runs,
        watched: &Runs,
        steps: &Steps,
    ) -> Pruning {
        let TestedRows { moving, older, minima } = self.test(array, scratch, rows, steps);
        let schedule = array.schedule;
        // Whole vectors cost the kernel less than ragged ends do.
        let grain = self.grain;

        // Rule 3.
        let changing = if unsteady.is_empty() { &moving } else { &moving.or(unsteady) };
        let readers = changing.map(|run| widen(schedule.readers(run, steps), grain));
        let followers = moving.and(&readers.or(&Runs::of(schedule.newborn(steps))));
        let sources = followers.map(|run| widen(schedule.windows(run, steps), grain));
        let wanted = followers.or(&sources);
        let needed = moving.and(&if watched.is_empty() { wanted } else { wanted.or(watched) });

        // Rule 2.
        window::raise(array, &moving.without(&needed), &older, minima);
        Pruning { moving, needed }
    }
}
