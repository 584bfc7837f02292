//! The sweep's one array, and moving it forward through blocks of steps.

use fearless_simd::dispatch;

use super::estimate::Estimate;
use super::lane::Lane;
use super::paired::Planes;
use super::plan::Plan;
use super::runs::Runs;
use super::schedule::{Schedule, Steps};
use super::step;
use super::window::{OVERRUN, Windows};
use crate::meter::Meter;
use crate::{Error, Game};

/// Cells that a kernel updates before it looks up to report progress.
const CELLS_PER_CALL: usize = 1 << 22;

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
    pub sums: Vec<T>,
    pub best: Vec<T>,
    pub windows: Windows<T>,
    planes: Planes<T>,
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
        let padding = std::iter::repeat_n(T::default(), OVERRUN);
        let sums: Vec<T> = game.sums().map(T::from_total).chain(padding).collect();
        let mut best = vec![T::UNBORN; sums.len()];
        best[0] = T::default();
        Self {
            plan,
            schedule,
            sums,
            best,
            windows: Windows::default(),
            planes: Planes::default(),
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

    /// Runs every step on `rows`, with whichever kernel is quicker.
    fn run(&mut self, rows: &Runs, steps: Steps) -> Result<(), Error> {
        if steps.is_empty() {
            return Ok(());
        }
        let live = self.schedule.live(&steps);
        if !self.plan.pairs(steps.end - steps.start, rows.count(), live.len()) {
            return self.run_unpaired(rows, steps);
        }
        // A paired step also makes up the step before it, and leaves half the rows a step
        // behind. So the first step goes alone, and the last goes again.
        self.run_unpaired(rows, steps.start..steps.start + 1)?;
        self.planes.load(&self.sums, &self.best, live.end);
        for steps in slices(steps.start + 1..steps.end, live.len()) {
            let (planes, coins) = (&mut self.planes, self.schedule.coins);
            dispatch!(self.plan.level, simd => planes.run(simd, coins, steps.clone()));
            self.count(live.len() * (steps.end - steps.start) as usize / 2, true, steps.end)?;
        }
        self.planes.store(&mut self.best, &rows.within(&live));
        self.run_unpaired(rows, steps.end - 1..steps.end)
    }

    fn run_unpaired(&mut self, rows: &Runs, steps: Steps) -> Result<(), Error> {
        let count = rows.count();
        let dense = 2 * count > self.schedule.live(&steps).len();
        for steps in slices(steps, count) {
            let (schedule, sums, best) = (self.schedule, &self.sums, &mut self.best);
            dispatch!(self.plan.level, simd => {
                step::vectorised(simd, schedule, sums, best, rows, steps.clone());
            });
            self.count(count * (steps.end - steps.start) as usize, dense, steps.end)?;
        }
        Ok(())
    }

    /// Counts work done on the way to `step`; `dense` if it was on most of the live rows.
    pub fn count(&mut self, cells: usize, dense: bool, step: i64) -> Result<(), Error> {
        self.estimate.add(cells, dense);
        self.meter.tick(cells, || self.estimate.fraction(step))
    }
}

/// Cuts `steps` so that each slice on `rows` rows is soon done.
fn slices(steps: Steps, rows: usize) -> impl Iterator<Item = Steps> {
    let length = CELLS_PER_CALL.div_ceil(rows.max(1));
    let end = steps.end;
    steps.step_by(length).map(move |start| start..end.min(start + length as i64))
}
