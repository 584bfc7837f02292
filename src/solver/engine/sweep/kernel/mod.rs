//! Runs steps on chosen rows, with the fastest kernel that suits them.
//!
//! Every kernel gives what `step::plain` gives. The first of these that applies is used.
//!
//! | Kernel | When it runs |
//! |---|---|
//! | [`strips`] | The rule is `k + b`, and the rows are one run |
//! | [`tiled`] | Xoinc with no links, unless the game is small, or its rows are dense and few |
//! | [`paired`] | Any other game of Xoinc, from an even step |
//! | [`step`] | Any other rule, and single steps that lead up to one of the others |

mod paired;
pub(super) mod step;
mod strips;
pub(super) mod tiled;
pub(super) mod youngest;

use self::tiled::TILE;
use self::youngest::RiseLog;
use super::array::Array;
use super::links::Links;
use super::plan::Plan;
use super::runs::Runs;
use super::schedule::Steps;
use super::vectors::Lane;

/// Cells that a kernel updates before it looks up to report progress.
const CELLS_PER_CALL: usize = 1 << 22;

pub(super) struct Kernels<T> {
    plan: Plan,
    tiles: tiled::Room<T>,
    pub log: RiseLog,
}

impl<T: Lane> Kernels<T> {
    pub fn new(plan: Plan) -> Self {
        Self { plan, tiles: tiled::Room::default(), log: RiseLog(vec![0; plan.logged_steps]) }
    }

    /// Runs some of the first `steps`. Returns the step reached, and about how many cells each had.
    pub fn run(
        &mut self,
        array: &mut Array<T>,
        links: &mut Links<T>,
        scratch: &mut [T],
        rows: &Runs,
        steps: &Steps,
        is_dense: bool,
    ) -> (i64, usize) {
        let (plan, schedule, start) = (self.plan, array.schedule, steps.start);
        let up_to = |length: usize| start..steps.end.min(start + length as i64);
        let (count, hull) = (rows.count(), rows.hull());

        if plan.strips && plan.growth.creeps() && count == hull.len() {
            let steps = up_to(strips::LONGEST as usize);
            let takes = schedule.tried(hull.start.max(schedule.live(&steps).start), steps.end);
            strips::run(array, hull, &steps);
            return (steps.end, takes.min(count));
        }

        let cells_per_step = count + schedule.stages[0].take as usize;
        let mut length = (CELLS_PER_CALL / cells_per_step + 1).next_multiple_of(TILE);
        let is_too_wide = |bytes| count * size_of::<T>() >= bytes;
        let suits_tiles = plan.tiles_from.is_some_and(|bytes| !is_dense || is_too_wide(bytes));
        if plan.growth.is_xoinc() && suits_tiles && !links.are_made() {
            let aligned = (start as usize).next_multiple_of(TILE).max(tiled::FIRST_STEP);
            if aligned == start as usize && steps.end - start >= TILE as i64 {
                let rows = rows.within(&(0..aligned + TILE));
                tiled::run(array, &mut self.tiles, &mut self.log, &rows, aligned);
                return (start + TILE as i64, count);
            } else if aligned > start as usize {
                length = length.min(aligned - start as usize);
            }
        }

        let mut steps = up_to(length);
        let in_pairs = plan.growth.is_xoinc() && steps.end - start >= plan.pair_from.max(2);
        if in_pairs && start % 2 == 0 {
            steps.end -= steps.end % 2;
            let linked = links.read_by(array, rows, &steps);
            if linked.is_empty() {
                paired::run(array, scratch, rows, &steps, None);
                return (steps.end, count);
            } else if let Some(feed) = links.feed(array, &linked, &steps) {
                paired::run(array, scratch, rows, &feed.steps, Some(&feed));
                return (feed.steps.end, count);
            }
        }

        if in_pairs || links.are_made() {
            steps = up_to(1);
            links.refresh(array, &links.read_by(array, rows, &steps), start);
        }
        step::run(array, schedule, rows, &steps);
        (steps.end, cells_per_step)
    }
}
