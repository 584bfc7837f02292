//! Moves the array forward through a block of steps: prune it, then run it or split it.

use super::aligned::Aligned;
use super::array::Array;
use super::estimate::Estimate;
use super::kernel::Kernels;
use super::links::Links;
use super::narrow;
use super::plan::Plan;
use super::probe::{Probe, probed_rows};
use super::prune::Pruner;
use super::runs::Runs;
use super::schedule::{Schedule, Steps};
use super::vectors::Lane;
use crate::{Error, Game};

/// What the window test costs for one row, in updates of a cell.
const CELLS_PER_TEST: usize = 4;

pub(super) struct Sweep<'a, T> {
    pub array: Array<'a, T>,
    plan: Plan,
    horizon: i64,
    pruner: Pruner<T>,
    kernels: Kernels<T>,
    links: Links<'a, T>,
    /// A value for each row, lent to one call at a time. No call reads what another left.
    scratch: Aligned<T>,
    /// A second sweep, in 32-bit lanes, for the blocks that allow it.
    narrow: Option<Box<Sweep<'a, i32>>>,
    light_rows: usize,
}

impl<'a, T: Lane> Sweep<'a, T> {
    pub fn new(plan: Plan, schedule: Schedule<'a>, game: &'a Game, horizon: i64) -> Self {
        let mut sweep = Self::of_zeros(plan, schedule, game, horizon);
        sweep.array.start(game);
        if plan.narrow_up_to > 0 && size_of::<T>() > size_of::<i32>() {
            let plan = Plan { linking: None, ..plan };
            sweep.narrow = Some(Box::new(Sweep::of_zeros(plan, schedule, game, horizon)));
            sweep.light_rows = if plan.light { narrow::light_rows(game.coins()) } else { 0 };
        }
        sweep
    }

    fn of_zeros(plan: Plan, schedule: Schedule<'a>, game: &'a Game, horizon: i64) -> Self {
        let array = Array::of_zeros(schedule, plan.level);
        Self {
            plan,
            horizon,
            pruner: Pruner::new(plan),
            kernels: Kernels::new(plan),
            links: Links::new(game.coins(), plan.linking),
            scratch: Aligned::new(array.best.len()),
            narrow: None,
            light_rows: 0,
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
        let length = steps.end - steps.start;
        let wanted = steps.start..steps.end.min(self.horizon);
        let live = self.array.schedule.live(&steps);
        let mut rows = rows.within(&live);
        let tested = rows.count();
        let mut linked = Runs::default();
        if tested > 0 && self.plan.prunes(&steps) {
            let Self { array, pruner, links, scratch, .. } = self;
            if length > self.plan.with_links(links.are_made()).base {
                // Stale sources would make the ceilings loose.
                links.refresh(array, &links.read_by(array, &rows, &steps), steps.start);
            }
            let probed = probed_rows(probes);
            let pruning = pruner.settle(array, scratch, &rows, links.rows(), &probed, &steps);
            linked = links.link(array, &pruning, &probed, length, &wanted);
            rows = if linked.is_empty() { pruning.needed } else { pruning.needed.without(&linked) };
            estimate.count(tested * CELLS_PER_TEST, false, steps.start)?;
        }

        let plan = self.plan.with_links(self.links.are_made());
        let needed = rows.count();
        if needed == 0 {
            probes.iter_mut().for_each(|probe| probe.read(&self.array));
        } else if plan.stops_splitting(length, tested, needed, live.len()) {
            self.run_probed(&rows, wanted.clone(), probes, estimate)?;
        } else {
            let is_plain = probes.is_empty() && !self.links.are_made();
            let narrows = is_plain && plan.narrows(length, needed, live.len());
            if !(narrows && self.advance_narrowly(&rows, &steps, estimate)?) {
                self.advance_parts(&rows, &steps, probes, estimate)?;
            }
        }
        self.links.unlink(&mut self.array, &linked, wanted.end - 1);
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

    /// Whether `row` rose at `step`, if that is in a kernel's log.
    pub fn has_risen(&self, row: usize, step: i64) -> Option<bool> {
        let in_narrow = || self.narrow.as_ref()?.kernels.log.has_risen(row, step);
        self.kernels.log.has_risen(row, step).or_else(in_narrow)
    }

    fn advance_parts(
        &mut self,
        rows: &Runs,
        steps: &Steps,
        mut probes: &mut [Probe],
        estimate: &mut Estimate,
    ) -> Result<(), Error> {
        for part in self.plan.with_links(self.links.are_made()).parts(steps, self.horizon) {
            let inside;
            (inside, probes) = probes.split_at_mut(probes.partition_point(|at| at.step < part.end));
            self.advance(rows, part, inside, estimate)?;
        }
        Ok(())
    }

    /// The same as [`Self::advance_parts`] in 32-bit lanes. Returns false if they do not suffice.
    fn advance_narrowly(
        &mut self,
        rows: &Runs,
        steps: &Steps,
        estimate: &mut Estimate,
    ) -> Result<bool, Error> {
        let Some(narrow) = &mut self.narrow else { return Ok(false) };
        let Some(shifts) = narrow::copy_islands(&self.array, &mut narrow.array, rows, steps) else {
            return Ok(false);
        };
        narrow.advance_parts(rows, steps, &mut [], estimate)?;
        narrow::copy_back(
            &narrow.array,
            &mut self.array,
            &shifts,
            rows,
            steps.end.min(self.horizon),
        );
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
            let Self { array, kernels, links, scratch, .. } = self;
            let live = array.schedule.live(&steps);
            let rows = rows.within(&live);
            if rows.is_empty() {
                break;
            }
            let is_dense = self.plan.is_dense(rows.count(), live.len());
            // Copying the rows pays only if they have many steps ahead of them.
            let is_long = steps.end - steps.start >= self.plan.base;
            if let Some(narrow) = self.narrow.as_mut().filter(|_| is_dense && is_long)
                && !links.are_made()
                && let Some(shifts) =
                    narrow::copy_light(array, &mut narrow.array, &rows, &steps, self.light_rows)
            {
                narrow.run(&rows, steps.clone(), estimate)?;
                narrow::copy_back(&narrow.array, array, &shifts, &rows, steps.end);
                break;
            }
            let (end, cells_per_step) = kernels.run(array, links, scratch, &rows, &steps, is_dense);
            let cells = cells_per_step.saturating_mul((end - steps.start) as usize);
            estimate.count(cells, is_dense, end)?;
            steps.start = end;
        }
        Ok(())
    }
}
