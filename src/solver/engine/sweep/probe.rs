//! Reads the totals of positions as the sweep passes them.

use super::lane::Lane;
use super::runs::Runs;
use super::schedule::{Schedule, Steps};
use super::state::Sweep;
use crate::{Error, Position};

/// A request to read `row` just after `step`, into `totals[slot]`.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub step: i64,
    row: u32,
    /// Under an offset, the row may try larger takes at the same step.
    limit: u32,
    slot: usize,
}

/// The probes of `positions`, in order of step.
pub(super) fn probes(schedule: Schedule, positions: &[Position]) -> Vec<Probe> {
    let probe = |(slot, &position): (usize, &Position)| Probe {
        step: schedule.step_of(position),
        row: position.left as u32,
        limit: position.max_take() as u32,
        slot,
    };
    let mut probes: Vec<Probe> = positions.iter().enumerate().map(probe).collect();
    probes.sort_unstable_by_key(|probe| probe.step);
    probes
}

pub(super) fn probed_rows(probes: &[Probe]) -> Runs {
    let mut rows: Vec<u32> = probes.iter().map(|probe| probe.row).collect();
    rows.sort_unstable();
    rows.into_iter().map(|row| row as usize..row as usize + 1).collect()
}

impl<T: Lane> Sweep<'_, '_, T> {
    /// Runs every step, with a pause at each probe.
    pub fn run_probed(&mut self, rows: &Runs, steps: Steps, probes: &[Probe]) -> Result<(), Error> {
        let mut next = steps.start;
        for group in probes.chunk_by(|first, second| first.step == second.step) {
            let step = group[0].step;
            debug_assert!((next..steps.end).contains(&step));
            if self.plan.growth.has_offset() {
                self.run(rows, next..step)?;
                self.read(group);
                self.run(rows, step..step + 1)?;
                group.iter().try_for_each(|probe| self.add_takes_of_step(probe))?;
            } else {
                self.run(rows, next..step + 1)?;
                self.read(group);
            }
            next = step + 1;
        }
        self.run(rows, next..steps.end.min(self.horizon))
    }

    pub fn read(&mut self, probes: &[Probe]) {
        for probe in probes {
            self.totals[probe.slot] = self.best[probe.row as usize].to_total();
        }
    }

    /// Raises a total that was read before its step by those takes of the step that it allows.
    fn add_takes_of_step(&mut self, probe: &Probe) -> Result<(), Error> {
        let (row, total) = (probe.row as usize, &mut self.totals[probe.slot]);
        // A row that stood still may be constant, and then its sources are not kept exact.
        if self.best[row].to_total() == *total {
            return Ok(());
        }
        let takes = self.schedule.tried(row, probe.step - 1) + 1..probe.limit as usize + 1;
        let worths = takes.clone().map(|take| (self.sums[row] - self.best[row - take]).to_total());
        *total = worths.fold(*total, i64::max);
        self.count(takes.len(), false, probe.step)
    }
}
