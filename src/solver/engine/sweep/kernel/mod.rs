//! Runs steps on chosen rows, with the fastest kernel that suits them.
//!
//! Every kernel gives what `step::plain` gives. The first of these that applies is used.
//!
//! | Kernel | When it runs |
//! |---|---|
//! | [`strips`] | The rule is `k + b`, and the rows are one run |
//! | [`tiled`] | Xoinc with rows that may spill, unless the game is small, or its rows are dense and few |
//! | [`paired`] | Any other game of Xoinc, from an even step |
//! | [`step`] | Any other rule, and single steps that lead up to one of the others |

mod paired;
pub(super) mod step;
mod strips;
pub(super) mod tiled;
mod youngest;

use self::tiled::TILE;
use super::array::Array;
use super::links::Feed;
use super::plan::Plan;
use super::runs::Runs;
use super::schedule::{Schedule, Steps};
use super::vectors::Lane;

/// A kernel may run rows that are not needed, up to the next multiple of this many.
pub(super) const SPILL: usize = TILE;

/// Cells that a kernel updates before it looks up to report progress.
const CELLS_PER_CALL: usize = 1 << 22;

#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Strips,
    Tiled,
    Paired,
    Step,
}

/// Some rows, and the steps that they have to run.
pub(super) struct KernelWork<'a> {
    pub rows: &'a Runs,
    pub steps: Steps,
    pub is_dense: bool,
    /// Whether it does no harm to run the rows next to these.
    pub may_spill: bool,
}

impl KernelWork<'_> {
    /// The fastest kernel for this work, and the first of its steps that one call should run.
    pub fn choose<T>(&self, plan: &Plan, schedule: Schedule) -> (Kernel, Steps) {
        let (Steps { start, end }, count) = (self.steps.clone(), self.rows.count());
        let up_to = |length: i64| start..end.min(start + length);
        if plan.strips && plan.growth.creeps() && count == self.rows.hull().len() {
            return (Kernel::Strips, up_to(strips::LONGEST));
        }
        let cells_per_step = count + schedule.stages[0].take as usize;
        let mut length = (CELLS_PER_CALL / cells_per_step + 1).next_multiple_of(TILE) as i64;
        if !plan.growth.is_xoinc() {
            return (Kernel::Step, up_to(length));
        }

        let suits_tiles = |bytes| !self.is_dense || count * size_of::<T>() >= bytes;
        if self.may_spill && plan.tiles_from.is_some_and(suits_tiles) {
            let aligned = (start as usize).next_multiple_of(TILE).max(tiled::FIRST_STEP) as i64;
            if aligned > start {
                length = length.min(aligned - start);
            } else if end - start >= TILE as i64 {
                return (Kernel::Tiled, up_to(TILE as i64));
            }
        }

        let length = length.min(end - start);
        if length < plan.pair_from.max(2) {
            (Kernel::Step, up_to(length))
        } else if start % 2 == 0 {
            (Kernel::Paired, up_to(length - length % 2))
        } else {
            (Kernel::Step, up_to(1))
        }
    }
}

/// The working room that kernels keep between calls.
#[derive(Default)]
pub(super) struct Room<T> {
    tiles: tiled::TileRoom<T>,
}

/// What a kernel is lent for one call.
pub(super) struct Lent<'a, T> {
    pub room: &'a mut Room<T>,
    pub scratch: &'a mut [T],
    pub feed: Option<Feed<'a, T>>,
    /// The entries of the log for these steps, which a kernel may fill in.
    pub log: &'a mut [u16],
}

impl Kernel {
    /// Runs the `steps` that were chosen with this kernel. Returns about how many cells each had.
    pub fn run<T: Lane>(
        self,
        array: &mut Array<T>,
        rows: &Runs,
        steps: &Steps,
        lent: Lent<T>,
    ) -> usize {
        let (schedule, count, feed) = (array.schedule, rows.count(), lent.feed.as_ref());
        match self {
            Self::Strips => {
                strips::run(array, rows.hull(), steps);
                let oldest = rows.hull().start.max(schedule.live(steps).start);
                schedule.tried(oldest, steps.end).min(count)
            }
            Self::Tiled => {
                let born = rows.within(&(0..steps.end as usize));
                tiled::run(array, &mut lent.room.tiles, lent.log, &born, steps.start as usize);
                count
            }
            Self::Paired => {
                paired::run(array, lent.scratch, rows, steps, feed);
                count
            }
            Self::Step => {
                step::run(array, schedule, rows, steps, feed);
                count + schedule.stages[0].take as usize
            }
        }
    }
}
