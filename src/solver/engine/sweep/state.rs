//! The sweep's one array, and moving it forward through blocks of steps.

use super::aligned::Aligned;
use super::estimate::Estimate;
use super::lane::Lane;
use super::links::Links;
use super::plan::Plan;
use super::probe::{Probe, probed_rows};
use super::runs::Runs;
use super::schedule::{Schedule, Steps};
use super::window::OVERRUN;
use super::{narrow, tiled};
use crate::solver::meter::Meter;
use crate::{Error, Game};

/// What the window test costs for one row, in updates of a cell.
const CELLS_PER_TEST: usize = 4;

pub(super) struct Sweep<'a, 'b, T> {
    pub plan: Plan,
    pub schedule: Schedule<'a>,
    pub sums: Aligned<T>,
    pub best: Aligned<T>,
    /// By row: the latest window test's ceilings, or the paired kernel's second array.
    pub scratch: Aligned<T>,
    /// Working room for the sliding minimum, and for the kernels.
    pub slots: Aligned<T>,
    pub flags: Vec<bool>,
    pub tiles: tiled::Room<T>,
    pub links: Links<'a>,
    /// No step from here on is of interest.
    pub horizon: i64,
    /// What the probes read.
    pub totals: Vec<i64>,
    pub estimate: Estimate<'a>,
    /// A second sweep, in 32-bit lanes, for the short blocks that allow it. It has no meter.
    pub narrow: Option<Box<Sweep<'a, 'b, i32>>>,
    pub light_rows: usize,
    meter: Option<&'a mut Meter<'b>>,
}

impl<'a, 'b, T: Lane> Sweep<'a, 'b, T> {
    pub fn new(
        plan: Plan,
        schedule: Schedule<'a>,
        game: &'a Game,
        horizon: i64,
        meter: &'a mut Meter<'b>,
    ) -> Self {
        let mut sweep = Self { meter: Some(meter), ..Self::blank(plan, schedule, game, horizon) };
        sweep.sums.iter_mut().zip(game.sums()).for_each(|(cell, sum)| *cell = T::from_total(sum));
        sweep.best[1..].fill(T::UNBORN);
        if plan.narrow_up_to > 0 && size_of::<T>() > size_of::<i32>() {
            let plan = Plan { linking: None, narrow_up_to: 0, ..plan };
            sweep.light_rows = narrow::light_rows(game.coins());
            sweep.narrow = Some(Box::new(Sweep::blank(plan, schedule, game, horizon)));
        }
        sweep
    }

    fn blank(plan: Plan, schedule: Schedule<'a>, game: &'a Game, horizon: i64) -> Self {
        let [sums, best, scratch] = [(); 3].map(|()| Aligned::new(schedule.coins + 1 + OVERRUN));
        Self {
            plan,
            schedule,
            sums,
            best,
            scratch,
            slots: Aligned::default(),
            flags: Vec::new(),
            tiles: tiled::Room::default(),
            links: Links::new(game.coins(), plan.linking),
            horizon,
            totals: Vec::new(),
            estimate: Estimate::new(schedule, horizon),
            narrow: None,
            light_rows: 0,
            meter: None,
        }
    }

    /// Every row, and a block that reaches the horizon.
    pub fn everything(&self) -> (Runs, Steps) {
        (Runs::of(1..self.schedule.coins + 1), self.plan.root(self.horizon))
    }

    /// Takes `rows` through `steps`, and reads the `probes`, which are in order of step.
    ///
    /// Each row that they read must be among them, or linked, or constant during these steps.
    pub fn advance(&mut self, rows: &Runs, steps: Steps, probes: &[Probe]) -> Result<(), Error> {
        debug_assert!(steps.start < self.horizon && rows.and(self.links.rows()).is_empty());
        let length = steps.end - steps.start;
        let live = self.schedule.live(&steps);
        let mut rows = rows.within(&live);
        let tested = rows.count();
        let mut linked = Runs::default();
        if self.plan.prune && tested > 0 {
            let probed = probed_rows(probes);
            if length > self.splitting().base {
                // Stale sources would make the ceilings loose.
                self.refresh(&self.linked_sources(&rows, &steps), steps.start);
            }
            let verdict = self.settle(&rows, &steps, &probed);
            (rows, linked) = self.link(verdict, &steps, &probed);
            self.count(tested * CELLS_PER_TEST, false, steps.start)?;
        }

        if rows.is_empty() {
            self.read(probes);
        } else if self.splitting().stops_splitting(length, tested, rows.count(), live.len()) {
            self.run_probed(&rows, steps.clone(), probes)?;
        } else {
            let is_plain = probes.is_empty() && self.links.rows().is_empty();
            let narrows = is_plain && self.plan.narrows(length, rows.count(), live.len());
            if !(narrows && self.advance_narrowly(&rows, &steps)?) {
                self.advance_parts(&rows, &steps, probes)?;
            }
        }
        self.unlink(&linked, &steps);
        Ok(())
    }

    pub fn advance_parts(
        &mut self,
        rows: &Runs,
        steps: &Steps,
        mut probes: &[Probe],
    ) -> Result<(), Error> {
        for part in self.splitting().parts(steps, self.horizon) {
            let inside = probes.partition_point(|probe| probe.step < part.end);
            self.advance(rows, part, &probes[..inside])?;
            probes = &probes[inside..];
        }
        Ok(())
    }

    fn splitting(&self) -> Plan {
        if self.links.rows().is_empty() { self.plan } else { self.plan.under_links() }
    }

    /// Counts work done on the way to `step`; `dense` if it was on most of the live rows.
    pub fn count(&mut self, cells: usize, dense: bool, step: i64) -> Result<(), Error> {
        self.estimate.add(cells, dense);
        let fraction = || self.estimate.fraction(step);
        self.meter.as_mut().map_or(Ok(()), |meter| meter.tick(cells, fraction))
    }
}
