//! The sweep's one array, and moving it forward through blocks of steps.

use fearless_simd::dispatch;

use super::aligned::Aligned;
use super::estimate::Estimate;
use super::lane::Lane;
use super::plan::Plan;
use super::runs::Runs;
use super::schedule::{Schedule, Steps};
use super::window::OVERRUN;
use super::{paired, step};
use crate::solver::meter::Meter;
use crate::{Error, Game};

/// Cells that a kernel updates before it looks up to report progress.
const CELLS_PER_CALL: usize = 1 << 22;

/// Each call has at least this many steps, to repay the copies that pairing makes.
const FEWEST_STEPS: usize = 32;

/// What the window test costs for one row, in updates of a cell.
const CELLS_PER_TEST: usize = 4;

/// A request to read `row` just after `step`, into `totals[slot]`.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub step: i64,
    pub row: u32,
    pub slot: usize,
}

pub(super) struct Sweep<'a, 'b, T> {
    pub plan: Plan,
    pub schedule: Schedule,
    pub sums: Aligned<T>,
    pub best: Aligned<T>,
    /// By row: the latest window test's ceilings, or the paired kernel's second array.
    pub scratch: Aligned<T>,
    /// For the sliding minimum.
    pub slots: Aligned<T>,
    /// No step from here on is of interest.
    pub horizon: i64,
    /// What the probes read.
    pub totals: Vec<i64>,
    pub estimate: Estimate,
    meter: &'a mut Meter<'b>,
}

impl<'a, 'b, T: Lane> Sweep<'a, 'b, T> {
    pub fn new(plan: Plan, game: &Game, horizon: i64, meter: &'a mut Meter<'b>) -> Self {
        let schedule = plan.schedule(game.coins().len());
        let [mut sums, mut best, scratch] =
            [(); 3].map(|()| Aligned::new(schedule.coins + 1 + OVERRUN));
        sums.iter_mut().zip(game.sums()).for_each(|(cell, sum)| *cell = T::from_total(sum));
        best[1..].fill(T::UNBORN);
        Self {
            plan,
            schedule,
            sums,
            best,
            scratch,
            slots: Aligned::default(),
            horizon,
            totals: Vec::new(),
            estimate: Estimate::new(schedule, horizon),
            meter,
        }
    }

    /// Every row, and a block that reaches the horizon.
    pub fn everything(&self) -> (Runs, Steps) {
        (Runs::of(1..self.schedule.coins + 1), self.plan.root(self.horizon))
    }

    /// Takes `rows` through `steps`, and reads the `probes`, which are in order of step.
    ///
    /// Each row that they read must be among them, or constant during these steps.
    pub fn advance(&mut self, rows: &Runs, steps: Steps, probes: &[Probe]) -> Result<(), Error> {
        let length = steps.end - steps.start;
        let live = self.schedule.live(&steps);
        let mut rows = rows.within(&live);
        let tested = rows.count();
        if self.plan.prune && tested > 0 {
            rows = self.settle(&rows, &steps, probes);
            self.count(tested * CELLS_PER_TEST, false, steps.start)?;
        }
        if rows.is_empty() {
            self.read(probes);
            return Ok(());
        }
        if self.plan.stops_splitting(length, tested, rows.count(), live.len()) {
            return self.run_probed(&rows, steps, probes);
        }
        let mut probes = probes;
        for part in self.plan.parts(&steps, self.horizon) {
            let (inside, later) = probes.split_at(probes.partition_point(|p| p.step < part.end));
            self.advance(&rows, part, inside)?;
            probes = later;
        }
        Ok(())
    }

    /// Runs every step, with a pause at each probe.
    fn run_probed(&mut self, rows: &Runs, steps: Steps, probes: &[Probe]) -> Result<(), Error> {
        let mut next = steps.start;
        for group in probes.chunk_by(|first, second| first.step == second.step) {
            self.run(rows, next..group[0].step + 1)?;
            self.read(group);
            next = group[0].step + 1;
        }
        self.run(rows, next..steps.end.min(self.horizon))
    }

    fn read(&mut self, probes: &[Probe]) {
        for probe in probes {
            self.totals[probe.slot] = self.best[probe.row as usize].to_total();
        }
    }

    /// Runs every step on `rows`: in pairs if it can, and else one by one.
    fn run(&mut self, rows: &Runs, steps: Steps) -> Result<(), Error> {
        let pairs = steps.start + steps.start % 2..steps.end - steps.end % 2;
        if self.schedule.factor != 2 || pairs.end - pairs.start < self.plan.pair_from {
            return self.run_sliced(rows, steps, false);
        }
        self.run_sliced(rows, steps.start..pairs.start, false)?;
        self.run_sliced(rows, pairs.clone(), true)?;
        self.run_sliced(rows, pairs.end..steps.end, false)
    }

    fn run_sliced(&mut self, rows: &Runs, steps: Steps, in_pairs: bool) -> Result<(), Error> {
        let length = (CELLS_PER_CALL / rows.count().max(1) + 1).next_multiple_of(FEWEST_STEPS);
        for start in steps.clone().step_by(length) {
            let steps = start..steps.end.min(start + length as i64);
            let live = self.schedule.live(&steps);
            let rows = rows.within(&live);
            let Self { schedule, sums, best, scratch, .. } = self;
            if in_pairs {
                let steps = steps.start as usize..steps.end as usize;
                dispatch!(self.plan.level, simd => paired::run(simd, sums, best, scratch, &rows, steps));
            } else {
                let steps = steps.clone();
                dispatch!(self.plan.level, simd => step::run(simd, *schedule, sums, best, &rows, steps));
            }
            let cells = rows.count() * (steps.end - steps.start) as usize;
            self.count(cells, 2 * rows.count() > live.len(), steps.end)?;
        }
        Ok(())
    }

    /// Counts work done on the way to `step`; `dense` if it was on most of the live rows.
    pub fn count(&mut self, cells: usize, dense: bool, step: i64) -> Result<(), Error> {
        self.estimate.add(cells, dense);
        self.meter.tick(cells, || self.estimate.fraction(step))
    }
}
