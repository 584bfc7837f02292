//! Moves the array forward through a block of steps: prune it, then run it or split it.
//!
//! [`Sweep::advance`] is the `advance` of `docs/algorithm.md`. This file says how the shortcuts
//! fit together, and [`super::plan`] says which are on.

use super::aligned::Aligned;
use super::array::Array;
use super::estimate::Estimate;
use super::kernel::{self, KernelWork, Lent};
use super::links::Links;
use super::narrow::{self, Narrower};
use super::plan::Plan;
use super::probe::{Probe, probed_rows};
use super::prune::Pruner;
use super::rise_log::RiseLog;
use super::runs::Runs;
use super::schedule::{Schedule, Steps};
use super::vectors::Lane;
use crate::{Error, Game};

/// What the window test costs for one row, in updates of a cell.
const CELLS_PER_TEST: usize = 4;

pub(super) struct Sweep<'a, T> {
    pub array: Array<'a, T>,
    pub log: RiseLog,
    plan: Plan,
    horizon: i64,
    pruner: Pruner<T>,
    kernel_room: kernel::Room<T>,
    links: Links<'a, T>,
    /// A value for each row, lent to one call at a time. No call reads what another left.
    scratch: Aligned<T>,
    /// A second sweep, in 32-bit lanes, for the blocks that allow it.
    narrow: Option<(Narrower, Box<Sweep<'a, i32>>)>,
}

/// What is left to do in a block, once it has been pruned.
pub(super) struct Block {
    pub rows: Runs,
    pub steps: Steps,
    /// Whether `rows` are most of the live rows.
    pub is_dense: bool,
    /// Whether it goes on in parts, or else step by step.
    pub splits: bool,
}

impl<'a, T: Lane> Sweep<'a, T> {
    pub fn new(plan: Plan, schedule: Schedule<'a>, game: &'a Game, horizon: i64) -> Self {
        let mut sweep = Self::of_zeros(plan, schedule, game, horizon);
        sweep.array.start(game);
        sweep.log = RiseLog::new(plan.logged_steps);
        if plan.narrow_up_to > 0 && size_of::<T>() > size_of::<i32>() {
            let light_rows = if plan.light { narrow::light_rows(game.coins()) } else { 0 };
            let narrower =
                Narrower { islands_up_to: plan.narrow_up_to, light_rows, spill: kernel::SPILL };
            // Links are proved from the coins, which the sums of islands no longer match.
            let inner = Sweep::of_zeros(Plan { linking: None, ..plan }, schedule, game, horizon);
            sweep.narrow = Some((narrower, Box::new(inner)));
        }
        sweep
    }

    fn of_zeros(plan: Plan, schedule: Schedule<'a>, game: &'a Game, horizon: i64) -> Self {
        let array = Array::of_zeros(schedule, plan.level);
        Self {
            plan,
            horizon,
            pruner: Pruner::new(plan.grain),
            kernel_room: kernel::Room::default(),
            links: Links::new(game.coins(), plan.linking),
            scratch: Aligned::new(array.best.len()),
            narrow: None,
            log: RiseLog::default(),
            array,
        }
    }

    /// Takes `rows` through `steps`, and reads the `probes`, which are in order of step.
    ///
    /// Each row that they read must be among them, or linked, or constant during these steps.
    pub fn advance(
        &mut self,
        rows: &Runs,
        steps: Steps,
        probes: &mut [Probe],
        estimate: &mut Estimate,
    ) -> Result<(), Error> {
        debug_assert!(steps.start < self.horizon && rows.and(self.links.rows()).is_empty());
        let live = self.array.schedule.live(&steps);
        let mut rows = rows.within(&live);
        let (tested, mut linked) = (rows.count(), Runs::default());
        if tested > 0 && self.plan.prunes(&steps) {
            (rows, linked) = self.prune_and_link(&rows, &steps, probes);
            estimate.count(tested * CELLS_PER_TEST, false, steps.start)?;
        }

        let (needed, length) = (rows.count(), steps.end - steps.start);
        let is_dense = self.plan.is_dense(needed, live.len());
        let splits = !self.present_plan().stops_splitting(length, tested, needed, live.len());
        let block = Block { rows, steps, is_dense, splits };
        if needed == 0 {
            probes.iter_mut().for_each(|probe| probe.read(&self.array));
        } else if !(probes.is_empty() && self.finish_narrowly(&block, estimate)?) {
            self.finish(&block, probes, estimate)?;
        }
        let last_step = self.wanted(&block.steps).end - 1;
        self.links.unlink(&mut self.array, &linked, last_step);
        Ok(())
    }

    /// Those of the live `rows` that may move during `steps`.
    pub fn moving(&mut self, rows: &Runs, steps: &Steps) -> Runs {
        self.pruner.test(&self.array, &mut self.scratch, rows, steps).moving
    }

    #[cfg(test)]
    pub fn has_linked(&self) -> bool {
        self.links.were_ever_made()
    }

    fn present_plan(&self) -> Plan {
        self.plan.with_links(self.links.are_made())
    }

    /// Those of `steps` that come before the horizon.
    fn wanted(&self, steps: &Steps) -> Steps {
        steps.start..steps.end.min(self.horizon)
    }

    /// Settles or links what it can of `rows`. Returns the rows that are left, and the new links.
    fn prune_and_link(&mut self, rows: &Runs, steps: &Steps, probes: &[Probe]) -> (Runs, Runs) {
        let (length, wanted) = (steps.end - steps.start, self.wanted(steps));
        if length > self.present_plan().base {
            // Stale sources would make the ceilings loose.
            self.links.refresh_sources(&mut self.array, rows, steps);
        }
        let Self { array, pruner, links, scratch, log, .. } = self;
        let probed = probed_rows(probes);
        let logged_or_probed = log.watched(array.schedule, steps).map(|rows| rows.or(&probed));
        let watched = logged_or_probed.as_ref().unwrap_or(&probed);
        let pruning = pruner.settle(array, scratch, rows, links.rows(), watched, steps);
        let linked = links.link(array, &pruning, &probed, length, &wanted);
        (if linked.is_empty() { pruning.needed } else { pruning.needed.without(&linked) }, linked)
    }

    /// Takes the needed rows through the block, a part or a step at a time.
    fn finish(
        &mut self,
        block: &Block,
        mut probes: &mut [Probe],
        estimate: &mut Estimate,
    ) -> Result<(), Error> {
        if !block.splits {
            return self.run_probed(&block.rows, self.wanted(&block.steps), probes, estimate);
        }
        for part in self.present_plan().parts(&block.steps, self.horizon) {
            let inside;
            (inside, probes) = probes.split_at_mut(probes.partition_point(|at| at.step < part.end));
            self.advance(&block.rows, part, inside, estimate)?;
        }
        Ok(())
    }

    /// The same as [`Self::finish`] in 32-bit lanes. Returns false if they do not suit the block.
    fn finish_narrowly(&mut self, block: &Block, estimate: &mut Estimate) -> Result<bool, Error> {
        let end = self.wanted(&block.steps).end;
        // The second sweep would not know which rows are linked.
        let narrow = self.narrow.as_mut().filter(|_| !self.links.are_made());
        let Some((narrower, inner)) = narrow else { return Ok(false) };
        let Some(bases) = narrower.copy_in(&self.array, &mut inner.array, block) else {
            return Ok(false);
        };
        inner.log = std::mem::take(&mut self.log);
        inner.finish(block, &mut [], estimate)?;
        self.log = std::mem::take(&mut inner.log);
        narrow::copy_back(&inner.array, &mut self.array, &bases, &block.rows, end);
        Ok(true)
    }

    /// Runs every step, with a pause at each probe.
    fn run_probed(
        &mut self,
        rows: &Runs,
        steps: Steps,
        probes: &mut [Probe],
        estimate: &mut Estimate,
    ) -> Result<(), Error> {
        let mut next = steps.start;
        for group in probes.chunk_by_mut(|first, second| first.step == second.step) {
            let step = group[0].step;
            debug_assert!((next..steps.end).contains(&step));
            // Under an offset, a row may try takes beyond the probe's limit at the same step.
            let has_offset = self.plan.growth.has_offset();
            self.run(rows, next..if has_offset { step } else { step + 1 }, estimate)?;
            group.iter_mut().for_each(|probe| probe.read(&self.array));
            if has_offset {
                self.run(rows, step..step + 1, estimate)?;
                for probe in group {
                    estimate.count(probe.add_takes_of_step(&self.array), false, step)?;
                }
            }
            next = step + 1;
        }
        self.run(rows, next..steps.end, estimate)
    }

    /// Runs every step on `rows`, which are as for [`Self::advance`].
    fn run(&mut self, rows: &Runs, mut steps: Steps, estimate: &mut Estimate) -> Result<(), Error> {
        while !steps.is_empty() {
            let Self { array, plan, kernel_room: room, links, scratch, log, .. } = self;
            let live = array.schedule.live(&steps);
            let rows = rows.within(&live);
            if rows.is_empty() {
                break;
            }
            let is_dense = plan.is_dense(rows.count(), live.len());
            // A linked row that was run would read stale sources, and could end too high.
            let may_spill = !links.are_made();
            let (supplied, feed) = links.supply(array, &rows, &steps);
            let work = KernelWork { rows: &rows, steps: supplied, is_dense, may_spill };
            let (kernel, chosen) = work.choose::<T>(plan, array.schedule);
            let lent = Lent { room, scratch, feed, log: log.entries(&chosen) };
            let cells_per_step = kernel.run(array, &rows, &chosen, lent);
            let cells = cells_per_step.saturating_mul((chosen.end - chosen.start) as usize);
            estimate.count(cells, is_dense, chosen.end)?;
            steps.start = chosen.end;
        }
        Ok(())
    }
}
