//! Estimates how much of a sweep is done.
//!
//! How well a stack prunes is not known in advance. Work on pruned blocks is taken to
//! go on at the same rate for each step, and work on dense ones for each live cell.

use super::schedule::Schedule;

/// The share of a line's time that goes on its first pass. It is not known in advance:
/// about a fifth for a game of many turns, and up to four fifths for one of few.
const FIRST_PASS_OF_LINE: f64 = 0.45;

pub(super) struct Estimate<'a> {
    schedule: Schedule<'a>,
    horizon: i64,
    pruned_cells: f64,
    dense_cells: f64,
    pub phase: Phase,
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    OnlyPass,
    FirstPassOfLine,
    /// A line is being walked back, and has reached this step.
    Rewinding(i64),
}

impl<'a> Estimate<'a> {
    pub fn new(schedule: Schedule<'a>, horizon: i64) -> Self {
        Self { schedule, horizon, pruned_cells: 0.0, dense_cells: 0.0, phase: Phase::OnlyPass }
    }

    pub fn add(&mut self, cells: usize, dense: bool) {
        *(if dense { &mut self.dense_cells } else { &mut self.pruned_cells }) += cells as f64;
    }

    /// The work counted since the last call.
    pub fn take_cells(&mut self) -> usize {
        (std::mem::take(&mut self.dense_cells) + std::mem::take(&mut self.pruned_cells)) as usize
    }

    pub fn fraction(&self, step: i64) -> f64 {
        match self.phase {
            Phase::OnlyPass => self.share_before(step, step),
            Phase::FirstPassOfLine => FIRST_PASS_OF_LINE * self.share_before(step, step),
            Phase::Rewinding(step) => {
                1.0 - (1.0 - FIRST_PASS_OF_LINE) * self.share_before(step, self.horizon)
            }
        }
    }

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
