//! Estimates how much of a sweep is done, and reports it.
//!
//! How well a stack prunes is not known in advance. Work on pruned blocks is taken to
//! go on at the same rate for each step, and work on dense ones for each live cell.

use super::schedule::Schedule;
use crate::Error;
use crate::solver::meter::Meter;

/// The share of a line's time that goes on its first pass. It is not known in advance:
/// about a third for a game of many turns, and up to four fifths for one of few.
const FIRST_PASS_OF_LINE: f64 = 0.45;

pub(super) struct Estimate<'a, 'b> {
    pub phase: Phase,
    work: WorkDone<'a>,
    meter: &'a mut Meter<'b>,
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    OnlyPass,
    FirstPassOfLine,
    /// A line is being walked back, and has reached this step.
    Rewinding(i64),
}

struct WorkDone<'a> {
    schedule: Schedule<'a>,
    horizon: i64,
    pruned_cells: f64,
    dense_cells: f64,
}

impl<'a, 'b> Estimate<'a, 'b> {
    pub fn new(
        schedule: Schedule<'a>,
        horizon: i64,
        phase: Phase,
        meter: &'a mut Meter<'b>,
    ) -> Self {
        Self {
            phase,
            work: WorkDone { schedule, horizon, pruned_cells: 0.0, dense_cells: 0.0 },
            meter,
        }
    }

    /// Counts work done on the way to `step`.
    pub fn count(&mut self, cells: usize, is_dense: bool, step: i64) -> Result<(), Error> {
        let work = &mut self.work;
        if is_dense {
            work.dense_cells += cells as f64;
        } else {
            work.pruned_cells += cells as f64;
        }
        self.meter.tick(cells, || match self.phase {
            Phase::OnlyPass => work.share_before(step, step),
            Phase::FirstPassOfLine => FIRST_PASS_OF_LINE * work.share_before(step, step),
            Phase::Rewinding(step) => {
                1.0 - (1.0 - FIRST_PASS_OF_LINE) * work.share_before(step, work.horizon)
            }
        })
    }
}

impl WorkDone<'_> {
    /// The share of a pass that lies before `step`, judging by the work up to `seen`.
    fn share_before(&self, step: i64, seen: i64) -> f64 {
        let seen = seen.max(1);
        let pruned_per_step = self.pruned_cells / seen as f64;
        let dense_share = self.dense_cells / self.schedule.cells_before(seen);
        let work_before =
            |step| pruned_per_step * step as f64 + dense_share * self.schedule.cells_before(step);
        work_before(step) / work_before(self.horizon)
    }
}
